// The page on a small phone.

import assert from "node:assert/strict";
import { EXAMPLES } from "../page/examples.js";
import { holds, openTab, paste, PHONE, press, shows, visit } from "./browser.js";

async function isInView(page, selector) {
  const { y, height } = await page.locator(selector).boundingBox();
  return y >= 0 && y + height <= PHONE.viewport.height;
}

visit("a chosen puzzle comes into view, stays put as its count changes, and fits in each panel", async (page) => {
  await paste(page, "1.....2..3.....4");
  await shows(page, "#detail", "1.2");
  assert(await isInView(page, "#drawing"));
  const { y } = await page.locator("#drawing").boundingBox();
  await page.tap("#cell-1");
  await page.locator("#digits").getByText("1").tap();
  await shows(page, "#detail", "clash");
  assert.equal((await page.locator("#drawing").boundingBox()).y, y);
  await press(page, "Empty");
  await shows(page, "#verdict", "1,000+ solutions");
  const { height } = await page.locator("#status").boundingBox();
  await press(page, "Hard");
  await shows(page, "#detail", "rated");
  assert.equal((await page.locator("#status").boundingBox()).height, height);
  for (const name of ["Model", "Race", "Watch", "Hints", "Puzzle"]) {
    await openTab(page, name);
    assert.equal(await page.evaluate(() => document.documentElement.scrollWidth), 360, name);
  }
}, PHONE);

visit("Watch's grid and plot fit together", async (page) => {
  await holds(page, EXAMPLES.Hard);
  await openTab(page, "Watch");
  await page.locator("#watch .curve").waitFor();
  for (const part of ["#drawing", "#watch .play", "#watch .curve"]) assert(await isInView(page, part), part);
}, PHONE);

visit("a backend's name leads to when it wins, and the manual's plots keep their size", async (page) => {
  await openTab(page, "Race");
  await page.locator("#ranking").getByRole("link", { name: "dlx" }).tap();
  await page.waitForURL(/dlx.html#when-it-wins/);
  assert(await isInView(page, "#when-it-wins"));
  await page.goto(new URL("../which-wins.html", page.url()).href);
  assert((await page.locator("img").first().boundingBox()).width > 700);
  assert.equal(await page.evaluate(() => document.documentElement.scrollWidth), 360);
}, PHONE);
