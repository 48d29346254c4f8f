// A hint in stages: where, how, then what, a step at a time.

import { ask } from "./api.js";
import { contentIn, drawBoard, reveal } from "./board.js";
import { byId, capitalised, say } from "./dom.js";
import { game, update } from "./game.js";
import { contentsAt } from "./steps.js";

const FIRST_STEP = 2;
let hint = null;

/** A hint lasts only as long as the grid that it was asked about. */
const current = () => (hint?.about === game.puzzle ? hint : null);

const isLastStage = ({ answer, stage }) =>
  stage >= FIRST_STEP + Math.max(answer.steps.length - 1, 0);

export function closeHint() {
  hint = null;
  update();
}

/** Ask, or go on to the next stage. After the last, `place` gets the digits found. */
export async function advanceHint(puzzle, place) {
  if (!current() || hint.error) {
    const asked = (hint = { about: game.puzzle, stage: 0 });
    update();
    try {
      asked.answer = await ask("hint", { puzzle });
    } catch (error) {
      asked.error = error.message;
    }
  } else if (hint.answer && isLastStage(hint)) {
    const placements = hint.answer.steps.flatMap((step) => step.placements);
    hint = null;
    if (placements.length) place(placements);
  } else if (hint.answer) {
    hint.stage += 1;
  }
  update();
}

function nextAction({ answer, stage }) {
  if (!answer) return "Hint";
  if (!isLastStage(hint)) return ["Show how", "Show what"][stage] ?? "Next step";
  return answer.steps.some((step) => step.placements.length) ? "Fill it in" : "Done";
}

/** Draws the hint, if there is one, and says whether there is. */
export function drawHint(puzzle) {
  byId("hint").textContent = current() ? nextAction(hint) : "Hint";
  if (!current() && document.activeElement === byId("hint-close")) byId("hint").focus();
  byId("hint-close").hidden = !current();
  if (!current()) return false;
  const { answer, stage, error } = hint;
  const picture = { contentOf: (cell) => contentIn(puzzle, cell), tones: {} };
  const step = answer?.steps[stage - FIRST_STEP];
  if (error) {
    say("bad", "No hint", capitalised(error));
  } else if (!answer) {
    say("", "Looking for a hint…");
  } else if (step) {
    const count = answer.steps.length;
    say("focus", count > 1 ? `Hint: step ${stage - 1} of ${count}` : "Hint: what", step.text);
    picture.contentOf = contentsAt(answer.steps, stage - FIRST_STEP);
    picture.tones = { [step.technique === "mistake" ? "wrong" : "focus"]: step.cells };
  } else {
    const told = new Set([answer.where, answer.how, answer.what].slice(0, stage + 1));
    say("focus", `Hint: ${["where", "how", "what"][stage]}`, ...told);
    picture.tones = { focus: answer.cells };
  }
  drawBoard(game.scene, picture);
  if (hint.revealed !== stage && answer) {
    hint.revealed = stage;
    reveal(Object.values(picture.tones).flat()[0]);
  }
  return true;
}
