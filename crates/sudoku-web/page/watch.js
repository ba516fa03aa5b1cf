// The panel that plays one backend's search.

import { find, make } from "./dom.js";
import * as place from "./place.js";
import { Player } from "./player.js";
import * as puzzle from "./puzzle.js";
import { STORIES } from "./stories.js";
import { isOpen } from "./tabs.js";

/** @import { Catalogue } from "./protocol" */

const FRAMES_A_SECOND = 8;

const player = new Player(find("#watch .player", HTMLElement), FRAMES_A_SECOND);
let chosen = "scf";

function markChosen() {
  const row = find("#backends", HTMLElement);
  for (const button of row.querySelectorAll("button")) {
    button.ariaPressed = String(button.textContent === chosen);
    // On a phone the row scrolls.
    if (button.textContent === chosen) row.scrollLeft = button.offsetLeft - row.clientWidth / 2;
  }
}

async function watch() {
  const { story, spec = chosen } = STORIES[chosen] ?? { story: "" };
  find("#story", HTMLElement).textContent = story;
  const link = find("#read-more", HTMLAnchorElement);
  link.href = `docs/formulations/${chosen}.html`;
  link.textContent = `How ${chosen} works`;
  markChosen();
  const { text } = puzzle.current();
  // The trace of `logic` has what each step does, but only the hints have the pattern behind it.
  const isLoaded = await player.load((engine) =>
    chosen === "logic" ? engine.ask("hints", { text }) : engine.ask("film", { text, spec }),
  );
  const wantsMotion = !matchMedia("(prefers-reduced-motion: reduce)").matches;
  if (isLoaded && wantsMotion && player.index === 0 && isOpen("watch")) player.play();
}

/**
 * @param {Catalogue["backends"]} backends
 * @returns {import("./tabs.js").Panel}
 */
export function setUp(backends) {
  for (const { name, summary } of backends) {
    const onclick = () => {
      chosen = name;
      watch();
    };
    find("#backends", HTMLElement).append(make("button", { title: summary, onclick }, name));
  }
  puzzle.onChange(() => (isOpen("watch") ? watch() : player.clear()));
  place.keep("watch", () => ({ backend: chosen, frame: player.index }), ({ backend, frame }) => {
    chosen = backend;
    player.resumeAt(frame);
  });
  return {
    drawing: () => player.drawing(),
    enter() {
      if (!player.reel) watch();
    },
    leave: () => player.pause(),
  };
}
