/** Placing a fleet, ship by ship. Until all five lie, only this browser knows of them. */
import { find, onClick, setText } from "../portal/dom.js";
import { recall, remember } from "../portal/memory.js";
import { chime } from "../portal/sound.js";
import { announce, toast } from "../portal/tell.js";
import { gettext } from "../portal/words.js";
import { watchAim } from "./aiming.js";
import { CALM, KINDS, LENGTHS, SHIP_NAMES, completed, fits, shipFrom } from "./fleet.js";
import { shipPicture } from "./sea.js";

export class Placing {
  /** @type {Ship[]} */
  #ships = [];
  /** @type {Cell | undefined} */
  #aim;
  #vertical = false;
  #active = false;
  /** Whether the server held a fleet in its last state. */
  #placed = false;
  /** Until the server has answered, its states do not know the latest fleet. */
  #isSending = false;
  #waters;
  #send;
  #key;

  /**
   * @param {{sea: any, grid: any, draw(seat: {sea: string[], ships: Ship[]}): void}} waters
   * @param {string} owner Whose draft this is, in which match.
   * @param {(ships: Ship[], settled: () => void) => void} send
   */
  constructor(waters, owner, send) {
    this.#waters = waters;
    this.#send = (/** @type {Ship[]} */ ships) => {
      this.#isSending = true;
      send(ships, () => (this.#isSending = false));
    };
    this.#key = owner;
    const draft = /** @type {{owner: string, ships: Ship[]} | null} */ (recall("fleet"));
    if (draft?.owner === owner) this.#ships = draft.ships;

    watchAim(waters.grid, { aim: (cell) => this.#aimAt(cell), choose: (cell) => this.#lay(cell) });
    waters.grid.element.addEventListener("contextmenu", (/** @type {Event} */ event) => {
      if (!this.#active) return;
      event.preventDefault();
      this.#rotate();
    });
    document.addEventListener("keydown", (event) => {
      const isTyping = event.target instanceof HTMLInputElement || event.ctrlKey || event.metaKey;
      if (this.#active && !isTyping && event.key.toLowerCase() === "r") this.#rotate();
    });
    onClick("#rotate", () => this.#rotate());
    onClick("#random", () => this.#change(completed(this.#isComplete ? [] : this.#ships)));
    onClick("#undo", () => this.#change(this.#ships.slice(0, -1)));
    onClick("#rearrange", () => this.#change([]));
  }

  /** @param {Seat | null} seat The viewer's own, while ships can be placed. */
  update(seat) {
    this.#active = seat !== null;
    this.#waters.grid.interactive = this.#active;
    if (!seat) {
      this.#waters.sea.preview(undefined);
      if (this.#ships.length) this.#keep([]);
      return;
    }
    if (this.#isSending) {
      // What is on its way stands.
    } else if (seat.placed && (!this.#placed || this.#isComplete)) {
      this.#keep(seat.ships.map(({ ship, at, vertical }) => ({ ship, at, vertical })));
    } else if (!seat.placed && this.#isComplete) {
      if (this.#placed)
        this.#keep([]); // Another tab is rearranging.
      else this.#send(this.#ships); // The fleet was finished while the connection was down.
    }
    this.#placed = seat.placed;
    this.#draw();
  }

  get #isComplete() {
    return this.#ships.length === KINDS.length;
  }

  /** @param {Cell} cell */
  #nextAt(cell) {
    return this.#active && !this.#isComplete
      ? shipFrom(KINDS[this.#ships.length], cell, this.#vertical)
      : undefined;
  }

  /** @param {Cell | undefined} cell */
  #aimAt(cell) {
    this.#aim = cell;
    const ship = cell && this.#nextAt(cell);
    this.#waters.sea.preview(ship, ship && fits(ship, this.#ships));
  }

  #rotate() {
    this.#vertical = !this.#vertical;
    announce(this.#vertical ? gettext("Vertical") : gettext("Horizontal"));
    this.#draw();
  }

  /** @param {Cell} cell */
  #lay(cell) {
    const ship = this.#nextAt(cell);
    if (!ship) return;
    if (!fits(ship, this.#ships)) return toast(gettext("Ships cannot overlap."));
    chime([220], { seconds: 0.12 });
    announce(
      gettext("%(ship)s placed at %(cell)s.", { ship: SHIP_NAMES[ship.ship], cell: ship.at }),
    );
    this.#aim = undefined;
    this.#change([...this.#ships, ship]);
  }

  /** @param {Ship[]} ships */
  #change(ships) {
    const wasComplete = this.#isComplete;
    this.#keep(ships);
    if (this.#isComplete || wasComplete) this.#send(this.#isComplete ? ships : []);
    this.#draw();
  }

  /** @param {Ship[]} ships */
  #keep(ships) {
    this.#ships = ships;
    remember("fleet", { owner: this.#key, ships });
  }

  #draw() {
    const next = KINDS[this.#ships.length];
    this.#waters.draw({ sea: CALM, ships: this.#ships });
    this.#aimAt(this.#aim);
    const caption =
      next &&
      gettext("%(ship)s, %(length)s cells", { ship: SHIP_NAMES[next], length: LENGTHS[next] });
    setText(find("#next-name"), caption ?? gettext("Your fleet is ready."));
    find("#next-ship").replaceChildren(...(next ? [shipPicture(next)] : KINDS.map(shipPicture)));
    find("#rotate").ariaPressed = String(this.#vertical);
    find("#undo", HTMLButtonElement).disabled = find("#rearrange", HTMLButtonElement).disabled =
      !this.#ships.length;
  }
}
