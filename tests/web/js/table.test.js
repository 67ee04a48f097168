// What the table says, remembers and sounds. tests/web/test_scenes.py looks at what it draws.

import assert from "node:assert/strict";
import test, { beforeEach } from "node:test";
import {
  callName,
  marginText,
  nameOf,
  partnerOf,
  placeWith,
  raceOutcome,
} from "#static/lib/view.js";
import { list, rich, setLanguage, t } from "#static/lib/words.js";
import { cuesFor } from "#static/sound/sound.js";
import { help } from "#static/table/dialog.js";
import { honours } from "#static/table/keepsake.js";
import { News } from "#static/table/news.js";
import { findings, lesson, letterChanges } from "#static/table/scenes/reveal.js";
import { openBrowser } from "./browser.js";
import { HAND, LOBBY, REVEAL } from "./views.js";

let clock;
beforeEach(() => {
  ({ clock } = openBrowser());
});

const told = (changes) => ({ ...REVEAL, story: { ...REVEAL.story, ...changes } });

test("nothing in a name is taken for a placeholder or a button", () => {
  const name = "[STOP] {name} $&";
  const parts = rich("hand.go", { name }, (button) => ({ button }));
  assert.deepEqual(parts, ["Wait until ", name, " presses ", { button: "READY" }, ""]);
});

test("a missing message is an error, and an unknown language is English", () => {
  assert.throws(() => t("no.such"), /no\.such/);
  setLanguage("sv");
  assert.equal(list(["A", "B", "C"]), "A, B och C");
  setLanguage("xx");
  assert.deepEqual([list(["A"]), list(["A", "B"])], ["A", "A and B"]);
});

test("partners sit opposite at every size of table", () => {
  const partners = (size) => {
    const seats = Array.from({ length: size }, (_, n) => n + 1);
    return seats.map((seat) => partnerOf({ seats }, seat)).join("");
  };
  assert.deepEqual([4, 6, 8].map(partners), ["3412", "456123", "56781234"]);
});

test("a free seat has a number for a name, and belongs to no handset", () => {
  const view = { ...LOBBY, seats: [{ seat: 1, team: "A", player: null }] };
  assert.deepEqual([nameOf(view, 1), placeWith(view, undefined)], ["Player 1", undefined]);
});

test("a margin is as exact as it is small, in the table's language", () => {
  const outcomes = [null, -2, 0].map((margin_ms) => raceOutcome({ margin_ms }));
  assert.deepEqual(outcomes, ["photo", "delayed", "clear"]);
  setLanguage("sv");
  const texts = [3.44, 84.4].map((margin_ms) => marginText({ margin_ms }));
  assert.deepEqual(texts, ["3,4\u00a0ms", "84\u00a0ms"]);
});

test("the help teaches what the rules allow, whatever they are called", () => {
  const taught = (rules, allows) => {
    const view = { ...HAND, settings: { ...HAND.settings, rules }, allows };
    const text = JSON.stringify(help(view, true));
    return [callName(view, "stop"), text.includes("Double KEMPS"), text.includes("pass that card")];
  };
  assert.deepEqual(taught("cass", HAND.allows), ["Counter KEMPS", false, false]);
  assert.deepEqual(taught("classic", { double: true, pass_and_show: true }), [
    "STOP KEMPS",
    true,
    true,
  ]);
});

test("the replay says why each kind of call was right or wrong", () => {
  const [ada, cy] = ["Ada held queens for 3.2 s.", "Cy had no four of a kind."];
  assert.deepEqual(findings(REVEAL), [ada]);
  assert.deepEqual(findings(told({ call: "double" })), [ada, cy]);
  assert.deepEqual(findings(told({ call: "stop", caller: 2, target: "A" })), [ada]);
  assert.deepEqual(findings(told({ call: "stop", target: "B" })), [
    "Nobody in team B had four of a kind.",
  ]);
  assert.deepEqual(findings(told({ caller: null, has_set: [] })), ["Nobody had four of a kind."]);
});

test("the replay names a call that was beaten, and no race for a card", () => {
  const races = ["QS", "stop"].map((over) => ({ ms: 1, winner: 3, loser: 4, over, margin_ms: 84 }));
  assert.deepEqual(findings(told({ races })).slice(1), ["Di's STOP KEMPS was 84\u00a0ms late."]);
});

