// Entering a puzzle, with a running report on its solutions.

import { inquiry } from "./api.js";
import { contentIn, cursorCell, drawBoard } from "./board.js";
import {
  askForClue,
  cageKey,
  clearSelection,
  extendSelection,
  pickedCells,
  selection,
} from "./cage-tool.js";
import { nameOf, range, rimPlace, withValue } from "./cells.js";
import { byId, capitalised, press, say } from "./dom.js";
import { game, unplayed, update } from "./game.js";
import { characterOf, isErasing, showKeys, typeNumber } from "./keypad.js";
import { revise } from "./revise.js";
import { showRules } from "./rules-form.js";

const AUDIT_SECONDS = 3;
const MOST_LISTED = 3;
const HELP = {
  cages:
    "Drag over cells, or hold Shift with the arrows, then type the clue and Enter. Pick a cell of a cage to change or remove it.",
  numbers: "Pick a place on the rim or a cell, then its number.",
};

const audits = inquiry("audit", update, AUDIT_SECONDS);
let tool = "cages";

export function chooseTool(name) {
  tool = name;
  clearSelection();
}

const cursorRim = () => rimPlace(cursorCell(), game.scene.size);

/** The numbers on offer at the cursor; null when it takes any. */
function offered() {
  if (!cursorRim()) return game.scene.digits;
  return game.puzzle.sums ? null : range(game.scene.size, 1);
}

function setNumber({ value, amends }) {
  const [cell, rim] = [cursorCell(), cursorRim()];
  revise(
    (puzzle) => {
      const { size, givens, entries } = puzzle;
      if (!rim)
        return {
          givens: withValue(givens, size, cell, value),
          entries: withValue(entries, size, cell, null),
        };
      return {
        [rim.side]: range(size).map((line) =>
          line === rim.line ? value : (puzzle[rim.side]?.[line] ?? null),
        ),
      };
    },
    { amends },
  );
}

function type(character) {
  const number = typeNumber(character, offered());
  if (number) setNumber(number);
}

const erase = () => setNumber({ value: null });

function sayAmbiguous({ ambiguous, givens, complete }) {
  // Shading every cell of a grid that has hardly been started would tell nothing.
  if (ambiguous.length === game.scene.size ** 2 || !ambiguous.length) {
    say("", "Several solutions", "Add more clues.");
    return {};
  }
  const mend = givens.map(([row, column, digit]) => `${digit} in ${nameOf([row, column])}`);
  const advice =
    mend.length && mend.length <= MOST_LISTED && `Giving ${mend.join(" and ")} would settle it.`;
  say(
    "focus",
    "Several solutions",
    `They differ in the shaded cells${complete ? "" : ", and perhaps in more"}.`,
    advice,
  );
  return { focus: ambiguous };
}

function sayImpossible({ suspects, conflict }) {
  const mends = suspects
    .slice(0, MOST_LISTED)
    .map(({ text }, place) => `${place ? "Or" : "Most likely"} ${text}.`);
  const clash = conflict.length
    ? `These cannot all hold: ${conflict.map(({ text }) => text).join(", ")}.`
    : "The cause was not found in time.";
  say("bad", "No solution", ...(mends.length ? mends : [clash]));
  return { wrong: suspects[0]?.cells ?? conflict.flatMap(({ cells }) => cells) };
}

/** Says what the audit found, and gives the tones that show it. */
function report({ answer, error }) {
  if (answer?.status === "multiple") return sayAmbiguous(answer);
  if (answer?.status === "none") return sayImpossible(answer);
  if (answer?.status === "unique")
    say("good", "One solution", answer.level && `Level: ${answer.level}.`);
  else if (answer)
    say("", "Not known", `The solutions could not be counted in ${AUDIT_SECONDS} seconds.`);
  else if (error) say("", "Not known", capitalised(error));
  else say("", "Counting solutions…");
  return {};
}

function draw() {
  const puzzle = unplayed(game.puzzle);
  const isCages = tool === "cages";
  press(byId("tool-cages"), isCages);
  press(byId("tool-numbers"), !isCages);
  byId("cage-form").hidden = !isCages;
  byId("keypad").hidden = byId("erase").hidden = isCages;
  byId("keypad").classList.remove("pencilling");
  byId("edit-help").textContent = HELP[tool];
  showKeys(offered() ?? range(10));
  showRules(game.puzzle);
  drawBoard(game.scene, {
    contentOf: (cell) => contentIn(puzzle, cell),
    tones: {
      ...report(audits.about(puzzle)),
      selected: isCages ? selection() : [cursorCell()],
      picked: pickedCells(),
    },
    isRimOpen: !isCages,
    isDraggable: isCages,
  });
}

function key(event) {
  if (tool === "cages") return cageKey(event);
  if (characterOf(event)) type(characterOf(event));
  else if (isErasing(event)) erase();
  else return false;
  return true;
}

for (const name of Object.keys(HELP)) {
  byId(`tool-${name}`).onclick = () => {
    chooseTool(name);
    update();
  };
}

export const edit = {
  draw,
  key,
  erase,
  enter() {
    const { signs, labels } = game.scene;
    if (signs.length || labels.length) chooseTool(labels.length ? "cages" : "numbers");
    audits.forgetError();
  },
  tap: (text) => (offered() ? setNumber({ value: Number(text) }) : type(text)),
  isSelecting: () => tool === "cages",
  moved: (from, to, isExtending) => (isExtending ? extendSelection(from, to) : clearSelection()),
  touched: askForClue,
};
