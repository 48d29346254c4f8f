// Selecting cells and giving them a clue.

import { cursorCell, focusBoard } from "./board.js";
import { includes, isInside } from "./cells.js";
import { byId, notify } from "./dom.js";
import { game, update } from "./game.js";
import { wholeNumber } from "./json.js";
import { isErasing } from "./keypad.js";
import { revise } from "./revise.js";

const field = byId("clue");
let picked = [];

const inGrid = (cells) => cells.filter((cell) => isInside(cell, game.scene.size));

/** The cells picked; or, with none, the cage or the cell at the cursor. */
export function selection() {
  const cage = game.puzzle.cages?.find(({ cells }) => includes(cells, cursorCell()));
  return inGrid(picked.length ? picked : (cage?.cells ?? [cursorCell()]));
}

export const pickedCells = () => picked;

export function clearSelection() {
  picked = [];
  field.value = "";
}

export function extendSelection(from, to) {
  for (const cell of [from, to]) if (!includes(picked, cell)) picked.push(cell);
}

export const askForClue = () => field.focus({ preventScroll: true });

/** Cages that overlap the selection make way for the new ones. */
function replaceCages(cells, added) {
  const isClear = (cage) => !cage.cells.some((cell) => includes(cells, cell));
  revise(({ cages = [] }) => ({ cages: [...cages.filter(isClear), ...added] }));
  clearSelection();
  focusBoard();
  update();
}

function setCage(chosenSign) {
  const cells = selection();
  const clue = /^([-−]?\d+)\s*(\D*)$/.exec(field.value.trim());
  if (!clue) {
    notify("A clue is a number and then a sign, such as 12+ or 40x.");
    askForClue();
    return;
  }
  const op = chosenSign || clue[2] || (cells.length > 1 ? "?" : "=");
  replaceCages(cells, [{ op, target: wholeNumber(clue[1].replace("−", "-")), cells }]);
}

const removeCage = () => replaceCages(selection(), []);

export function cageKey(event) {
  if (/^[-\d]$/.test(event.key)) {
    field.value = event.key;
    askForClue();
  } else if (event.key === "Enter") askForClue();
  else if (event.key === " ") extendSelection(cursorCell(), cursorCell());
  else if (event.key === "Escape") clearSelection();
  else if (isErasing(event)) removeCage();
  else return false;
  update();
  return true;
}

byId("cage-form").onsubmit = (event) => {
  event.preventDefault();
  setCage();
};
byId("remove-cage").onclick = removeCage;
for (const button of byId("signs").children) button.onclick = () => setCage(button.textContent);
field.onkeydown = (event) => {
  if (event.key === "Escape") focusBoard();
};
