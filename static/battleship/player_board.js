/** One player's side of the table: their grid and the list of their ships. */
import { displayName } from "../matches/state.js";
import { CellGrid } from "../portal/cell_grid.js";
import { find, html } from "../portal/dom.js";
import { gettext } from "../portal/words.js";
import { EMPTY_SEA, KINDS, LENGTHS, SHIP_NAMES, SIZE, cellsOf, nameOf } from "./fleet.js";
import { INSET, Sea, shipPicture } from "./sea.js";
import { RESULTS } from "./wording.js";

export class PlayerBoard {
  #roster;

  /** @param {HTMLElement} element */
  constructor(element) {
    this.element = element;
    const chart = find(".chart", HTMLElement, element);
    this.sea = new Sea(chart);
    this.grid = new CellGrid(SIZE, { row: 0, column: 0 });
    this.grid.element.style.inset = INSET;
    chart.append(this.grid.element);
    this.#roster = KINDS.map((kind) => {
      const label = html("span", { class: "visually-hidden" });
      const item = html("li", { title: SHIP_NAMES[kind] }, shipPicture(kind), label);
      item.style.aspectRatio = String(LENGTHS[kind]);
      return { kind, item, label };
    });
    find(".roster", HTMLElement, element).append(...this.#roster.map(({ item }) => item));
  }

  /** @param {Identity | null} seat @param {boolean} isViewer */
  name(seat, isViewer) {
    const name = seat ? displayName(seat) : gettext("Empty seat");
    this.grid.element.ariaLabel = isViewer
      ? gettext("Your fleet")
      : gettext("The fleet of %(name)s", { name });
  }

  /** @param {{sea: string[], ships: Ship[]} | null} seat @param {string} [lastShot] */
  draw(seat, lastShot) {
    const { sea, ships } = seat ?? { sea: EMPTY_SEA, ships: /** @type {Ship[]} */ ([]) };
    this.sea.draw({ sea, ships }, lastShot);
    const occupants = new Map(
      ships.flatMap((ship) => cellsOf(ship).map((cell) => [cell, SHIP_NAMES[ship.ship]])),
    );
    this.grid.label((cell) =>
      [
        nameOf(cell),
        occupants.get(nameOf(cell)),
        RESULTS[sea[cell.row][cell.column]]?.toLowerCase(),
      ]
        .filter(Boolean)
        .join(", "),
    );
    for (const { kind, item, label } of this.#roster) {
      const sunk = ships.some((ship) => ship.ship === kind && ship.sunk);
      item.classList.toggle("sunk", sunk);
      label.textContent = `${SHIP_NAMES[kind]}, ${sunk ? RESULTS["#"].toLowerCase() : gettext("afloat")}`;
    }
  }
}
