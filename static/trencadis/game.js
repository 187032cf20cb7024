/** The game page. Tiles move at once, and the server's states keep them right. */
import { CellGrid } from "../portal/cell_grid.js";
import { Connection } from "../portal/connection.js";
import { find, findAll, onClick, setText } from "../portal/dom.js";
import { announce, ask } from "../portal/messages.js";
import { burst, chime } from "../portal/sound.js";
import "../portal/stage.js";
import { gettext, ngettext } from "../portal/words.js";
import { SIDE, TILE_NAMES, describe, formedColours, isOnCross, parse } from "./board.js";
import { Coach } from "./coach.js";
import { Counters } from "./counters.js";
import { showEnding } from "./ending.js";
import { watchGestures } from "./gestures.js";
import { Mosaic } from "./mosaic.js";
import { OptimisticGame } from "./optimistic_game.js";
import { Pausing, DEVICE } from "./pausing.js";
import { wireShowMe } from "./show_me.js";
import { watchProgress } from "./stuck.js";

const page = find("#game");
const connection = new Connection(`/ws/trencadis/${page.dataset.code}/`, { device: DEVICE });
const game = new OptimisticGame(connection.outbox, () => connection.send({ type: "sync" }));
const mosaic = new Mosaic(find("#board"));
const grid = new CellGrid(SIDE, { row: 4, column: 4 }, isOnCross);
const counters = new Counters();
const pausing = new Pausing(connection, game, drawSurroundings);
const coach = new Coach(connection, game, mosaic, drawSurroundings);

/** The hint on the board, and the number of moves at which it holds. */
let hint = { move: "", at: -1 };
/** Free Play starts solved, which is no news. */
let wasShuffled = false;

const isCovered = () =>
  game.state?.status === "playing" &&
  (pausing.isPending || game.state.device !== DEVICE || (game.state.paused && game.isSettled));
const mayMove = () => game.canMove && !isCovered();
const countFormed = () => formedColours(game.board).filter(Boolean).length;

/** Everything but the tiles themselves. */
function drawSurroundings() {
  const { state, board } = game;
  if (!state) return;
  const isPlaying = state.status === "playing";
  wasShuffled ||= countFormed() < 5;
  const lesson = game.moves === 0 ? state.lesson : null;
  const hinted = hint.at === game.moves && isPlaying && !isCovered() ? hint.move : null;
  const coached = coach.advise(mayMove());
  mosaic.suggest(hinted ?? coached?.move ?? lesson);
  setText(find("#advice"), coached && !hinted ? coached.words : adviceOn(hinted, lesson));
  page.classList.toggle("coached", coach.isOn);
  watchProgress(board, game.moves);
  grid.interactive = isPlaying && !isCovered();
  grid.label(
    ({ row, column }) =>
      gettext("Row %(row)s, column %(column)s, %(tile)s", {
        row: row + 1,
        column: column + 1,
        tile: TILE_NAMES[board[row][column]],
      }) + roleOf([row, column], coached),
  );
  counters.count(game.moves, game.movesLeft);
  const wasInView = find("#cover").hidden;
  find("#cover").hidden = !isCovered();
  if (wasInView && isCovered()) find("#resume").focus({ preventScroll: true });
  find("#cover-reason").hidden = !pausing.isElsewhere;
  setText(
    find("#cover-title"),
    state.paused || pausing.isPending ? gettext("Paused") : gettext("In play elsewhere"),
  );
  setText(find("#resume-words"), pausing.isElsewhere ? gettext("Play here") : gettext("Resume"));
  grid.element.hidden = isCovered();

  const isHere = isPlaying && state.device === DEVICE;
  const canExchange = isHere && Boolean(state.exchanges_left);
  const enabled = {
    "#undo": mayMove() && game.lastMove !== undefined,
    "#hint": isHere && !board.join("").includes("?") && countFormed() < 5,
    "#coach": isHere && (coach.isOn || countFormed() < 5),
    "#pause": isPlaying && !pausing.isElsewhere,
    "#abandon, #give-up": isPlaying,
    "[data-push]": mayMove(),
    "#gain-moves": canExchange,
    "#gain-time": canExchange && (game.movesLeft ?? 0) > 10,
    "#hand-over": isPlaying && game.isSettled && countFormed() < 5,
  };
  for (const [selector, is] of Object.entries(enabled))
    findAll(selector).forEach((button) => button.toggleAttribute("disabled", !is));
}

/** @param {number[]} spot @param {{tile?: number[], gap?: number[]}} [coached] */
function roleOf(spot, coached) {
  if (String(spot) === String(coached?.tile)) return `; ${gettext("the tile to bring")}`;
  return String(spot) === String(coached?.gap) ? `; ${gettext("the gap")}` : "";
}

