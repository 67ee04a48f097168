// The table, small: all that a player needs when no television is in sight. It is drawn from the
// public view alone, so it looks the same to a neighbour whatever its owner holds.

/** @import { Child } from "../lib/dom.js" */
/** @import { RowView } from "../lib/view.js" */
/** @import { News } from "../table/news.js" */
import { badge } from "../art/avatar.js";
import { rankText } from "../art/cards.js";
import { icon } from "../art/icons.js";
import { lettering } from "../art/lettering.js";
import { h } from "../lib/dom.js";
import {
  asPlayed,
  callName,
  cupStage,
  dealsFrom,
  guestName,
  hasRow,
  isAwaited,
  isDoneWithRow,
  isMissing,
  membersOf,
  motionText,
  nameOf,
  nextName,
  placeOf,
  ruleChange,
  teamsOf,
  WORD,
  wording,
} from "../lib/view.js";
import { list, rich, t } from "../lib/words.js";
import { offerText, waitingFor } from "../table/evening.js";
import { honours, saveButton } from "../table/keepsake.js";
import { bigCount, fittedName, reaction, timeBar, took } from "../table/parts.js";
import { endingText, nextTeams } from "../table/scenes/game-over.js";
import { announcement, awaited } from "../table/scenes/hand.js";
import { findings, headline } from "../table/scenes/reveal.js";

// Who is at the table

/** A row for each team. @param {api.TableView} view @param {News} news @param {api.Place} [own] */
export function teams(view, news, own) {
  if (view.scene === "podium") return null;
  /** @param {string} team */
  const row = (team) =>
    h(
      "li",
      { class: `team-${team}` },
      badge(team),
      membersOf(view, team).map((place) => player(view, news, place, place === own)),
      view.scene !== "lobby" && view.scene !== "duel" && letters(view, team),
    );
  return h("ul.sides", teamsOf(view).map(row));
}

/** @param {api.TableView} view @param {string} team */
function letters(view, team) {
  const count = view.letters[team];
  const changed = view.scene === "reveal" && view.story.letters_before[team] !== count;
  return h(
    "span.score",
    { class: changed && "changed", role: "img", "aria-label": t("letters.count", { team, count }) },
    WORD.slice(0, count).padEnd(WORD.length, "·"),
  );
}

/** @param {api.TableView} view @param {News} news @param {api.Place} place @param {boolean} isOwn */
function player(view, news, place, isOwn) {
  const { seat } = place;
  const remark = reaction(news.latestFrom(seat)).says || outcome(view, seat);
  const tell = news.latest("tell", (item) => item.seat === seat);
  return h(
    "span.one",
    {
      "data-seat": seat,
      class: [
        isOwn && "own",
        tell && "tells",
        isMissing(place) && "missing",
        !remark && place.took.length > 0 && "has-taken",
      ],
    },
    fittedName(place.player ? nameOf(view, seat) : t("seat.free")),
    h("b", isMissing(place) || isAwaited(place) ? icon("warning") : doing(view, seat)),
    remark
      ? h(
          "em",
          { class: (view.scene === "reveal" || (view.scene === "lobby" && !isOwn)) && "optional" },
          remark,
        )
      : took(place),
  );
}

/** Which card their finger is on, or that they are ready. @param {api.TableView} view @param {number} seat */
function doing(view, seat) {
  const slot = hasRow(view) ? view.row.findIndex((laid) => laid.touched_by.includes(seat)) : -1;
  if (slot >= 0) return `R${slot + 1}`;
  if (view.scene === "duel") return null;
  return (hasRow(view) ? isDoneWithRow(view, seat) : view.ready.includes(seat)) && icon("tick");
}

/** @param {api.TableView} view @param {number} seat */
function outcome(view, seat) {
  if (view.scene === "reveal") return ranks(view.story.hands[seat - 1]);
  if (view.scene === "lobby") return roles(view, seat);
  if (view.scene !== "duel") return null;
  const result = view.results.find((one) => one.seat === seat);
  return result ? `${result.ms}\u00a0ms` : view.false_starts.includes(seat) && t("seat.early");
}

/** @param {api.TableView} view @param {number} seat */
function roles(view, seat) {
  const relaxed = placeOf(view, seat).player?.pace === "relaxed";
  const marks = [dealsFrom(view, seat) && t("seat.dealer"), relaxed && t("seat.relaxed")];
  return marks.filter(Boolean).join(" · ");
}

