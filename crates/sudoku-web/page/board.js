// The grid: a drawing, and over it the cells that take clicks and keys.

import { find, make } from "./dom.js";
import * as puzzle from "./puzzle.js";

/** @import { Sheet } from "./protocol" */

/** The side of a cell, in the units of a drawing. */
const CELL = 56;

const drawing = find("#drawing", HTMLElement);
const grid = find("#grid", HTMLElement);
const pad = find("#pad", HTMLElement);

/** @type {HTMLElement[]} */
let cells = [];
/** What the cells and the keys were laid out for. */
let layout = "";
let selected = 0;
/** What has been typed into the selected cell, where a digit may take two keys. */
let typed = 0;

/** @param {string} svg A drawing by the module, which escapes all text. */
export function draw(svg) {
  drawing.innerHTML = svg;
  // The board starts at 0, with the same margin above it and on its left. Extra cells and a key may follow it.
  const { x, width, height } = find("svg", SVGSVGElement, drawing).viewBox.baseVal;
  const { columns, givens } = puzzle.current();
  grid.style.left = `${(100 * -x) / width}%`;
  grid.style.top = `${(100 * -x) / height}%`;
  grid.style.width = `${(100 * CELL * columns) / width}%`;
  grid.style.height = `${(100 * CELL * (givens.length / columns)) / height}%`;
}

/** @param {Sheet} sheet */
function layOut({ side, columns, lowest, givens }) {
  const upTo = (/** @type {number} */ length) => Array.from({ length }, (_, index) => index + 1);
  cells = givens.map((_, cell) => {
    const element = make("div", { id: `cell-${cell}`, role: "gridcell", onclick: () => select(cell) });
    if (cell < columns) element.dataset.column = String(cell + 1);
    if (cell % columns === 0) element.dataset.row = String(cell / columns + 1);
    return element;
  });
  const row = (/** @type {number} */ number) => cells.slice((number - 1) * columns, number * columns);
  grid.replaceChildren(...upTo(cells.length / columns).map((number) => make("div", { role: "row" }, ...row(number))));
  find("#board", HTMLElement).style.setProperty("--side", String(columns));

  const key = (/** @type {number} */ digit) => make("button", { onclick: () => puzzle.edit(selected, digit) });
  const keys = upTo(side).map((digit) => Object.assign(key(digit), { textContent: digit + lowest - 1 }));
  pad.replaceChildren(...keys, Object.assign(key(0), { textContent: "×", ariaLabel: "Clear the cell" }));
  select(0);
}

/** @param {number} cell */
function select(cell) {
  cells[selected]?.removeAttribute("aria-selected");
  selected = Math.max(0, Math.min(cell, cells.length - 1));
  typed = 0;
  cells[selected].ariaSelected = "true";
  grid.setAttribute("aria-activedescendant", cells[selected].id);
}

/**
 * Types a digit and, unless a second key could still make it larger, moves on.
 * @param {number} key
 */
function type(key) {
  const { side, lowest } = puzzle.current();
  const value = 10 * typed + key;
  const highest = side + lowest - 1;
  if (value > highest) return;
  puzzle.edit(selected, value - lowest + 1);
  typed = value;
  if (value === 0 || 10 * value > highest) select(selected + 1);
}

/**
 * Tells whether the key means anything here.
 * @param {string} key
 */
function press(key) {
  const { columns } = puzzle.current();
  const moves = new Map([["ArrowLeft", -1], ["ArrowRight", 1], ["ArrowUp", -columns], ["ArrowDown", columns]]);
  const move = moves.get(key);
  if (move !== undefined) {
    if (cells[selected + move]) select(selected + move);
  } else if (/^\d$/.test(key)) {
    type(Number(key));
  } else if (key === "." || key === " ") {
    if (typed === 0) puzzle.edit(selected, 0);
    select(selected + 1);
  } else if (key === "Backspace" || key === "Delete") {
    typed = 0;
    puzzle.edit(selected, 0);
  } else {
    return false;
  }
  return true;
}

grid.addEventListener("keydown", (event) => {
  const isShortcut = event.altKey || event.ctrlKey || event.metaKey;
  if (!isShortcut && cells.length > 0 && press(event.key)) event.preventDefault();
});

puzzle.onChange((sheet) => {
  const { side, columns, lowest, givens } = sheet;
  const wanted = [side, columns, lowest, givens.length].join();
  if (wanted !== layout) layOut(sheet);
  layout = wanted;
  for (const [cell, given] of givens.entries()) {
    const content = given === null ? "no cell" : given === 0 ? "blank" : given + lowest - 1;
    cells[cell].ariaLabel = `r${Math.floor(cell / columns) + 1}c${(cell % columns) + 1}, ${content}`;
  }
});
