// The game in hand: opening one, changing it, and undoing that.

import { withdraw } from "../notices.js";
import { redraw } from "../screen.js";
import { difference, patched } from "./patches.js";
import { areEqual, haveSameClues, isDrawable } from "./puzzle.js";
import { newGame } from "./record.js";
import { allGames, gameWithId, isOnShelf, save } from "./shelf.js";
import { sketch } from "./sketch.js";
import { browserStorage, tabStorage } from "./storage.js";

/** @import { Game, ModeName, Move, View } from "../types.js" */

const MAX_HISTORY = 2000;
const CURRENT_KEY = "skycage.current";

/** @type {Game} Set by start.js before anything is drawn. */
export let game;

/** @type {{ from: Game, to: Game, depth: number }[]} Where Undo has led back to an earlier game. */
let returns = [];

function rememberCurrent() {
  for (const storage of [tabStorage, browserStorage]) storage.write(CURRENT_KEY, game.id);
}

/** The game that this tab had open; or the last that any tab had; or null. */
export const lastGame = () =>
  gameWithId(tabStorage.read(CURRENT_KEY)) ??
  gameWithId(browserStorage.read(CURRENT_KEY)) ??
  allGames().at(0) ??
  null;

/** @param {Game} next */
export function switchTo(next) {
  if (game) withdraw("tabs", "link", "scene", "edit", "marks", "notes", "welcome");
  game = next;
  rememberCurrent();
  redraw();
}

/**
 * Puts a puzzle on the shelf, unless it is there already just so, and opens it.
 *
 * @param {View} view
 * @param {ModeName} [mode]
 */
export function openPuzzle(view, mode = "play") {
  const next =
    allGames().find(({ puzzle }) => areEqual(puzzle, view.puzzle)) ?? newGame(view, mode);
  next.mode = mode;
  if (next !== game) next.cameFrom = game.id;
  returns = [];
  save(next);
  switchTo(next);
}

/** @param {ModeName} mode */
export function setMode(mode) {
  game.mode = mode;
  save(game);
  redraw();
}

/** @type {(changed: Game, view: View) => void} */
function replacePuzzle(changed, { puzzle, scene }) {
  Object.assign(changed, {
    puzzle,
    scene: scene ?? (haveSameClues(puzzle, changed.puzzle) ? changed.scene : sketch(puzzle)),
    revision: changed.revision + 1,
    changed: Date.now(),
    isSolved: false,
  });
  save(changed);
  rememberCurrent();
  redraw();
}

/**
 * A change that can be undone.
 *
 * @param {View} view
 * @param {{ amends?: boolean, mode?: ModeName, of?: Game }} [options] With `amends`, it is undone
 *   together with the change before. `of` is the game to change, which may no longer be in hand.
 */
export function commit(view, { amends = false, mode = "play", of: changed = game } = {}) {
  const patch = difference(view.puzzle, changed.puzzle);
  if (!patch) return redraw();
  const amended = amends ? changed.past.pop()?.patch : {};
  changed.past = [
    ...changed.past.slice(1 - MAX_HISTORY),
    { mode, patch: { ...patch, ...amended } },
  ];
  changed.future = [];
  returns = [];
  replacePuzzle(changed, view);
}

/**
 * Goes to the mode in which the move was made, where the change can be seen.
 *
 * @type {(from: Move[], to: Move[]) => void}
 */
function travel(from, to) {
  const move = from.pop();
  const puzzle = move && patched(game.puzzle, move.patch);
  if (!move || !isDrawable(puzzle)) return;
  to.push({ mode: move.mode, patch: difference(puzzle, game.puzzle) ?? {} });
  game.mode = move.mode;
  replacePuzzle(game, { puzzle });
}

/** The last return to an earlier game, if it is the next thing to redo. */
function lastReturn() {
  const last = returns.at(-1);
  return last?.to === game && last.depth === game.past.length && isOnShelf(last.from.id) && last;
}

export const canUndo = () => game.past.length > 0 || isOnShelf(game.cameFrom);

export const canRedo = () => game.future.length > 0 || Boolean(lastReturn());

/** Before a game's first move comes its opening: undoing that brings back the game before. */
export function undo() {
  if (game.past.length) return travel(game.past, game.future);
  const earlier = gameWithId(game.cameFrom);
  if (!earlier) return;
  returns.push({ from: game, to: earlier, depth: earlier.past.length });
  switchTo(earlier);
}

export function redo() {
  const last = lastReturn();
  if (!last) return travel(game.future, game.past);
  returns.pop();
  switchTo(last.from);
}
