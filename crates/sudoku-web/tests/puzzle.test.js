// Getting a puzzle in, hearing about it, and passing it on.

import assert from "node:assert/strict";
import { EXAMPLES } from "../page/examples.js";
import { drawn, holds, openTab, paste, press, shows, visit } from "./browser.js";

const SMALL = "1.....2..3.....4";

visit("typing changes the count and the true candidates", async (page) => {
  await page.selectOption("#size", "4");
  await press(page, "Empty");
  await shows(page, "#verdict", "288 solutions");
  await page.focus("#grid");
  await page.keyboard.type(".2.4.4.22.4343.1");
  await shows(page, "#verdict", /^2 solutions$/);
  await holds(page, ".2.4.4.22.4343.1");
  await shows(page, "#drawing .candidate", "3");
  assert.deepEqual([await drawn(page, "candidate"), await drawn(page, "entered")], ["13131313", "12"]);

  await page.keyboard.press("ArrowLeft");
  await page.keyboard.type("1");
  await shows(page, "#diagnosis", "The red digits repeat");
  assert.equal(await page.locator("#drawing .eliminated").count(), 2);
  await page.keyboard.press("Backspace");
  await holds(page, ".2.4.4.22.4343.1");
});

visit("a digit of a large grid takes two keys, or a letter", async (page) => {
  await page.selectOption("#size", "16");
  await press(page, "Empty");
  await holds(page, ".".repeat(256));
  await page.focus("#grid");
  await page.keyboard.type("15gA17z1 2");
  await holds(page, "FGA1712".padEnd(256, "."));
});

visit("Backspace takes back the last digit, and the pad moves on and leaves the keys with the grid", async (page) => {
  await paste(page, ".".repeat(16));
  await holds(page, ".".repeat(16));
  for (const name of ["1", "Blank", "2", "3", "Backspace"]) await press(page, name);
  await page.keyboard.type("41");
  await holds(page, "1.241...........");
  await page.keyboard.press("Backspace");
  await page.keyboard.press("Backspace");
  await holds(page, "1.2.............");
});

visit("an odd mark outlasts Delete and a typed digit", async (page) => {
  await paste(page, ".Shape~4x4.AntiKnight.~R1C1_1_3");
  await shows(page, "#verdict", "12 solutions");
  const marked = page.url();
  await page.focus("#grid");
  await page.keyboard.press("Delete");
  await page.keyboard.type("2");
  await shows(page, "#message", "rules out 2");
  await page.keyboard.press("Backspace");
  await page.keyboard.type("3");
  await shows(page, "#verdict", /^6 solutions/);
  await page.keyboard.press("Backspace");
  await page.waitForURL(marked);
  assert(await page.locator("#drawing .parity").count());
});

visit("extra cells and overlapping grids take digits where they are drawn", async (page) => {
  await paste(page, ".Shape~4x4.Var~A~~2");
  await page.getByRole("gridcell", { name: "VA2" }).click();
  await page.keyboard.type("3");
  const cell = await page.getByRole("gridcell", { name: "VA2, 3" }).boundingBox();
  const digit = await page.locator("#drawing .given").boundingBox();
  assert(Math.abs(cell.x + cell.width / 2 - digit.x - digit.width / 2) < 2);

  await press(page, "Samurai");
  await page.getByRole("gridcell", { name: "r1c9," }).click();
  await page.keyboard.press("ArrowRight");
  assert.match(await page.getAttribute("#grid [aria-selected]", "aria-label"), /^r1c13,/);
});

visit("a puzzle with no solution shows its diagnosis", async (page) => {
  await paste(page, ".Cage~3~R1C1~R1C2.Thermo~R5C5~R5C6.~R1C9_2~R9C9_7");
  await shows(page, "#diagnosis", "the rule cage at r1c1, and the given r1c9=2");
  assert.equal(await page.locator("#drawing rect.pattern").count(), 2);
  await openTab(page, "Hints");
  await shows(page, "#hints .words", "r1c9=2");
});

