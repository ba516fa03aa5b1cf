// The panel that shows a cell, a house or a rule in four models, side by side.

import { select, selectedIndex, selection } from "./board.js";
import { capitalised, find, make } from "./dom.js";
import { Engine, Stopped } from "./engine.js";
import * as place from "./place.js";
import * as puzzle from "./puzzle.js";
import { isOpen, redraw } from "./tabs.js";

/** @import { Excerpt, Focus, Sheet } from "./protocol" */

const BACKENDS = /** @type {const} */ (["sat", "milp", "dlx", "coloring"]);

class Outdated extends Stopped {}

const engine = new Engine();
const kind = find("#focus-kind", HTMLSelectElement);
const part = find("#focus-part", HTMLSelectElement);
const remark = find("#model-remark", HTMLElement);
const models = find("#models", HTMLElement);
/** @type {Focus} */
let focus = { kind: "cell", number: 0 };
/** @type {string | undefined} */
let svg;

/**
 * The number and the name of each part of a kind.
 * @param {Sheet} sheet
 * @param {Focus["kind"]} kind
 * @returns {[number, string][]}
 */
function parts({ cells, houses, rules }, kind) {
  if (kind === "cell") return cells.map(({ number, name }) => [number, name]);
  return [...(kind === "house" ? houses : rules).entries()];
}

/** Makes the two lists show the focus, which becomes a cell if the puzzle has no such part. */
function listParts() {
  const sheet = puzzle.current();
  const exists = parts(sheet, focus.kind).some(([number]) => number === focus.number);
  if (focus.kind === "cell" || !exists) focus = { kind: "cell", number: sheet.cells[selectedIndex()].number };
  for (const option of kind.options) {
    option.disabled = parts(sheet, /** @type {Focus["kind"]} */ (option.value)).length === 0;
  }
  kind.value = focus.kind;
  part.replaceChildren(...parts(sheet, focus.kind).map(([number, name]) => make("option", { value: String(number) }, name)));
  part.value = String(focus.number);
  document.body.dataset.focus = focus.kind;
}

/** Why a model may have nothing to say. */
function silence() {
  if (focus.kind === "cell") return "Nothing: the cell is given, and so has left the model.";
  if (focus.kind === "house") return "Nothing: the givens have settled it.";
  return "Nothing of its own: the candidates or other constraints already say it.";
}

/**
 * A long sum or clause breaks only before a sign.
 * @param {string} line
 */
function item(line) {
  const terms = line.split(/ (?=[-+=≤∨] )/);
  if (terms.length === 1) return make("li", {}, line);
  return make("li", {}, ...terms.flatMap((term) => [" ", make("span", { className: "term" }, term)]).slice(1));
}

/**
 * @param {HTMLElement} section
 * @param {Excerpt} excerpt
 */
function showExcerpt(section, excerpt) {
  const [size, lines] = [".size", ".lines"].map((selector) => find(selector, HTMLElement, section));
  const remark = (/** @type {string} */ text) => make("li", { className: "aside" }, text);
  if ("refusal" in excerpt) {
    size.textContent = "No model of this puzzle";
    lines.replaceChildren(remark(`${capitalised(excerpt.refusal)}.`));
    return;
  }
  size.textContent = `In all: ${excerpt.size.map(([count, noun]) => `${count.toLocaleString("en")} ${noun}`).join(", ")}`;
  lines.replaceChildren(...excerpt.lines.map(item));
  if (excerpt.omitted > 0) lines.append(remark(`and ${excerpt.omitted.toLocaleString("en")} more`));
  if (excerpt.lines.length === 0) lines.append(remark(silence()));
  lines.scrollTop = 0;
}

async function load() {
  engine.stop(new Outdated());
  listParts();
  models.ariaBusy = "true";
  remark.textContent = models.hidden ? "Working…" : "";
  try {
    const answer = await engine.ask("model", { text: puzzle.current().text, ...focus });
    for (const name of BACKENDS) showExcerpt(find(`#model-${name}`, HTMLElement), answer[name]);
    svg = answer.svg;
    models.hidden = false;
    remark.textContent = "";
  } catch (error) {
    if (error instanceof Outdated) return;
    remark.textContent = error instanceof Stopped ? "Stopped. Pick a part to go on." : capitalised(/** @type {Error} */ (error).message);
    svg = undefined;
    models.hidden = true;
  }
  models.ariaBusy = "false";
  // A name is explained only while it can be seen.
  for (const entry of find("#names", HTMLElement).querySelectorAll("li")) {
    const pattern = new RegExp(entry.dataset.pattern ?? "");
    entry.hidden = ![...models.querySelectorAll(".lines li")].some((line) => pattern.test(line.textContent ?? ""));
  }
  redraw();
}

/** @param {number} number */
function choose(number) {
  focus = { kind: /** @type {Focus["kind"]} */ (kind.value), number };
  if (focus.kind === "cell") select(puzzle.current().cells.findIndex((cell) => cell.number === number));
  load();
}

/** A given makes a poor first sight, since most models have nothing to say of it. */
function skipGiven() {
  const { cells } = puzzle.current();
  const blank = cells.findIndex(({ given }) => !given);
  if (cells[selectedIndex()].given && blank >= 0) select(blank);
}

/** @returns {import("./tabs.js").Panel} */
export function setUp() {
  kind.onchange = () => choose(kind.value === "cell" ? puzzle.current().cells[selectedIndex()].number : 0);
  part.onchange = () => choose(Number(part.value));
  selection.addEventListener("moved", () => {
    if (!isOpen("model")) return;
    focus = { ...focus, kind: "cell" };
    load();
  });
  puzzle.onChange(() => {
    svg = undefined;
    models.hidden = true;
    if (isOpen("model")) load();
    else engine.stop(new Outdated());
  });
  place.keep("model", () => focus, (saved) => (focus = saved));
  return {
    drawing: () => svg ?? puzzle.current().svg,
    enter() {
      skipGiven();
      load();
    },
  };
}
