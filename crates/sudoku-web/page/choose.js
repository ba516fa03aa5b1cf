// The panel that gets a puzzle: an example, a new one, or pasted text.

import { bringIntoView, select } from "./board.js";
import { capitalised, find, make } from "./dom.js";
import { EXAMPLES } from "./examples.js";
import * as place from "./place.js";
import * as puzzle from "./puzzle.js";
import { isOpen } from "./tabs.js";

/** @import { Catalogue } from "./protocol" */

const USUAL_SIDE = 9;

const size = find("#size", HTMLSelectElement);
const kind = find("#kind", HTMLSelectElement);
const text = find("#text", HTMLTextAreaElement);
const generate = find("#generate", HTMLButtonElement);

/** @param {Promise<boolean>} change */
async function present(change) {
  if (!(await change)) return;
  select(0);
  bringIntoView();
}

/**
 * Lists the kinds that can be generated in the chosen size.
 * @param {Catalogue["kinds"]} kinds
 */
function offer(kinds, wanted = kind.value) {
  const names = kinds.filter(({ sides }) => sides.includes(Number(size.value))).map(({ name }) => name);
  kind.replaceChildren(...names.map((name) => make("option", { value: name, selected: name === wanted }, capitalised(name))));
  if (names.length === 0) kind.append(make("option", {}, "Only empty"));
  kind.disabled = generate.disabled = names.length === 0;
}

/** @param {Catalogue} catalogue */
export function setUp({ kinds, sides }) {
  const examples = Object.entries(EXAMPLES).map(([name, text]) =>
    make("button", { onclick: () => present(puzzle.openExample(text)) }, name),
  );
  find("#examples", HTMLElement).append(...examples);

  size.append(...sides.map((side) => make("option", { value: String(side), selected: side === USUAL_SIDE }, `${side}×${side}`)));
  size.onchange = () => offer(kinds);
  offer(kinds);
  generate.onclick = async () => {
    generate.textContent = "Generating…";
    await present(puzzle.generate(kind.value, Number(size.value)));
    generate.textContent = "Generate";
  };
  find("#empty", HTMLButtonElement).onclick = () => present(puzzle.empty(Number(size.value)));

  find("#read", HTMLButtonElement).onclick = () => present(puzzle.open(text.value));
  document.addEventListener("paste", (event) => {
    const pasted = event.clipboardData?.getData("text");
    if (pasted && event.target !== text && isOpen("puzzle")) present(puzzle.open(pasted));
  });

  place.keep("choices", () => [size.value, kind.value, text.value], ([side, name, pasted]) => {
    size.value = side;
    offer(kinds, name);
    text.value = pasted;
  });
}
