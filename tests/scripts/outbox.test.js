import assert from "node:assert/strict";
import { mock, test } from "node:test";
import { Outbox } from "../../static/portal/outbox.js";

/** An outbox, with what it has sent, told the player and settled, on a clock that the test moves. */
function opened({ mock: { timers } }) {
  timers.enable({ apis: ["setTimeout"] });
  const [sent, told, settled, changed] = [[], [], [], mock.fn()];
  const outbox = new Outbox(
    (command) => sent.push(command),
    changed,
    (words) => told.push(words),
  );
  return {
    outbox,
    told,
    settled,
    changed,
    wait: (ms) => timers.tick(ms),
    add: (type, terms) =>
      outbox.add({ type }, { ...terms, settled: (succeeded) => settled.push([type, succeeded]) }),
    refuse: (ack, code) => outbox.takes({ type: "error", ack, code }),
    /** Since it was last asked. */
    sent: () => sent.splice(0).map(({ type, ack }) => `${type} ${ack}`),
  };
}

test("a command leaves at once, and waits until it is acknowledged", (t) => {
  const { outbox, add, sent, settled, changed } = opened(t);
  add("fire");
  assert.deepEqual([sent(), outbox.size, changed.mock.callCount()], [["fire 1"], 1, 1]);
  assert.equal(outbox.takes({ type: "ack", ack: 1 }), true);
  assert.deepEqual([settled, outbox.size, changed.mock.callCount()], [[["fire", true]], 0, 2]);
});

test("a refusal ends a command, and is left for the page to show", (t) => {
  const { outbox, add, refuse, settled } = opened(t);
  add("fire");
  assert.equal(refuse(1, "not_your_turn"), false);
  assert.deepEqual([settled, outbox.size], [[["fire", false]], 0]);
});

test("a frame that answers no command is left to the page", (t) => {
  const { outbox, add } = opened(t);
  add("fire");
  assert.deepEqual([outbox.takes({ type: "state" }), outbox.size], [false, 1]);
});

test("after a cut what is unanswered is sent again, in order and under the same numbers", (t) => {
  const { outbox, add, sent } = opened(t);
  for (const type of ["place", "chat", "fire"]) add(type);
  outbox.takes({ type: "ack", ack: 1 });
  sent();
  outbox.sendAgain();
  assert.deepEqual(sent(), ["chat 2", "fire 3"]);
});

test("what did arrive is not sent again, and what no longer holds is dropped with a word", (t) => {
  const { outbox, add, sent, settled, told } = opened(t);
  add("place", { isDone: () => true, holds: () => false, otherwise: "No fleet." });
  add("fire", { isDone: () => false, holds: () => false, otherwise: "No shot." });
  sent();
  outbox.sendAgain();
  assert.deepEqual([sent(), told, outbox.size], [[], ["No shot."], 0]);
  assert.deepEqual(Object.fromEntries(settled), { place: true, fire: false });
});

test("a repeat that is refused because the first one arrived has succeeded", (t) => {
  const { outbox, add, refuse, settled } = opened(t);
  let isDone = false;
  add("fire", { isDone: () => isDone });
  outbox.sendAgain();
  add("claim", { isDone: () => isDone });
  isDone = true;
  assert.deepEqual([refuse(1, "already_fired"), refuse(2, "match_over")], [true, false]);
  assert.deepEqual(Object.fromEntries(settled), { fire: true, claim: false });
});

test("of commands that replace each other only the latest is kept", (t) => {
  const { outbox, add, sent } = opened(t);
  add("pause", { replaces: "clock" });
  add("hint", { replaces: "hint" });
  add("resume", { replaces: "clock" });
  sent();
  outbox.sendAgain();
  assert.deepEqual(sent(), ["hint 2", "resume 3"]);
});

test("a busy server is asked again a second after it last said so", (t) => {
  const { add, refuse, sent, wait } = opened(t);
  add("fire");
  add("chat");
  sent();
  assert.equal(refuse(1, "try_again"), true);
  wait(600);
  refuse(2, "try_again");
  wait(999);
  assert.deepEqual(sent(), []);
  wait(1);
  assert.deepEqual(sent(), ["fire 1", "chat 2"]);
  refuse(1, "try_again");
  wait(1000);
  assert.deepEqual(sent(), ["fire 1", "chat 2"]);
});

test("a move refused for want of an earlier one follows it, and does not put it off", (t) => {
  const { add, refuse, sent, settled, wait } = opened(t);
  add("shift");
  refuse(1, "try_again");
  wait(600);
  add("shift");
  add("hint");
  sent();
  assert.deepEqual([refuse(2, "out_of_order"), refuse(3, "no_hint")], [true, false]);
  wait(400);
  assert.deepEqual([sent(), settled], [["shift 1", "shift 2"], [["hint", false]]]);
});

test("what came too fast to be read is sent again, but not what used up a quota", (t) => {
  const { add, refuse, sent, wait } = opened(t);
  add("chat");
  add("shift");
  sent();
  assert.deepEqual([refuse(1, "rate_limited"), refuse(undefined, "rate_limited")], [false, false]);
  wait(1000);
  assert.deepEqual(sent(), ["shift 2"]);
});

test("dropped commands are not sent again, and their answers are ignored", (t) => {
  const { outbox, add, refuse, sent, settled } = opened(t);
  for (const type of ["shift", "pause", "shift"]) add(type);
  sent();
  outbox.drop("shift");
  outbox.sendAgain();
  assert.deepEqual([sent(), refuse(1, "out_of_order"), settled], [["pause 2"], true, []]);
});
