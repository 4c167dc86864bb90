// The folder in which Python keeps its database. It lies in memory, so `store` must follow each
// change. Writes are noted as they happen, so that a save costs the same however large the file is.
import { CHUNK_BYTES, readDatabase, writeDatabase } from "./storage.js";

export const FOLDER = "/data";
const DATABASE = "scorekeeper.db";
const PATH = `${FOLDER}/${DATABASE}`;

/** @param {number} bytes */
const chunksIn = (bytes) => Math.ceil(bytes / CHUNK_BYTES);

export class Disk {
  /** @type {Set<number>} */
  #written = new Set();
  #size = 0;
  /** @type {string | undefined} */
  #stamp;
  /** @type {unknown} */
  #watched;
  #files;

  /** @param {any} files Emscripten's file system */
  constructor(files) {
    this.#files = files;
    files.mkdir(FOLDER);
  }

  /** Drops whatever has not been stored. */
  async load() {
    const { chunks, stamp } = await readDatabase();
    for (const name of this.#names()) this.#files.unlink(`${FOLDER}/${name}`);
    const bytes = new Uint8Array(chunks.reduce((sum, { length }) => sum + length, 0));
    for (const [index, chunk] of chunks.entries()) bytes.set(chunk, index * CHUNK_BYTES);
    this.#files.writeFile(PATH, bytes, { canOwn: true });
    this.#watch();
    this.#written.clear();
    this.#size = bytes.length;
    this.#stamp = stamp;
  }

  /** Says whether anything had changed. Other databases in the folder move out, as kept copies. */
  async store() {
    const { size } = this.#files.stat(PATH);
    if (this.#watch()) this.#note(0, size);
    if (size !== this.#size) this.#note(Math.min(size, this.#size), size);
    const others = this.#names().filter((name) => name !== DATABASE && name.endsWith(".db"));
    if (!this.#written.size && size === this.#size && !others.length) return false;
    const copies = others.map((name) => ({ name, at: Date.now(), bytes: this.#files.readFile(`${FOLDER}/${name}`) }));
    this.#stamp = await writeDatabase(
      { chunks: this.#writtenChunks(size), count: chunksIn(size), copies },
      this.#stamp,
    );
    for (const name of others) this.#files.unlink(`${FOLDER}/${name}`);
    this.#written.clear();
    this.#size = size;
    return true;
  }

  /** @returns {string[]} */
  #names() {
    return this.#files.readdir(FOLDER).filter((/** @type {string} */ name) => !name.startsWith("."));
  }

  /** Says whether the file is another than before. */
  #watch() {
    const { node } = this.#files.lookupPath(PATH);
    if (node === this.#watched) return false;
    const { write } = node.stream_ops;
    /** @type {(stream: unknown, buffer: unknown, offset: number, length: number, position: number) => number} */
    const noted = (stream, buffer, offset, length, position) => {
      this.#note(position, position + length);
      return write(stream, buffer, offset, length, position);
    };
    // Files that are already open hold the same object, which all files shared until now.
    node.stream_ops = { ...node.stream_ops, write: noted };
    for (const stream of this.#files.streams) if (stream?.node === node) stream.stream_ops = node.stream_ops;
    this.#watched = node;
    return true;
  }

  /**
   * @param {number} from
   * @param {number} to
   */
  #note(from, to) {
    for (let index = Math.floor(from / CHUNK_BYTES); index < chunksIn(to); index++) this.#written.add(index);
  }

  /** @param {number} size */
  #writtenChunks(size) {
    const stream = this.#files.open(PATH, "r");
    const chunks = new Map();
    for (const index of [...this.#written].filter((each) => each < chunksIn(size))) {
      const chunk = new Uint8Array(Math.min(CHUNK_BYTES, size - index * CHUNK_BYTES));
      this.#files.read(stream, chunk, 0, chunk.length, index * CHUNK_BYTES);
      chunks.set(index, chunk);
    }
    this.#files.close(stream);
    return chunks;
  }
}
