// What a key means, whatever the keyboard's layout.

/**
 * The digit or minus sign that a key types, and whether Shift was held; or null.
 *
 * Digit keys are known by where they are: with Shift, or on AZERTY without it, they give symbols.
 *
 * @param {KeyboardEvent} event
 */
export function numeralOf(event) {
  const { key, code, shiftKey } = event;
  const [, block, digit] = /^(Digit|Numpad)(\d)$/.exec(code) ?? [];
  if (block === "Digit") return { character: digit, isShifted: shiftKey };
  if (/^[-\d]$/.test(key)) return { character: key, isShifted: shiftKey };
  // With Num Lock on, Shift makes the number pad's keys into arrows, and Windows hides the Shift.
  const isShifted = shiftKey || event.getModifierState("NumLock");
  return block && isShifted ? { character: digit, isShifted } : null;
}

/**
 * The key's name in small letters. A letter of another script counts as the Latin one in its place.
 *
 * @param {KeyboardEvent} event
 */
export function commandOf({ key, code }) {
  const isOtherScript = /^\P{ASCII}$/u.test(key) && code.startsWith("Key");
  return (isOtherScript ? code.slice(3) : key).toLowerCase();
}

/** @param {KeyboardEvent} event */
export const isErasing = ({ key }) => key === "Backspace" || key === "Delete";
