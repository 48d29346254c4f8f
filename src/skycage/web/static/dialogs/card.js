// A puzzle in a list: a small picture of its cages and filled cells, and its name.

import { gridLines } from "../board/lines.js";
import { element, svgElement } from "../dom.js";
import { enteredCells, titleOf } from "../games/puzzle.js";
import { sketch } from "../games/sketch.js";

/** @import { Puzzle } from "../types.js" */

/** @type {(puzzle: Puzzle, detail: string, onClick: () => void) => HTMLElement} */
export function card(puzzle, detail, onClick) {
  const picture = gridLines(sketch(puzzle));
  picture.prepend(
    ...enteredCells(puzzle).map(([y, x]) => svgElement("rect", { x, y, width: 1, height: 1 })),
  );
  const words = element(
    "span",
    "",
    element("strong", "", titleOf(puzzle)),
    element("small", "", detail),
  );
  const button = element("button", "card", picture, words);
  button.onclick = onClick;
  return button;
}
