// Reads one photo with the server's own Python, scorekeeper/photo/in_browser.py. A canvas stands in
// for Pillow, and onnxruntime-web runs the networks.
import { answering } from "./messages.js";
import { startPython } from "./pyodide.js";
import { SITE } from "./release.js";

const NOT_A_PICTURE = "That is not a picture that this browser can open. Take it again.";

/**
 * Parts of the picture are given in shares of its width and height.
 * @param {ImageBitmap} picture
 */
function photoOf(picture) {
  /** @type {(left: number, top: number, right: number, bottom: number, width: number, height: number) => OffscreenCanvasRenderingContext2D} */
  function drawn(left, top, right, bottom, width, height) {
    const context = new OffscreenCanvas(width, height).getContext("2d", { willReadFrequently: true });
    if (!context) throw new RangeError("Out of memory");
    const [across, down] = [width / (right - left), height / (bottom - top)];
    context.imageSmoothingQuality = "high";
    context.drawImage(picture, -left * across, -top * down, across, down);
    return context;
  }
  const { width, height } = picture;
  return {
    width,
    height,
    /** @param {Parameters<typeof drawn>} part */
    pixels: (...part) => drawn(...part).getImageData(0, 0, part[4], part[5]).data,
    /** @param {number} side */
    async jpeg(side) {
      const scale = side / Math.max(width, height);
      const { canvas } = drawn(0, 0, 1, 1, Math.round(width * scale), Math.round(height * scale));
      return (await canvas.convertToBlob({ type: "image/jpeg", quality: 0.7 })).arrayBuffer();
    },
  };
}

async function startNetworks() {
  const { env, InferenceSession, Tensor } = await import(`${SITE}photos/ort.wasm.bundle.min.mjs`);
  env.wasm.numThreads = 1; // More would need special headers.
  /** @type {Record<string, any>} */
  const sessions = {};
  /** @type {(network: string, pixels: { toJs(): Uint8Array }, ...shape: number[]) => Promise<unknown[]>} */
  return async (network, pixels, ...shape) => {
    const given = { pixels: new Tensor(pixels.toJs(), shape) };
    sessions[network] ??= await InferenceSession.create(`${SITE}photos/${network}.onnx`);
    const answers = await sessions[network].run(given);
    return sessions[network].outputNames.map((/** @type {string} */ name) => answers[name]);
  };
}

addEventListener(
  "message",
  answering(async (file) => {
    const picture = await createImageBitmap(new Blob([file])).catch(() => null);
    if (!picture) return new TextEncoder().encode(JSON.stringify({ refusal: NOT_A_PICTURE }));
    const [pyodide, networks] = await Promise.all([startPython(["search", "scorekeeper"]), startNetworks()]);
    return (await pyodide.pyimport("scorekeeper.photo.in_browser").read(photoOf(picture), networks)).toJs();
  }),
);
