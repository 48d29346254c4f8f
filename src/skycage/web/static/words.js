// Small pieces of English.

/** @param {string} text */
const capitalised = (text) => text.charAt(0).toUpperCase() + text.slice(1);

/** @type {(count: number, noun: string) => string} */
export const counted = (count, noun) => `${count} ${noun}${count === 1 ? "" : "s"}`;

/** @param {string} text Python's advice names the command's flag, which Open has as a choice. */
export const inPageTerms = (text) => text.replaceAll("--from", "the notation");

/**
 * An error, or one of Python's messages, as a sentence.
 *
 * @param {unknown} problem
 */
export function asSentence(problem) {
  const text = problem instanceof Error ? problem.message : String(problem);
  // A cell's name, such as r1c1, keeps its small letter.
  return (/^r\d/.test(text) ? text : capitalised(text)) + (/[.?]$/.test(text) ? "" : ".");
}
