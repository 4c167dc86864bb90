// Opens one workbook, in a Python of its own whose memory is limited.
import { answering } from "./messages.js";
import { startPython } from "./pyodide.js";

const MOST_BYTES = 200_000_000;

const { grow } = WebAssembly.Memory.prototype;
WebAssembly.Memory.prototype.grow = function (/** @type {number} */ pages) {
  if (this.buffer.byteLength + pages * 65_536 > MOST_BYTES) throw new RangeError("Out of memory");
  return grow.call(this, pages);
};

addEventListener(
  "message",
  answering(async (errand) => {
    const pyodide = await startPython(["workbooks", "scorekeeper"]);
    return pyodide.pyimport("scorekeeper.phone.workbooks").open_here(pyodide.toPy(errand)).toJs();
  }),
);
