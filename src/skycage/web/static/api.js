// Requests to the server.

import { parse, stringify } from "./json.js";

const MOST_PENDING = 2;

/** A route's JSON, or a Blob. A refusal is thrown with the server's message. */
export async function ask(route, question) {
  const response = await fetch(`api/${route}`, {
    method: "POST",
    headers: { "Content-Type": "application/json" },
    body: stringify(question),
  }).catch(() => {
    throw new Error("The server does not answer. Is skycage serve still running?");
  });
  if (response.headers.get("Content-Type") !== "application/json") {
    if (!response.ok) throw new Error(`The server answered with status ${response.status}.`);
    return response.blob();
  }
  const answer = parse(await response.text());
  if (!response.ok) throw new Error(answer.error);
  return answer;
}

/**
 * A route asked about a puzzle that keeps changing. `about` gives { answer } or { error }, or {}
 * until `onAnswer` is called. Few requests run at a time, so fast typing cannot flood the server;
 * but more than one, so that a hard puzzle does not hold up the next.
 */
export function inquiry(route, onAnswer, timeout) {
  const pending = new Set();
  let known = {};
  let wanted = null;
  async function fetchAnswer(puzzle, key) {
    pending.add(key);
    const outcome = await ask(route, { puzzle, timeout }).then(
      (answer) => ({ key, answer }),
      (error) => ({ key, error: error.message }),
    );
    pending.delete(key);
    if (key === wanted) known = outcome;
    onAnswer();
  }
  return {
    about(puzzle) {
      wanted = stringify(puzzle);
      if (known.key === wanted) return known;
      if (!pending.has(wanted) && pending.size < MOST_PENDING) fetchAnswer(puzzle, wanted);
      return {};
    },
    forgetError() {
      if (known.error) known = {};
    },
  };
}
