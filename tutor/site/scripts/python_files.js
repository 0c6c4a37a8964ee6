// Fetches the files of the site's `python` folder, or finds them on the device.

const STALLED = 30_000; // ms without a byte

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
    const response = await fetch(url, { signal: stop.signal });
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

async function obtain(url, rootUrl, onBytes) {
  // The service worker moves the file to a cache of its own, and adds a query to its address.
  const kept = await ifPossible(async () =>
    gunzip((await caches.match(url, { ignoreSearch: true })).body),
  );
  if (kept) return kept;
  const chunks = await download(url, onBytes);
  const content = await gunzip(streamOf(chunks)).catch(() => {
    throw new DownloadError(`${url} arrived damaged`);
  });
  await ifPossible(async () => {
    const cache = await caches.open(`truco-tutor:${rootUrl}:python`);
    await cache.put(url, new Response(new Blob(chunks)));
  });
  return content;
}

// A promise of each file's unpacked bytes, by its name in the manifest.
export function fetchAll(files, rootUrl, onProgress) {
  const sum = (numbers) => numbers.reduce((a, b) => a + b, 0);
  const total = sum(Object.values(files).map((file) => file.size));
  const loaded = {};
  const fetchOne = async (name, { path, size }) => {
    const tell = (bytes) => {
      loaded[name] = Math.min(bytes, size);
      onProgress({ loaded: sum(Object.values(loaded)), total });
    };
    const content = await obtain(new URL(path, rootUrl).href, rootUrl, tell);
    tell(size);
    return content;
  };
  return Object.fromEntries(Object.keys(files).map((name) => [name, fetchOne(name, files[name])]));
}

// The [path, bytes] of each file in a pack, which tutor/site/build/packs.py writes.
export function* unpack(pack) {
  let start = pack.indexOf(10) + 1;
  for (const [path, size] of JSON.parse(new TextDecoder().decode(pack.subarray(0, start)))) {
    yield [path, pack.subarray(start, (start += size))];
  }
}
