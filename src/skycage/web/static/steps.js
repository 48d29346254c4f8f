// The grid at a step, from the changes that the server lists for each.

import { keyOf } from "./cells.js";

export function contentsAt(steps, index) {
  const contents = new Map();
  for (const { changes } of steps.slice(0, index + 1)) {
    for (const [row, column, content] of changes) contents.set(keyOf([row, column]), content);
  }
  return (cell) => contents.get(keyOf(cell)) ?? {};
}
