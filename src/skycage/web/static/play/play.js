// Playing: entering digits and pencil marks.

import { cursorCell, drawBoard } from "../board/board.js";
import { allCells, at, isInside } from "../cells.js";
import { byId, setPressed } from "../dom.js";
import { commit, game } from "../games/game.js";
import { contentIn, withCell } from "../games/puzzle.js";
import { commandOf, isErasing, numeralOf } from "../input/keyboard.js";
import { endNumber, showKeys, typeNumber } from "../input/keypad.js";
import { withdraw } from "../notices.js";
import { redraw, showControls } from "../screen.js";
import { advanceHint, closeHint, drawHint, dropHint, isHintOpen, stepHintBack } from "./hint.js";
import { fillMarks, shownPuzzle } from "./marks.js";
import { judge, verdicts } from "./verdict.js";

/** @import { Cell, Mode, Puzzle, Tones } from "../types.js" */

let isPencilling = false;
/** @type {{ puzzle: Puzzle, shown: Puzzle, revision: number }} As it was before a number's first key. */
let beforeNumber;

/** @param {Cell} cell */
const isOpen = (cell) => isInside(cell, game.scene.size) && at(game.puzzle.givens, cell) === null;

/** @type {(number: { value: number, amends?: boolean }, isMark: boolean) => void} */
function enter({ value, amends = false }, isMark) {
  const cell = cursorCell();
  if (!amends) beforeNumber = { ...game, shown: shownPuzzle().puzzle };
  if (!isOpen(cell) || (isMark && at(game.puzzle.entries, cell) !== null)) return;
  const { puzzle, shown, revision } = beforeNumber;
  // The key toggles what is seen, so a mark that pruning hides is not taken away unseen.
  const isMarked = at(shown.marks, cell)?.includes(value);
  const marks = game.scene.digits.filter((digit) =>
    digit === value ? !isMarked : at(puzzle.marks, cell)?.includes(digit),
  );
  const changed = isMark
    ? withCell(puzzle, "marks", cell, marks)
    : withCell(puzzle, "entries", cell, value);
  withdraw("marks");
  commit({ puzzle: changed }, { amends: game.revision !== revision });
}

/** The digit goes first, which brings back the marks under it. */
function erase() {
  const [{ puzzle }, cell] = [game, cursorCell()];
  if (!isOpen(cell)) return;
  const hasEntry = at(puzzle.entries, cell) !== null;
  commit({
    puzzle: hasEntry
      ? withCell(puzzle, "entries", cell, null)
      : withCell(puzzle, "marks", cell, []),
  });
}

function togglePencil() {
  isPencilling = !isPencilling;
  redraw();
}

/** @type {Record<string, (() => void) | undefined>} */
const COMMANDS = { p: togglePencil, h: advanceHint, b: stepHintBack, escape: closeHint };

/** @param {KeyboardEvent} event */
function key(event) {
  const [numeral, command] = [numeralOf(event), COMMANDS[commandOf(event)]];
  if (numeral) {
    const number = typeNumber(numeral.character, game.scene.digits);
    if (number) enter(number, isPencilling || numeral.isShifted);
  } else if (isErasing(event)) erase();
  else if (command) command();
  else return false;
  return true;
}

/** @param {string} text */
function press(text) {
  endNumber();
  enter({ value: Number(text) }, isPencilling);
}

/** @type {(puzzle: Puzzle, digit: unknown) => Cell[]} */
const cellsWith = (puzzle, digit) =>
  allCells(puzzle.size).filter((cell) => contentIn(puzzle, cell).digit === digit);

/**
 * The cursor's cell, its row and column, and the other copies of its digit.
 *
 * @type {(puzzle: Puzzle) => Tones}
 */
function cursorTones(puzzle) {
  const cursor = cursorCell();
  const { digit } = contentIn(puzzle, cursor);
  return {
    selected: [cursor],
    peer: allCells(puzzle.size).filter(
      ([row, column]) => row === cursor[0] || column === cursor[1],
    ),
    alike: digit === undefined ? [] : cellsWith(puzzle, digit),
  };
}

function draw() {
  const { puzzle } = shownPuzzle();
  const { digits, size } = game.scene;
  const usedUp = digits.filter((digit) => cellsWith(puzzle, digit).length === size);
  showKeys(digits, { marked: contentIn(puzzle, cursorCell()).marks, usedUp, isPencilling });
  setPressed(byId("pencil"), isPencilling);
  if (isHintOpen()) return drawHint();
  dropHint();
  const hadFocus = document.activeElement?.id.startsWith("hint-");
  showControls("play");
  if (hadFocus) byId("hint").focus();
  const tones = { ...cursorTones(puzzle), ...judge() };
  drawBoard(game.scene, { contentOf: (cell) => contentIn(puzzle, cell), tones });
}

export function wirePlay() {
  byId("pencil").onclick = togglePencil;
  byId("fill").onclick = fillMarks;
}

/** @type {Mode} */
export const play = {
  draw,
  handlers: () => ({ key, press, erase }),
  leave() {
    dropHint();
    verdicts.cancel();
  },
};
