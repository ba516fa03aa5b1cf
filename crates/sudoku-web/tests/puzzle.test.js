// Getting a puzzle in, hearing about it, and passing it on.

import assert from "node:assert/strict";
import { EXAMPLES } from "../page/examples.js";
import { drawn, holds, openTab, paste, press, shows, visit } from "./browser.js";

const SMALL = "1.....2..3.....4";

visit("typing changes the count and the true candidates", async (page) => {
  await paste(page, ".".repeat(16));
  await shows(page, "#verdict", "288 solutions");
  await page.focus("#grid");
  await page.keyboard.type(".2.4.4.22.4343.1");
  await shows(page, "#verdict", /^2 solutions$/);
  await holds(page, ".2.4.4.22.4343.1");
  await shows(page, "#drawing .candidate", "3");
  assert.deepEqual([await drawn(page, "candidate"), await drawn(page, "entered")], ["13131313", "12"]);

  await page.keyboard.press("ArrowLeft");
  await page.keyboard.type("1");
  await shows(page, "#verdict", "No solution");
  assert.equal(await page.locator("#drawing .eliminated").count(), 2);
  await page.keyboard.press("Backspace");
  await holds(page, ".2.4.4.22.43431.");
});

visit("a digit of a large grid takes two keys", async (page) => {
  await press(page, "16×16");
  await page.locator("#cell-255").waitFor();
  await page.focus("#grid");
  await page.keyboard.type("15");
  await page.getByRole("gridcell", { name: "r1c1, 15" }).waitFor();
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
    Empty: "1,000 solutions or more",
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

visit("a generated puzzle is new and has one solution", async (page) => {
  for (const kind of ["easy", "diagonal"]) {
    const before = page.url();
    await page.selectOption("#kind", kind);
    await press(page, "Generate");
    await page.waitForURL((url) => url.href !== before);
    await shows(page, "#verdict", "One solution");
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

visit("a phone can enter digits, and no panel is wider than it", async (page) => {
  await paste(page, SMALL);
  await holds(page, SMALL);
  await page.tap("#cell-1");
  await page.locator("#pad").getByText("2").tap();
  await holds(page, "12....2..3.....4");
  for (const name of ["Race", "Watch", "Hints", "Puzzle"]) {
    await openTab(page, name);
    assert.equal(await page.evaluate(() => document.documentElement.scrollWidth), 360, name);
  }
}, { viewport: { width: 360, height: 740 }, hasTouch: true, colorScheme: "dark" });
