// The buttons, the coach and the LEDs' symbols.

import assert from "node:assert/strict";
import test, { beforeEach } from "node:test";
import { Fingers, HAND_BUTTONS } from "#static/handset/buttons.js";
import { coach } from "#static/handset/coach.js";
import { DARK, slotSymbol } from "#static/handset/picture.js";
import { grainOf, Stamps } from "#static/handset/stamps.js";
import { rich } from "#static/lib/words.js";
import { openBrowser } from "./browser.js";
import { HAND, LOBBY, REVEAL, SEAT } from "./views.js";

beforeEach(() => {
  openBrowser();
});

/** The contacts that `act` makes, such as "+r1 -r1". */
function contacts(act) {
  const made = [];
  const fingers = new Fingers(
    (button, closed) => made.push((closed ? "+" : "-") + button),
    () => {},
  );
  act(fingers, (button) => {
    fingers.point(1, button, 0);
    fingers.lift(1);
  });
  return made.join(" ");
}

test("a button is down from its first finger to its last", () => {
  const made = contacts((fingers) => {
    fingers.press("key", "r1");
    fingers.press("key", "r2");
    fingers.press(7, "r1");
    fingers.lift("key");
    fingers.tap("h1");
    fingers.lift(7);
    fingers.lift(7);
  });
  assert.equal(made, "+r1 +h1 -h1 -r1");
});

test("Hold keeps an H down for one more press", () => {
  const made = contacts((fingers, click) => {
    fingers.togglePin();
    ["h2", "r2", "h3"].forEach(click);
  });
  assert.equal(made, "+h2 +r2 -r2 -h2 +h3 -h3");
});

test("Hold lets go of a button that is clicked again, and of a whole chord", () => {
  const made = contacts((fingers, click) => {
    fingers.togglePin();
    ["h2", "h2", ...HAND_BUTTONS].forEach(click);
    assert.equal(fingers.pinning, false);
  });
  assert.equal(made, "+h2 -h2 +h1 +h2 +h3 +h4 -h1 -h2 -h3 -h4");
});

test("Hold and SIGNAL is a signal that ends by itself, and with KEMPS a Double", () => {
  const { clock } = openBrowser();
  const holdSignalAnd = (then) =>
    contacts((fingers, click) => {
      fingers.togglePin();
      click("signal");
      clock.wait(1000);
      assert.equal(fingers.holds("signal"), true);
      then(click);
    });
  assert.equal(
    holdSignalAnd(() => clock.wait(2000)),
    "+signal -signal",
  );
  assert.equal(
    holdSignalAnd((click) => click("kemps")),
    "+signal +kemps -kemps -signal",
  );
});

test("an event's own time is its stamp, unless that is coarse or on another clock", () => {
  const { clock } = openBrowser({ now: 50_000 });
  const early = (stamps, ages) =>
    ages.map((age) => clock.now - stamps.of({ timeStamp: clock.now - age }));
  assert.deepEqual(early(new Stamps(0.1), [8, 200, 200, 8]), [8, 200, 200, 8]);
  assert.deepEqual(early(new Stamps(100), [8, 90]), [0, 0]);
  assert.deepEqual(early(new Stamps(0.1), [-1.9e12, 40_000]), [0, 0]);
  assert.equal(early(new Stamps(0.1), [300, 300, 300, 300]).at(-1), 0);
});

test("a clock's grain is measured, and one that stands still is the coarsest", () => {
  for (const grain of [0.125, 16, 100]) {
    let now = 0;
    const read = () => Math.floor(now++ / 64 / grain) * grain;
    assert.equal(grainOf(read), grain);
  }
  assert.equal(
    grainOf(() => 7),
    100,
  );
});

test("no pin outlasts its scene", () => {
  const made = contacts((fingers, click) => {
    fingers.follow("hand");
    fingers.togglePin();
    click("h1");
    fingers.follow("reveal");
    assert.equal(fingers.pinning, false);
  });
  assert.equal(made, "+h1 -h1");
});

/** The panel's text and LEDs stay dark: the advice must come from the seat's view. */
function advice(view, seat = {}, { seated = true, discreet = false } = {}) {
  const panel = { ...DARK, seat: { ...SEAT, ...seat } };
  const place = seated ? view.seats[0] : undefined;
  const { message, values, pointAt } = coach({ view, place, panel }, { discreet });
  assert.ok(!rich(message, values).includes(undefined), message);
  return [message.replace("coach.", ""), ...pointAt].join(" ");
}

const TOUCHING = { slots: ["plain", "touched", "plain", "plain"] };

