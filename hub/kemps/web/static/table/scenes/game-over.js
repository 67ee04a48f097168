// The end of a game: the winners, and who plays next.

/** @import { Mood } from "../../art/avatar.js" */
/** @import { App, Scene } from "../frame.js" */
import { avatar, badge } from "../../art/avatar.js";
import { lettering, scoreTiles } from "../../art/lettering.js";
import { h, range } from "../../lib/dom.js";
import {
  asPlayed,
  cupStage,
  guestName,
  membersOf,
  nameOf,
  nextName,
  teamsOf,
} from "../../lib/view.js";
import { list, rich, t } from "../../lib/words.js";
import { line, offerText, standings, waitingFor } from "../evening.js";
import { fittedName, hostButton, tick } from "../parts.js";

const CONFETTI = 36;
const STANDINGS_SHOWN = 8;
const ROWS_BETWEEN_GAMES = 13;
const HANDOVERS_IN_WORDS = 2;

/** @typedef {api.ViewIn<"game_over">} OverView */

/** @param {OverView} now @param {App} app @returns {Scene} */
export function gameOver(now, app) {
  const view = asPlayed(now);
  /** @param {readonly string[]} teams @param {Mood} mood */
  const players = (teams, mood) =>
    teams.flatMap((team) => membersOf(view, team)).map((place) => player(view, place, mood));
  const company = view.standings.length > 1 || Boolean(view.offer || view.cup);
  return {
    main: h(
      ".ending",
      { class: company && "with-company" },
      h(
        ".moment.over",
        h(".rays"),
        confetti(),
        h("h2.shout", lettering(teamsDid("over.wins", view.winners))),
        h(
          "ul.winners",
          { class: view.winners.length > 1 && "many" },
          players(view.winners, "grin"),
        ),
        h("p.reason", { role: "status" }, reason(view)),
        view.ranking.length > 2 ? ranking(view) : h("ul.losers", players(view.losers, "glum")),
      ),
      company && h(".between", nextGame(view, app), sofar(view)),
    ),
    footer: [
      h("p.prompt", waitingFor(now) || (view.listening && rich("over.again"))),
      view.standings.length > 0 && hostButton(app, { do: "finish" }, "action.finish"),
      hostButton(app, { do: "lobby" }, "host.lobby"),
      hostButton(app, { do: "proceed" }, view.cup ? "host.next" : "host.rematch", "primary"),
    ],
  };
}

/** @param {string} key @param {readonly string[]} teams */
const teamsDid = (key, teams) =>
  t(`${key}.${teams.length > 1 ? "many" : "one"}`, { teams: list(teams) });

/** @param {api.GameResult} result @param {boolean} lettersWin */
const why = ({ table_talk, winners, losers }, lettersWin) =>
  table_talk
    ? t("over.table_talk", { team: table_talk })
    : teamsDid("over.spelled", lettersWin ? winners : losers);

/** @param {OverView} view */
const reason = (view) => why(view, view.letters_win);

/** How a recorded game ended, in a line. @param {api.GameEnding} ending @param {api.TableView} view */
export function endingText({ result, abandoned }, view) {
  if (!result) return t(abandoned ? "over.abandoned" : "over.unfinished");
  return `${teamsDid("over.wins", result.winners)} ${why(result, view.letters_win)}`;
}

/** @param {OverView} view @param {api.Place} place @param {Mood} mood */
const player = (view, place, mood) =>
  h(
    "li",
    avatar(place, mood),
    fittedName(nameOf(view, place.seat)),
    view.ready.includes(place.seat) && tick(),
  );

/** The teams behind the winners. @param {OverView} view */
const ranking = (view) =>
  h(
    "ol.ranking",
    view.ranking
      .filter(({ place }) => place > 1)
      .map(({ team, place, letters }) =>
        h(
          "li",
          h("strong", `${place}.`),
          badge(team),
          fittedName(list(membersOf(view, team).map(({ seat }) => nameOf(view, seat)))),
          scoreTiles(team, letters),
        ),
      ),
  );

/** A final may have fewer. @param {OverView} view */
export const nextTeams = (view) => teamsOf(view).slice(0, view.next.length / 2);

/** @param {OverView} view @param {App} app */
function nextGame(view, app) {
  /** @param {api.NextPlayer} next */
  const moves = ({ name, seat, from_seat }) => name !== null && seat !== from_seat;
  /** @param {api.NextPlayer} next */
  const chair = (next) =>
    h(
      "span.chair",
      { class: moves(next) && "moves", title: t("seat.number", { seat: next.seat }) },
      moves(next) ? `${next.from_seat || ""}→${next.seat}` : next.seat,
    );
  /** @param {api.NextPlayer} next */
  const name = (next) =>
    h("span.next", chair(next), fittedName(nextName(next)), next.ready && tick());
  /** @param {api.HandsetMove} handover */
  const handover = ({ handset, giver, to }) => {
    const spare = (view.spares.find(({ id }) => id === handset) || { name: "" }).name;
    const values = {
      giver: h("bdi", guestName(giver || spare)),
      to: h("bdi", guestName(to)),
    };
    if (giver && view.handovers.length > HANDOVERS_IN_WORDS)
      return h("li.short.fit", values.giver, " → ", values.to);
    return h("li", rich(giver ? "over.hand_over" : spare ? "over.pick_up" : "over.spare", values));
  };
  return h(
    "section.next-game",
    view.cup && h("h2.stage", cupStage(view)),
    h("h3", t(view.next.some(moves) ? "over.next.chairs" : "over.next")),
    h(
      "ul.teams",
      nextTeams(view).map((team) =>
        h("li", badge(team), view.next.filter((next) => next.team === team).map(name)),
      ),
    ),
    h("ul.handovers", view.handovers.map(handover)),
    view.offer &&
      h(
        ".offer",
        h("p", offerText(view.offer, view)),
        hostButton(app, { do: "accept" }, "offer.yes"),
      ),
    line({ ...view, guest_dealer: null, line: stillWaiting(view) }, 4),
  );
}

/** @param {OverView} view */
const stillWaiting = ({ line, next }) =>
  line.filter((waiting) => !next.some(({ name }) => name === waiting));

/** @param {OverView} view */
function sofar(view) {
  const others =
    view.handovers.length +
    view.ranking.length +
    (view.offer ? 2 : 0) +
    (view.cup ? 2 : 0) +
    (stillWaiting(view).length > 0 ? 2 : 0);
  const rows = Math.min(STANDINGS_SHOWN, ROWS_BETWEEN_GAMES - others);
  if (rows < 2 || view.standings.length < 2) return null;
  return h("section", h("h3", t("standings")), standings(view.standings, rows));
}

export const confetti = () => h(".confetti", range(CONFETTI).map(scrap));

/**
 * Scattered by multiples of irrational numbers, so that a redraw moves nothing.
 * @param {number} n
 */
const scrap = (n) =>
  h("i", {
    class: `team-${"ABCD"[n % 4]}`,
    style: { "--x": (n * 0.618) % 1, "--y": (n * Math.SQRT2) % 1, "--turn": (n * Math.PI) % 1 },
  });
