// Pointer and keyboard on the board, passed on to the mode in use.

import { cellOf, cursorCell, isPlace, moveCursor } from "./board.js";
import { isInside, range, same } from "./cells.js";
import { byId } from "./dom.js";
import { game, redo, undo, update } from "./game.js";
import { characterOf, endNumber } from "./keypad.js";

const ARROWS = { ArrowUp: [-1, 0], ArrowDown: [1, 0], ArrowLeft: [0, -1], ArrowRight: [0, 1] };
const board = byId("board");

/** The cells passed from one to another: a quick drag reports only some of them. */
function between(from, to) {
  const [rows, columns] = [to[0] - from[0], to[1] - from[1]];
  if (rows && columns) return [to];
  const step = (count) => [from[0] + Math.sign(rows) * count, from[1] + Math.sign(columns) * count];
  return range(Math.abs(rows + columns), 1).map(step);
}

export function listen(mode) {
  let isDragging = false;

  function move(cell, isExtending) {
    endNumber();
    mode().moved?.(cursorCell(), cell, isExtending && mode().isSelecting());
    moveCursor(cell);
    update();
  }

  board.onpointerdown = (event) => {
    const cell = cellOf(event.target);
    if (!cell || event.button) return;
    isDragging = Boolean(mode().isSelecting?.()) && isInside(cell, game.scene.size);
    // The pointer must stay with the board, whose cells are redrawn under it.
    if (isDragging) board.setPointerCapture(event.pointerId);
    move(cell, event.shiftKey);
  };
  board.onmousedown = (event) => {
    // The focus is already where it belongs; after a tap, that is the clue's field.
    if (cellOf(event.target) || mode().isSelecting?.()) event.preventDefault();
  };
  board.onpointermove = (event) => {
    const cell = isDragging && cellOf(document.elementFromPoint(event.clientX, event.clientY));
    if (!cell || !isInside(cell, game.scene.size)) return;
    for (const passed of between(cursorCell(), cell)) move(passed, true);
  };
  board.onpointerup = board.onpointercancel = (event) => {
    // With a mouse comes a keyboard, whose first digit opens the clue's field by itself.
    if (isDragging && event.pointerType !== "mouse") mode().touched?.();
    isDragging = false;
  };
  // A screen reader clicks without a pointer.
  board.onclick = (event) => {
    const cell = cellOf(event.target);
    if (cell && !event.detail && !same(cell, cursorCell())) move(cell, false);
  };

  function handle(event) {
    const key = event.key.toLowerCase();
    if (event.ctrlKey || event.metaKey || event.altKey) {
      if (event.altKey || game.mode === "explain" || !["z", "y"].includes(key)) return false;
      if (key === "y" || event.shiftKey) redo();
      else undo();
      return true;
    }
    if (!ARROWS[event.key]) {
      const pressesControl = [" ", "enter"].includes(key) && !board.contains(event.target);
      return !pressesControl && mode().key(event);
    }
    const cell = cursorCell().map((index, axis) => index + ARROWS[event.key][axis]);
    if (isPlace(cell)) move(cell, event.shiftKey);
    return true;
  }

  document.onpointerdown = ({ target }) => {
    if (!byId("keypad").contains(target)) endNumber();
  };
  document.onkeydown = (event) => {
    if (!characterOf(event) && !byId("keypad").contains(event.target)) endNumber();
    const isTyping = event.target.closest("dialog, input:not([type=checkbox])");
    if (!isTyping && handle(event)) event.preventDefault();
  };
  byId("keypad").onclick = ({ target }) => {
    if (target.matches("button")) mode().tap(target.textContent);
  };
  byId("erase").onclick = () => mode().erase();
  byId("undo").onclick = undo;
  byId("redo").onclick = redo;
}
