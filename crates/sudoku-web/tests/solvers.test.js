// The backends in the browser: racing, watching, hints, stopping and crashing.

import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { EXAMPLES } from "../page/examples.js";
import { STORIES } from "../page/stories.js";
import { ask, drawn, holds, openTab, paste, press, shows, visit } from "./browser.js";

const OFF_SCALE = {
  "3...7...84..5.6..........25..9..12.36...258....3.........48..17.41............3.2": "Simple colouring",
  "87.5.4.........4.5...62.8..19...8.........21..5......99...35..6.8....3.161.8.....": "Finned swordfish",
};

function dataset(name) {
  const text = readFileSync(new URL(`../../../datasets/${name}.txt`, import.meta.url), "utf8");
  return text.split("\n").filter((line) => line && !line.startsWith("#")).slice(0, 12);
}

/** Runs some code in the next worker, before its own. */
function prefixNextWorker(page, code) {
  return page.evaluate((code) => {
    const Real = Worker;
    const address = (source) => URL.createObjectURL(new Blob([source], { type: "text/javascript" }));
    globalThis.Worker = function (script, options) {
      globalThis.Worker = Real;
      return new Real(address(`import "${address(code)}"; import "${script}";`), options);
    };
  }, code);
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
  await shows(page, "#ranking .reason", "does not take the rule thermo");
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
});

visit("hints take a variant", async (page) => {
  await press(page, "Lines and dots");
  await page.waitForURL(/Thermo/);
  await openTab(page, "Hints");
  await shows(page, "#hints .count", /^1 \//);
  await page.locator("#hints .position").press("End");
  await shows(page, "#hints .title", "Solved");
});

visit("the hardest step may be off the scale, and fins and a second set have their own colour", async (page) => {
  for (const [text, title] of Object.entries(OFF_SCALE)) {
    await openTab(page, "Puzzle");
    await paste(page, text);
    await holds(page, text);
    await openTab(page, "Hints");
    await shows(page, "#hints .count", /^1 \//);
    await page.click("#hardest");
    await shows(page, "#hints .title", `${title} (off the scale)`);
    for (const mark of ["#drawing .contrast", "#key [data-mark=contrast]", "#off-scale"]) {
      assert(await page.locator(mark).first().isVisible(), mark);
    }
  }
});

visit("a stopped count can be started again", async (page) => {
  await prefixNextWorker(page, "for (;;);");
  // The second puzzle ends the worker that counts the first, and so gets the one above.
  await page.evaluate(async () => {
    const puzzle = await import("./puzzle.js");
    await puzzle.open(".".repeat(1296));
    await puzzle.open(".".repeat(16));
  });
  await page.click("#stop");
  await shows(page, "#verdict", "Not counted");
  await press(page, "Count again");
  await shows(page, "#verdict", "288 solutions");
});

visit("a race needs no network, and does not charge a slow worker to a backend", async (page) => {
  await page.context().setOffline(true);
  await press(page, "Easy");
  await holds(page, EXAMPLES.Easy);
  await shows(page, "#detail", "rated");
  await prefixNextWorker(page, "for (const end = Date.now() + 3200; Date.now() < end; );");
  await openTab(page, "Race");
  const first = await page.locator("#ranking a").first().textContent();
  const laps = await lapsOfRace(page);
  assert.deepEqual([laps[first], laps.sat], ["solved", "solved"]);
});

visit("Stop ends a worker that will never answer, and a backend at work", async (page) => {
  await press(page, "No solution");
  await shows(page, "#verdict", "No solution");
  await openTab(page, "Race");
  await page.selectOption("#limit", "10");
  await prefixNextWorker(page, "for (;;);");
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
  await prefixNextWorker(page, `addEventListener("message", (event) => {
    if (event.data.ask !== "race") return;
    event.stopImmediatePropagation();
    postMessage({ crash: "a test" });
  });`);
  const statuses = Object.values(await lapsOfRace(page));
  assert.equal(statuses.filter((status) => status === "crashed").length, 1);
  assert(statuses.includes("solved"));
  await shows(page, "#ranking [data-status=crashed] .reason", "crashed");
  assert(await page.locator("#message").isHidden());
});

visit("a worker that cannot start ends the race, and is no backend's crash", async (page) => {
  await prefixNextWorker(page, "throw 'broken';");
  await openTab(page, "Race");
  await press(page, "Start the race");
  await shows(page, "#race-summary", "could not start");
  assert.equal(await page.locator("#ranking li:not([data-status=''])").count(), 0);
});

visit("a worker that runs out of memory is replaced", async (page) => {
  const count = () => ask(page, "count", { text: ".".repeat(16), spec: "auto", limit: 999 });
  await prefixNextWorker(page, `const instantiate = WebAssembly.instantiate;
    WebAssembly.instantiate = async (...parts) => (globalThis.instance = await instantiate(...parts));`);
  const [worker] = await Promise.all([page.waitForEvent("worker"), count()]);
  // To fill a gibibyte by solving would take long, so all that is still free is taken from the module.
  await worker.evaluate(() => {
    const { memory } = globalThis.instance.exports;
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
