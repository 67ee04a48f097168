// After a hand: first the call, large, and then the replay.

/** @import { App, Scene } from "../frame.js" */
import { avatar, badge } from "../../art/avatar.js";
import { icon } from "../../art/icons.js";
import { lettering, scoreTiles } from "../../art/lettering.js";
import { h } from "../../lib/dom.js";
import {
  asPlayed,
  callName,
  guestName,
  isOverCard,
  marginText,
  nameOf,
  partnerOf,
  placeOf,
  raceOutcome,
  teamsOf,
  WORD,
} from "../../lib/view.js";
import { list, number, rich, t } from "../../lib/words.js";
import { hostButton, timeBar } from "../parts.js";
import { timeline } from "./timeline.js";

const MOST_BETS_SHOWN = 4;

/** @typedef {api.ViewIn<"reveal">} RevealView */

/** @param {RevealView} view @param {App} app @returns {Scene} */
export function reveal(view, app) {
  const { news, controls } = app;
  const charge = { onclick: () => controls.hearTableTalk() };
  return {
    main: news.latest("call") ? bigCall(asPlayed(view)) : replay(asPlayed(view)),
    footer: [
      h("p.prompt", view.listening && rich("reveal.ready")),
      controls.allowed &&
        !view.decided &&
        signalsWithoutSet(view).length > 0 &&
        h("button.button", charge, t("host.table_talk")),
      hostButton(app, { do: "proceed" }, "host.next", "primary"),
      timeBar(view, "reveal"),
    ],
  };
}

/**
 * The big moment: who called, whether they were right, and the letters that follow.
 * @param {RevealView} view
 */
function bigCall(view) {
  const { caller, call, right } = view.story;
  const called = caller !== null;
  return h(
    ".moment",
    { class: `call-${call}`, role: "status" },
    h(".rays"),
    called && h("p.caller", avatar(placeOf(view, caller), "shout"), h("bdi", nameOf(view, caller))),
    h("h2.shout", lettering(called ? `${callName(view, call)}!` : t("reveal.no_call"))),
    called &&
      h(
        "p.outcome",
        { class: right && "right" },
        icon(right ? "tick" : "cross"),
        t(`reveal.${right}`),
      ),
    h(
      "ul.awards",
      { class: letterChanges(view).length > 2 && "many" },
      letterChanges(view).map(({ team }) =>
        h("li", badge(team), scoreTiles(team, view.letters[team], view.story.letters_before[team])),
      ),
    ),
  );
}

/** @param {RevealView} view */
export const letterChanges = (view) =>
  teamsOf(view).flatMap((team) => {
    const [before, now] = [view.story.letters_before[team], view.letters[team]];
    if (before === now) return [];
    const changed = list([...WORD.slice(Math.min(before, now), Math.max(before, now))]);
    const key = now > before ? "letters.gets" : "letters.loses";
    return [{ team, text: t(key, { team, letters: changed }) }];
  });

/** @param {RevealView} view */
export function replay(view) {
  const { story } = view;
  return h(
    ".replay",
    h(
      ".verdict",
      h(".fit", { role: "status" }, h("h2", headline(view)), h("p", findings(view).join(" "))),
      h(
        "ul.changes",
        { class: letterChanges(view).length > 1 && "many" },
        letterChanges(view).map(({ team, text }) => h("li", badge(team), text)),
      ),
    ),
    timeline(view),
    signalsWithoutSet(view).length > 0
      ? h("p.evidence.damning", evidence(view))
      : h("p.evidence", lesson(view)),
    story.bets.length > 0 && h("p.bets.fit", betsText(view)),
    story.late_presses > 0 && h("p.aside", t("reveal.late_presses", { count: story.late_presses })),
  );
}

/** @param {RevealView} view */
export function headline(view) {
  const { caller, call, right } = view.story;
  if (caller === null) return t("reveal.no_call");
  return [
    rich("reveal.called", { name: h("bdi", nameOf(view, caller)), call: callName(view, call) }),
    h(
      "span.outcome",
      { class: right && "right" },
      icon(right ? "tick" : "cross"),
      t(`reveal.${right}`),
    ),
  ];
}

