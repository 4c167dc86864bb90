// A new release installs beside the running one, and takes over only between entries.

const LOOK_MS = 1000;
const CHECK_MS = 600_000;

/**
 * Says whether a release that was already waiting is taking over, in which case the shell loads again.
 * @param {() => boolean} isIdle
 */
export async function watchForReleases(isIdle) {
  // A tab that has given way would take its turn back by loading again.
  navigator.serviceWorker.oncontrollerchange = () => document.body.dataset.screen === "elsewhere" || location.reload();
  const registration = await navigator.serviceWorker.ready;
  const takeOver = () => registration.waiting?.postMessage("take over");
  const check = () => document.hidden || registration.update().catch(() => {});
  const isWaiting = Boolean(registration.waiting);
  takeOver();
  setInterval(() => registration.waiting && isIdle() && takeOver(), LOOK_MS);
  setInterval(check, CHECK_MS);
  document.addEventListener("visibilitychange", check);
  addEventListener("online", check);
  check();
  return isWaiting;
}