visit("a change of tab leaves the drawing of a large grid alone, and it has no candidates", async (page) => {
  await page.selectOption("#size", "36");
  await press(page, "Empty");
  await page.locator("#cell-1295").waitFor();
  await page.evaluate(() => {
    globalThis.changes = 0;
    const observer = new MutationObserver((records) => (globalThis.changes += records.length));
    observer.observe(document.querySelector("#drawing"), { childList: true, subtree: true });
  });
  await openTab(page, "Race");
  await openTab(page, "Puzzle");
  await page.focus("#grid");
  await page.keyboard.type("7");
  await shows(page, "#drawing .given", "7");
  // The digit, and the style sheet that now has its class.
  assert.equal(await page.evaluate(() => globalThis.changes), 3);
  await page.evaluate(async () => {
    const { show } = await import("./drawing.js");
    show('<svg viewBox="0 0 9 9">\n<text class="candidate" x="1">1</text>\n</svg>\n', 36);
  });
  assert.equal(await page.locator("#drawing text").count(), 0);
});

visit("a board that is not square, and starts at 0, takes its own digits", async (page) => {
  await paste(page, ".Shape~2x3~0-2");
  await shows(page, "#verdict", "12 solutions");
  await page.focus("#grid");
  await page.keyboard.type("0.2");
  await page.getByRole("gridcell", { name: "r1c1, 0" }).waitFor();
  await page.getByRole("gridcell", { name: "r1c3, 2" }).waitFor();
  await shows(page, "#verdict", /^2 solutions$/);
});

visit("every example has the solutions that it claims, and its rules are drawn", async (page) => {
  const verdicts = {
    "Many solutions": /^[\d,]+ solutions/,
    "No solution": "No solution",
  };
  const marks = { Killer: "cage", Diagonal: "diagonal", "Lines and dots": "thermometer" };
  for (const name of Object.keys(EXAMPLES)) {
    const before = page.url();
    await press(page, name);
    await page.waitForURL((url) => url.href !== before);
    await shows(page, "#verdict", verdicts[name] ?? "One solution");
    if (marks[name]) assert(await page.locator(`#drawing .${marks[name]}`).count());
  }
});

visit("a generated puzzle has the size asked for and one solution, which shows only when asked", async (page) => {
  for (const [kind, side] of [["easy", 6], ["diagonal", 9]]) {
    const before = page.url();
    await page.selectOption("#size", String(side));
    await page.selectOption("#kind", kind);
    await press(page, "Generate");
    await page.waitForURL((url) => url.href !== before);
    await shows(page, "#verdict", "One solution");
    assert.equal(await page.getByRole("gridcell").count(), side * side);
    assert.match(page.url(), /solution=hidden$/);
    assert.equal(await drawn(page, "entered"), "");
    await page.check("#candidates");
    await shows(page, "#drawing .entered", /\d/);
  }
  assert.match(page.url(), /Diagonal/);
});

visit("a puzzle outlives a reload, and its link opens it", async (page) => {
  await paste(page, "https://example.org/?q=.Shape~4x4.Cage~3~R1C1~R1C2");
  await shows(page, "#verdict", "48 solutions");
  await press(page, "Share");
  await shows(page, "#message", "copied");
  const link = await page.evaluate(() => navigator.clipboard.readText());
  await page.reload();
  await shows(page, "#verdict", "48 solutions");
  await paste(page, "[[1,0,0,0],[0,0,2,0],[0,3,0,0],[0,0,0,4]]");
  await holds(page, SMALL);
  await paste(page, link);
  await shows(page, "#verdict", "48 solutions");

  await page.goto(link.replace(/#.*/, "index.html#puzzle=123%"));
  await shows(page, "#verdict", "One solution");
  assert(await page.locator("#message.error").isVisible());
}, { permissions: ["clipboard-read", "clipboard-write"] });

visit("pasted text stays text, and bad text costs no puzzle", async (page) => {
  const markup = "<b>bold</b>";
  const grid = Array(4).fill([{}, {}, {}, {}]);
  await paste(page, JSON.stringify({ size: 4, grid, [markup]: [{ cells: ["R1C1"] }] }));
  await shows(page, "#message.error", markup);
  await holds(page, EXAMPLES.Hard);
  await paste(page, `.Shape~4x4.Pair~8H~_${encodeURIComponent(markup)}~R1C1~R1C2`);
  await shows(page, "#drawing .legend", markup);
  assert.equal(await page.locator("b").count(), 0);
});