/** Why the call was right or wrong, and who was just too late. @param {RevealView} view */
export function findings(view) {
  const { caller, call, target, has_set, sets, races } = view.story;
  /** @param {number} seat */
  const holding = (seat) => {
    const name = nameOf(view, seat);
    if (!has_set[seat - 1]) return t("reveal.no_set", { name });
    const held = sets.filter((set) => set.seat === seat).pop();
    if (!held) return t("reveal.had_set", { name });
    const seconds = number((held.to_ms - held.from_ms) / 1000, 1);
    return t("reveal.held", { name, ranks: t(`ranks.${held.rank}`), seconds });
  };
  const holders = view.seats.map(({ seat }) => seat).filter((seat) => has_set[seat - 1]);
  const lateCall = races
    .filter((race) => !isOverCard(race))
    .slice(0, 1)
    .map((race) => tooLate(view, race));

  if (caller === null)
    return holders.length ? holders.slice(0, 2).map(holding) : [t("reveal.no_sets")];
  if (call === "stop") {
    const caught = holders.filter((seat) => placeOf(view, seat).team === target);
    const why = caught.length
      ? caught.map(holding)
      : [t("reveal.team_no_set", { team: target || "" })];
    return [...why, ...lateCall];
  }
  const judged = [partnerOf(view, caller), ...(call === "double" ? [caller] : [])];
  return [...judged.map(holding), ...lateCall];
}

/** Whether a seat's hand is one that the call was about. @param {RevealView} view @param {number} seat */
function wasJudged(view, seat) {
  const { caller, call, target } = view.story;
  if (caller === null) return true;
  if (call === "stop") return placeOf(view, seat).team === target;
  return seat === partnerOf(view, caller) || (call === "double" && seat === caller);
}

/** The one thing that a watcher could have read, or misread, in those hands. @param {RevealView} view */
export function lesson(view) {
  const { has_set, ms } = view.story;
  /** @param {{ seat: number }} one */
  const judged = ({ seat }) => wasJudged(view, seat);
  /** @param {number} seat @param {string} rank */
  const about = (seat, rank) => ({ name: nameOf(view, seat), ranks: t(`ranks.${rank}`) });
  const known = view.story.giveaways.filter((one) => judged(one) && has_set[one.seat - 1]).pop();
  const decoy =
    !view.story.right && !known && view.story.swaps.filter((one) => judged(one) && one.decoy).pop();
  if (decoy)
    return [
      icon("mask"),
      t("reveal.decoy", { ...about(decoy.seat, decoy.took[0]), seen: decoy.seen }),
    ];
  if (known) {
    const seconds = number((ms - known.ms) / 1000, 1);
    return [
      icon("eye"),
      t("reveal.giveaway", { ...about(known.seat, known.rank), seen: known.seen, seconds }),
    ];
  }
  const miss = view.story.near_misses.find(judged);
  if (!miss) return t("reveal.clean");
  return t(`reveal.near.${miss.where}`, {
    ...about(miss.seat, miss.rank),
    holder: miss.holder ? nameOf(view, miss.holder) : "",
  });
}

/** The best of the line's bets. @param {RevealView} view */
function betsText({ story }) {
  const best = [...story.bets].sort((a, b) => b.points - a.points).slice(0, MOST_BETS_SHOWN);
  const bets = best.map(({ name, team, points }) =>
    h(
      "span",
      h("bdi", guestName(name)),
      badge(team),
      h("b", points > 0 ? `+${points}` : `−${-points}`),
    ),
  );
  return rich("reveal.bets", { bets });
}

/** @param {RevealView} view @param {api.ToldRace} race */
const tooLate = (view, race) =>
  t(`reveal.beaten.${raceOutcome(race)}`, {
    name: nameOf(view, race.loser),
    call: callName(view, race.over),
    margin: marginText(race),
  });

/** @param {RevealView} view */
const signalsWithoutSet = ({ story }) =>
  story.signals.filter(({ real, with_set }) => real && !with_set);

/** @param {RevealView} view */
function evidence(view) {
  const signals = signalsWithoutSet(view);
  const senders = [...new Set(signals.map(({ seat }) => seat))].map((seat) => {
    const times = signals.filter((signal) => signal.seat === seat).length;
    return nameOf(view, seat) + (times > 1 ? ` ×${times}` : "");
  });
  return [icon("warning"), h("span", t("reveal.evidence", { names: list(senders) }))];
}
