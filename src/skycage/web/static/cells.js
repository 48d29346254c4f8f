// Cells are [row, column] from 0. The rim is rows and columns -1 and size.

export const keyOf = ([row, column]) => `${row},${column}`;

export const same = (one, other) => one[0] === other[0] && one[1] === other[1];

export const includes = (cells, cell) => cells.some((other) => same(other, cell));

export const nameOf = ([row, column]) => `r${row + 1}c${column + 1}`;

export const at = (rows, [row, column]) => rows?.[row]?.[column] ?? null;

export const range = (count, first = 0) => Array.from({ length: count }, (_, n) => first + n);

export const rowsOf = (size, valueOf) =>
  range(size).map((row) => range(size).map((column) => valueOf([row, column])));

export const withValue = (rows, size, cell, value) =>
  rowsOf(size, (other) => (same(other, cell) ? value : at(rows, other)));

export const isInside = (cell, size) => cell.every((index) => index >= 0 && index < size);

/** { side, line } for a place on the rim; null for a cell or a corner. */
export function rimPlace([row, column], size) {
  const isWithin = (index) => index >= 0 && index < size;
  if (isWithin(row) === isWithin(column)) return null;
  if (isWithin(column)) return { side: row < 0 ? "top" : "bottom", line: column };
  return { side: column < 0 ? "left" : "right", line: row };
}
