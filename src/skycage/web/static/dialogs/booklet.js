// A PDF of new puzzles.

import { Dialog, download } from "./dialog.js";
import { addRecipeFields, askToGenerate, recipeIn } from "./recipe.js";

const dialog = new Dialog("book-dialog");

addRecipeFields(dialog);
dialog.field("level").value = "any";
dialog.onSubmit(() => {
  const question = {
    ...recipeIn(dialog),
    count: Number(dialog.field("count").value),
    title: dialog.field("title").value,
    paper: dialog.field("paper").value,
    per_page: Number(dialog.field("per_page").value),
    key: dialog.field("key").checked,
  };
  dialog.perform("Making the puzzles…", async (signal) =>
    download(await askToGenerate("book", question, signal), "booklet.pdf"),
  );
});
