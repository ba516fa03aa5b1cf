// The grid: a drawing, and over it the cells, of which one is selected.

import { find, make } from "./dom.js";
import * as drawing from "./drawing.js";
import * as place from "./place.js";
import * as puzzle from "./puzzle.js";

/** @import { Cell, Sheet } from "./protocol" */

/** The side of a cell, in the units of a drawing. */
const CELL = 56;

const board = find("#board", HTMLElement);
const grid = find("#grid", HTMLElement);

/** Tells each time that the visitor has `moved` the selection, or the page has been `laid-out` anew. */
export const selection = new EventTarget();

/** @type {HTMLElement[]} One for each of the sheet's cells. */
let elements = [];
/** What they were laid out for. */
let layout = "";
/** A place among the sheet's cells. */
let selected = 0;
let drawn = "";

/** @param {string} svg */
export function draw(svg) {
  if (svg === drawn) return;
  drawn = svg;
  const { side, rows, columns } = puzzle.current();
  // The board starts at 0, with the same margin above it and on its left. Extra cells and a key may follow it.
  const { x, width, height } = drawing.show(svg, side).viewBox.baseVal;
  grid.style.left = `${(100 * -x) / width}%`;
  grid.style.top = `${(100 * -x) / height}%`;
  grid.style.width = `${(100 * CELL * columns) / width}%`;
  grid.style.height = `${(100 * CELL * rows) / height}%`;
  board.style.setProperty("--across", String(width / CELL));
  board.style.setProperty("--aspect", String(width / height));
}

export function selectedIndex() {
  return selected;
}

/** @param {number} index */
export function select(index) {
  elements[selected]?.removeAttribute("aria-selected");
  selected = Math.max(0, Math.min(index, elements.length - 1));
  elements[selected].ariaSelected = "true";
  grid.setAttribute("aria-activedescendant", elements[selected].id);
  // A large grid scrolls sideways.
  if (document.activeElement === grid) elements[selected].scrollIntoView({ block: "nearest", inline: "nearest" });
}

/** On a narrow screen, the grid may be above what was just pressed. */
export function bringIntoView() {
  const sheet = find("#sheet", HTMLElement);
  if (sheet.getBoundingClientRect().top < 0) sheet.scrollIntoView();
}

/** On a narrow screen, puts the grid at the top, so that the panel below it shows too. */
export function keepInView() {
  const [sheet, panels] = ["#sheet", "#panels"].map((selector) => find(selector, HTMLElement));
  if (panels.offsetTop > sheet.offsetTop) sheet.scrollIntoView();
}

/** @param {number} index */
function pick(index) {
  select(index);
  selection.dispatchEvent(new Event("moved"));
}

/** @param {Sheet} sheet */
function layOut({ rows, columns, cells }) {
  /** @type {HTMLElement[]} */
  const lines = [];
  const labelled = new Set();
  elements = cells.map(({ number, x, y }, index) => {
    const element = make("div", { id: `cell-${number}`, role: "gridcell", onclick: () => pick(index) });
    const percent = (/** @type {number} */ part, /** @type {number} */ whole) => `${(100 * part) / whole}%`;
    Object.assign(element.style, {
      left: percent(x, columns), top: percent(y, rows), width: percent(1, columns), height: percent(1, rows),
    });
    if (x < columns && !lines[y]) element.dataset.row = String(y + 1);
    if (x < columns && !labelled.has(x)) element.dataset.column = String(x + 1);
    labelled.add(x);
    (lines[y] ??= make("div", { role: "row" })).append(element);
    return element;
  });
  grid.replaceChildren(...lines.filter(Boolean));
  select(0);
  selection.dispatchEvent(new Event("laid-out"));
}

const MOVES = new Map([["ArrowLeft", [-1, 0]], ["ArrowRight", [1, 0]], ["ArrowUp", [0, -1]], ["ArrowDown", [0, 1]]]);

/** An arrow leads to the nearest cell in its direction, over any gap. */
grid.addEventListener("keydown", (event) => {
  const move = MOVES.get(event.key);
  if (!move || event.altKey || event.ctrlKey || event.metaKey) return;
  event.preventDefault();
  const { cells } = puzzle.current();
  const from = cells[selected];
  const isAhead = (/** @type {Cell} */ { x, y }) => Math.sign(x - from.x) === move[0] && Math.sign(y - from.y) === move[1];
  const distance = (/** @type {Cell} */ { x, y }) => Math.abs(x - from.x + y - from.y);
  const [nearest] = cells.filter(isAhead).sort((one, other) => distance(one) - distance(other));
  if (nearest) pick(cells.indexOf(nearest));
});

puzzle.onChange((sheet) => {
  const { side, lowest, cells } = sheet;
  const wanted = [side, lowest, cells.map(({ number, x, y }) => [number, x, y])].join();
  if (wanted !== layout) layOut(sheet);
  layout = wanted;
  for (const [index, { name, given }] of cells.entries()) {
    const label = `${name}, ${given ? given + lowest - 1 : "blank"}`;
    if (elements[index].ariaLabel !== label) elements[index].ariaLabel = label;
  }
});

place.keep("cell", selectedIndex, select);
