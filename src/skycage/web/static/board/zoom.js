// The size of a cell, and the part of the grid that its frame shows.

import { byId, setEnabled, withVariables } from "../dom.js";

/** @typedef {{ x: number, y: number }} Point In the viewport. */

// In pixels. A grid of more than 9 cells across opens zoomed in, if it would be too small to read.
const LEAST_LEGIBLE = 26;
const COMFORTABLE = 42;
const LARGEST = 120;
// The row and column numbers and the outer wall, as board.css has them.
const MARGIN = 19;
const STEP = 1.35;

const [frame, plate] = [byId("frame"), byId("plate")];
let grid = { size: 1, span: 1, onResize: (/** @type {number} */ _side) => {} };
/** @type {number | null} The side that the player has zoomed to. */
let chosen = null;

const fitting = () =>
  Math.min(LARGEST, (Math.min(frame.offsetWidth, frame.offsetHeight) - MARGIN) / grid.span);

function side() {
  const usual = grid.size <= 9 || fitting() >= LEAST_LEGIBLE ? 0 : COMFORTABLE;
  return Math.max(fitting(), chosen ?? usual, 1);
}

function resize() {
  // Whole device pixels keep the lines sharp.
  const sharp = Math.floor(side() * devicePixelRatio) / devicePixelRatio;
  withVariables(plate, { cell: `${sharp}px` });
  grid.onResize(sharp);
  setEnabled(byId("zoom-out"), side() > fitting());
  setEnabled(byId("zoom-in"), side() < LARGEST);
}

/** @param {typeof grid} shown `span` is its width in cells, with the rim. */
export function fitGrid(shown) {
  grid = shown;
  resize();
}

export function resetZoom() {
  chosen = null;
  frame.scrollTo(0, 0);
}

export const isZoomed = () => side() > fitting();

/** @type {(x: number, y: number) => void} */
export const panBy = (x, y) => frame.scrollBy(-x, -y);

function middle() {
  const { x, y, width, height } = frame.getBoundingClientRect();
  return { x: x + width / 2, y: y + height / 2 };
}

/** @type {(factor: number, about?: Point) => void} What lies under `about` stays there. */
export function zoomBy(factor, about = middle()) {
  const before = plate.getBoundingClientRect();
  const wanted = Math.min(LARGEST, side() * factor);
  // Zero means "as much as fits", whatever becomes of the frame.
  chosen = wanted > fitting() + 0.01 ? wanted : 0;
  resize();
  const after = plate.getBoundingClientRect();
  const growth = after.width / before.width;
  frame.scrollBy(
    after.x + (about.x - before.x) * growth - about.x,
    after.y + (about.y - before.y) * growth - about.y,
  );
}

/**
 * Moves a zoomed grid as little as it takes to show a place and some of what is around it.
 *
 * @param {HTMLElement} node
 */
export function scrollToShow(node) {
  const [box, view] = [node.getBoundingClientRect(), frame.getBoundingClientRect()];
  const spare = side() / 2;
  /** @type {(start: number, end: number) => number} */
  const shift = (start, end) => Math.min(start - spare - MARGIN, Math.max(0, end + spare));
  frame.scrollBy(
    shift(box.left - view.left, box.right - view.left - frame.clientWidth),
    shift(box.top - view.top, box.bottom - view.top - frame.clientHeight),
  );
}

export function wireZoom() {
  new ResizeObserver(resize).observe(frame, { box: "border-box" });
  byId("zoom-in").onclick = () => zoomBy(STEP);
  byId("zoom-out").onclick = () => zoomBy(1 / STEP);
}
