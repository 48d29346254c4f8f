// The saved game. Its format is in docs/web.md, and every later release has to read it.

import { ask } from "./api.js";
import { notify } from "./dom.js";
import { game } from "./game.js";
import { parse, stringify } from "./json.js";

const KEY = "skycage.game";
const VERSION = 1;
let lastSaved = null;
let isUsable = true;

function giveUp() {
  isUsable = false;
  notify("This browser does not let the page save, so a reload will lose the game.");
}

export function save() {
  const { puzzle, mode, checking, pruning } = game;
  const text = stringify({ version: VERSION, puzzle, mode, checking, pruning });
  // A tab in which nothing has changed must not overwrite another tab's game.
  if (!isUsable || text === lastSaved) return;
  try {
    localStorage.setItem(KEY, text);
    lastSaved = text;
  } catch {
    giveUp();
  }
}

async function read(text) {
  const saved = parse(text);
  if (saved.version !== VERSION) throw new Error("it is from another version of skycage");
  return {
    ...(await ask("view", { puzzle: saved.puzzle })),
    mode: ["edit", "explain"].includes(saved.mode) ? saved.mode : "play",
    checking: saved.checking !== false,
    pruning: saved.pruning === true,
  };
}

/** The saved state, or null. One that cannot be read is set aside before anything replaces it. */
export async function restore() {
  try {
    const text = localStorage.getItem(KEY);
    if (text === null) return null;
    return await read(text).catch((error) => {
      const aside = `${KEY}.unread.${Date.now()}`;
      localStorage.setItem(aside, text);
      notify(
        `The saved game cannot be read (${error.message}). It is kept in this browser's local storage as ${aside}.`,
      );
      return null;
    });
  } catch {
    giveUp();
    return null;
  }
}
