// Fingers and the mouse on the board.
//
// One pointer taps a cell. If it moves, it drags over cells where the tool in use wants that, and
// otherwise moves the grid. Two fingers move and zoom the grid with any tool.

import { cursorCell, moveCursor, nearestCell, reveal } from "../board/board.js";
import { cellOf } from "../board/places.js";
import { isZoomed, panBy, zoomBy } from "../board/zoom.js";
import { same, stepsBetween, walkedTo } from "../cells.js";
import { byId } from "../dom.js";
import { redraw } from "../screen.js";

/** @import { Cell, Handlers } from "../types.js" */
/** @import { Point } from "../board/zoom.js" */

// A finger that has moved fewer pixels than this is still tapping.
const TAP_SLACK = 8;
const PIXELS_PER_DOUBLING = 250;

const frame = byId("frame");
/** @type {Map<number, Point>} */
const pointers = new Map();
/** @type {{ start: Point, cell: Cell | null, path: Cell[], isTap: boolean } | null} */
let stroke = null;

/** @param {MouseEvent} event */
const pointOf = ({ clientX, clientY }) => ({ x: clientX, y: clientY });

/** @type {(one: Point, other: Point) => number} */
const distance = (one, other) => Math.hypot(one.x - other.x, one.y - other.y);

/** @type {(from: Point, to: Point, still: Point) => void} One of two fingers has moved. */
function pinch(from, to, still) {
  panBy((to.x - from.x) / 2, (to.y - from.y) / 2);
  const middle = { x: (to.x + still.x) / 2, y: (to.y + still.y) / 2 };
  zoomBy(distance(to, still) / distance(from, still) || 1, middle);
}

/** @param {() => Handlers} handlers */
export function listenToGestures(handlers) {
  /** @type {(cell: Cell, event: MouseEvent) => void} */
  function tap(cell, event) {
    handlers().tap?.(cell, event);
    moveCursor(cell);
    redraw();
  }

  /** @type {(drag: NonNullable<typeof stroke>, event: PointerEvent) => void} */
  function dragOn(drag, event) {
    const [last, cell] = [drag.path[drag.path.length - 1], nearestCell(pointOf(event))];
    if (same(last, cell)) return;
    // A quick drag reports only some of the cells that it passes.
    drag.path = stepsBetween(last, cell).reduce(walkedTo, drag.path);
    drag.isTap = false;
    handlers().drag?.(drag.path, event.shiftKey);
    moveCursor(cell);
    reveal(cell);
    redraw();
  }

  frame.onpointerdown = (event) => {
    if (event.button || event.target === frame) return;
    const [start, cell] = [pointOf(event), cellOf(event)];
    if (event.isPrimary) pointers.clear();
    pointers.set(event.pointerId, start);
    // The pointer must stay with the frame, since cells are redrawn under it.
    frame.setPointerCapture(event.pointerId);
    const isDrag = handlers().drag && cell && same(cell, nearestCell(start));
    stroke = pointers.size === 1 ? { start, cell, path: isDrag ? [cell] : [], isTap: true } : null;
  };
  frame.onpointermove = (event) => {
    const [from, to] = [pointers.get(event.pointerId), pointOf(event)];
    if (!from) return;
    pointers.set(event.pointerId, to);
    const other = [...pointers.values()].find((point) => point !== to);
    if (other) pinch(from, to, other);
    else if (stroke?.isTap && distance(stroke.start, to) < TAP_SLACK) return;
    else if (stroke?.path.length) dragOn(stroke, event);
    else if (isZoomed()) {
      stroke = null;
      panBy(to.x - from.x, to.y - from.y);
    }
  };
  frame.onpointerup = frame.onpointercancel = (event) => {
    pointers.delete(event.pointerId);
    if (event.type === "pointerup" && stroke?.isTap && stroke.cell) tap(stroke.cell, event);
    stroke = null;
  };
  // Otherwise the browser would move the focus, or select text on Shift+click.
  frame.onmousedown = (event) => {
    if (event.target !== frame) event.preventDefault();
  };
  // A screen reader clicks without a pointer.
  frame.onclick = (event) => {
    const cell = cellOf(event);
    if (cell && !event.detail && !same(cell, cursorCell())) tap(cell, event);
  };
  // A touchpad's pinch comes as Ctrl and the wheel.
  frame.onwheel = (event) => {
    if (!event.ctrlKey) return;
    event.preventDefault();
    zoomBy(2 ** (-event.deltaY / PIXELS_PER_DOUBLING), pointOf(event));
  };
}
