// The backends in the browser: racing, watching, hints, stopping and crashing.

import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { EXAMPLES } from "../page/examples.js";
import { STORIES } from "../page/stories.js";
import { ask, drawn, holds, openTab, paste, press, shows, visit } from "./browser.js";

function dataset(name) {
  const text = readFileSync(new URL(`../../../datasets/${name}.txt`, import.meta.url), "utf8");
  return text.split("\n").filter((line) => line && !line.startsWith("#")).slice(0, 12);
}

function replaceNextWorker(page, body) {
  return page.route("**/worker.js", (route) => route.fulfill({ contentType: "text/javascript", body }), { times: 1 });
}

async function lapsOfRace(page) {
  await openTab(page, "Race");
  await press(page, "Start the race");
  await shows(page, "#race-summary", "of 13");
  const laps = (rows) => rows.map((row) => [row.querySelector("a").text, row.dataset.status]);
  return Object.fromEntries(await page.locator("#ranking li").evaluateAll(laps));
}

visit("simd on WebAssembly's vectors solves and counts as dlx does", async (page) => {
  // The option is refused unless the module was compiled with the vectors, and a race verifies its solution.
  const spec = "simd:isa=128";
  for (const name of ["easy", "hard", "adversarial", "many-solutions", "unsolvable"]) {
    const status = name === "unsolvable" ? "unsolvable" : "solved";
    for (const text of dataset(name)) {
      const expected = await ask(page, "count", { text, spec: "dlx", limit: 3000 });
      assert.deepEqual(await ask(page, "count", { text, spec, limit: 3000 }), expected, text);
    }
    for (const text of dataset(name).slice(0, 3)) {
      assert.equal((await ask(page, "race", { text, spec, seconds: 20 })).status, status, text);
    }
  }
});

visit("a race ranks all thirteen by time, and tells who refuses", async (page) => {
  await press(page, "Easy");
  await holds(page, EXAMPLES.Easy);
  await openTab(page, "Race");
  await page.selectOption("#limit", "10");
  assert.deepEqual(Object.values(await lapsOfRace(page)), Array(13).fill("solved"));
  const shares = await page.$$eval(".bar", (bars) => bars.map((bar) => Number(bar.style.getPropertyValue("--share"))));
  assert.deepEqual(shares, shares.toSorted((one, other) => one - other));

  await openTab(page, "Puzzle");
  await paste(page, ".Shape~4x4.Thermo~R1C1~R1C2~R1C3");
  await page.waitForURL(/Thermo/);
  const laps = await lapsOfRace(page);
  assert.deepEqual([laps.csp, laps.simd], ["solved", "unsupported"]);
});

visit("each backend can be watched to its end, and has its page", async (page) => {
  await press(page, "Easy");
  await holds(page, EXAMPLES.Easy);
  await shows(page, "#detail", "rated");
  const solution = await drawn(page, "entered");
  await openTab(page, "Watch");
  assert.deepEqual((await page.locator("#backends button").allTextContents()).sort(), Object.keys(STORIES).sort());
  for (const name of Object.keys(STORIES)) {
    await press(page, name);
    await shows(page, "#watch .count", /^1 \//);
    if (name === "anneal") assert(await page.locator("#drawing .eliminated").count(), "a hot grid has clashes");
    if (name === "scf") assert(await drawn(page, "candidate"), "the first probabilities are spread");
    await page.locator("#watch .position").press("End");
    await shows(page, "#watch .title", "Solved");
    assert.equal(await drawn(page, "entered"), solution, name);
    const manual = await page.request.get(await page.locator("#read-more").evaluate((link) => link.href));
    assert.match(await manual.text(), /<h1 id="/);
  }
});

visit("a search plays, pauses and steps", async (page) => {
  await openTab(page, "Watch");
  await press(page, "backtrack");
  await shows(page, "#watch .words", "r1c2");
  await press(page, "Step");
  await shows(page, "#watch .count", /^2 \//);
  assert.equal((await drawn(page, "entered")).length, 2);
  await page.selectOption("#watch .speed", "150");
  await press(page, "Play");
  await shows(page, "#watch .count", /^\d{2,} \//);
  await press(page, "Pause");
  const paused = await page.inputValue("#watch .position");
  await press(page, "Back");
  await shows(page, "#watch .count", new RegExp(`^${paused} /`));
});

visit("hints mark a pattern and draw a chain, by keyboard", async (page) => {
  await page.locator("#puzzle-tab").press("ArrowLeft");
  await shows(page, "#hints .count", /^1 \//);
  await page.locator("#hardest").press("Enter");
  await page.locator("#drawing .strong").first().waitFor({ state: "attached" });
  for (const mark of ["weak", "true", "false", "eliminated"]) {
    assert(await page.locator(`#drawing .${mark}`).count(), mark);
    assert(await page.locator(`#key [data-mark=${mark}]`).isVisible(), mark);
  }
  await openTab(page, "Puzzle");
  await press(page, "Killer");
  await page.waitForURL(/Cage/);
  await openTab(page, "Hints");
  await shows(page, "#hints .words", "classic");
});

visit("Stop ends a worker that will never answer, and a backend at work", async (page) => {
  await press(page, "No solution");
  await shows(page, "#verdict", "No solution");
  await openTab(page, "Race");
  await page.selectOption("#limit", "10");
  await replaceNextWorker(page, "for (;;);");
  await press(page, "Start the race");
  await page.click("#stop");
  await shows(page, "#ranking", "stopped");
  await page.locator("#stop").waitFor({ state: "hidden" });

  // Annealing cannot prove that there is no solution, and so keeps trying.
  await press(page, "Start the race");
  await shows(page, "#ranking [data-status^=running]", "anneal");
  await page.keyboard.press("Escape");
  await shows(page, "#ranking [data-status=stopped]", "anneal");
});

visit("a worker that crashes costs one lap", async (page) => {
  await press(page, "6×6");
  await holds(page, EXAMPLES["6×6"]);
  await shows(page, "#detail", "rated");
  await replaceNextWorker(page, "onmessage = () => { throw 'crash'; };");
  const statuses = Object.values(await lapsOfRace(page));
  assert.equal(statuses.filter((status) => status === "crashed").length, 1);
  assert(statuses.includes("solved"));
  await shows(page, "#message.error", "crashed");
});

visit("a worker that runs out of memory is replaced", async (page) => {
  const count = () => ask(page, "count", { text: ".".repeat(16), spec: "auto", limit: 999 });
  const [worker] = await Promise.all([page.waitForEvent("worker"), count()]);
  // To fill a gibibyte by solving would take long, so all that is still free is taken from the module.
  await worker.evaluate(async () => {
    const { memory } = await (await import("./sudoku_web.js")).default();
    memory.grow((2 ** 30 - memory.buffer.byteLength) / 2 ** 16);
  });
  await assert.rejects(ask(page, "race", { text: ".".repeat(625), spec: "sat", seconds: 20 }), /ran out of memory/);
  assert.deepEqual(await count(), { found: 288, exact: true });
});

visit("a grid larger than any variant can be watched", async (page) => {
  const { frames } = await ask(page, "film", { text: ".".repeat(625), spec: "scf:snapshots=on,effort=1" });
  assert.equal(frames[0].title, "iteration");
  assert.match(await ask(page, "frame", { index: 0 }), /A 25 by 25 Sudoku/);
});