/** @param {string | null} hinted @param {string | null} lesson */
function adviceOn(hinted, lesson) {
  if (hinted) return gettext("Hint: %(move)s", { move: describe(hinted) });
  if (lesson)
    return gettext("Drag the outlined line one place: %(move)s.", {
      move: describe(lesson).toLowerCase(),
    });
  if (game.state?.status === "playing" && !game.canMove)
    return gettext("No moves left. Exchange time for more.");
  if (game.state?.mode === "race" && game.moves === 0)
    return gettext("Drag rows and columns until each block is of one colour.");
  if (game.state?.mode === "free" && wasShuffled && countFormed() === 5) return gettext("Solved!");
  if ("armsOnly" in page.dataset) return gettext("Make the left and right arms whole.");
  if (game.state?.mode === "lesson" && game.moves === 0)
    return gettext("Now on your own: make every block whole.");
  return ngettext("%(count)s block of 5 formed", "%(count)s blocks of 5 formed", countFormed());
}

/** @param {Lane} lane @param {number} offset @param {() => string[]} play Makes the moves, and says which. */
function slide(lane, offset, play) {
  const formedBefore = countFormed();
  const moves = play();
  mosaic.settle(game.board, moves, lane, offset);
  drawSurroundings();
  if (!moves.length) return;
  burst(4000, 0.05, 0.25);
  if (countFormed() > formedBefore) chime([659, 988]);
  announce(`${describe(moves[0])}. ${find("#advice").textContent}`);
}

/** @param {GameState} state */
function show(state) {
  const before = game.state;
  if (before && state.version < before.version) return;
  const wasCovered = !before || isCovered();
  pausing.consider(state);
  game.state = state;
  counters.update(state);
  if (before && before.status !== "playing") return; // The board may be showing the solution.
  pausing.goOn(!before);
  mosaic.draw(game.board);
  drawSurroundings();
  if (state.status !== "playing") showEnding(state, before !== undefined);
  else if (wasCovered && !isCovered()) grid.focus();
}

/** A double click makes one. @param {"moves" | "time"} gain @param {MouseEvent} click */
function exchange(gain, click) {
  if (click.detail > 1 || connection.outbox.waiting("exchange").length) return;
  const left = game.state?.exchanges_left ?? 0;
  connection.outbox.add(
    { type: "exchange", gain, exchanges_left: left },
    {
      isDone: () => game.state?.device === DEVICE && (game.state.exchanges_left ?? 0) < left,
      holds: () => game.state?.device === DEVICE && game.state.status === "playing",
      otherwise: gettext("The exchange was not made: the game had moved on."),
    },
  );
}

connection.listen({
  state: show,
  trouble: (trouble) => (counters.stopped = trouble !== ""),
  hint({ move }) {
    hint = { move, at: game.state?.moves ?? -1 };
    drawSurroundings();
    announce(find("#advice").textContent ?? "");
  },
  coach: (step) => coach.hear(step),
});

grid.element.ariaLabel = gettext(
  "The mosaic. Arrow keys choose a tile, and Shift with an arrow moves its line.",
);
find("#board").append(grid.element);
watchGestures(grid, {
  mayMove,
  hold: (lane, offset) => mosaic.hold(lane, offset),
  release: (lane, moves, offset) => slide(lane, offset, () => game.play(moves)),
});
onClick("#undo", () => {
  const move = game.lastMove;
  if (!move) return;
  const { lane, direction } = parse(move);
  slide(lane, direction, () => game.undo());
});
onClick("#hint", () => {
  const { moves } = game;
  const holds = () => game.moves === moves && !isCovered();
  connection.outbox.add({ type: "hint" }, { replaces: "hint", holds });
});
onClick("#reminder", () => ask("#ideas"));
onClick("#pause", () => (isCovered() ? pausing.resume() : pausing.pause()));
onClick("#resume", () => pausing.resume());
onClick("#to-menu", () => pausing.pause());
onClick("#gain-moves", (click) => exchange("moves", click));
onClick("#gain-time", (click) => exchange("time", click));
onClick(
  "#abandon, #give-up",
  async () =>
    (await ask("#confirm-abandon")) === "yes" &&
    connection.outbox.add({ type: "abandon" }, { isDone: () => game.state?.status !== "playing" }),
);
document.addEventListener("visibilitychange", () => document.hidden && pausing.pause());
wireShowMe(mosaic, () => mosaic.draw(game.board));

// The clock starts with the socket, so what is new is read first.
if ("unread" in page.dataset) await ask("#ideas");
connection.open();