test("in a hand, the most pressing advice comes first", () => {
  assert.equal(advice(HAND), "collect");
  assert.equal(advice(HAND, { hand: null }), "collect");
  assert.equal(advice({ ...HAND, phase: "last_call" }), "last_call");
  assert.equal(advice({ ...HAND, waiting_for_go: true, dealer: 1 }), "go ready");
  assert.equal(advice(HAND, { hand: "8888" }), "set signal");
  assert.equal(advice(HAND, { hand: "8888", ...TOUCHING }), "give h1 h2 h3 h4");
  assert.equal(advice(HAND, { signal: 0, ...TOUCHING }), "buzzed kemps");
  assert.equal(advice({ ...HAND, halted_by: 1 }, { signal: 0 }), "name_team");
  assert.equal(advice({ ...HAND, halted_by: 2 }), "halted");
});

test("each tradition gets its own true advice", () => {
  const cass = { ...HAND, allows: { ...HAND.allows, shared_touches: true, double: true } };
  const signalled = { hand: "8888", signal: 0 };
  assert.equal(advice(cass, TOUCHING), "give.shared h1 h2 h3 h4");
  assert.equal(advice(cass, signalled), "double signal kemps");
  assert.equal(advice(HAND, signalled), "buzzed kemps");
});

test("what is armed, and the team's gesture, are shown", () => {
  assert.equal(advice(HAND, { armed: 2 }), "armed r1 r2 r3 r4");
  assert.equal(advice(HAND, { gesture: "wink" }), "gesture");
});

test("a partner's shown set is not taken for one's own", () => {
  assert.equal(
    advice(HAND, { flashes: [{ type: "partners_hand", ranks: "QQQQ" }] }),
    "partners_hand",
  );
});

test("a phone's advice gives away neither a set nor a signal", () => {
  for (const seat of [{}, { hand: "8888" }, { signal: 1 }]) {
    assert.equal(advice(HAND, seat, { discreet: true }), "phone");
  }
});

test("a newcomer's phone points at the hub's lesson, and speaks of a set and a buzz", () => {
  /** @param {Partial<api.SeatView>} seat @param {api.Topic} topic @param {number | null} slot */
  const taught = (seat, topic, slot = null) =>
    advice(HAND, { ...seat, lesson: { topic, slot } }, { discreet: true });
  assert.equal(taught({}, "take", 1), "lesson.take r2");
  assert.equal(taught(TOUCHING, "give", 3), "lesson.give h4");
  assert.equal(taught({}, "ready"), "lesson.ready ready");
  assert.equal(taught({ hand: "8888" }, "signal"), "set signal");
  assert.equal(taught({ signal: 0 }, "stop"), "buzzed kemps");
});

test("someone without a seat is asked to sit only if they can", () => {
  const standing = (view, type) => advice(view, { prompt: { type } }, { seated: false });
  const seats = LOBBY.seats.map((place) => ({ ...place, player: null }));
  assert.equal(standing({ ...LOBBY, seats }, "join"), "sit ready");
  assert.equal(standing(LOBBY, "join"), "queue");
  assert.equal(standing(HAND, "join"), "sit ready");
  assert.equal(standing(HAND, "wait"), "queue");
});

test("READY is asked for until it is given", () => {
  assert.equal(advice(LOBBY), "lobby ready");
  assert.equal(advice(REVEAL), "reveal ready");
  assert.equal(advice({ ...REVEAL, listening: false }), "look");
  for (const view of [LOBBY, REVEAL]) assert.equal(advice({ ...view, ready: [1] }), "waiting");
});

test("each LED's symbol says what has happened to its slot", () => {
  const slots = ["touched", "passed", "plain"];
  const symbols = (...flashes) => [0, 1, 2, 3].map((n) => slotSymbol({ slots, flashes }, n));
  const missed = (slot, beaten) => ({ type: "missed", slot, beaten });
  const shown = { type: "partners_hand", ranks: "2345" };
  assert.deepEqual(symbols(), ["tick", "down", null, null]);
  assert.deepEqual(symbols(missed(0, true), missed(3, false)), ["cross", "down", null, "bang"]);
  assert.deepEqual(symbols(shown, missed(1, true)), ["eye", "cross", "eye", "eye"]);
  assert.deepEqual(symbols({ type: "denied", why: "void" }), Array(4).fill("cross"));
  // A neighbour who saw this one would know of the set.
  assert.deepEqual(symbols({ type: "denied", why: "holds_set" }), symbols());
});

test("the line is promised no seat in a cup's final", () => {
  const cup = { minutes: 20, game: 6, games: 6, over: false, champions: [], runners_up: [] };
  const waiting = { prompt: { type: "wait" }, place_in_line: 1 };
  assert.equal(advice({ ...HAND, cup }, waiting, { seated: false }), "in_line.final");
});

test("someone in the line is asked for a bet, and told how it went", () => {
  /** @param {api.Wager} wager */
  const told = (wager) =>
    coach({ view: HAND, place: undefined, panel: { ...DARK, seat: { ...DARK.seat, wager } } })
      .message;
  assert.equal(told({ teams: ["A", "B"], points: null }), "coach.bet");
  assert.equal(told({ teams: [], points: null }), "coach.bet.placed");
  assert.equal(told({ teams: [], points: -2 }), "coach.bet.wrong");
});
