// Fetches the files of the site's `python` folder, or finds them on the device.

const STALLED = 30_000; // ms without a byte
const damaged = new Set(); // addresses, of which the browser may be keeping a bad copy
const sum = (numbers) => numbers.reduce((a, b) => a + b, 0);

// The Cache API is missing over plain HTTP, and may refuse anything in a private window or on a
// full disk. None of that may stop a start.
export async function ifPossible(action) {
  try {
    return await action();
  } catch {
    return undefined;
  }
}

// It is worth trying again. `status` is that of a refusal by the host, if there was one.
class DownloadError extends Error {
  constructor(message, status) {
    super(message);
    this.status = status;
  }
}

async function download(url, onBytes) {
  const stop = new AbortController();
  let timer;
  const wait = () => {
    clearTimeout(timer);
    timer = setTimeout(() => stop.abort(), STALLED);
  };
  try {
    wait();
    const cache = damaged.has(url) ? "reload" : "default";
    const response = await fetch(url, { cache, signal: stop.signal });
    if (!response.ok) throw new DownloadError(`${url} answered ${response.status}`, response.status);
    const chunks = [];
    let loaded = 0;
    for (const reader = response.body.getReader(); ; ) {
      wait();
      const { done, value } = await reader.read();
      if (done) return chunks;
      chunks.push(value);
      onBytes((loaded += value.length));
    }
  } catch (error) {
    throw error instanceof DownloadError ? error : new DownloadError(`${url} did not arrive`);
  } finally {
    clearTimeout(timer);
  }
}

function streamOf(chunks) {
  return new ReadableStream({
    start(stream) {
      chunks.forEach((chunk) => stream.enqueue(chunk));
      stream.close();
    },
  });
}

// Gzip's own checksum rejects a file that was cut short, or a network's page sent in its place.
async function gunzip(stream) {
  const plain = stream.pipeThrough(new DecompressionStream("gzip"));
  return new Uint8Array(await new Response(plain).arrayBuffer());
}

async function obtain(url, rootUrl, turn, onBytes) {
  // The service worker moves the file to a cache of its own, and adds a query to its address.
  const kept = await ifPossible(async () =>
    gunzip((await caches.match(url, { ignoreSearch: true })).body),
  );
  if (kept) return kept;
  await turn;
  const chunks = await download(url, onBytes);
  const content = await gunzip(streamOf(chunks)).catch(() => {
    damaged.add(url);
    throw new DownloadError(`${url} arrived damaged`);
  });
  await ifPossible(async () => {
    const cache = await caches.open(`truco-tutor:${rootUrl}:python`);
    await cache.put(url, new Response(new Blob(chunks)));
  });
  return content;
}

// The files of one stage of the manifest, whose bytes are counted together.
export class Stage {
  #loaded = {};

  constructor(files, rootUrl, onProgress) {
    Object.assign(this, { files, rootUrl, onProgress });
    this.total = sum(Object.values(files).map((file) => file.size));
  }

  // A file's unpacked bytes. If it has to be downloaded, that waits for the promise `turn`.
  async fetch(name, turn) {
    const { path, size } = this.files[name];
    const tell = (bytes) => {
      this.#loaded[name] = Math.min(bytes, size);
      this.onProgress({ loaded: sum(Object.values(this.#loaded)), total: this.total });
    };
    const content = await obtain(new URL(path, this.rootUrl).href, this.rootUrl, turn, tell);
    tell(size);
    return content;
  }
}

// As Promise.all, but it fails only when all have ended, so that a retry overlaps no download.
export async function allEnded(promises) {
  await Promise.allSettled(promises);
  return Promise.all(promises);
}

// The [path, bytes] of each file in a pack, which tutor/site/build/packs.py writes.
export function* unpack(pack) {
  let start = pack.indexOf(10) + 1;
  for (const [path, size] of JSON.parse(new TextDecoder().decode(pack.subarray(0, start)))) {
    yield [path, pack.subarray(start, (start += size))];
  }
}
