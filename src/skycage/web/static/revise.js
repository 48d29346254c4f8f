// Changing the clues. The server checks each change and sends the new scene.

import { ask } from "./api.js";
import { notify } from "./dom.js";
import { commit, game, haveSameClues } from "./game.js";

let queue = Promise.resolve();

/** What a generator noted about the old clues does not hold for the new. */
function withoutFindings(puzzle) {
  const { solution, level, score, seed, ...meta } = puzzle.meta ?? {};
  return { ...puzzle, id: seed === undefined ? puzzle.id : null, meta };
}

/** `changesTo(puzzle)` gives the fields to replace. Changes wait their turn, so none is lost. */
export function revise(changesTo, options) {
  queue = queue.then(async () => {
    try {
      const before = game.puzzle;
      const { puzzle, scene } = await ask("view", { puzzle: { ...before, ...changesTo(before) } });
      commit(
        { puzzle: haveSameClues(puzzle, before) ? puzzle : withoutFindings(puzzle), scene },
        options,
      );
      notify("");
    } catch (error) {
      notify(error.message);
    }
  });
}
