// The panel that shows a person's way through the puzzle, a step at a time.

import { find } from "./dom.js";
import * as place from "./place.js";
import { Player } from "./player.js";
import * as puzzle from "./puzzle.js";
import { isOpen } from "./tabs.js";

const FRAMES_A_SECOND = 1;

const player = new Player(find("#hints .player", HTMLElement), FRAMES_A_SECOND, showKey);

/** The key lists the marks that the drawing has, and takes its colours from the drawing's own styles. */
function showKey() {
  for (const entry of find("#key", HTMLElement).querySelectorAll("li")) {
    entry.hidden = !document.querySelector(`#drawing .spot.${entry.dataset.mark}, #drawing path.${entry.dataset.mark}`);
  }
  const isOffScale = find("#hints .title", HTMLElement).textContent?.includes("off the scale");
  find("#off-scale", HTMLElement).hidden = !isOffScale;
}

function explain() {
  return player.load((engine) => engine.ask("hints", { text: puzzle.current().text }));
}

async function showHardest() {
  if (!player.reel) await explain();
  player.goTo(player.reel?.hardest ?? 0);
}

/** @returns {import("./tabs.js").Panel} */
export function setUp() {
  find("#hardest", HTMLButtonElement).onclick = showHardest;
  puzzle.onChange(() => (isOpen("hints") ? explain() : player.clear()));
  place.keep("hints", () => player.index, (index) => player.resumeAt(index));
  return {
    drawing: () => player.drawing(),
    enter: () => (player.reel ? showKey() : explain()),
    leave: () => player.pause(),
  };
}
