// Keeps a picture of Python's memory, taken after the imports, so that the next visit skips them.
// It is taken before any store is opened, and losing it costs only time.
import { ifPossible } from "./python_files.js";

const ROOM = 200e6; // bytes that must be free; the picture takes under a third of that

// Python would run from damaged memory without a word, and then write to the store.
function checksum(memory) {
  const words = new Int32Array(memory.buffer, memory.byteOffset, memory.length >> 2);
  let sum = memory.length;
  for (let at = 0; at < words.length; at++) sum = (Math.imul(sum, 16777619) + words[at]) | 0;
  return String(sum);
}

export class Snapshot {
  constructor(manifest, rootUrl) {
    this.cache = ifPossible(() => caches.open(`truco-tutor:${rootUrl}:snapshot`));
    // All that went into the memory. Python reads the time zone and the browser's abilities once.
    const { timeZone } = Intl.DateTimeFormat().resolvedOptions();
    const sources = [manifest.digest, import.meta.url, timeZone, navigator.userAgent];
    this.url = new URL(`snapshot/${encodeURIComponent(sources.join(" "))}`, rootUrl).href;
  }

  // The memory, if a whole one is kept.
  read() {
    return ifPossible(async () => {
      const kept = await (await this.cache).match(this.url);
      const memory = new Uint8Array(await kept.arrayBuffer());
      return checksum(memory) === kept.headers.get("checksum") ? memory : undefined;
    });
  }

  // Drops any other, and says whether one is worth taking: it must never crowd out an answer.
  makeRoom() {
    return ifPossible(async () => {
      const cache = await this.cache;
      await Promise.all((await cache.keys()).map((other) => cache.delete(other)));
      const space = await ifPossible(() => navigator.storage.estimate());
      return !space || space.quota - space.usage > ROOM;
    });
  }

  keep(memory) {
    const headers = { checksum: checksum(memory) };
    return ifPossible(async () => (await this.cache).put(this.url, new Response(memory, { headers })));
  }
}
