// The differences between two states of a puzzle, small enough to keep for every move.
//
// A puzzle is taken apart into slots. Each cage is one ("cages 0,0", by its first cell), and so is
// each cell's given, entry and marks ("entries 2,3"). Any other field is one slot ("top").
// A patch gives some slots new values. Null empties a slot.

import { allCells, at, inReadingOrder, keyOf, rowsOf } from "../cells.js";
import { stringify } from "../json.js";

/** @import { Cage, Patch, Puzzle } from "../types.js" */

const GRIDS = ["givens", "entries", "marks"];

/** @param {unknown} value */
const isEmpty = (value) =>
  Array.isArray(value) ? value.every((item) => item === null) : (value ?? false) === false;

/** @type {(puzzle: Puzzle) => Patch} */
function slotsOf({ cages, ...fields }) {
  /** @type {[string, unknown][]} */
  const slots = Object.entries(fields).flatMap(([name, value]) =>
    GRIDS.includes(name)
      ? allCells(fields.size).map((cell) => [`${name} ${keyOf(cell)}`, at(value, cell)])
      : [/** @type {any} */ ([name, value])],
  );
  for (const cage of cages ?? []) {
    const cells = inReadingOrder(cage.cells);
    slots.push([`cages ${keyOf(cells[0])}`, { op: cage.op, target: cage.target, cells }]);
  }
  return Object.fromEntries(slots.filter(([, value]) => !isEmpty(value)));
}

/** @type {(slots: Patch) => Puzzle} */
function puzzleOf(slots) {
  const filled = Object.entries(slots).filter(([, value]) => value !== null);
  const puzzle = Object.fromEntries(filled.filter(([slot]) => !slot.includes(" ")));
  /** @param {string} field */
  const isUsed = (field) => filled.some(([slot]) => slot.startsWith(`${field} `));
  /** @param {string} field */
  const rows = (field) =>
    rowsOf(
      slots.size,
      (cell) => slots[`${field} ${keyOf(cell)}`] ?? (field === "marks" ? [] : null),
    );
  if (isUsed("cages")) puzzle.cages = /** @type {Cage[]} */ (rows("cages").flat().filter(Boolean));
  for (const field of GRIDS.filter(isUsed)) puzzle[field] = rows(field);
  return /** @type {Puzzle} */ (puzzle);
}

/**
 * The patch that turns one puzzle into another; null if they do not differ.
 *
 * @type {(from: Puzzle, to: Puzzle) => Patch | null}
 */
export function difference(from, to) {
  const [before, after] = [slotsOf(from), slotsOf(to)];
  const changed = Object.keys({ ...before, ...after }).filter(
    (slot) => stringify(before[slot] ?? null) !== stringify(after[slot] ?? null),
  );
  return changed.length
    ? Object.fromEntries(changed.map((slot) => [slot, after[slot] ?? null]))
    : null;
}

/** @type {(puzzle: Puzzle, patch: Patch) => Puzzle} */
export const patched = (puzzle, patch) => puzzleOf({ ...slotsOf(puzzle), ...patch });