/** @param {readonly string[]} cards */
const ranks = (cards) => cards.map((card) => rankText(card[0])).join("\u00a0");

// What is going on

/** @param {Child} title @param {Child[]} details */
const told = (title, ...details) => [h("h2", title), details.some(Boolean) && h("p", details)];

/** @param {api.TableView} view @param {News} news @returns {Child} */
export function happening(view, news) {
  if (view.pause) return paused(view, view.pause);
  if (view.countdown && ["start", "cash"].includes(view.countdown.kind))
    return bigCount(view.countdown);
  const bar = timeBar(view, "sweep", "last_call", "head_start", "name_team", "reveal");
  switch (view.scene) {
    case "lobby":
      return inTheLobby(view, news);
    case "duel":
      return h("h2.flash", lettering(t(`duel.${view.phase}`)));
    case "hand":
      return [inPlay(view, news), bar];
    case "reveal":
      return [told(headline(asPlayed(view)), findings(asPlayed(view)).map(finding)), bar];
    case "game_over":
      return [
        told(
          endingText({ result: view, abandoned: false }, view),
          waitingFor(view) || nextGame(view),
        ),
        leaders(view),
      ];
    case "podium":
      return [
        h("h2", honours(view).title),
        view.standings
          .filter(({ games }) => games > 0)
          .slice(0, 4)
          .map(standing),
        saveButton(view),
      ];
  }
}

/** @param {api.TableView} view @param {api.PauseView} pause */
function paused(view, { resume_ms, missing, menu }) {
  if (resume_ms !== null) return bigCount({ ms: resume_ms });
  const names = missing.map((seat) => nameOf(view, seat));
  const whom = names.length > 2 ? t("waiting.many", { count: names.length }) : list(names);
  const [leading] = [...menu].sort((a, b) => b.votes.length - a.votes.length);
  return told(
    names.length ? t("waiting", { names: whom }) : t("pause.title"),
    leading?.votes.length > 0 &&
      `${motionText(view, leading)}: ${leading.votes.length}/${leading.needed}`,
  );
}

/** What is being played, or has just been changed. @param {api.ViewIn<"lobby">} view @param {News} news */
function inTheLobby(view, news) {
  const change = news.latest("rule");
  if (change) return told(ruleChange(view, change));
  if (view.waiting) return told(waitingFor(view));
  const { label, why } = wording(view, "way", view.way);
  return told(label, view.offer ? offerText(view.offer, view) : cupStage(view) || why);
}

/** @param {RowView} view @param {News} news */
function inPlay(view, news) {
  if (view.halted_by) {
    const name = h("bdi", nameOf(view, view.halted_by));
    return told(`${callName(view, "stop")}!`, rich("hand.which_team", { name }));
  }
  if (view.phase === "last_call")
    return told(t("hand.last_call"), awaited(view) || t("hand.no_cards"));
  const stock = `${t("hand.number", { hand: view.hand })} · ${view.stock} ${t("hand.stock")}`;
  const stakes = t("stakes", { end: t(view.letters_win ? "stakes.win" : "stakes.lose") });
  return [
    told(announcement(view, { news })),
    h("p.optional", `${stock} · ${cupStage(view) || stakes}`),
  ];
}

/** Unless it is the same people again. @param {api.ViewIn<"game_over">} view */
function nextGame(view) {
  if (view.settings.rotation === "stay" && !view.line.length && !view.cup) return null;
  /** @param {string} team */
  const names = (team) => view.next.filter((next) => next.team === team).map(nextName);
  const sides = nextTeams(view).map((team) => list(names(team)));
  return h("span.optional", `${cupStage(view) || t("over.next")}: ${sides.join(" · ")}`);
}

/** @param {api.TableView} view */
function leaders({ standings }) {
  const best = standings.filter(({ wins }) => wins > 0).slice(0, 3);
  const scores = best.map(({ name, wins }) => `${guestName(name)}\u00a0${wins}`);
  return best.length > 0 && h("p.roomy", `${t("standings")}: ${scores.join(", ")}`);
}

/** @param {string} text @param {number} n */
const finding = (text, n) => h("span", { class: n > 1 && "optional" }, text, " ");

/** @param {api.Standing} standing */
const standing = ({ place, name, wins, games }) =>
  h("p", `${place}. `, h("bdi", guestName(name)), ` · ${t("standings.score", { wins, games })}`);
