// The grid's lines and walls, as a picture whose unit is one cell.

import { range } from "../cells.js";
import { svgElement } from "../dom.js";

/** @import { Scene } from "../types.js" */

/** @param {Scene["walls"][number]} wall */
const wallPath = ([[row], [nextRow, column]]) =>
  `M${column} ${nextRow}${row === nextRow ? "v" : "h"}1`;

/** @param {Scene} scene */
export function gridLines({ size, walls, diagonals }) {
  const paths = {
    thin: range(size).map((line) => `M0 ${line}h${size}M${line} 0v${size}`),
    diagonals: diagonals ? [`M0 0L${size} ${size}M0 ${size}L${size} 0`] : [],
    walls: [`M0 0H${size}V${size}H0Z`, ...walls.map(wallPath)],
  };
  return svgElement(
    "svg",
    { class: "grid-lines", viewBox: `0 0 ${size} ${size}`, "aria-hidden": "true" },
    ...Object.entries(paths).map(([name, pieces]) =>
      svgElement("path", { class: name, d: pieces.join("") }),
    ),
  );
}
