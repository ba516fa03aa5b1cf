// The panels. The one that is open decides what the board shows.

import { draw, keepInView } from "./board.js";
import { find } from "./dom.js";

/**
 * @typedef {object} Panel
 * @property {() => string} drawing What the board should show.
 * @property {() => void} [enter]
 * @property {() => void} [leave]
 */

/** @type {Map<string, Panel>} */
const panels = new Map();
let opened = "";

/** @param {string} name */
function tab(name) {
  return find(`#${name}-tab`, HTMLElement);
}

export function redraw() {
  const svg = panels.get(opened)?.drawing();
  if (svg) draw(svg);
}

export function current() {
  return opened;
}

/** @param {string} name */
export function isOpen(name) {
  return name === opened;
}

/** @param {string} name */
export function open(name) {
  if (name === opened) return;
  panels.get(opened)?.leave?.();
  opened = name;
  document.body.dataset.panel = name;
  for (const own of panels.keys()) {
    tab(own).ariaSelected = String(own === name);
    tab(own).tabIndex = own === name ? 0 : -1;
    find(`#${own}`, HTMLElement).hidden = own !== name;
  }
  redraw();
  panels.get(name)?.enter?.();
}

/**
 * @param {string} name
 * @param {Panel} panel
 */
export function add(name, panel) {
  panels.set(name, panel);
  tab(name).onclick = () => {
    open(name);
    keepInView();
  };
  tab(name).onkeydown = ({ key }) => {
    const move = { ArrowLeft: -1, ArrowRight: 1 }[key];
    if (!move) return;
    const names = [...panels.keys()];
    open(names[(names.indexOf(name) + move + names.length) % names.length]);
    tab(opened).focus();
  };
}
