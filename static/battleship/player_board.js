/** One player's side of the table: their name, their grid and the list of their ships. */
import { displayName, pointsOf } from "../matches/state.js";
import { CellGrid } from "../portal/cell_grid.js";
import { find, html, playerLink } from "../portal/dom.js";
import { gettext, signed } from "../portal/words.js";
import { EMPTY_SEA, KINDS, LENGTHS, SHIP_NAMES, SIZE, cellsOf, nameOf } from "./fleet.js";
import { INSET, Sea, shipPicture } from "./sea.js";
import { RESULTS } from "./wording.js";

export class PlayerBoard {
  #owner;
  #roster;
  #ownerKey = "";

  /** @param {HTMLElement} element */
  constructor(element) {
    this.element = element;
    const chart = find(".chart", HTMLElement, element);
    this.sea = new Sea(chart);
    this.grid = new CellGrid(SIZE, { row: 0, column: 0 });
    this.grid.element.style.inset = INSET;
    chart.append(this.grid.element);
    this.#owner = find(".owner", HTMLElement, element);
    this.#roster = KINDS.map((kind) => {
      const label = html("span", { class: "visually-hidden" });
      const item = html("li", { title: SHIP_NAMES[kind] }, shipPicture(kind), label);
      item.style.aspectRatio = String(LENGTHS[kind]);
      return { kind, item, label };
    });
    find(".roster", HTMLElement, element).append(...this.#roster.map(({ item }) => item));
  }

  /** @param {Identity & {connected?: boolean} | null} seat @param {boolean} isViewer */
  name(seat, isViewer, isRefunded = false) {
    const { name, points, points_change: change, connected } = seat ?? {};
    const key = JSON.stringify([name, points, change, connected, isViewer, isRefunded]);
    if (key === this.#ownerKey) return;
    this.#ownerKey = key;
    const owner = seat ? displayName(seat) : gettext("Empty seat");
    this.grid.element.ariaLabel = isViewer
      ? gettext("Your fleet")
      : gettext("The fleet of %(name)s", { name: owner });
    const isPerson = seat && !seat.computer && !seat.deleted;
    this.#owner.replaceChildren(
      isPerson && (!seat.alias || seat.account)
        ? playerLink(seat.name, seat.account ?? seat.name)
        : html("span", { class: "name" }, owner),
    );
    if (!isPerson) return;
    if (seat.bot && !seat.alias) this.#owner.append(html("span", { class: "tag" }, gettext("bot")));
    if (!(seat.guest && seat.alias))
      this.#owner.append(
        seat.guest
          ? html("span", { class: "tag" }, gettext("guest"))
          : html("span", { class: "muted points" }, pointsOf(seat)),
      );
    if (isRefunded) this.#owner.append(html("span", { class: "tag" }, gettext("refunded")));
    else if (typeof change === "number")
      this.#owner.append(html("span", { class: change < 0 ? "loss" : "gain" }, signed(change)));
    if (connected === false)
      this.#owner.append(html("span", { class: "tag away" }, gettext("away")));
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
