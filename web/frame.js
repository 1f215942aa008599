// Fits the canvas to the page. Past a limit it is laid out smaller and stretched, so that it has fewer pixels.

/** Pixels along the canvas's longer side, at full and at low detail. */
const LIMITS = [2560, 1280];

const frame = document.getElementById("frame");
let [most, isLow, stretch, isChanging] = [Infinity, false, 1, false];

function layOut() {
  const pixels = Math.max(innerWidth, innerHeight) * devicePixelRatio;
  stretch = Math.max(1, pixels / Math.min(most, LIMITS[Number(isLow)]));
  frame.style.width = frame.style.height = `${100 / stretch}%`;
  frame.style.transform = `scale(${stretch})`;
}

addEventListener("resize", layOut);

/** @param {number} pixels The most that the graphics card takes along a side. */
export function keepWithin(pixels) {
  most = pixels;
  layOut();
}

/** The canvas's pixels to one of the page's, if it is stretched. */
export const density = () => (stretch > 1 ? devicePixelRatio / stretch : undefined);

/** There is no answer while the browser makes up its mind. */
export const isFullScreen = () => (isChanging ? undefined : Boolean(document.fullscreenElement));

/** @param {boolean} wantsFullScreen @param {boolean} wantsLow */
export function fit(wantsFullScreen, wantsLow) {
  isLow = wantsLow;
  layOut();
  const isAllowed = document.fullscreenEnabled && navigator.userActivation?.isActive !== false;
  if (isFullScreen() === !wantsFullScreen && (isAllowed || !wantsFullScreen)) {
    isChanging = true;
    const change = wantsFullScreen ? document.documentElement.requestFullscreen() : document.exitFullscreen();
    change.catch(() => {}).then(() => (isChanging = false));
  }
}
