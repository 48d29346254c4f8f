// The message beside the board: how the game stands, or a step of a hint.

import { all, byId, element, withClearSigns } from "./dom.js";
import { redraw } from "./screen.js";
import { asSentence } from "./words.js";

/**
 * @typedef {object} Message
 * @property {string} heading
 * @property {(string | false | null | undefined)[]} [texts] Those that are not text are left out.
 * @property {"good" | "bad" | "focus"} [tone]
 * @property {string[]} [offers] The ids of the controls in #offers that go with it.
 */

let shown = "";

/**
 * Paragraphs and lists. A trial's links come as lines that start with a dash, indented if nested.
 *
 * @param {string[]} lines
 * @returns {HTMLElement[]}
 */
function blocks(lines) {
  const made = [];
  for (const item of lines.join("\n").split(/\n(?! )/)) {
    const [first, ...indented] = item.split("\n");
    const inner = indented.length
      ? blocks(indented.map((line) => line.replace(/^ {1,2}/, "")))
      : [];
    if (first.startsWith("- ")) {
      if (made.at(-1)?.tagName !== "UL") made.push(element("ul"));
      made.at(-1)?.append(element("li", "", ...withClearSigns(first.slice(2)), ...inner));
    } else if (first) made.push(element("p", "", ...withClearSigns(first)), ...inner);
  }
  return made;
}

/** @param {Message} message */
export function say({ heading, texts = [], tone, offers = [] }) {
  const lines = texts.filter((text) => typeof text === "string");
  byId("message").className = tone ?? "";
  for (const offer of all("#offers > *")) offer.hidden = !offers.includes(offer.id);
  // A screen reader would repeat an unchanged message.
  if (shown === [heading, ...lines].join()) return;
  shown = [heading, ...lines].join();
  byId("status").replaceChildren(element("strong", "", heading), ...blocks(lines));
  byId("message").scrollTop = 0;
}

/**
 * Says that a question to Python failed, and offers to ask it again.
 *
 * @param {string} heading
 * @param {string} error
 * @param {{ forgetError(): void }} failed
 */
export function sayFailure(heading, error, failed) {
  say({ heading, texts: [asSentence(error)], offers: ["retry"] });
  byId("retry").onclick = () => {
    failed.forgetError();
    redraw();
  };
}
