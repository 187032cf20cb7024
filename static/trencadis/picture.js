/** Still pictures of a board: `data-board` holds its nine rows, and `data-move` an optional arrow. */
import { findAll } from "../portal/dom.js";
import { Mosaic } from "./mosaic.js";

for (const picture of findAll("[data-board]")) {
  const mosaic = new Mosaic(picture);
  mosaic.draw((picture.dataset.board ?? "").split(" "));
  mosaic.suggest(picture.dataset.move ?? null);
}
