// The panel Model.

import assert from "node:assert/strict";
import { EXAMPLES } from "../page/examples.js";
import { holds, openTab, press, shows, visit } from "./browser.js";

function lines(page, backend) {
  return page.locator(`#model-${backend} .lines li`).allTextContents();
}

visit("a cell and a house of the manual's example show in four models", async (page) => {
  await press(page, "6×6");
  await holds(page, EXAMPLES["6×6"]);
  await openTab(page, "Model");
  await shows(page, "#model-milp .size", "23 variables, 44 rows");
  assert.deepEqual(await lines(page, "sat"), ["r1c1d1 ∨ r1c1d3", "¬r1c1d1 ∨ ¬r1c1d3"]);
  assert.deepEqual(await lines(page, "milp"), ["r1c1: r1c1d1 + r1c1d3 = 1"]);
  assert.deepEqual(await lines(page, "dlx"), ["r1c1d1: r1c1 r1d1 c1d1 b1d1", "r1c1d3: r1c1 r1d3 c1d3 b1d3"]);
  assert.deepEqual(await lines(page, "coloring"), ["r1c1 ∈ {1, 3}", "r1c1 — r1c6", "r1c1 — r2c3", "r1c1 — r4c1", "r1c1 — r6c1"]);

  await page.selectOption("#focus-kind", "house");
  await shows(page, "#model-milp", "r1d3: r1c1d3 + r1c6d3 = 1");
  assert.deepEqual(await lines(page, "coloring"), ["r1c1 — r1c6"]);
  await page.click("#cell-1");
  await shows(page, "#model-sat", "the cell is given");
});

visit("a cage shows in three models, and the graph refuses it", async (page) => {
  await press(page, "Killer");
  await page.waitForURL(/Cage/);
  await openTab(page, "Model");
  await page.selectOption("#focus-kind", "rule");
  await page.selectOption("#focus-part", { label: "cage at r9c4" });
  await shows(page, "#model-sat", "k27is15 ∨ k27is24");
  await shows(page, "#model-milp li", /r9c4d1 \+ 2 r9c4d2 .* = 6$/);
  await shows(page, "#model-dlx", "k27is15: k27d2");
  await shows(page, "#model-coloring", "only that cells differ");
  assert(await page.locator("#names").getByText("the first cage holds a 3").isVisible());
  assert.equal(await page.locator("#drawing .pattern").count(), 2);
});
