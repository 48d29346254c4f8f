// JSON that keeps long whole numbers: a target may have 1,000 digits, and a double holds 15.

// Written so that a string of megabytes, such as a picture, needs no backtracking stack.
const TOKEN = /"[^"\\]*(?:\\.[^"\\]*)*"|[-\d][-+.\deE]*/g;
const BOXED = /\{"\\u0000":"(-?\d+)"\}/g;

/** @param {string} token */
const box = (token) => (/^-?\d{16,}$/.test(token) ? `{"\\u0000":"${token}"}` : token);

/** @type {(text: string) => any} */
export const parse = (text) => JSON.parse(text.replace(TOKEN, box));

/** @param {unknown} value */
export const stringify = (value) => JSON.stringify(value).replace(BOXED, "$1");

/** @type {(text: string) => unknown} */
export const wholeNumber = (text) => parse(BigInt(text).toString());
