// Typing givens, with keys or with the pad. It works only in the panel Puzzle.

import { select, selectedIndex, selection } from "./board.js";
import { find, make } from "./dom.js";
import * as puzzle from "./puzzle.js";
import { isOpen } from "./tabs.js";

const grid = find("#grid", HTMLElement);
const undo = find("#undo", HTMLButtonElement);
const redo = find("#redo", HTMLButtonElement);

/** What has been typed into the selected cell, while a second key could still make it larger. */
let pending = 0;
/** @type {number[]} The cells that were typed into since the visitor last moved, for Backspace to retrace. */
let trail = [];

function forget() {
  pending = 0;
  trail = [];
}

/** @param {number} digit It counts from 1, and 0 clears. */
function write(digit) {
  puzzle.edit(puzzle.current().cells[selectedIndex()].number, digit);
}

function moveOn() {
  pending = 0;
  trail.push(selectedIndex());
  select(selectedIndex() + 1);
}

/**
 * Fills the selected cell, or else the next if this one has a digit under way, and moves on.
 * @param {number} digit
 */
function enter(digit) {
  if (pending) moveOn();
  write(digit);
  moveOn();
}

/** @param {number} key A figure, or a letter's value from 10. */
function type(key) {
  const { side, lowest } = puzzle.current();
  const highest = side + lowest - 1;
  if (key > highest) return;
  const continues = pending > 0 && key < 10 && 10 * pending + key <= highest;
  if (pending && !continues) moveOn();
  const value = 10 * pending + key;
  write(value - lowest + 1);
  pending = value;
  if (value === 0 || 10 * value > highest) moveOn();
}

/** Takes back the last digit. With none just typed, it clears the selected cell, or else the one before. */
function backspace() {
  const isBlank = !puzzle.current().cells[selectedIndex()].given;
  if (!pending) select(trail.pop() ?? selectedIndex() - Number(isBlank));
  pending = 0;
  write(0);
}

/**
 * Tells whether the key means anything here.
 * @param {string} key
 */
function press(key) {
  if (/^[\da-z]$/i.test(key)) {
    type(parseInt(key, 36));
  } else if (key === " " && pending) {
    moveOn();
  } else if (key === "." || key === " ") {
    enter(0);
  } else if (key === "Backspace") {
    backspace();
  } else if (key === "Delete") {
    pending = 0;
    write(0);
  } else {
    return false;
  }
  return true;
}

/** @param {() => unknown} travel */
function revisit(travel) {
  forget();
  travel();
}

grid.addEventListener("keydown", (event) => {
  const isShortcut = event.altKey || event.ctrlKey || event.metaKey;
  if (isOpen("puzzle") && !isShortcut && press(event.key)) event.preventDefault();
});

addEventListener("keydown", (event) => {
  const key = event.key.toLowerCase();
  const isOurs = isOpen("puzzle") && !(event.target instanceof HTMLTextAreaElement);
  if (!isOurs || !(event.ctrlKey || event.metaKey) || (key !== "z" && key !== "y")) return;
  event.preventDefault();
  revisit(key === "y" || event.shiftKey ? puzzle.redo : puzzle.undo);
});

// A press on the pad leaves the keys with the grid.
find("#pad", HTMLElement).addEventListener("mousedown", (event) => {
  event.preventDefault();
  grid.focus({ preventScroll: true });
});
find("#blank", HTMLButtonElement).onclick = () => enter(0);
find("#backspace", HTMLButtonElement).onclick = backspace;
undo.onclick = () => revisit(puzzle.undo);
redo.onclick = () => revisit(puzzle.redo);

selection.addEventListener("moved", forget);
selection.addEventListener("laid-out", () => {
  const { side, lowest } = puzzle.current();
  const key = (/** @type {number} */ digit) => make("button", { onclick: () => enter(digit) }, String(digit + lowest - 1));
  const digits = find("#digits", HTMLElement);
  digits.replaceChildren(...Array.from({ length: side }, (_, index) => key(index + 1)));
  // Rows of equal length, of at most nine keys.
  digits.style.setProperty("--keys", String(Math.ceil(side / Math.ceil(side / 9))));
});

puzzle.onOpen(forget);
puzzle.onChange(() => {
  undo.disabled = !puzzle.canUndo();
  redo.disabled = !puzzle.canRedo();
});
