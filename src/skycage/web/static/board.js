// Drawing the grid from the server's scene.

import { at, isInside, keyOf, nameOf, range, rimPlace, same } from "./cells.js";
import { byId, element } from "./dom.js";

const SVG = "http://www.w3.org/2000/svg";
const RIM_NAMES = {
  top: "above column",
  bottom: "below column",
  left: "left of row",
  right: "right of row",
};
const SPOKEN_TONES = { mistake: "mistake", wrong: "in conflict", focus: "highlighted" };

const board = byId("board");
const places = new Map();
let built = {};
let cursor = [0, 0];

export const cursorCell = () => cursor;

export const isPlace = (cell) => places.has(keyOf(cell));

export const cellOf = (node) => node?.closest("[data-cell]")?.dataset.cell.split(",").map(Number);

export const focusBoard = () => places.get(keyOf(cursor)).node.focus();

export function moveCursor(cell) {
  cursor = cell;
  focusBoard();
}

/** Scrolls a grid that is larger than its frame, but not the page, until a cell is in sight. */
export function reveal(cell) {
  if (!cell) return;
  const { offsetLeft, offsetTop, offsetWidth: side } = places.get(keyOf(cell)).node;
  const frame = byId("frame");
  const nearest = (now, start, length) =>
    Math.min(start - side, Math.max(now, start + 2 * side - length));
  frame.scrollTo(
    nearest(frame.scrollLeft, offsetLeft, frame.clientWidth),
    nearest(frame.scrollTop, offsetTop, frame.clientHeight),
  );
}

function sized(className, text) {
  const node = element("span", className, text);
  node.style.setProperty("--length", String(text).length);
  return node;
}

function lines({ size, walls, diagonals }, margin) {
  const picture = document.createElementNS(SVG, "svg");
  const across = size + 2 * margin;
  picture.setAttribute("viewBox", `${-margin} ${-margin} ${across} ${across}`);
  picture.setAttribute("aria-hidden", true);
  const wall = ([[row], [nextRow, column]]) =>
    `M${column} ${nextRow}${row === nextRow ? "v" : "h"}1`;
  const paths = {
    thin: range(size).map((line) => `M0 ${line}h${size}M${line} 0v${size}`),
    diagonals: diagonals ? [`M0 0L${size} ${size}M0 ${size}L${size} 0`] : [],
    walls: [`M0 0H${size}V${size}H0Z`, ...walls.map(wall)],
  };
  for (const [name, pieces] of Object.entries(paths)) {
    const path = picture.appendChild(document.createElementNS(SVG, "path"));
    path.setAttribute("class", name);
    path.setAttribute("d", pieces.join(""));
  }
  return picture;
}

/** Texts on the line between two cells. Screen readers hear these clues with the cells. */
function edgeLabels(scene, margin) {
  return scene.edge_labels.map(([one, other, text]) => {
    const node = element("span", "edge-label", text);
    node.setAttribute("aria-hidden", true);
    node.style.setProperty("--row", margin + (one[0] + other[0] + 1) / 2);
    node.style.setProperty("--column", margin + (one[1] + other[1] + 1) / 2);
    return node;
  });
}

/** Each digit's mark has its own spot, as large as the room under a label allows. */
function layOutMarks({ digits, labels }) {
  const width = Math.max(...digits.map((digit) => String(digit).length));
  const height = labels.length ? 0.66 : 0.84;
  const sizeWith = (columns) =>
    Math.min(
      0.22,
      0.84 / (columns * (0.56 * width + 0.25)),
      height / 1.05 / Math.ceil(digits.length / columns),
    );
  const columns = range(6, 1).reduce((best, next) =>
    sizeWith(next) > sizeWith(best) ? next : best,
  );
  board.style.setProperty("--mark-columns", columns);
  board.style.setProperty("--mark-size", sizeWith(columns));
}

/** A label may run on to the next wall. Cells grow, within reason, until labels and marks fit. */
function placeLabels({ size, labels, walls }) {
  const walled = new Set(
    walls.filter(([one, other]) => one[0] === other[0]).map(([one]) => keyOf(one)),
  );
  let least = size > 16 ? 56 : size > 9 ? 44 : 30;
  for (const [row, column, label] of labels) {
    const room = range(size, column).findIndex((next) => walled.has(keyOf([row, next]))) + 1;
    Object.assign(places.get(keyOf([row, column])), { label, room });
    least = Math.max(least, Math.min(64, (6.1 * label.length) / room));
  }
  board.style.setProperty("--least", `${least}px`);
}

