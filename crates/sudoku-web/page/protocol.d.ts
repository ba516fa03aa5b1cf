// What the page may ask the module, and what it answers. `src/lib.rs` is the other side.

/** A puzzle: a text that loses nothing, and a drawing. Digits count from 1, and the first is shown as `lowest`. */
export interface Sheet {
  text: string;
  side: number;
  columns: number;
  lowest: number;
  /** Those of the board, without any extra cells: 0 for a blank, and null for a gap between overlapping grids. */
  givens: (number | null)[];
  svg: string;
  notes: string[];
}

export interface Catalogue {
  kinds: string[];
  backends: { name: string; summary: string; step: string | null }[];
}

/** How a backend did in a race. Only one that reached an answer has a time. */
export interface Lap {
  status: string;
  seconds?: number;
  steps?: number;
  why?: string;
}

export interface Frame {
  step: number;
  title: string;
  text: string;
  value?: number | null;
}

/** Frames to step through. `measure` names their values. */
export interface Reel {
  frames: Frame[];
  measure: string;
}

export interface Protocol {
  catalogue: [object, Catalogue];
  open: [{ text: string }, Sheet];
  generate: [{ kind: string; seed: number }, Sheet];
  edit: [{ text: string; cell: number; digit: number }, Sheet];
  count: [{ text: string; spec: string; limit: number }, { found: number; exact: boolean }];
  rate: [{ text: string }, string | null];
  solution: [{ text: string }, string];
  candidates: [{ text: string }, { svg: string; exact: boolean }];
  race: [{ text: string; spec: string; seconds: number }, Lap];
  film: [{ text: string; spec: string }, Reel];
  hints: [{ text: string }, Reel];
  frame: [{ index: number }, string];
}

/** A worker's answer to a request. After a crash it is of no more use. */
export type Reply = { value: unknown } | { error: string } | { crash: string };
