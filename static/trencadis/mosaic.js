/** The board, drawn as glazed tiles. One lane at a time can be out of place, under a finger or settling. */
import { prefersReducedMotion, svg } from "../portal/dom.js";
import { BLOCKS, SIDE, extentOf, formedColours, parse, shifted, spotsOf } from "./board.js";

const TILE = 100;
const CUTS = 8;
const SETTLE_MS = 130;
/** @type {Record<string, string>} */
const GLAZES = {
  Y: "yellow",
  G: "green",
  L: "lilac",
  B: "blue",
  R: "red",
  "*": "wild",
  "?": "hidden",
};

export class Mosaic {
  #fused = svg("g", { class: "fused" });
  #tiles = svg("g", { class: "tiles" });
  #window = svg("svg", { class: "lane" });
  #strip = svg("g");
  #shines = svg("g");
  #arrow = svg("g", { class: "arrow" });
  #marks = svg("g", { class: "marks" });
  /** @type {string[]} */
  #board = [];
  /** Which way each tile is cut. It travels with the tile, and means nothing. */
  #cuts = Array.from({ length: SIDE }, (_, row) =>
    Array.from({ length: SIDE }, (_, column) => (row * 5 + column * 3 + row * column) % CUTS).join(
      "",
    ),
  );
  /** @type {Lane | undefined} */
  #lane;
  #offset = 0;
  #frame = 0;
  #laneKey = "";
  /** @type {Map<string, {look: string, element: Element}>} */
  #laid = new Map();
  /** @type {(string | undefined)[]} */
  #formed = [];

  /** @param {HTMLElement} container */
  constructor(container) {
    this.#window.append(this.#strip);
    container.classList.add("mosaic");
    const layers = [this.#fused, this.#tiles, this.#window, this.#shines, this.#arrow, this.#marks];
    container.prepend(
      svg(
        "svg",
        { viewBox: "-12 -12 924 924", "aria-hidden": "true" },
        svg("use", { href: "#stonework" }),
        ...layers,
      ),
    );
  }

  /** @param {string[]} board */
  draw(board) {
    this.#board = board;
    this.#layTiles();
    this.#fuseBlocks();
  }

  /** Hold a lane `offset` tiles from its place. @param {Lane} lane @param {number} offset */
  hold(lane, offset) {
    cancelAnimationFrame(this.#frame);
    const isNew = this.#lane?.axis !== lane.axis || this.#lane.index !== lane.index;
    this.#lane = lane;
    this.#offset = offset;
    if (isNew) this.#layTiles();
    this.#placeStrip();
  }

  /**
   * Show `board`, which `moves` along one lane have led to, letting that lane glide into place.
   * @param {string[]} board @param {string[]} moves @param {Lane} lane @param {number} from How far from its place it starts.
   */
  settle(board, moves, lane, from, milliseconds = SETTLE_MS) {
    this.#cuts = moves.reduce(shifted, this.#cuts);
    this.hold(lane, from);
    this.draw(board);
    const began = performance.now();
    const glide = () => {
      const left = prefersReducedMotion()
        ? 0
        : Math.max(1 - (performance.now() - began) / milliseconds, 0);
      this.#offset = from * left ** 2;
      this.#placeStrip();
      if (left) {
        this.#frame = requestAnimationFrame(glide);
      } else {
        this.#lane = undefined;
        this.#layTiles();
      }
    };
    glide();
  }

  /** Outline a move's lane with arrows, or take them away. @param {string | null} move */
  suggest(move) {
    if (move === this.#arrow.getAttribute("data-move")) return;
    this.#arrow.replaceChildren();
    if (!move) return this.#arrow.removeAttribute("data-move");
    const { lane, direction } = parse(move);
    const { x, y, width, height } = boxOf(lane);
    const turn = (lane.axis === "R" ? 0 : 90) + (direction > 0 ? 0 : 180);
    const { length } = extentOf(lane);
    // On the joints between tiles, where they hide no motif.
    const arrows = Array.from({ length: length - 1 }, (_, joint) =>
      svg("use", { href: "#hint-arrow", x: (joint + 1 - length / 2) * TILE }),
    );
    const transform = `translate(${x + width / 2} ${y + height / 2}) rotate(${turn})`;
    this.#arrow.setAttribute("data-move", move);
    this.#arrow.append(
      svg("rect", { x, y, width, height, rx: 14 }),
      svg("g", { transform }, ...arrows),
    );
  }

  /** Ring the coach's tile, and frame its gap. @param {number[]} [tile] @param {number[]} [gap] */
  mark(tile, gap) {
    const spots = Object.entries({ "coached-gap": gap, "coached-tile": tile });
    this.#marks.replaceChildren(
      ...spots.flatMap(([name, at]) =>
        at ? [svg("use", { href: `#${name}`, x: at[1] * TILE, y: at[0] * TILE })] : [],
      ),
    );
  }

  #layTiles() {
    const moving = this.#lane ? spotsOf(this.#lane) : [];
    this.#board.forEach((line, row) =>
      [...line].forEach((sign, column) => {
        if (sign === ".") return;
        const key = `${row} ${column}`;
        const look = sign + this.#cuts[row][column];
        let laid = this.#laid.get(key);
        if (laid?.look !== look) {
          laid?.element.remove();
          laid = { look, element: this.#tiles.appendChild(tile(look, column, row)) };
          this.#laid.set(key, laid);
        }
        laid.element.classList.toggle(
          "lifted",
          moving.some(([r, c]) => r === row && c === column),
        );
      }),
    );
    this.#layStrip(
      moving.map(([row, column]) => this.#board[row][column] + this.#cuts[row][column]),
    );
  }

  /** The lane twice over, seen through a window: what leaves one end enters at the other. @param {string[]} looks */
  #layStrip(looks) {
    const key = JSON.stringify([this.#lane, looks]);
    if (key === this.#laneKey) return;
    this.#laneKey = key;
    const isRow = this.#lane?.axis === "R";
    this.#strip.replaceChildren(
      ...[...looks, ...looks].map((look, step) => tile(look, isRow ? step : 0, isRow ? 0 : step)),
    );
    for (const [name, value] of Object.entries(this.#lane ? boxOf(this.#lane) : {}))
      this.#window.setAttribute(name, String(value));
  }

  #placeStrip() {
    if (!this.#lane) return;
    const { length } = extentOf(this.#lane);
    const along = ((((this.#offset % length) + length) % length) - length) * TILE;
    this.#strip.setAttribute(
      "transform",
      this.#lane.axis === "R" ? `translate(${along} 0)` : `translate(0 ${along})`,
    );
  }

  #fuseBlocks() {
    const formed = formedColours(this.#board);
    if (String(formed) === String(this.#formed)) return;
    /** @param {number} block @param {string} look */
    const square = (block, look) =>
      svg("rect", {
        x: BLOCKS[block][1] * TILE + 1,
        y: BLOCKS[block][0] * TILE + 1,
        width: 298,
        height: 298,
        rx: 14,
        class: look,
      });
    this.#fused.replaceChildren(
      ...formed.flatMap((colour, block) => (colour ? [square(block, GLAZES[colour])] : [])),
    );
    const fresh = formed.flatMap((colour, block) =>
      colour && this.#formed.length && !this.#formed[block] ? [block] : [],
    );
    this.#shines.replaceChildren(...fresh.map((block) => square(block, "shine")));
    this.#formed = formed;
  }
}

/** @param {Lane} lane */
function boxOf(lane) {
  const { first, length } = extentOf(lane);
  const [along, across, long] = [first * TILE, lane.index * TILE, length * TILE];
  return lane.axis === "R"
    ? { x: along, y: across, width: long, height: TILE }
    : { x: across, y: along, width: TILE, height: long };
}

/** @param {string} look A tile's sign, then its cut. @param {number} column @param {number} row */
function tile([sign, cut], column, row) {
  const glaze = GLAZES[sign];
  return svg(
    "g",
    { transform: `translate(${column * TILE} ${row * TILE})`, class: `tile ${glaze}` },
    svg("use", { href: `#cut-${cut}` }),
    svg("use", { href: `#motif-${glaze}` }),
  );
}
