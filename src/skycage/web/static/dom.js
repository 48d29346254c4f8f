// Small helpers for the document. Text is only ever inserted as text.

export const byId = (id) => document.getElementById(id);

export function element(tag, className, ...children) {
  const made = document.createElement(tag);
  if (className) made.className = className;
  made.append(...children);
  return made;
}

export const capitalised = (text) => text.charAt(0).toUpperCase() + text.slice(1);

export const press = (button, isPressed) => button.setAttribute("aria-pressed", isPressed);

/** The panel beside the board. `tone` is "", "good", "bad" or "focus". */
export function say(tone, heading, ...paragraphs) {
  const lines = paragraphs.filter(Boolean).map((text) => element("p", "", text));
  const next = element("div", "", element("strong", "", heading), ...lines);
  byId("status").className = tone;
  // A screen reader would repeat an unchanged message.
  if (byId("status").textContent !== next.textContent) byId("status").replaceChildren(next);
}

/** The banner above the board. An empty text takes it away. */
export function notify(text) {
  byId("notice").hidden = !text;
  byId("notice-text").textContent = capitalised(text);
}
