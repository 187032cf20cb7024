/** Still pictures of a sea: `data-fleet="A1h B3v …"`, with optional `data-shots`, `data-aim` and `data-hidden`. */
import { findAll } from "../portal/dom.js";
import { KINDS, afterShots, cellOf } from "./fleet.js";
import { Sea } from "./sea.js";

for (const picture of findAll("[data-fleet]")) {
  const { fleet = "", shots, aim, hidden } = picture.dataset;
  const placed = fleet.split(" ").map((word, index) => ({
    ship: KINDS[index],
    at: word.slice(0, -1),
    vertical: word.endsWith("v"),
  }));
  const { sea, ships } = afterShots(placed, shots?.split(" ") ?? []);
  const drawing = new Sea(picture);
  drawing.draw({ sea, ships: ships.filter((ship) => ship.sunk || hidden === undefined) });
  drawing.point("crosshair", aim ? cellOf(aim) : undefined);
}
