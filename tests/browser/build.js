// The zip that would be uploaded, unzipped and served, and a way to test it.

import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { mkdtempSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { test } from "node:test";
import { serve, visit } from "./itch.js";

const folder = mkdtempSync(join(tmpdir(), "silkmaw-"));
execFileSync("unzip", ["-q", "dist/silkmaw-web.zip", "-d", folder]);
const site = await serve(folder);
rmSync(folder, { recursive: true });

/** A test in a browser of its own, which is Chromium unless it `isFirefox`. Any error in the console fails it, but those that it `provokes`. */
export function inBrowser(name, { provokes, ...options }, play) {
  test(name, async (context) => {
    const game = await visit(site, options);
    context.after(() => game.browser.close());
    await play(game);
    assert.deepEqual(game.errors.filter((error) => !provokes?.test(error)), []);
  });
}

/** The same test in Chromium, and again in Firefox. */
export function inBothBrowsers(name, options, play) {
  inBrowser(name, options, play);
  inBrowser(`in Firefox, ${name}`, { ...options, isFirefox: true }, play);
}
