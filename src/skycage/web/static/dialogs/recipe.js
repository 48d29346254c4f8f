// The kind, size and level of new puzzles, which New and Booklet both ask for.

import { ask } from "../api.js";
import { range } from "../cells.js";
import { all, byId } from "../dom.js";
import { MAX_SIZE } from "../games/puzzle.js";
import { asSentence } from "../words.js";

/** @import { Dialog } from "./dialog.js" */

const MIN_SIZE = 3;
const USUAL_SIZE = 6;
const TIMED_OUT = 504;

/** @param {Dialog} dialog */
export function addRecipeFields(dialog) {
  const template = /** @type {HTMLTemplateElement} */ (byId("recipe"));
  all("form", dialog.node)[0].prepend(template.content.cloneNode(true));
  const sizes = range(MAX_SIZE - MIN_SIZE + 1, MIN_SIZE);
  dialog.field("size").append(...sizes.map((size) => new Option(`${size}×${size}`, `${size}`)));
  dialog.field("size").value = String(USUAL_SIZE);
}

/** @param {Dialog} dialog */
export const recipeIn = (dialog) => ({
  kind: dialog.field("kind").value,
  size: Number(dialog.field("size").value),
  level: dialog.field("level").value,
});

/**
 * Asks a route that generates. If that gives up, the error says what to try.
 *
 * @type {<Route extends "generate" | "book">(route: Route, question: object, signal: AbortSignal) => Promise<import("../answers.js").Answers[Route]>}
 */
export const askToGenerate = (route, question, signal) =>
  ask(route, question, { signal }).catch((error) => {
    if (error.status !== TIMED_OUT) throw error;
    const remedy = error.isTimeLimit ? "a smaller size" : "another size";
    const fewer = route === "book" ? ", fewer puzzles" : "";
    throw new Error(`${asSentence(error)} Try ${remedy}${fewer} or an easier level.`);
  });
