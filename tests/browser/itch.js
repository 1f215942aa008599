// Serves a build as itch.io does, and opens it in Chromium or Firefox.

import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { once } from "node:events";
import { readFileSync, readdirSync } from "node:fs";
import { createServer } from "node:http";
import { extname, join } from "node:path";
import { setTimeout as sleep } from "node:timers/promises";
import { gzipSync } from "node:zlib";
import { chromium, firefox } from "playwright-core";

const FOLDER = "/html/8675309/";
const TYPES = { ".html": "text/html", ".js": "text/javascript", ".xz": "application/x-xz", ".png": "image/png" };
const FLAGS = [
  "--use-angle=swiftshader",
  "--enable-unsafe-swiftshader",
  "--autoplay-policy=user-gesture-required",
  // In place of Playwright's list, which turns off the storage that a player's browser gives to a frame.
  "--disable-features=Translate",
];
/** Milliseconds. It ends a test that hangs, and measures nothing. */
const PATIENCE = 240_000;

/** The game is on another site than the page around it, which is tall enough to scroll. */
export async function serve(build) {
  const files = new Map(readdirSync(build).map((name) => [FOLDER + name, gzipSync(readFileSync(join(build, name)))]));
  const server = createServer(({ url }, response) => {
    const { pathname, searchParams } = new URL(url, "http://localhost");
    if (pathname === "/") {
      response.setHeader("content-type", "text/html");
      response.end(`<!doctype html><meta name="viewport" content="width=device-width"><link rel="icon" href="data:,">
        <body style="margin: 0; height: 300vh"><iframe src="${game}index.html#${searchParams.get("task")}"
        allow="autoplay; fullscreen; gamepad" style="display: block; border: 0; width: 100vw; height: 100vh"></iframe><input>`);
    } else if (files.has(pathname)) {
      response.writeHead(200, { "content-type": TYPES[extname(pathname)] ?? "text/plain", "content-encoding": "gzip" });
      response.end(files.get(pathname));
    } else {
      response.writeHead(403).end();
    }
  });
  await once(server.listen(0, "127.0.0.1").unref(), "listening");
  const { port } = server.address();
  const game = `http://127.0.0.1:${port}${FOLDER}`;
  return { page: `http://localhost:${port}/`, game };
}

/** Starts the system's own Chromium or Firefox. */
function launch(isFirefox, ratio) {
  const which = (program) => execFileSync("which", [program], { encoding: "utf8" }).trim();
  if (isFirefox) {
    const executablePath = process.env.FIREFOX ?? which("firefox-esr");
    // Simulated input does not reach a frame that has a process of its own.
    const firefoxUserPrefs = { "webgl.force-enabled": true, "fission.webContentIsolationStrategy": 0 };
    return firefox.launch({ channel: "moz-firefox", executablePath, firefoxUserPrefs });
  }
  const executablePath = process.env.CHROMIUM ?? which("chromium");
  return chromium.launch({ executablePath, args: [...FLAGS, `--force-device-scale-factor=${ratio}`] });
}

/** `before` runs in the game's frame ahead of the game. The other options are those of a Playwright context. */
export async function visit(site, { task = "", ratio = 1, isFirefox = false, before, route, ...options } = {}) {
  const browser = await launch(isFirefox, ratio);
  const context = await browser.newContext({ viewport: { width: 844, height: 390 }, deviceScaleFactor: ratio, ...options });
  context.setDefaultTimeout(PATIENCE);
  const page = await context.newPage();
  const errors = [];
  page.on("console", (message) => message.type() === "error" && errors.push(message.text()));
  page.on("pageerror", (error) => errors.push(error.message));
  page.on("request", (request) => {
    const url = request.url();
    if (![site.page, site.game, "blob:", "data:"].some((own) => url.startsWith(own))) errors.push(`asked for ${url}`);
  });
  if (before) await page.addInitScript(`if (window !== top) (${before})()`);
  if (route) await page.route(...route);
  await page.goto(`${site.page}?task=${task}`);
  return new Visit(browser, page, errors);
}

class Visit {
  constructor(browser, page, errors) {
    Object.assign(this, { browser, page, errors });
  }

  get frame() {
    return this.page.frames()[1];
  }

  async begin(press = "click") {
    await this.frame.locator("#begin")[press]();
    await this.frames(3);
  }

  /** Reloads the page, checks that Continue names a place, and chooses it. */
  async reloadAndContinue(place = "") {
    await this.page.reload();
    await this.begin();
    await this.until("focus", new RegExp(`^Continue.*${place}`));
    await this.keys("Enter");
  }

  /** Opens the game again in this browser, or with the empty storage of another. */
  async anotherTab({ isElsewhere = false } = {}) {
    const context = isElsewhere ? await this.browser.newContext({ viewport: this.page.viewportSize() }) : this.page.context();
    context.setDefaultTimeout(PATIENCE);
    const page = await context.newPage();
    await page.goto(this.page.url());
    return new Visit(this.browser, page, this.errors);
  }

  async frames(count) {
    for (let frame = 0; frame < count; frame++) await this.frame.evaluate(() => new Promise(requestAnimationFrame));
  }

  /** What a screen reader has last been told in one live region, or in the cover's status. */
  heard(region) {
    return this.frame.textContent(`#${region}`);
  }

  /** Does something, or nothing, again and again until a region says those words. */
  async until(region, words, act = () => sleep(100)) {
    const deadline = Date.now() + PATIENCE;
    for (let heard; !words.test((heard = await this.heard(region))); await act()) {
      assert.ok(Date.now() < deadline, `#${region} says "${heard}", and not ${words}. ${this.errors}`);
    }
  }

  async keys(...keys) {
    for (const key of keys) {
      await this.page.keyboard.press(key);
      await this.frames(4);
    }
  }

  async tap(x, y) {
    await this.page.touchscreen.tap(x, y);
    await this.frames(5);
  }

  /** Puts down, moves or lifts fingers, as `touchStart`, `touchMove` or `touchEnd`. */
  async fingers(type, ...points) {
    this.touchscreen ??= await this.page.context().newCDPSession(this.page);
    const touchPoints = points.map(([x, y], id) => ({ x, y, id }));
    await this.touchscreen.send("Input.dispatchTouchEvent", { type, touchPoints });
    await this.frames(3);
  }

  /** How many colours show in each corner of the page. A corner that the game does not fill has one. */
  async coloursInTheCorners() {
    return this.page.evaluate(
      async (bytes) => {
        const picture = await createImageBitmap(new Blob([new Uint8Array(bytes)]));
        const pen = new OffscreenCanvas(picture.width, picture.height).getContext("2d");
        pen.drawImage(picture, 0, 0);
        const corner = (x, y) => pen.getImageData(x * (picture.width - 60), y * (picture.height - 60), 60, 60).data;
        return [corner(0, 0), corner(1, 0), corner(0, 1), corner(1, 1)].map((rgba) => new Set(new Uint32Array(rgba.buffer)).size);
      },
      [...(await this.page.screenshot({ scale: "css" }))],
    );
  }
}
