// A Photo button's camera. The rest of photos/ loads while that is open, to keep a first visit small.
import { byId, make } from "../lib/dom.js";
import { isCutOff } from "../sync/connection.js";
import { sayNoConnection } from "../sync/navigation.js";

const refuse = () => sayNoConnection("No connection. Photos are read by the scorekeeper’s computer, so tap the cards.");

/** @param {string} address */
async function download(address) {
  const answer = await fetch(address);
  if (!answer.ok) throw new Error(answer.statusText);
  await answer.blob();
}

/** @template {{ read(file: File, subject: string): void }} Taker */
export class Camera {
  input = byId("photo-file", HTMLInputElement);
  panel = byId("photo-read");
  subject = "";
  /** @type {Taker | undefined} */
  taker;
  /** @type {Promise<Taker | null> | null} */
  loading = null;

  /** @param {() => Promise<Taker>} makeTaker Imports and makes what will read each picture. */
  constructor(makeTaker) {
    this.makeTaker = makeTaker;
    this.input.addEventListener("change", async () => {
      const [file, { subject }] = [this.input.files?.[0], this];
      this.input.value = "";
      if (!file) return;
      const taker = await this.load();
      if (taker) taker.read(file, subject);
      else refuse();
    });
  }

  /** @param {string} subject What the picture will be of. */
  open(subject) {
    if (isCutOff()) return refuse();
    this.subject = subject;
    this.input.click();
    this.load();
  }

  load() {
    this.loading ??= this.fetchAll().catch(() => {
      this.loading = null;
      return null;
    });
    return this.loading;
  }

  async fetchAll() {
    const { modules = "", styles: href } = this.input.dataset;
    // A browser never asks again for a module whose import has failed, so all must have arrived first.
    await Promise.all(modules.split(" ").map(download));
    await new Promise((onload, onerror) =>
      document.head.append(make("link", { rel: "stylesheet", href, onload, onerror })),
    );
    this.taker = await this.makeTaker();
    return this.taker;
  }
}
