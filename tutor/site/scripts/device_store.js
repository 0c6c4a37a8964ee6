// Keeps a file of Pyodide's in IndexedDB, block by block, so that a commit costs only what it changed.
//
// Each commit has a version. One that was not built on the latest is refused, so two tabs need no lock.
// No transaction stays open while Python runs, as a tab frozen then would hold up every other.

const BLOCK = 4096; // a page of SQLite's
const HEAD = "head";
const MOST_TRIES = 5;

export class ConflictError extends Error {} // another tab committed first
export class ErasedError extends Error {} // the browser, or its owner, has cleared the site's data

const result = (request) => new Promise((resolve, reject) => {
  request.onsuccess = () => resolve(request.result);
  request.onerror = () => reject(request.error);
});

export class DeviceStore {
  // The file at `path` must not exist yet.
  constructor(name, FS, path) {
    Object.assign(this, { name, FS, path, head: { version: 0, size: 0 } });
    this.before = new Map(); // each block that has been written since the last commit, as it was
    FS.writeFile(path, "");
    this.file = FS.open(path, "r+"); // it keeps the plain operations, so what it writes is not noted
    const { node } = this.file;
    const plain = node.stream_ops;
    const write = (stream, buffer, offset, length, position, ...rest) => {
      for (let n = Math.floor(position / BLOCK); n * BLOCK < position + length; n++) {
        if (!this.before.has(n)) this.before.set(n, this.block(n));
      }
      return plain.write(stream, buffer, offset, length, position, ...rest);
    };
    node.stream_ops = { ...plain, write };
  }

  block(n) {
    const bytes = new Uint8Array(BLOCK);
    this.FS.read(this.file, bytes, 0, BLOCK, n * BLOCK);
    return bytes;
  }

  restore(blocks, size) {
    this.FS.chmod(this.path, 0o600);
    for (const [n, bytes] of blocks) this.FS.write(this.file, bytes, 0, BLOCK, n * BLOCK);
    this.FS.truncate(this.path, size);
  }

  async connect() {
    const opening = indexedDB.open(this.name);
    opening.onupgradeneeded = () => {
      opening.result.createObjectStore(HEAD);
      opening.result.createObjectStore("blocks", { keyPath: "n" }).createIndex("version", "version");
    };
    const database = await result(opening);
    database.onversionchange = () => database.close();
    return database;
  }

  // Resolves once the transaction has ended. Its connection can go at any moment, even as it opens, as when the
  // site's data is cleared. An aborted transaction leaves nothing, so `work` is then done again on a new one.
  async transact(mode, work) {
    for (let tries = 1; ; tries++) {
      try {
        this.database ??= await this.connect();
        const transaction = this.database.transaction([HEAD, "blocks"], mode, { durability: "strict" });
        const ended = new Promise((resolve) => (transaction.oncomplete = transaction.onabort = resolve));
        const outcome = await work(transaction).finally(() => ended);
        if ((await ended).type === "abort") throw transaction.error ?? new DOMException("", "AbortError");
        return outcome;
      } catch (error) {
        if (!(error instanceof DOMException) || error.name === "QuotaExceededError" || tries === MOST_TRIES) throw error;
        this.database?.close();
        this.database = undefined;
      }
    }
  }

  // Takes in what has been committed elsewhere. Returns whether there was anything.
  async catchUp() {
    const news = await this.transact("readonly", async (transaction) => {
      const head = await result(transaction.objectStore(HEAD).get(HEAD));
      if (this.head.id && head?.id !== this.head.id) throw new ErasedError();
      if (!head || head.version === this.head.version) return undefined;
      const newer = IDBKeyRange.lowerBound(this.head.version, true);
      return { head, blocks: await result(transaction.objectStore("blocks").index("version").getAll(newer)) };
    });
    if (!news) return false;
    this.restore(news.blocks.map(({ n, bytes }) => [n, bytes]), news.head.size);
    this.head = news.head;
    return true;
  }

  // Resolves once the changes are on the disk, to whether there were any.
  async commit() {
    if (!this.before.size) return false;
    const id = this.head.id ?? crypto.getRandomValues(new Uint32Array(4)).join("-");
    const head = { id, version: this.head.version + 1, size: this.FS.stat(this.path).size };
    await this.transact("readwrite", async (transaction) => {
      const stored = await result(transaction.objectStore(HEAD).get(HEAD));
      if ((stored?.version ?? 0) !== this.head.version || stored?.id !== this.head.id) throw new ConflictError();
      try {
        for (const n of this.before.keys()) transaction.objectStore("blocks").put({ n, version: head.version, bytes: this.block(n) });
        transaction.objectStore(HEAD).put(head, HEAD);
      } catch (error) {
        transaction.abort(); // or the blocks that were put would be kept without the rest
        throw error;
      }
    });
    this.head = head;
    this.before.clear();
    return true;
  }

  // Puts the file back as it was at the last commit.
  undo() {
    this.restore(this.before, this.head.size);
    this.before.clear();
  }
}
