// Numbers from the keys on the screen and from the keyboard.

import { byId, element } from "./dom.js";

const PAUSE_MILLISECONDS = 1200;
const MOST_IN_A_ROW = 7;
const keypad = byId("keypad");
let typed = { text: "", time: 0, wasUsed: false };

/** The `marked` keys are tinted: on a large grid they are easier to read than the marks. */
export function showKeys(keys, marked = []) {
  // Rebuilding would take the focus from a key.
  if (keypad.dataset.keys !== keys.join()) {
    keypad.dataset.keys = keys.join();
    keypad.style.setProperty(
      "--columns",
      Math.ceil(keys.length / Math.ceil(keys.length / MOST_IN_A_ROW)),
    );
    keypad.replaceChildren(...keys.map((key) => element("button", "", key)));
  }
  keys.forEach((key, place) =>
    keypad.children[place].classList.toggle("marked", marked.includes(key)),
  );
}

export function endNumber() {
  typed = { text: "", time: 0, wasUsed: false };
}

/**
 * Keys typed without a pause make one number, if that can become one of `allowed` (null for any).
 * Gives { value, amends }, where `amends` says that it replaces the last value; or null.
 */
export function typeNumber(character, allowed) {
  const canStart = (text) =>
    allowed ? allowed.some((each) => String(each).startsWith(text)) : /^-?\d{0,7}$/.test(text);
  const continues =
    Date.now() - typed.time < PAUSE_MILLISECONDS && canStart(typed.text + character);
  const text = continues ? typed.text + character : character;
  const amends = continues && typed.wasUsed;
  const value = Number(text);
  const isWhole = allowed ? allowed.includes(value) : !Number.isNaN(value);
  typed = { text, time: Date.now(), wasUsed: amends || isWhole };
  return isWhole ? { value, amends } : null;
}

/** The digit or minus sign of a key, even where Shift makes it a symbol; or null. */
export function characterOf(event) {
  if (/^[-\d]$/.test(event.key)) return event.key;
  return event.shiftKey ? (/^Digit(\d)$/.exec(event.code)?.[1] ?? null) : null;
}

export const isErasing = (event) => event.key === "Backspace" || event.key === "Delete";
