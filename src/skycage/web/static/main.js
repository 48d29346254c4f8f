// Starting the page, and drawing what all modes share.

import { ask } from "./api.js";
import { listen } from "./controls.js";
import "./dialogs.js";
import { byId, notify, press } from "./dom.js";
import { edit } from "./edit.js";
import { explain } from "./explain.js";
import { canRedo, canUndo, commit, game, haveSameClues, onChange, update } from "./game.js";
import { play } from "./play.js";
import { restore, save } from "./storage.js";

const MODES = { play, edit, explain };
const FIRST_PUZZLE = "4:a_a_6a_a_a4,s3a2d3m8s2m6a4m32";
let drawnMode = null;

function title({ puzzle: { id, meta }, scene: { size, labels, signs } }) {
  const kinds = [labels.length && "Calcudoku", signs.length && "Towers"].filter(Boolean);
  // A generated puzzle's id is its seed, which is no name for it.
  const name = meta?.title ?? (meta?.seed === undefined ? id : null);
  const parts = [name, `${size}×${size} ${kinds.join(" and ") || "grid"}`, meta?.level];
  return parts
    .filter((part) => part !== "" && ["string", "number"].includes(typeof part))
    .join(" · ");
}

function draw() {
  document.querySelector("main").hidden = false;
  for (const button of byId("modes").children) press(button, button.dataset.mode === game.mode);
  for (const node of document.querySelectorAll("[data-for]")) {
    node.classList.toggle("elsewhere", !node.dataset.for.split(" ").includes(game.mode));
  }
  byId("title").textContent = title(game);
  byId("captions").textContent = game.scene.captions.join(" ");
  byId("undo").disabled = !canUndo();
  byId("redo").disabled = !canRedo();
  if (drawnMode !== game.mode) MODES[game.mode].enter();
  drawnMode = game.mode;
  MODES[game.mode].draw();
}

async function openLink() {
  const text = location.hash;
  if (!/^#v\d/.test(text)) return;
  try {
    const view = await ask("read", { text });
    // Following the link to the game in hand must not wipe it.
    if (!game.puzzle || !haveSameClues(game.puzzle, view.puzzle)) commit(view, { mode: "play" });
    // From here on a reload resumes the game.
    history.replaceState(null, "", location.pathname);
  } catch (error) {
    notify(error.message);
  }
}

async function start() {
  const saved = await restore();
  if (saved) update(saved);
  await openLink();
  if (!game.puzzle) commit(await ask("read", { text: FIRST_PUZZLE }));
  listen(() => MODES[game.mode]);
  window.onhashchange = openLink;
}

onChange(draw);
onChange(save);
byId("notice-close").onclick = () => notify("");
for (const button of byId("modes").children)
  button.onclick = () => update({ mode: button.dataset.mode });
start().catch((error) => notify(error.message));
