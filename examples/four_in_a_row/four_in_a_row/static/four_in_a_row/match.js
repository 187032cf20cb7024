/** The rack of discs. The portal's page does all the rest. */
import { MatchPage } from "../matches/page.js";
import { find, findAll } from "../portal/dom.js";

/** @typedef {Match & {columns: number[][], line: [number, number][]}} Grid */

const ROWS = 6;
const colours = find("#rack").dataset.colours?.split(" ") ?? [];
const buttons = findAll("#rack button");
const page = new MatchPage(draw);
/** One disc at a time is on its way, so that a double click drops one. */
let isDropping = false;

/** @param {Grid} state */
function draw({ columns, line, turn, you }) {
  find("#left").dataset.seat = String(you ?? 0);
  find("#right").dataset.seat = String(1 - (you ?? 0));
  buttons.forEach((button, column) => {
    const discs = columns[column];
    button.ariaDisabled = String(you === null || turn !== you || discs.length === ROWS);
    button.ariaLabel = [button.dataset.name, ...discs.map((seat) => colours[seat])].join(", ");
    button.querySelectorAll("i").forEach((hole, height) => {
      if (height < discs.length) hole.dataset.seat = String(discs[height]);
      const wins = line.some(([x, y]) => x === column && y === height);
      hole.classList.toggle("wins", wins);
    });
  });
}

buttons.forEach((button, column) =>
  button.addEventListener("click", () => {
    if (button.ariaDisabled === "true" || isDropping) return;
    const height = page.latest().columns[column].length;
    isDropping = true;
    page.move(
      { type: "drop", column: column + 1 },
      () => page.latest().columns[column][height] === page.latest().you,
      () => (isDropping = false),
    );
  }),
);
page.open();
