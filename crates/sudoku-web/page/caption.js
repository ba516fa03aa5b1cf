// What the setter wrote, and the warning that no solver reads it.

import { capitalised, find } from "./dom.js";
import * as puzzle from "./puzzle.js";

const PAGE_TITLE = document.title;

puzzle.onChange(({ caption: { title, author, rules, warning } }) => {
  const heading = [title, author && `by ${author}`].filter(Boolean).join(", ");
  const parts = { "#title": heading, "#written-rules": rules, "#warning": warning && `${capitalised(warning)}.` };
  for (const [selector, text] of Object.entries(parts)) {
    Object.assign(find(selector, HTMLElement), { textContent: text, hidden: !text });
  }
  find("#caption", HTMLElement).hidden = !Object.values(parts).some(Boolean);
  document.title = title ? `${title} · ${PAGE_TITLE}` : PAGE_TITLE;
});
