// One place of the board, a cell or a spot on the rim, as it is seen and as it is spoken.

import { keyOf, nameOf, range, rimPlace } from "../cells.js";
import { element, withVariables } from "../dom.js";

/** @import { Cell, Content } from "../types.js" */

/**
 * @typedef {object} Place
 * @property {Cell} cell
 * @property {HTMLElement} node
 * @property {string} name
 * @property {string} look Its classes, apart from tones.
 * @property {{ names: string[], label?: HTMLElement, sign?: string }} clues The names of those
 *   that it is in, and the cage's clue or the rim clue that stands there.
 * @property {string} [drawn] What it was last filled with.
 */

const RIM_NAMES = {
  top: "above column",
  bottom: "below column",
  left: "left of row",
  right: "right of row",
};
/** @type {Record<string, string>} */
const SPOKEN_TONES = {
  mistake: "mistake",
  wrong: "in conflict",
  focus: "highlighted",
  uncaged: "in no cage",
};
// In cells: the largest type for marks, and the room that they have below a cage's clue.
const LARGEST_MARK = 0.32;
const MARKS_WIDTH = 0.88;
const MARKS_HEIGHT = 0.58;
// In em, in the widest of the usual fonts.
const FIGURE_WIDTH = 0.64;

/** @type {(cell: Cell, size: number) => Place} */
export function newPlace(cell, size) {
  const rim = rimPlace(cell, size);
  const node = element("div");
  node.setAttribute("role", "gridcell");
  node.dataset.cell = keyOf(cell);
  const name = rim ? `${RIM_NAMES[rim.side]} ${rim.line + 1}` : nameOf(cell);
  const look = rim ? `rim ${rim.side}` : "cell";
  return { cell, node, name, look, clues: { names: [] } };
}

/**
 * The fewer the marks, the larger they are: at fixed spots they could not be read on a phone.
 *
 * @type {(marks: number[], removed: number[]) => HTMLElement}
 */
function marksNode(marks, removed) {
  const characters = Math.max(...marks.map((mark) => String(mark).length));
  // In em. Without a gap, 1 and 2 would read as 12.
  const gap = characters > 1 ? 0.4 : marks.length > 8 ? 0.02 : 0.14;
  /** @param {number} columns */
  const sizeWith = (columns) =>
    Math.min(
      LARGEST_MARK,
      MARKS_WIDTH / (columns * FIGURE_WIDTH * characters + (columns - 1) * gap),
      MARKS_HEIGHT / Math.ceil(marks.length / columns),
    );
  const choices = range(6, Math.min(3, marks.length)).filter((count) => count <= marks.length);
  const columns = choices.reduce((best, next) => (sizeWith(next) > sizeWith(best) ? next : best));
  const nodes = marks.map((mark) => element(removed.includes(mark) ? "s" : "span", "", `${mark}`));
  const variables = { columns, "mark-gap": `${gap}em`, "mark-size": sizeWith(columns) };
  return withVariables(element("span", "marks", ...nodes), variables);
}

/** @type {(place: Place, content: Content, tones: string[]) => void} */
export function fillPlace(place, content, tones) {
  const drawn = JSON.stringify([content, tones]);
  if (drawn === place.drawn) return;
  place.drawn = drawn;
  const { digit, kind, marks = [], removed = [] } = content;
  const { node, clues } = place;
  node.replaceChildren(...(clues.label ? [clues.label] : []));
  const words = [place.name];
  if (digit === undefined) words.push("empty");
  else {
    const text = String(digit);
    node.append(withVariables(element("span", `digit ${kind}`, text), { length: text.length }));
    words.push(kind === "given" ? `given ${text}` : text);
  }
  if (marks.length) {
    node.append(marksNode(marks, removed));
    words.push(`marks ${marks.join(" ")}`);
  }
  if (removed.length) words.push(`ruled out ${removed.join(" ")}`);
  words.push(...tones.flatMap((tone) => SPOKEN_TONES[tone] ?? []), ...clues.names);
  node.className = [place.look, ...tones].join(" ");
  node.tabIndex = tones.includes("cursor") ? 0 : -1;
  node.setAttribute("aria-label", words.join(", "));
  node.setAttribute(
    "aria-selected",
    String(tones.includes("selected") || tones.includes("picked")),
  );
}
