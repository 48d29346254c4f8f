// A hint in stages: where to look, how to reason, and then what follows, a step at a time.

import { inquiry } from "../api.js";
import { drawBoard } from "../board/board.js";
import { byId, setEnabled } from "../dom.js";
import { commit, game } from "../games/game.js";
import { contentIn, withCell } from "../games/puzzle.js";
import { settings } from "../games/settings.js";
import { say, sayFailure } from "../message.js";
import { redraw, showControls, waitingFor } from "../screen.js";
import { shownPuzzle } from "./marks.js";
import { pictureAt, revealOnce } from "./steps.js";
import { sayUnsolvable } from "./verdict.js";

/** @import { Game, Highlights, Step } from "../types.js" */
/** @import { Picture } from "../board/board.js" */

/** @import { Hint } from "../answers.js" */

const STAGES = ["where", "how", "what"];
const FIRST_STEP = STAGES.indexOf("what");

const hints = inquiry("hint", redraw);
/** @type {{ game: Game, revision: number, stage: number, answer?: Hint } | null} */
let asked = null;

/** A hint lasts only as long as the grid that it was asked about. */
export const isHintOpen = () => asked?.game === game && asked.revision === game.revision;

/** @param {Hint} hint If the puzzle is solved or has no solution, all stages say the same. */
const lastStage = ({ where, what, steps }) =>
  where === what ? 0 : FIRST_STEP + Math.max(steps.length - 1, 0);

/** @param {Hint} hint */
const placementsOf = (hint) => hint.steps.flatMap((step) => step.placements);

export function dropHint() {
  asked = null;
  hints.cancel();
}

export function closeHint() {
  dropHint();
  redraw();
}

/** @param {Hint} hint */
function fillIn(hint) {
  let { puzzle } = game;
  for (const [row, column, marks] of settings.keepsEliminations ? hint.marks : []) {
    puzzle = withCell(puzzle, "marks", [row, column], marks);
  }
  for (const [row, column, digit] of placementsOf(hint)) {
    puzzle = withCell(puzzle, "entries", [row, column], digit);
  }
  dropHint();
  commit({ puzzle });
}

/** Asks for a hint, goes on to its next stage, or after the last fills in what it found. */
export function advanceHint() {
  if (!asked || !isHintOpen()) {
    dropHint();
    asked = { game, revision: game.revision, stage: 0 };
  } else if (asked.answer && asked.stage === lastStage(asked.answer)) return fillIn(asked.answer);
  else if (asked.answer) asked.stage += 1;
  redraw();
}

export function stepHintBack() {
  if (asked?.stage) asked.stage -= 1;
  redraw();
}

/** @type {(hint: Hint, stage: number) => string} */
function nextAction(hint, stage) {
  if (stage < lastStage(hint)) return ["Show how", "Show what"][stage] ?? "Next step";
  return placementsOf(hint).length ? "Fill it in" : "Done";
}

/**
 * Says one stage, and gives what it changes in the picture.
 *
 * @type {(hint: Hint, stage: number) => Partial<Picture>}
 */
function tell(hint, stage) {
  const { steps, where, how, what, highlights } = hint;
  const index = stage - FIRST_STEP;
  if (hint.status === "none" && !steps.length) {
    sayUnsolvable();
    return {};
  }
  if (!steps[index]) {
    const texts = [...new Set([where, how, what].slice(0, stage + 1))];
    say({ tone: "focus", heading: `Hint: ${STAGES[stage]}`, texts: [texts.join(" ")] });
    return { highlights };
  }
  say({
    tone: "focus",
    heading: steps.length > 1 ? `Hint: step ${index + 1} of ${steps.length}` : "Hint: what",
    texts: [steps[index].text],
    offers: stage === lastStage(hint) && hint.marks.length ? ["keep-marks"] : [],
  });
  return pictureAt(steps, index);
}

export function drawHint() {
  if (!asked) return;
  const { puzzle, isSettled } = shownPuzzle();
  // Marks that are still pruned by a digit since erased would be taken for a mistake.
  const { answer, error } = isSettled && !asked.answer ? hints.about(puzzle) : {};
  asked.answer ??= answer;
  const hint = asked.answer;
  const hadFocus = document.activeElement === byId("hint");
  showControls("hint");
  byId("hint-next").textContent = hint ? nextAction(hint, asked.stage) : "Show how";
  byId("hint-next").setAttribute("aria-disabled", String(!hint));
  setEnabled(byId("hint-back"), asked.stage > 0);
  if (hadFocus) byId("hint-next").focus();
  if (error) sayFailure("No hint", error, hints);
  else if (!hint) say({ heading: waitingFor("Looking for a hint…") });
  /** @type {Picture} */
  const picture = {
    contentOf: (cell) => contentIn(puzzle, cell),
    ...(hint && tell(hint, asked.stage)),
  };
  drawBoard(game.scene, picture);
  revealOnce(picture.highlights);
}

export function wireHint() {
  byId("hint").onclick = byId("hint-next").onclick = advanceHint;
  byId("hint-back").onclick = stepHintBack;
  byId("hint-close").onclick = closeHint;
}
