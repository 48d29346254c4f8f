// Checking a puzzle against its picture: the solver's verdict, the reader's doubts, and mending.

import { ask, inquiry } from "../api.js";
import { includes, isInside, nameOf } from "../cells.js";
import { all, byId, element, iconButton, setPressed, withClearSigns } from "../dom.js";
import { AUDIT_SECONDS, reportFrom } from "../edit/audit.js";
import { contentIn, unplayed } from "../games/puzzle.js";
import { asSentence, counted } from "../words.js";
import { drawMender, mendByKey, settleField } from "./mender.js";
import { Panes } from "./panes.js";
import { regionAt } from "./transcript.js";

/** @import { Cell, Puzzle } from "../types.js" */
/** @import { Point } from "./corners.js" */
/** @import { Transcript } from "./transcript.js" */
/** @import { Audit, Doubt, Part } from "../answers.js" */

/**
 * @typedef {object} Reading One puzzle of a picture, with the user's mending so far.
 * @property {Transcript} transcript
 * @property {Doubt[]} doubts Those that have been neither confirmed nor mended.
 * @property {boolean} isUnique The reader found just one solution, and nothing has changed since.
 * @property {Point[]} corners
 * @property {{ canvas: HTMLCanvasElement, margin: number }} straightened
 */

const HELP = "Compare it with the picture. Tap whatever is wrong, to mend it.";
const HELP_WITH = {
  clue: "Enter the clue's number, then its sign.",
  number: "Press the right number, or erase it.",
  walls: "Press a side, to add or remove its wall.",
};

const audits = inquiry("audit", draw, AUDIT_SECONDS);
/** @type {Reading} */
let reading;
/** @type {Panes} */
let panes;
/** @type {Cell | null} */
let picked = null;
/** @type {Part} */
let part = "clue";
let refusal = "";
/** @type {Promise<void>} */
let lastCheck = Promise.resolve();

/** @param {string} text */
function refuse(text) {
  refusal = text;
  draw();
}

/**
 * A change shows at once. If Python then finds that it makes no sense, it is taken back.
 *
 * @type {(mended: Transcript, settled: Cell[]) => void}
 */
function change(mended, settled) {
  const [changed, before] = [reading, { ...reading }];
  // A change of all the digits at once names no place, and settles the doubts that are about digits.
  /** @param {Cell} place */
  const isSettled = (place) =>
    settled.length ? includes(settled, place) : "digit" in contentIn(mended.puzzle, place);
  const doubts = reading.doubts.filter(({ places }) => !places.length || !places.every(isSettled));
  Object.assign(changed, { transcript: mended, doubts, isUnique: false });
  refuse("");
  lastCheck = ask("view", { puzzle: mended.puzzle }).then(
    () => {},
    (error) => {
      if (error.status !== 400 || changed.transcript !== mended) return;
      Object.assign(changed, before);
      refuse(`Not changed. ${asSentence(error)}`);
    },
  );
}

/** @param {Cell} place */
const hasOnlyNumber = (place) =>
  !reading.transcript.walls.length || !isInside(place, reading.transcript.puzzle.size);

/** @type {(place: Cell | null, wanted?: Part) => void} */
function pick(place, wanted = picked ? part : "clue") {
  refusal = "";
  if (picked) settleField();
  [picked, part] = [place, place && hasOnlyNumber(place) ? "number" : wanted];
  draw();
  panes.focus();
}

/** @param {Doubt} doubt */
function doubtItem(doubt) {
  const [place] = doubt.places;
  const words = element("span", "", ...withClearSigns(asSentence(doubt.text)));
  const shown = element(place ? "button" : "div", "doubt", words);
  if (place) shown.onclick = () => pick(place, doubt.part);
  const confirm = iconButton("tick", `That is right: ${doubt.text}`, () => {
    reading.doubts = reading.doubts.filter((other) => other !== doubt);
    pick(null);
  });
  return element("li", "", shown, confirm);
}

/** Says how many solutions there are, and gives the tones that show the cause. */
function drawVerdict() {
  const puzzle = unplayed(reading.transcript.puzzle);
  const { answer, error } = reading.isUnique
    ? { answer: /** @type {Audit} */ ({ status: "unique" }), error: "" }
    : audits.about(puzzle);
  const { heading, texts = [], tone, tones } = reportFrom(answer, puzzle, "A clue may be missing.");
  const count = reading.doubts.length;
  const causes = tone === "good" ? [] : texts.filter((text) => typeof text === "string");
  const help = byId("doubts").childElementCount ? "" : picked ? HELP_WITH[part] : HELP;
  const advice = causes.join(" ") || help;
  const verdict = byId("verdict");
  verdict.className = refusal ? "bad" : count && tone === "good" ? "focus" : (tone ?? "");
  verdict.replaceChildren(
    element("strong", "", error ? "Not known" : heading),
    count ? `, and ${counted(count, "doubt")}. ` : heading.endsWith("…") ? " " : ". ",
    ...withClearSigns(refusal || (error ? asSentence(error) : advice)),
  );
  return tones;
}

/** @param {Cell} place */
function drawMending(place) {
  const { transcript } = reading;
  byId("mend-parts").hidden = hasOnlyNumber(place);
  byId("mend-place").textContent = isInside(place, transcript.puzzle.size)
    ? nameOf(place)
    : "Rim clue";
  for (const button of all("[data-part]")) setPressed(button, button.dataset.part === part);
  drawMender({ transcript, place, part, change, refuse });
}

function draw() {
  const { transcript, doubts } = reading;
  const selected =
    picked && part === "clue" ? regionAt(transcript, picked) : picked ? [picked] : [];
  /** @param {Doubt} doubt */
  const isAtHand = ({ places }) => !picked || places.some((place) => includes(selected, place));
  byId("doubts").replaceChildren(...doubts.filter(isAtHand).map(doubtItem));
  byId("mender").hidden = !picked;
  byId("review-buttons").hidden = Boolean(picked);
  if (picked) drawMending(picked);
  const doubted = doubts.flatMap(({ places }) => places);
  panes.draw(transcript, { ...drawVerdict(), doubted, picked: selected }, picked);
}

/** @param {Reading} shown The user's mending is kept in it. */
export function startReview(shown) {
  reading = shown;
  picked = null;
  panes = new Panes(shown.transcript.puzzle, shown.straightened, (place) => pick(place));
  pick(null);
}

export function endReview() {
  audits.cancel();
  for (const id of ["straightened", "as-read", "doubts"]) byId(id).replaceChildren();
}

/** @returns {Promise<Puzzle>} The puzzle as it stands, once its last change has been checked. */
export const reviewedPuzzle = () => lastCheck.then(() => reading.transcript.puzzle);

export function wireReview() {
  byId("mend-done").onclick = () => pick(null);
  byId("as-read").onkeydown = (event) => void (picked && mendByKey(event));
  byId("photo-dialog").addEventListener("keydown", (event) => {
    if (event.key !== "Escape" || byId("mender").offsetParent === null) return;
    // Escape leaves the place, and not the dialog with all its mending.
    event.preventDefault();
    pick(null);
  });
  for (const button of all("[data-part]")) {
    button.onclick = () => pick(picked, /** @type {Part} */ (button.dataset.part));
  }
}
