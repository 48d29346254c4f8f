// A generated puzzle, or an empty grid to enter one on.

import { focusBoard } from "../board/board.js";
import { byId } from "../dom.js";
import { chooseTool } from "../edit/edit.js";
import { game, openPuzzle } from "../games/game.js";
import { kindsOf } from "../games/puzzle.js";
import { trustScene } from "../games/scene.js";
import { changeSettings, settings } from "../games/settings.js";
import { Dialog } from "./dialog.js";
import { addRecipeFields, askToGenerate, recipeIn } from "./recipe.js";

const dialog = new Dialog("new-dialog");

/** @param {Record<string, unknown>} recipe What is missing, or is not on offer, stays as it is. */
function showRecipe(recipe) {
  for (const name of ["kind", "size", "level"]) {
    const field = dialog.field(name);
    const before = field.value;
    field.value = String(recipe[name]);
    field.value ||= before;
  }
}

function generate() {
  const recipe = recipeIn(dialog);
  changeSettings({ recipe });
  dialog.perform("Making the puzzle…", async (signal) => {
    const view = await askToGenerate("generate", recipe, signal);
    trustScene(view.scene);
    dialog.close();
    openPuzzle(view);
    focusBoard();
  });
}

function startEmptyGrid() {
  const { kind, size } = recipeIn(dialog);
  dialog.close();
  openPuzzle({ puzzle: { version: 1, size } }, "edit");
  chooseTool(kind === "towers" ? "numbers" : "cages");
  focusBoard();
}

export function wireNew() {
  dialog.wire();
  addRecipeFields(dialog);
  showRecipe(settings.recipe);
  dialog.onSubmit((button) => (button === "blank" ? startEmptyGrid() : generate()));

  byId("next-puzzle").onclick = () => {
    const { puzzle } = game;
    const kind = kindsOf(puzzle).at(0)?.toLowerCase();
    showRecipe({ kind, size: puzzle.size, level: puzzle.meta?.level ?? "easy" });
    dialog.open();
    generate();
  };
}