function addPlace(cell, size, isRimOpen) {
  const rim = rimPlace(cell, size);
  if (!rim && !isInside(cell, size)) return element("div", "corner");
  const node = element("div");
  node.setAttribute("role", "gridcell");
  node.dataset.cell = keyOf(cell);
  const name = rim ? `${RIM_NAMES[rim.side]} ${rim.line + 1}` : nameOf(cell);
  const look = !rim ? "cell" : isRimOpen ? "rim open" : "rim";
  places.set(keyOf(cell), { cell, node, name, look, clues: [] });
  return node;
}

function build(scene, isRimOpen) {
  const hadFocus = board.contains(document.activeElement);
  const margin = isRimOpen || scene.signs.length ? 1 : 0;
  const indices = range(scene.size + 2 * margin, -margin || 0);
  places.clear();
  const rows = indices.map((row) => {
    const node = element(
      "div",
      "",
      ...indices.map((column) => addPlace([row, column], scene.size, isRimOpen)),
    );
    node.setAttribute("role", "row");
    return node;
  });
  placeLabels(scene);
  for (const [row, column, text] of scene.signs) places.get(keyOf([row, column])).sign = text;
  for (const cell of scene.shaded) places.get(keyOf(cell)).look += " shaded";
  for (const { text, cells } of scene.clues) {
    for (const cell of cells) places.get(keyOf(cell)).clues.push(text);
  }
  board.style.setProperty("--count", indices.length);
  board.classList.toggle("labelled", scene.labels.length > 0);
  layOutMarks(scene);
  board.replaceChildren(...rows, lines(scene, margin), ...edgeLabels(scene, margin));
  built = { scene, isRimOpen };
  if (!isPlace(cursor)) cursor = [0, 0];
  return hadFocus;
}

function fill(place, content, tones) {
  const { digit, kind, marks = [], removed = [] } = content;
  const children = place.label ? [sized("label", place.label)] : [];
  const words = [
    place.name,
    digit === undefined ? "empty" : `${kind === "given" ? "given " : ""}${digit}`,
  ];
  if (digit !== undefined) children.push(sized(`digit ${kind}`, digit));
  if (marks.length) {
    const mark = (each) =>
      element(removed.includes(each) ? "s" : "span", "", marks.includes(each) ? each : "");
    children.push(element("span", "marks", ...built.scene.digits.map(mark)));
    words.push(`marks ${marks.join(" ")}`, removed.length && `ruled out ${removed.join(" ")}`);
  }
  words.push(...tones.map((tone) => SPOKEN_TONES[tone]), ...place.clues);
  if (place.room) place.node.style.setProperty("--room", place.room);
  place.node.replaceChildren(...children);
  place.node.className = [place.look, ...tones].join(" ");
  place.node.tabIndex = tones.includes("cursor") ? 0 : -1;
  place.node.title = place.label?.length > 5 ? place.label : "";
  place.node.setAttribute("aria-label", words.filter(Boolean).join(", "));
  place.node.setAttribute("aria-selected", tones.includes("selected"));
}

/** What a cell of a puzzle holds, in the form that the server uses for steps. */
export function contentIn({ givens, entries, marks }, cell) {
  if (at(givens, cell) !== null) return { digit: at(givens, cell), kind: "given" };
  if (at(entries, cell) !== null) return { digit: at(entries, cell), kind: "entry" };
  return { marks: at(marks, cell) ?? [] };
}

/** `tones` gives the cells for each class of board.css, such as `focus`. */
export function drawBoard(
  scene,
  { contentOf, tones = {}, isRimOpen = false, isDraggable = false, isReadOnly = false },
) {
  const needsFocus =
    (built.scene !== scene || built.isRimOpen !== isRimOpen) && build(scene, isRimOpen);
  const toned = Object.entries(tones).map(([tone, cells]) => [tone, new Set(cells.map(keyOf))]);
  board.classList.toggle("dragging", isDraggable);
  board.classList.toggle("reading", isReadOnly);
  board.setAttribute("aria-multiselectable", isDraggable);
  board.setAttribute("aria-readonly", isReadOnly);
  for (const [key, place] of places) {
    const content = place.sign ? { digit: place.sign, kind: "given" } : contentOf(place.cell);
    const own = toned.filter(([, keys]) => keys.has(key)).map(([tone]) => tone);
    if (same(place.cell, cursor)) own.push("cursor");
    const drawn = JSON.stringify([content, own]);
    if (drawn !== place.drawn) fill(place, content, own);
    place.drawn = drawn;
  }
  if (needsFocus) focusBoard();
}
