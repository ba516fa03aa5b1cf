// A short visit in Firefox, over WebDriver BiDi.

import assert from "node:assert/strict";
import { test } from "node:test";
import puppeteer from "puppeteer-core";
import { locate, serve } from "./host.js";

test("Firefox types, goes back, and shows each panel after the host has gone", async (context) => {
  const host = await serve();
  context.after(host.close);
  const browser = await puppeteer.launch({ browser: "firefox", executablePath: locate("firefox-esr", "FIREFOX") });
  context.after(() => browser.close());
  const page = await browser.newPage();
  const faults = [];
  page.on("pageerror", (error) => faults.push(error.message));
  const has = (selector, text) => document.querySelector(selector)?.textContent.includes(text);
  const shows = (selector, text) => page.waitForFunction(has, { polling: 50 }, selector, text);

  await page.goto(`${host.home}#puzzle=......2..3.....4`);
  await shows("#verdict", "3 solutions");
  host.close();
  await page.click("#cell-0");
  await page.keyboard.type("1");
  await shows("#verdict", "One solution");
  await page.click("#empty");
  await shows("#verdict", "1,000+ solutions");
  await page.evaluate(() => history.back());
  await shows("#verdict", "One solution");

  await page.click("#model-tab");
  await shows("#model-sat", "r1c2d2 ∨ r1c2d4");
  await page.click("#hints-tab");
  await shows("#hints .title", "single");
  await page.click("#watch-tab");
  await shows("#watch .count", "/");
  await page.click("#race-tab");
  await page.click("#start-race");
  await shows("#race-summary", "solved it");
  assert.equal(await page.$$eval("#ranking [data-status=crashed], #ranking [data-status=failed]", (rows) => rows.length), 0);
  assert.deepEqual(faults, []);
});
