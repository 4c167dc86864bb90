// Runs the Flask app, and lets no answer out before what it changed is stored.
// The shell asks one thing at a time, and replaces this worker if it throws.
import { Disk, FOLDER } from "./disk.js";
import { answering } from "./messages.js";
import { startPython } from "./pyodide.js";
import { SITE } from "./release.js";
import { shortenSolverCalls } from "./solver-calls.js";
import { OvertakenError } from "./storage.js";

/** @import { Errand, Outcome, Sent } from "./messages.js" */

const started = (async () => {
  shortenSolverCalls();
  const pyodide = await startPython(["libraries", "native", "scorekeeper"]);
  pyodide.runPython("import gc; gc.disable()"); // While the libraries load.
  const phone = pyodide.pyimport("scorekeeper.phone.app").start(FOLDER, `${SITE}app`);
  return { pyodide, phone, disk: new Disk(pyodide.FS) };
})();

/**
 * Calls a method of scorekeeper.phone.app.Phone, with plain values each way.
 * @param {string} method
 * @param {unknown[]} values
 */
async function call(method, ...values) {
  const { pyodide, phone } = await started;
  const given = values.map((value) => pyodide.toPy(value));
  try {
    const result = phone[method](...given);
    given.push(result);
    return result?.toJs?.({ dict_converter: Object.fromEntries, create_pyproxies: false }) ?? result ?? null;
  } finally {
    for (const value of given) value?.destroy?.();
  }
}

/** @returns {Promise<Outcome>} */
async function open() {
  const { disk } = await started;
  await call("close");
  await disk.load();
  const refusal = await call("open");
  if (refusal) throw Object.assign(new Error(refusal), { name: "DatabaseError" });
  await disk.store(); // An upgrade, with the copy from before it.
  return { playing: await call("playing") };
}

/**
 * @param {Sent} sent
 * @param {Errand[]} errands
 * @returns {Promise<Outcome>}
 */
async function answer(sent, errands) {
  const { disk } = await started;
  const outcome = await call("answer", sent, errands);
  try {
    if (!(await disk.store())) return outcome;
  } catch (error) {
    await open();
    if (error instanceof OvertakenError) return answer(sent, errands);
    return call("refuse", sent, Object(error).name === "QuotaExceededError");
  }
  return { ...outcome, playing: await call("playing") };
}

/**
 * Works even if the database cannot be opened. Gives the reason, if it refuses.
 * @param {ArrayBuffer} backup
 * @returns {Promise<string | null>}
 */
async function restore(backup) {
  const { disk } = await started;
  await call("close");
  await disk.load();
  const refusal = await call("restore", backup);
  if (!refusal) await disk.store();
  return refusal;
}

/** @type {Record<string, (...values: any[]) => unknown>} */
const JOBS = { open, answer, restore };
addEventListener(
  "message",
  answering(([job, ...values]) => JOBS[job](...values)),
);
