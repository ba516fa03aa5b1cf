// No puzzle is lost: not by a tap, by Back, by a visit to the manual, or on its way to someone else.

import assert from "node:assert/strict";
import { LinkifyIt } from "linkify-it";
import { EXAMPLES } from "../page/examples.js";
import { drawn, holds, openTab, paste, press, shows, visit } from "./browser.js";

const SMALL = "1.....2..3.....4";
const CLIPBOARD = { permissions: ["clipboard-read", "clipboard-write"] };

/** Shares the puzzle in a sentence, and opens the link that a detector finds there in a new tab. */
async function passOn(page) {
  await press(page, "Share");
  await shows(page, "#message", "copied");
  const link = await page.evaluate(() => navigator.clipboard.readText());
  const [{ url }] = new LinkifyIt().match(`Try this (${link}).`);
  assert.equal(url, link);
  const received = await page.context().newPage();
  await received.goto(url);
  return received;
}

visit("Back and undo bring back a typed puzzle after an example, a generated one and an empty grid", async (page) => {
  const typed = "123".padEnd(81, ".");
  await press(page, "Empty");
  await holds(page, ".".repeat(81));
  await page.focus("#grid");
  await page.keyboard.type("123");
  await holds(page, typed);
  for (const name of ["Easy", "Generate", "Empty"]) {
    const before = page.url();
    await press(page, name);
    await page.waitForURL((url) => url.href !== before);
    await page.goBack();
    await page.waitForFunction(() => [...document.querySelectorAll(".given")].map((it) => it.textContent).join("") === "123");
  }
  await press(page, "Easy");
  await holds(page, EXAMPLES.Easy);
  await press(page, "Undo");
  await holds(page, typed);
  await page.keyboard.press("Control+z");
  await holds(page, ".".repeat(81));
  await press(page, "Redo");
  await holds(page, typed);
});

visit("Back in quick succession overwrites no entry", async (page) => {
  for (const name of ["Easy", "Medium", "6×6"]) {
    await press(page, name);
    await holds(page, EXAMPLES[name]);
  }
  await page.evaluate(async () => {
    for (let times = 0; times < 3; times++) {
      history.back();
      await new Promise((resolve) => addEventListener("hashchange", resolve, { once: true }));
    }
  });
  await shows(page, "#detail", "8.3");
  for (const name of ["Easy", "Medium", "6×6"]) {
    await page.goForward();
    await holds(page, EXAMPLES[name]);
  }
});

visit("the manual leads back to the same puzzle, tab and place", async (page) => {
  await press(page, "Medium");
  await holds(page, EXAMPLES.Medium);
  await openTab(page, "Hints");
  await shows(page, "#hints .count", /^1 \//);
  await press(page, "Step");
  await shows(page, "#hints .count", /^2 \//);
  await page.getByRole("link", { name: "Manual" }).click();
  await page.getByRole("link", { name: "milp" }).first().click();
  await page.waitForURL(/milp/);
  assert.equal(await page.title(), "milp: integer programming · sudoku-lab manual");
  await page.getByRole("link", { name: "← Playground" }).click();
  await shows(page, "#hints .count", /^2 \//);
  await holds(page, EXAMPLES.Medium);

  await openTab(page, "Watch");
  await press(page, "backtrack");
  await shows(page, "#story", "first digit");
  await shows(page, "#watch .count", /^1 \//);
  await press(page, "Step");
  await shows(page, "#watch .count", /^2 \//);
  await page.click("#read-more");
  await page.getByRole("link", { name: "← Playground" }).click();
  await shows(page, "#watch .count", /^2 \//);
  await shows(page, "#backends [aria-pressed=true]", "backtrack");
});

visit("keys edit the puzzle in no other panel", async (page) => {
  await paste(page, SMALL);
  await holds(page, SMALL);
  for (const name of ["Model", "Race", "Watch", "Hints"]) {
    await openTab(page, name);
    await page.click("#cell-0");
    for (const key of ["Delete", "2", "Backspace", "Control+z"]) await page.keyboard.press(key);
  }
  await openTab(page, "Puzzle");
  await page.click("#cell-1");
  await page.keyboard.type("2");
  await holds(page, "12....2..3.....4");
});

visit("a detected link keeps its last dots, and whether the solution shows", async (page) => {
  await press(page, "Easy");
  await holds(page, EXAMPLES.Easy);
  for (const shown of [true, false]) {
    await page.bringToFront();
    await page.setChecked("#candidates", shown);
    const received = await passOn(page);
    await shows(received, "#detail", "rated");
    await holds(received, EXAMPLES.Easy);
    assert.equal((await drawn(received, "entered")) !== "", shown);
  }
}, CLIPBOARD);

visit("a link keeps the title, the written rules and their warning, after an edit too", async (page) => {
  const grid = Array(4).fill([{}, {}, {}, {}]);
  await paste(page, JSON.stringify({ size: 4, grid, title: "Tom's <i>(first)</i>!", ruleset: "No 1 is in a corner." }));
  await shows(page, "#verdict", "288 solutions");
  await page.focus("#grid");
  await page.keyboard.type("2");
  await shows(page, "#verdict", "72 solutions");
  const received = await passOn(page);
  await shows(received, "#verdict", "72 solutions");
  await shows(received, "#title", "Tom's <i>(first)</i>!");
  await shows(received, "#written-rules", "No 1 is in a corner.");
  await shows(received, "#warning", "not enforced");
}, CLIPBOARD);

visit("a released address opens, and hides its solution", async (page) => {
  for (const text of [EXAMPLES.Easy, EXAMPLES.Diagonal]) {
    await page.goto(page.url().replace(/#.*/, `#puzzle=${encodeURIComponent(text)}`));
    await page.waitForURL(/hidden$/);
    await holds(page, text);
    await shows(page, "#verdict", "One solution");
    assert(!(await page.isChecked("#candidates")));
  }
});
