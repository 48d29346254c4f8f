// Saying how the game stands: the rules for a newcomer, a mistake, the cells to go, or solved.

import { inquiry } from "../api.js";
import { allCells, nameOf } from "../cells.js";
import { byId } from "../dom.js";
import { game } from "../games/game.js";
import { contentIn, emptyCells, enteredCells, kindsOf } from "../games/puzzle.js";
import { changeSettings, settings } from "../games/settings.js";
import { isOnShelf, save } from "../games/shelf.js";
import { say, sayFailure } from "../message.js";
import { redraw, waitingFor } from "../screen.js";
import { counted } from "../words.js";

/** @import { Cell, Tones } from "../types.js" */

/** @import { Check } from "../answers.js" */

// A newcomer is shown the rules until this many digits are entered.
const FIRST_MOVES = 3;

export const verdicts = inquiry("check", redraw);

const unknownKinds = () =>
  kindsOf(game.puzzle).filter((kind) => !settings.knownKinds.includes(kind));

const noteRulesKnown = () =>
  changeSettings({ knownKinds: [...settings.knownKinds, ...unknownKinds()] });

export const sayUnsolvable = () =>
  say({
    tone: "bad",
    heading: "This puzzle has no solution",
    texts: ["Edit shows the suspect clue."],
  });

/** @param {Cell[]} cells */
const names = (cells) => cells.map(nameOf).join(", ");

/**
 * What is wrong with the pencil marks, or "" if it is the entries that are wrong.
 *
 * @param {Check} check
 */
function faultInMarks({ mistakes, clash }) {
  const cells = mistakes.length ? mistakes : clash;
  if (!cells.length || !contentIn(game.puzzle, cells[0]).marks) return "";
  const fault = mistakes.length ? "leave out the right digit" : "cannot all be right";
  return `Mistake: the pencil marks in ${names(cells)} ${fault}.`;
}

/** @type {(check: Check) => Tones} */
function sayWrong({ violations, mistakes, clash, solvable }) {
  if (!solvable) {
    sayUnsolvable();
    return {};
  }
  const heading = mistakes.length
    ? `Mistake${mistakes[1] ? "s" : ""} in ${names(mistakes)}`
    : "Mistake";
  const cause = clash.length
    ? `${names(clash)} cannot all be right.`
    : "No solution has this. Hint says why.";
  say({ tone: "bad", heading, texts: [violations[0]?.text ?? cause] });
  const blamed = mistakes.length
    ? mistakes
    : [...clash, ...violations.flatMap(({ cells }) => cells)];
  return { wrong: blamed, mistake: mistakes };
}

/** @returns {Tones} */
function saySolved() {
  if (!game.isSolved) {
    game.isSolved = true;
    if (isOnShelf(game.id)) save(game);
    noteRulesKnown();
  }
  const texts = ["Every rule holds. Well done."];
  say({ tone: "good", heading: "Solved", texts, offers: ["next-puzzle"] });
  return { solved: allCells(game.puzzle.size) };
}

/**
 * Says how the game stands, and gives the tones that show it.
 *
 * @returns {Tones}
 */
export function judge() {
  const { puzzle, scene } = game;
  const [empty, entered] = [emptyCells(puzzle).length, enteredCells(puzzle).length];
  if (game.isSolved && !empty) return saySolved();
  const isChecked = settings.showsMistakes || !empty;
  const { answer, error } = isChecked ? verdicts.about(puzzle) : {};
  if (answer?.verdict === "solved") return saySolved();
  // Marks are written one at a time, so a cell that lacks its digit so far raises no alarm.
  const inMarks = answer ? faultInMarks(answer) : "";
  if (answer?.verdict === "wrong" && settings.showsMistakes && !inMarks) return sayWrong(answer);
  const heading = empty ? `${counted(empty, "cell")} to go` : "The grid is full";
  if (error && (entered || !empty)) sayFailure(`${heading}, not checked`, error, verdicts);
  else if (!empty && answer)
    say({ heading: `${heading}, but not right`, texts: ["Hint shows where."] });
  else if (!empty) say({ heading, texts: [waitingFor("Checking…")] });
  else if (inMarks) say({ heading, texts: [inMarks] });
  else if (entered < FIRST_MOVES && unknownKinds().length && scene.primer.length) {
    const texts = [[...scene.primer, ...scene.captions].join(" ")];
    say({ heading: "How to play", texts, offers: ["all-rules", "rules-known"] });
  } else if (!entered) say({ heading, texts: ["Pick a cell, then a digit."] });
  else say({ heading, texts: [answer ? "No mistakes so far." : isChecked && waitingFor("")] });
  return {};
}

export function wireVerdict() {
  byId("rules-known").onclick = () => {
    noteRulesKnown();
    redraw();
  };
}
