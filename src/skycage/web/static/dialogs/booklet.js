// A PDF of new puzzles.

import { Dialog, download } from "./dialog.js";
import { addRecipeFields, askToGenerate, recipeIn } from "./recipe.js";

const dialog = new Dialog("book-dialog");

export function wireBooklet() {
  dialog.wire();
  addRecipeFields(dialog);
  dialog.field("level").value = "any";
  const wantsWorksheets = () => dialog.field("layout").value === "worksheets";
  dialog.field("layout").onchange = () => {
    // The pupils of one class should get sheets that are equally hard.
    const level = dialog.field("level");
    if (wantsWorksheets() && level.value === "any") level.value = "easy";
  };
  dialog.onSubmit(() => {
    const question = {
      ...recipeIn(dialog),
      count: Number(dialog.field("count").value),
      title: dialog.field("title").value,
      paper: dialog.field("paper").value,
      per_page: Number(dialog.field("per_page").value) || null,
      key: dialog.field("key").checked,
      worksheets: wantsWorksheets(),
      example: dialog.field("example").checked,
      lang: dialog.field("lang").value,
    };
    const name = `${dialog.field("layout").value}.pdf`;
    dialog.perform("Making the puzzles…", async (signal) =>
      download(await askToGenerate("book", question, signal), name),
    );
  });
}
