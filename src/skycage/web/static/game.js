// The state of the page, and its history. Puzzles are replaced, never changed in place.

import { stringify } from "./json.js";

const MAX_HISTORY = 1000;

export const game = { puzzle: null, scene: null, mode: "play", checking: true, pruning: false };

const past = [];
const future = [];
const listeners = [];

export const onChange = (listener) => listeners.push(listener);

export function update(changes) {
  Object.assign(game, changes);
  for (const listener of listeners) listener();
}

const snapshot = () => ({ puzzle: game.puzzle, scene: game.scene });

/** A change that can be undone. With `amends`, it is undone together with the one before. */
export function commit({ puzzle, scene = game.scene }, { mode = game.mode, amends = false } = {}) {
  if (game.puzzle && !amends) past.push(snapshot());
  if (past.length > MAX_HISTORY) past.shift();
  future.length = 0;
  update({ puzzle, scene, mode });
}

function travel(from, to) {
  if (!from.length) return;
  to.push(snapshot());
  update(from.pop());
}

export const undo = () => travel(past, future);
export const redo = () => travel(future, past);
export const canUndo = () => past.length > 0;
export const canRedo = () => future.length > 0;

/** The puzzle without the player's work. */
export const unplayed = ({ entries, marks, ...puzzle }) => puzzle;

const cluesOf = ({ id, meta, ...puzzle }) => stringify(unplayed(puzzle));

export const haveSameClues = (one, other) => cluesOf(one) === cluesOf(other);
