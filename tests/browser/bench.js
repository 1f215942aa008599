// Times dist/web against dist/floor in Chromium, and prints a line of JSON for each trial.

import { serve, visit } from "./itch.js";

const [floor, web] = await Promise.all(["dist/floor", "dist/web"].map(serve));
const viewport = { width: 1280, height: 720 };

/** Notes when the first frame with a mesh in it has been drawn, in the same way for any build. */
function before() {
  for (const name of ["drawElements", "drawElementsInstanced"]) {
    const draw = WebGL2RenderingContext.prototype[name];
    WebGL2RenderingContext.prototype[name] = function (...all) {
      globalThis.firstDrawn ??= new Promise(requestAnimationFrame).then(() => (globalThis.firstFrame = performance.now()));
      return draw.apply(this, all);
    };
  }
}

async function measure(site, task, look) {
  const game = await visit(site, { task, viewport, before });
  game.page.setDefaultTimeout(0);
  await game.frame.waitForFunction(() => globalThis.firstFrame, null, { polling: 200 });
  await game.frame.addStyleTag({ content: "#cover { display: none }" });
  const figures = await look(game.frame);
  await game.browser.close();
  return figures;
}

async function firstFrame(site) {
  const runs = [];
  while (runs.length < 5) runs.push(await measure(site, "", (frame) => frame.evaluate(() => Math.round(firstFrame))));
  return runs.sort((a, b) => a - b)[2];
}

async function framesASecond() {
  const marks = [];
  while (marks.length <= 420) marks.push(await new Promise(requestAnimationFrame));
  return Math.round((300 * 10_000) / (marks[420] - marks[120])) / 10;
}

const trials = process.argv.slice(2);
for (const trial of trials.length ? trials : ["start", "floor", "burrow", "fight", "guardian", "flood", "monsters", "digging", "scrubbing", "organs", "openings", "worlds", "ticks"]) {
  const figures =
    trial === "start" ? { floor_ms: await firstFrame(floor), title_ms: await firstFrame(web) }
    : trial === "floor" ? { fps: await measure(floor, "", (frame) => frame.evaluate(framesASecond)) }
    : await reported(trial);
  console.log(JSON.stringify({ trial, ...figures }));
}

async function reported(trial) {
  const game = await visit(web, { task: `bench=${trial}`, viewport });
  await game.frame.addStyleTag({ content: "#cover { display: none }" });
  const report = await game.frame.waitForFunction(() => globalThis.silkmaw?.reports[0], null, { polling: 1000, timeout: 0 });
  const figures = JSON.parse(await report.jsonValue());
  await game.browser.close();
  return figures;
}