test("letters are named as they come and go", () => {
  const view = { ...told({ letters_before: { A: 1, B: 3 } }), letters: { A: 3, B: 2 } };
  assert.deepEqual(
    letterChanges(view).map(({ text }) => text),
    ["Team A gets E and M", "Team B loses M"],
  );
});

test("news passes, and an event that has no picture does not hide it", () => {
  let drawings = 0;
  const news = new News(() => drawings++);
  news.follow({ ...HAND, events: ["early", "touch"].map((type) => ({ type, seat: 2 })) }, HAND);
  assert.deepEqual([news.latestFrom(2).type, news.latestFrom(1)], ["early", undefined]);
  clock.wait(900);
  assert.deepEqual([news.latestFrom(2), drawings], [undefined, 1]);
});

test("only a notice outlives its scene, and it is news once", () => {
  const news = new News(() => {});
  const notices = { record: "The disk is full." };
  news.follow({ ...LOBBY, notices, events: [{ type: "sit", seat: 1 }] }, LOBBY);
  news.follow({ ...HAND, notices }, { ...LOBBY, notices });
  assert.deepEqual([news.latest("notice").code, news.latest("sit")], ["record", undefined]);
  clock.wait(20_000);
  news.follow({ ...HAND, notices }, { ...HAND, notices });
  assert.equal(news.latest("notice"), undefined);
});

test("a call gets its big moment only if the page saw it made, and there is time", () => {
  const hasMoment = (reveal_seconds, before) => {
    const news = new News(() => {});
    news.follow({ ...REVEAL, settings: { ...REVEAL.settings, reveal_seconds } }, before);
    return Boolean(news.latest("call"));
  };
  assert.deepEqual(
    [hasMoment(6, HAND), hasMoment(5, HAND), hasMoment(6, null)],
    [true, false, false],
  );
});

test("each turn of a game sounds once", () => {
  const heard = (view, before) =>
    [...cuesFor(view, before, true)].map(({ type }) => type).join(" ");
  const turns = [
    [{ ...HAND, row: [] }, HAND, "lay"],
    [LOBBY, { ...LOBBY, countdown: { id: 1, kind: "start", ms: 3000 } }, "tick tick tick"],
    [HAND, { ...HAND, countdown: { id: 1, kind: "sweep", ms: 8000 } }, ""],
    [HAND, { ...HAND, pause: { by_host: true, missing: [], resume_ms: null } }, "pause"],
    [HAND, { ...HAND, halted_by: 2 }, "call"],
    [HAND, REVEAL, "call right letter"],
    [HAND, told({ caller: null, right: false, letters: { A: 0, B: 0 } }), "wrong"],
  ];
  for (const [before, view, sounds] of turns) {
    assert.deepEqual([heard(view, before), heard(view, view)], [sounds, ""]);
  }
});

test("the replay's lesson is about the hands that the call was about", () => {
  /** @param {Partial<api.Story>} story */
  const told = (story) =>
    [lesson({ ...REVEAL, story: { ...REVEAL.story, ...story } })].flat().pop();
  /** @type {Partial<api.Story>} */
  const both = {
    has_set: [true, true, false, false],
    giveaways: [1, 2].map((seat) => ({ ms: 1000, seat, rank: "Q", seen: 3 })),
  };
  assert.match(`${told(both)}`, /Ada was seen/);
  assert.match(`${told({ ...both, call: "stop", caller: 1, target: "B" })}`, /Bo was seen/);
  /** @type {api.NearMiss[]} */
  const near_misses = [2, 3].map((seat) => ({ seat, rank: "9", where: "stock", holder: null }));
  assert.match(`${told({ caller: 1, right: false, near_misses })}`, /^Cy had three/);
});

test("the podium is not empty when the bots have won every game", () => {
  const standings = [{ name: "Bo", games: 2, wins: 0, place: 1, guest: 1 }];
  const { steps } = honours({ ...LOBBY, scene: "podium", standings, awards: [] });
  assert.deepEqual(steps, [{ names: ["Bo"], faces: [1], caption: "Won 0 of 2" }]);
});
