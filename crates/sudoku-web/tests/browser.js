// The built playground in Chromium.

import assert from "node:assert/strict";
import { after, before, test } from "node:test";
import { chromium } from "playwright-core";
import { locate, serve } from "./host.js";

export const PHONE = { viewport: { width: 360, height: 640 }, hasTouch: true, colorScheme: "dark" };

let browser;
let host;

before(async () => {
  host = await serve();
  browser = await chromium.launch({ executablePath: locate("chromium", "CHROMIUM") });
});

after(async () => {
  await browser?.close();
  host.close();
});

/** A test on a fresh page. It also fails if the page throws, misses a file or asks another host for anything. */
export function visit(name, body, options = {}) {
  test(name, async () => {
    const context = await browser.newContext({ reducedMotion: "reduce", ...options });
    const { home } = host;
    const faults = [];
    const isOurs = (url) => url.startsWith(home) || url.startsWith(`blob:${new URL(home).origin}/`);
    context.on("weberror", (error) => faults.push(error.error().message));
    context.on("request", (request) => isOurs(request.url()) || faults.push(request.url()));
    context.on("response", (response) => response.ok() || faults.push(response.url()));
    try {
      const page = await context.newPage();
      await page.goto(home);
      await shows(page, "#detail", "rated");
      await body(page);
      assert.deepEqual(faults, []);
    } finally {
      await context.close();
    }
  });
}

/** Waits until an element has this text. */
export function shows(page, selector, text) {
  return page.locator(selector, { hasText: text }).first().waitFor();
}

export function press(page, name) {
  return page.getByRole("button", { name, exact: true }).click();
}

export function openTab(page, name) {
  return page.getByRole("tab", { name }).click();
}

export async function paste(page, text) {
  await page.fill("#text", text);
  await press(page, "Open");
}

/** Waits until the page's address holds this puzzle. */
export function holds(page, text) {
  return page.waitForURL((url) => new URLSearchParams(url.hash.slice(1)).get("puzzle") === text);
}

/** The digits that the drawing has in a class, such as `given`, row by row. */
export async function drawn(page, kind) {
  return (await page.locator(`#drawing .${kind}`).allTextContents()).join("");
}

/** Asks the module directly, in a worker. */
export function ask(page, request, details) {
  const inPage = async ([request, details]) => {
    globalThis.engine ??= new (await import("./engine.js")).Engine();
    return globalThis.engine.ask(request, details);
  };
  return page.evaluate(inPage, [request, details]);
}
