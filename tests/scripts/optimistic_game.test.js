import assert from "node:assert/strict";
import { mock, test } from "node:test";
import { Outbox } from "../../static/portal/outbox.js";

// The board's module reads the page's translations as it loads.
globalThis.document = { getElementById: () => null };
const { OptimisticGame } = await import("../../static/trencadis/optimistic_game.js");

const ARM = Array(3).fill("...YYY...");
const boardWith = (row) => [...ARM, row, "GGGLLLBBB", "GGGLLLBBB", ...ARM];
const OPENING = {
  status: "playing",
  board: boardWith("GGGLLLBBB"),
  moves: 0,
  moves_left: 3,
  effects: [],
};

function started() {
  const [sent, refused] = [[], mock.fn()];
  const outbox = new Outbox(({ move, n }) => sent.push(`${n} ${move}`), mock.fn(), mock.fn());
  const game = new OptimisticGame(outbox, refused);
  game.state = OPENING;
  return { game, outbox, refused, sent: () => sent.splice(0) };
}

test("moves show at once, and leave numbered, as far as the counter allows", () => {
  const { game, sent } = started();
  assert.equal(game.play(["R4+", "R4+", "R4+", "R4+"]).length, 3);
  assert.deepEqual([game.board, game.movesLeft], [boardWith("BBBGGGLLL"), 0]);
  assert.deepEqual(sent(), ["1 R4+", "2 R4+", "3 R4+"]);
});

test("a move that the state holds counts once, though its acknowledgement was lost", () => {
  const { game, outbox, sent } = started();
  game.play(["R4+", "R4+"]);
  sent();
  game.state = { ...OPENING, board: boardWith("BGGGLLLBB"), moves: 1, moves_left: 2 };
  assert.deepEqual([game.board, game.moves], [boardWith("BBGGGLLLB"), 2]);
  outbox.sendAgain();
  assert.deepEqual([sent(), game.lastMove], [["2 R4+"], "R4+"]);
});

test("a refused move takes those that followed it along", () => {
  const { game, outbox, refused } = started();
  game.play(["R4+", "R4+"]);
  outbox.takes({ type: "error", ack: 1, code: "no_moves_left" });
  assert.deepEqual([game.board, game.lastMove, outbox.size], [OPENING.board, undefined, 0]);
  assert.equal(refused.mock.callCount(), 1);
});

test("moves on their way are void once the game is over", () => {
  const { game, outbox, sent } = started();
  game.play(["R4+"]);
  sent();
  game.state = { ...OPENING, status: "lost" };
  assert.deepEqual([game.board, game.isSettled], [OPENING.board, true]);
  outbox.sendAgain();
  assert.deepEqual([sent(), outbox.size], [[], 0]);
});

test("undo is one more move, the other way", () => {
  const { game, sent } = started();
  game.play(["R4+"]);
  game.undo();
  assert.deepEqual([game.board, sent()], [OPENING.board, ["1 R4+", "2 R4-"]]);
});
