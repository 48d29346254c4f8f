// The list of games: opening, deleting, exporting and importing them.

import { byId, element, iconButton, inputById } from "../dom.js";
import { game, lastGame, switchTo } from "../games/game.js";
import { emptyCells, enteredCells, titleOf } from "../games/puzzle.js";
import { allGames, isSaved, remove, save, unreadableCount } from "../games/shelf.js";
import { importShelf, shelfFile } from "../games/shelf-file.js";
import { starterGame } from "../games/start.js";
import { counted } from "../words.js";
import { card } from "./card.js";
import { Dialog, download, onFileChosen } from "./dialog.js";

/** @import { Game } from "../types.js" */

const DATES = new Intl.DateTimeFormat(undefined, { dateStyle: "medium", timeStyle: "short" });

/** @type {Game[]} The games deleted since the dialog was opened. */
let deleted = [];

const dialog = new Dialog("shelf-dialog", () => {
  deleted = [];
  showGames();
  const count = unreadableCount();
  if (count) dialog.show(`${counted(count, "more game")} cannot be read by this version.`, "bad");
});

/** @param {Game} listed */
function progressOf({ puzzle, mode, isSolved }) {
  if (isSolved) return "Solved";
  if (mode === "edit") return "Being edited";
  const isStarted = enteredCells(puzzle).length || puzzle.marks;
  return isStarted ? `${counted(emptyCells(puzzle).length, "cell")} to go` : "Not started";
}

/** @param {Game} listed */
function entry(listed) {
  const detail = [progressOf(listed), isSaved(listed) ? DATES.format(listed.changed) : "not saved"];
  const opener = card(listed.puzzle, detail.join(" · "), () => {
    dialog.close();
    switchTo(listed);
  });
  opener.setAttribute("aria-current", String(listed === game));
  const deleter = iconButton("delete", `Delete ${titleOf(listed.puzzle)}`, () => discard(listed));
  return element("li", "", opener, deleter);
}

function showGames() {
  byId("shelf").replaceChildren(...allGames().map(entry));
  byId("shelf-restore").hidden = !deleted.length;
}

/** @param {Game} listed */
function discard(listed) {
  remove(listed);
  deleted.push(listed);
  showGames();
  byId("shelf-restore").focus();
  dialog.perform("", async () => {
    if (listed === game) switchTo(lastGame() ?? (await starterGame()));
    showGames();
    return `Deleted ${titleOf(listed.puzzle)}.`;
  });
}

/** @param {File} file */
export function openShelfFile(file) {
  dialog.open();
  dialog.perform("Importing…", async () => {
    const report = await importShelf(file);
    showGames();
    return report;
  });
}

export function wireShelfDialog() {
  dialog.wire();
  byId("shelf-restore").onclick = () => {
    const last = deleted.pop();
    if (last) save(last);
    dialog.show("");
    showGames();
  };
  byId("shelf-export").onclick = () =>
    dialog.show(download({ blob: shelfFile() }, "skycage-shelf.json"));
  byId("shelf-import").onclick = () => byId("shelf-file").click();
  onFileChosen(inputById("shelf-file"), openShelfFile);
}
