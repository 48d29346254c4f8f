// Playing: entries, pencil marks and the verdict on them.

import { ask, inquiry } from "./api.js";
import { contentIn, cursorCell, drawBoard } from "./board.js";
import { at, isInside, nameOf, rowsOf, withValue } from "./cells.js";
import { byId, element, notify, press, say } from "./dom.js";
import { commit, game, unplayed, update } from "./game.js";
import { advanceHint, closeHint, drawHint } from "./hint.js";
import { characterOf, endNumber, isErasing, showKeys, typeNumber } from "./keypad.js";

const verdicts = inquiry("check", update);
const candidates = inquiry("candidates", update);
let isPencilling = false;
let beforeNumber = null;
let allowed = {};

const unmarked = ({ marks, ...puzzle }) => puzzle;

/** Pruning hides marks and does not delete them, so erasing a wrong digit brings them back. */
function shownPuzzle() {
  const { puzzle, scene, pruning } = game;
  if (!pruning || !puzzle.marks) return puzzle;
  const { answer } = candidates.about(unmarked(puzzle));
  // Until the next answer the last one stands in, so that hidden marks do not flash up.
  if (answer) allowed = { scene, rows: answer.candidates };
  if (allowed.scene !== scene) return puzzle;
  const kept = (cell) =>
    at(puzzle.marks, cell)?.filter((digit) => at(allowed.rows, cell).includes(digit)) ?? [];
  return { ...puzzle, marks: rowsOf(scene.size, kept) };
}

const isOpen = (cell) => isInside(cell, game.scene.size) && at(game.puzzle.givens, cell) === null;

const withCell = (puzzle, field, cell, value) => ({
  ...puzzle,
  [field]: withValue(puzzle[field], puzzle.size, cell, value),
});

function enter({ value, amends = false }, asMark) {
  const cell = cursorCell();
  if (!amends) beforeNumber = game.puzzle;
  if (!isOpen(cell) || (asMark && at(game.puzzle.entries, cell) !== null)) return;
  const marks = at(beforeNumber.marks, cell) ?? [];
  const toggled = game.scene.digits.filter((digit) => marks.includes(digit) !== (digit === value));
  const puzzle = withCell(
    beforeNumber,
    asMark ? "marks" : "entries",
    cell,
    asMark ? toggled : value,
  );
  commit({ puzzle }, { amends });
}

function erase() {
  const cell = cursorCell();
  if (!isOpen(cell)) return;
  if (at(game.puzzle.entries, cell) !== null)
    commit({ puzzle: withCell(game.puzzle, "entries", cell, null) });
  else if (at(game.puzzle.marks, cell)?.length)
    commit({ puzzle: withCell(game.puzzle, "marks", cell, []) });
}

function place(placements) {
  const put = (puzzle, [row, column, digit]) => withCell(puzzle, "entries", [row, column], digit);
  commit({ puzzle: placements.reduce(put, game.puzzle) });
}

async function fillMarks() {
  const { puzzle, pruning } = game;
  try {
    const answer = await ask("candidates", { puzzle: pruning ? unplayed(puzzle) : puzzle });
    if (game.puzzle === puzzle) commit({ puzzle: { ...puzzle, marks: answer.candidates } });
  } catch (error) {
    notify(error.message);
  }
}

function togglePencil() {
  isPencilling = !isPencilling;
  update();
}

const hint = () => advanceHint(shownPuzzle(), place);

function sayWrong({ violations, mistakes, clash, solvable }) {
  if (!solvable) {
    say("bad", "This puzzle has no solution", "Edit shows the suspect clue.");
    return {};
  }
  const names = (cells) => cells.map(nameOf).join(", ");
  const heading = mistakes.length
    ? `${mistakes[1] ? "Mistakes" : "Mistake"} in ${names(mistakes)}`
    : "Mistake";
  const cause = clash.length ? `${names(clash)} cannot all be right.` : "No solution has this.";
  say("bad", heading, violations[0]?.text ?? cause);
  const blamed = mistakes.length
    ? mistakes
    : [...clash, ...violations.flatMap(({ cells }) => cells)];
  return { wrong: blamed, mistake: mistakes };
}

/** Says how the game stands, and gives the tones that show it. */
function judge() {
  const { puzzle, checking } = game;
  const cells = rowsOf(puzzle.size, (cell) => cell).flat();
  const empty = cells.filter((cell) => contentIn(puzzle, cell).digit === undefined);
  const left = `${empty.length} ${empty.length === 1 ? "cell" : "cells"} to go`;
  const { answer, error } = checking || !empty.length ? verdicts.about(unmarked(puzzle)) : {};
  if (answer?.verdict === "solved") {
    say("good", "Solved", "Every rule holds. Well done.");
    return { solved: cells };
  }
  if (answer?.verdict === "wrong" && checking) return sayWrong(answer);
  if (error) say("", left, `Not checked: ${error}`);
  else if (!empty.length) say("", answer ? "The grid is full, but not right" : "Checking…");
  else if (cells.every((cell) => at(puzzle.entries, cell) === null))
    say("", left, "Fill each row and column with every digit once, so that all clues hold.");
  else say("", left, answer && "No mistakes so far.");
  return {};
}

function draw() {
  const puzzle = shownPuzzle();
  showKeys(game.scene.digits, contentIn(puzzle, cursorCell()).marks);
  byId("keypad").hidden = byId("erase").hidden = false;
  byId("keypad").classList.toggle("pencilling", isPencilling);
  press(byId("pencil"), isPencilling);
  byId("checking").checked = game.checking;
  byId("pruning").checked = game.pruning;
  byId("rule-texts").replaceChildren(...game.scene.rules.map((rule) => element("p", "", rule)));
  if (drawHint(puzzle)) return;
  const tones = { selected: [cursorCell()], ...judge() };
  drawBoard(game.scene, { contentOf: (cell) => contentIn(puzzle, cell), tones });
}

function key(event) {
  const character = characterOf(event);
  const command = { p: togglePencil, h: hint, escape: closeHint }[event.key.toLowerCase()];
  if (character) {
    const number = typeNumber(character, game.scene.digits);
    // Some layouts need Shift for the digit itself.
    if (number) enter(number, isPencilling || character !== event.key);
  } else if (isErasing(event)) erase();
  else if (command) command();
  else return false;
  return true;
}

byId("pencil").onclick = togglePencil;
byId("hint").onclick = hint;
byId("hint-close").onclick = closeHint;
byId("fill").onclick = fillMarks;
byId("restart").onclick = () => commit({ puzzle: unplayed(game.puzzle) });
for (const option of ["checking", "pruning"]) {
  byId(option).onchange = ({ target }) => update({ [option]: target.checked });
}

export const play = {
  draw,
  key,
  erase,
  enter: () => verdicts.forgetError(),
  tap(text) {
    endNumber();
    enter({ value: Number(text) }, isPencilling);
  },
};
