// Entering rim clues and givens.

import { cursorCell } from "../board/board.js";
import { range, rimPlace } from "../cells.js";
import { game } from "../games/game.js";
import { withCell, withRimClue } from "../games/puzzle.js";
import { isErasing, numeralOf } from "../input/keyboard.js";
import { typeNumber } from "../input/keypad.js";
import { reportRefusal, revise } from "./revise.js";

/** @import { Handlers, Puzzle } from "../types.js" */

const cursorRim = () => rimPlace(cursorCell(), game.scene.size);

/** The numbers on offer at the cursor; null when it takes any. */
export function offeredNumbers() {
  if (!cursorRim()) return game.scene.digits;
  return game.puzzle.sums ? null : range(game.scene.size, 1);
}

/** @param {{ value: number | null, amends?: boolean }} number */
function setNumber({ value, amends }) {
  const [cell, rim] = [cursorCell(), cursorRim()];
  /** @param {Puzzle} puzzle */
  const change = (puzzle) =>
    rim ? withRimClue(puzzle, rim, value) : withCell(puzzle, "givens", cell, value);
  revise(change, { amends }).catch(reportRefusal);
}

/** @param {string} character */
function type(character) {
  const number = typeNumber(character, offeredNumbers());
  if (number) setNumber(number);
}

const erase = () => setNumber({ value: null });

/** @type {Handlers} */
export const numberTool = {
  erase,
  press: (text) => (offeredNumbers() ? setNumber({ value: Number(text) }) : type(text)),
  key(event) {
    const numeral = numeralOf(event);
    if (numeral) type(numeral.character);
    else if (isErasing(event)) erase();
    else return false;
    return true;
  },
};
