// Watch in the browser: what the page draws agrees with what it says. sudoku-kit's tests check the films themselves.

import assert from "node:assert/strict";
import { EXAMPLES } from "../page/examples.js";
import { ask, drawn, openTab, press, shows, visit } from "./browser.js";

async function watch(page, example, backend) {
  await press(page, example);
  await openTab(page, "Watch");
  await press(page, backend);
  await shows(page, "#watch .count", /^1 \//);
}

/** Steps on to the next frame with these words. */
async function stepTo(page, words) {
  while (!words.test(await page.textContent("#watch .words"))) {
    const next = Number(await page.inputValue("#watch .position")) + 2;
    await page.click("#watch .next");
    await shows(page, "#watch .count", new RegExp(`^${next} /`));
  }
}

function count(page, selector) {
  return page.locator(`#drawing ${selector}`).count();
}

visit("csp on a killer names each cage, and its curve counts the candidates that are drawn", async (page) => {
  await watch(page, "Killer", "csp");
  await stepTo(page, /^The cage at r\dc\d rules out/);
  assert((await count(page, ".area")) > 1);
  const left = (await drawn(page, "candidate")).length - (await count(page, ".eliminated.spot"));
  assert(left < 729);
  await shows(page, "#watch figcaption", `now ${left}`);
});

visit("sat draws the clause that it has learnt", async (page) => {
  await watch(page, "Hard", "sat");
  await shows(page, "#watch .words", "hides");
  await stepTo(page, /learns: r\dc\d[=≠]\d or /);
  await shows(page, "#watch figcaption", `now ${await count(page, ".spot")}`);
});

visit("milp draws a vertex with fractions, and says what its engine hides", async (page) => {
  await watch(page, "Hard", "milp");
  await stepTo(page, /\d+ variables are fractions.*hides/);
  assert(await drawn(page, "candidate"));
});

visit("dlx draws no clash on a killer", async (page) => {
  const { frames } = await ask(page, "film", { text: EXAMPLES.Killer, spec: "dlx" });
  assert(frames.some(({ title }) => title === "backtrack"));
  for (let index = 0; index < frames.length; index += 37) {
    assert.doesNotMatch(await ask(page, "frame", { index }), /<rect class="eliminated"/);
  }
});

visit("a long annealing says what it skips, and is solved at no energy", async (page) => {
  const { frames } = await ask(page, "film", { text: EXAMPLES.Hard, spec: "anneal:sweeps=500" });
  assert(frames.some(({ text }) => /\(\d+ events? skipped\)/.test(text)));
  assert(frames.some(({ title }) => title === "reheat"));
  assert.deepEqual([frames.at(-2).value, frames.at(-1).title], [0, "Solved"]);
});
