/** The level screen's pictures: each is broken into shards, and a level that is won lays a tenth. */
import { find, findAll, svg } from "../portal/dom.js";

const SHARD = 40;
const [COLUMNS, ROWS] = [25, 12];
/** A piece, in shards. */
const [WIDE, TALL] = [5, 6];

/** The same on every visit. @param {number[]} seeds @returns {number} From 0 to 1. */
function scatter(...seeds) {
  const wave = Math.sin(seeds.reduce((sum, seed) => sum * 31.7 + seed, 1)) * 43758.5;
  return wave - Math.floor(wave);
}

/** A corner of the mesh. Those on the picture's edge stay on it. @param {number} column @param {number} row */
function corner(column, row) {
  const x = column + (column % COLUMNS ? 0.7 * (scatter(column, row, 1) - 0.5) : 0);
  const y = row + (row % ROWS ? 0.7 * (scatter(column, row, 2) - 0.5) : 0);
  return `${Math.round(x * SHARD)},${Math.round(y * SHARD)}`;
}

/** @param {number} piece @returns {string[]} The outline of each of its shards. */
function shardsOf(piece) {
  const across = COLUMNS / WIDE;
  return Array.from({ length: WIDE * TALL }, (_, cell) => {
    const column = (piece % across) * WIDE + (cell % WIDE);
    const row = Math.floor(piece / across) * TALL + Math.floor(cell / WIDE);
    const [a, b] = [corner(column, row), corner(column + 1, row)];
    const [c, d] = [corner(column + 1, row + 1), corner(column, row + 1)];
    const cut = scatter(column, row, 3);
    if (cut < 0.2) return [`M${a} ${b} ${c}z`, `M${a} ${c} ${d}z`];
    return cut < 0.4 ? [`M${a} ${b} ${d}z`, `M${b} ${c} ${d}z`] : [`M${a} ${b} ${c} ${d}z`];
  }).flat();
}

/** A piece's shards in five shades. A second star polishes one of them, and a third gilds another. */
function drawPiece(/** @type {HTMLElement} */ level, /** @type {number} */ piece) {
  const shades = ["", "", "", "", ""];
  shardsOf(piece).forEach((shard, n) => (shades[Math.floor(scatter(piece, n, 4) * 5)] += shard));
  const paths = shades.map((d, shade) => svg("path", { d, class: `shade-${shade}` }));
  return svg("g", { class: "piece", "data-stars": level.dataset.stars ?? 0 }, ...paths);
}

for (const frieze of findAll(".frieze"))
  find("svg", SVGElement, frieze).append(...[...frieze.querySelectorAll("button")].map(drawPiece));
