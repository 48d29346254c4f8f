// Getting a puzzle in and out: new, paste, share and booklet.

import { ask } from "./api.js";
import { moveCursor } from "./board.js";
import { byId, capitalised, element, notify } from "./dom.js";
import { chooseTool } from "./edit.js";
import { commit, game, unplayed, update } from "./game.js";

const latestTasks = new Map();

/** Runs `work` with its progress or its error shown in the dialog. `isWanted` turns false when
 * the dialog is closed or given a newer task. */
async function perform(dialog, waiting, work) {
  const line = dialog.querySelector(".progress");
  const isWanted = () => latestTasks.get(dialog) === work && dialog.open;
  function show(text, isBad = false) {
    line.textContent = capitalised(text);
    line.classList.toggle("bad", isBad);
  }
  latestTasks.set(dialog, work);
  show(waiting);
  try {
    const outcome = await work(isWanted);
    if (isWanted()) show(outcome ?? "");
  } catch (error) {
    if (isWanted()) show(error.message, true);
  }
}

function onSubmit(dialog, waiting, work) {
  const form = dialog.querySelector("form");
  form.onsubmit = (event) => {
    event.preventDefault();
    perform(dialog, waiting, (isWanted) => work(form.elements, event.submitter?.value, isWanted));
  };
}

function download(blob, name) {
  const link = Object.assign(element("a"), { href: URL.createObjectURL(blob), download: name });
  link.click();
  // The browser reads the blob some time after the click.
  setTimeout(() => URL.revokeObjectURL(link.href), 60_000);
  return `Downloaded ${name}.`;
}

function open(dialog, view, mode) {
  dialog.close();
  commit(view, { mode });
  // The notes name the command's flag; here the same choice is in the dialog.
  const notes = view.notes?.map((note) => capitalised(note.replaceAll("--from", "the notation")));
  notify(notes?.join("\n") ?? "");
  moveCursor([0, 0]);
  update();
}

const recipe = ({ kind, size, level }) => ({
  kind: kind.value,
  size: Number(size.value),
  level: level.value || null,
});

for (const form of document.querySelectorAll("[data-recipe]"))
  form.prepend(byId("recipe").content.cloneNode(true));

onSubmit(byId("new-dialog"), "Making the puzzle…", async (fields, action, isWanted) => {
  const isBlank = action === "blank";
  const { kind, size } = recipe(fields);
  const view = await (isBlank
    ? ask("view", { puzzle: { size } })
    : ask("generate", recipe(fields)));
  if (!isWanted()) return;
  chooseTool(kind === "towers" ? "numbers" : "cages");
  open(byId("new-dialog"), view, isBlank ? "edit" : "play");
});

onSubmit(byId("paste-dialog"), "Reading…", async ({ text, notation }, action, isWanted) => {
  const view = await ask("read", { text: text.value, notation: notation.value || null });
  if (isWanted()) open(byId("paste-dialog"), view, "play");
});

onSubmit(byId("book-dialog"), "Making the puzzles…", async (fields, action, isWanted) => {
  const booklet = await ask("book", {
    ...recipe(fields),
    count: Number(fields.count.value),
    title: fields.title.value,
    paper: fields.paper.value,
    per_page: Number(fields.per_page.value),
    key: fields.key.checked,
  });
  return isWanted() ? download(booklet.blob, "booklet.pdf") : "";
});

const share = byId("share-dialog");
const shareFields = share.querySelector("form").elements;

function exported(to) {
  const isPlayed = shareFields.played.checked && ["json", "svg", "png", "pdf"].includes(to);
  return ask("export", { puzzle: isPlayed ? game.puzzle : unplayed(game.puzzle), to });
}

function showText() {
  const to = shareFields.to.value;
  shareFields.text.value = "";
  shareFields.text.wrap = ["link", "json"].includes(to) ? "soft" : "off";
  perform(share, "", async (isWanted) => {
    const { text } = await exported(to);
    if (isWanted()) shareFields.text.value = to === "link" ? new URL(text, location.href) : text;
  });
}

share.onchange = showText;
onSubmit(share, "", async ({ text }, action) => {
  if (action !== "copy") return download((await exported(action)).blob, `puzzle.${action}`);
  text.select();
  // There is no clipboard on a page served from another machine without TLS.
  if (!navigator.clipboard) return "The text is selected; copy it from there.";
  await navigator.clipboard.writeText(text.value);
  return "Copied.";
});

for (const button of document.querySelectorAll("[data-opens]")) {
  button.onclick = () => {
    const dialog = byId(button.dataset.opens);
    latestTasks.delete(dialog);
    dialog.querySelector(".progress").textContent = "";
    dialog.showModal();
    if (dialog === share) showText();
  };
}
for (const button of document.querySelectorAll("[data-closes]")) {
  button.onclick = () => button.closest("dialog").close();
}
