// The title and the variants of the puzzle being edited.

import { byId } from "./dom.js";
import { revise } from "./revise.js";

const form = byId("rules");
const fields = form.elements;
let shown = null;

export function showRules(puzzle) {
  if (puzzle === shown) return;
  shown = puzzle;
  fields.title.value = typeof puzzle.meta?.title === "string" ? puzzle.meta.title : "";
  fields.digits.value = puzzle.digits?.join(" ") ?? "";
  fields.boxes.value = puzzle.boxes?.join("x") ?? "";
  for (const name of ["diagonals", "parks", "sums"]) fields[name].checked = Boolean(puzzle[name]);
}

/** What is not a number is passed on as it is, for the server to refuse by name. */
const numbers = (text) =>
  text
    .split(/[\s,x×]+/i)
    .filter(Boolean)
    .map((word) => (/^-?\d+$/.test(word) ? Number(word) : word));

form.onsubmit = (event) => {
  event.preventDefault();
  revise(({ meta }) => ({
    meta: { ...meta, title: fields.title.value || undefined },
    digits: numbers(fields.digits.value),
    boxes: numbers(fields.boxes.value),
    diagonals: fields.diagonals.checked,
    parks: Number(fields.parks.checked),
    sums: fields.sums.checked,
  }));
};
