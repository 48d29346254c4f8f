// The whole solving path, a step at a time.

import { inquiry } from "./api.js";
import { contentIn, drawBoard, reveal } from "./board.js";
import { byId, capitalised, say } from "./dom.js";
import { game, unplayed, update } from "./game.js";
import { contentsAt } from "./steps.js";

const explanations = inquiry("explain", update);
let steps = [];
// Position 0 is the grid before the first step.
let position = 0;

function goTo(wanted) {
  position = Math.max(0, Math.min(wanted, steps.length));
  update();
  reveal(steps[position - 1]?.cells[0]);
}

function introduce({ answer, error }) {
  if (error) say("bad", "No explanation", capitalised(error));
  else if (!answer) say("", "Working it out…");
  else if (answer.status === "none")
    say("bad", "This puzzle has no solution", "Edit shows the suspect clue.");
  else {
    const caveat =
      answer.status === "multiple" && "The puzzle has several solutions, so the steps stop short.";
    const count = `${steps.length} ${steps.length === 1 ? "step" : "steps"}`;
    say("", `${count} from the start`, caveat, "Your own digits stay as they are in Play.");
  }
}

function draw() {
  const puzzle = unplayed(game.puzzle);
  const found = explanations.about(puzzle);
  if (found.answer?.steps !== steps) position = 0;
  steps = found.answer?.steps ?? [];
  const step = steps[position - 1];
  Object.assign(byId("step"), { max: steps.length, value: position, disabled: !steps.length });
  for (const name of ["first", "back", "next", "last"])
    byId(`step-${name}`).disabled = !steps.length;
  if (step) say("", `Step ${position} of ${steps.length}: ${step.title}`, step.text);
  else introduce(found);
  const contentOf = step ? contentsAt(steps, position - 1) : (cell) => contentIn(puzzle, cell);
  drawBoard(game.scene, { contentOf, tones: { focus: step?.cells ?? [] }, isReadOnly: true });
}

function key(event) {
  const wanted = { n: position + 1, b: position - 1, home: 0, end: steps.length }[
    event.key.toLowerCase()
  ];
  if (wanted !== undefined) goTo(wanted);
  return wanted !== undefined;
}

byId("step-first").onclick = () => goTo(0);
byId("step-back").onclick = () => goTo(position - 1);
byId("step-next").onclick = () => goTo(position + 1);
byId("step-last").onclick = () => goTo(steps.length);
byId("step").oninput = ({ target }) => goTo(Number(target.value));

export const explain = { draw, key, enter: () => explanations.forgetError() };
