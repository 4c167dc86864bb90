// A question to the referee.
import { ifPresent } from "../lib/dom.js";
import { Camera } from "../photos/camera.js";
import { startAsking } from "../referee/asking.js";
import { offerEarlierMelds } from "../referee/earlier-melds.js";
import { Tapping } from "../referee/tapping.js";

const tapping = new Tapping();
const photo = ifPresent("photo");
offerEarlierMelds(tapping);
startAsking(tapping);
if (photo) {
  /** @type {Camera<import("../photos/for-referee.js").RefereePhoto>} */
  const camera = new Camera(async () => new (await import("../photos/for-referee.js")).RefereePhoto(camera, tapping));
  photo.addEventListener("click", () => camera.open(tapping.keys.zone));
}
