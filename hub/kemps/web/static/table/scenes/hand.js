// The table in play: seats round the felt, and the row over its four buttons.

/** @import { Child } from "../../lib/dom.js" */
/** @import { RowView } from "../../lib/view.js" */
/** @import { App, Scene } from "../frame.js" */
import { avatar, badge } from "../../art/avatar.js";
import { card, cardBack, smallCard } from "../../art/cards.js";
import { icon } from "../../art/icons.js";
import { lettering } from "../../art/lettering.js";
import { h, range } from "../../lib/dom.js";
import {
  callName,
  cupStage,
  dealerName,
  isAwaited,
  isDoneWithRow,
  isOverCard,
  marginText,
  membersOf,
  nameOf,
  placeOf,
  placeWith,
  raceOutcome,
  teamsOf,
} from "../../lib/view.js";
import { chip, list, rich, t } from "../../lib/words.js";
import { line, waitingFor } from "../evening.js";
import { bar, bigCount, fittedName, legend, seatPicture, timeBar } from "../parts.js";

/** @param {api.ViewIn<"hand">} view @param {App} app @returns {Scene} */
export function hand(view, app) {
  return {
    main: [
      table(view, app),
      view.halted_by !== null && nameTheTeam(view, app, placeOf(view, view.halted_by)),
    ],
    footer: legend("swap", "ready", "signal", "kemps", "stop"),
  };
}

/** @param {RowView} view @param {App} app */
function table(view, app) {
  return h(
    ".table",
    h(
      ".felt",
      h("p.announcement.fit", { role: "status" }, announcement(view, app)),
      view.phase === "last_call" && h("h2.last-call", lettering(t("hand.last_call"))),
      h(
        "ol.row",
        range(4).map((slot) => rowSlot(view, app, slot)),
      ),
      timeBar(view, "sweep", "last_call", "head_start"),
      view.countdown && view.countdown.kind === "cash" && bigCount(view.countdown),
    ),
    h(
      ".stock",
      h(".pile", { class: view.stock === 0 && "bare" }, view.stock > 0 && cardBack()),
      h("p", h("strong", view.stock), t("hand.stock")),
    ),
    line(view, 2),
    h(
      "p.discards",
      h("span", t("hand.number", { hand: view.hand })),
      view.cup && h("strong", cupStage(view)),
    ),
    h(
      "ul.seats",
      view.seats.map((place) =>
        seatPicture(view, app, place, { ticked: isDoneWithRow(view, place.seat) }),
      ),
    ),
  );
}

/** @param {RowView} view @param {App} app @param {number} slot */
function rowSlot(view, { handsetId }, slot) {
  const laid = view.row[slot];
  const meantFor = laid && (laid.passed_to || (laid.touched_by.length === 0 && laid.kept_for));
  const touchers = laid ? laid.touched_by.map((seat) => placeOf(view, seat)) : [];
  /** @param {api.Place} place @param {Child} label */
  const tag = (place, label) =>
    h(
      "span.tag",
      { key: place.seat, class: `team-${place.team}` },
      label,
      fittedName(nameOf(view, place.seat)),
    );
  return h(
    "li.slot",
    {
      "data-slot": slot,
      "data-button": placeWith(view, handsetId) && `r${slot + 1}`,
      class: touchers.length > 0 && `touched team-${touchers[0].team}`,
    },
    h(
      ".well",
      laid && card(laid.card),
      h(
        ".tags",
        meantFor && tag(placeOf(view, meantFor), [icon("down"), t("hand.passed")]),
        touchers.map((place) => tag(place, avatar(place))),
      ),
    ),
    chip(`R${slot + 1}`),
  );
}

/** Whose handsets have gone quiet, so that no press can be ruled on. @param {RowView} view */
export function awaited(view) {
  const names = view.seats.filter(isAwaited).map(({ seat }) => nameOf(view, seat));
  const whom = names.length > 2 ? t("waiting.many", { count: names.length }) : list(names);
  return names.length > 0 && h("span.waiting", t("hand.awaited", { names: whom }));
}

/** @param {RowView} view @param {Pick<App, "news">} app */
export function announcement(view, { news }) {
  const heldUp = awaited(view);
  if (heldUp) return heldUp;
  if (view.phase === "last_call") return t("hand.no_cards");
  if (view.waiting_for_go)
    return h(
      "span.waiting",
      h("span", rich("hand.go", { name: h("bdi", dealerName(view)) })),
      bar(view.waiting),
    );
  if (view.phase === "closed") return t("hand.closed");
  if (view.waiting) return waitingFor(view);
  if (view.head_start.length > 0) {
    const names = view.head_start.map((seat) => nameOf(view, seat));
    return t("hand.head_start", {
      names: names.length > 2 ? t("waiting.many", { count: names.length }) : list(names),
    });
  }
  const race = news.latest("race", isOverCard);
  return race ? raceResult(view, race) : t("hand.open");
}

/** @param {api.TableView} view @param {api.RaceEvent & { id: number }} race */
const raceResult = (view, race) =>
  h(
    "span.race",
    { key: race.id },
    smallCard(race.over),
    h(
      "span",
      rich(`race.${raceOutcome(race)}`, {
        winner: h("bdi", nameOf(view, race.winner)),
        loser: h("bdi", nameOf(view, race.loser)),
        margin: h("strong", marginText(race)),
      }),
    ),
  );

/** @param {api.TableView} view @param {App} app @param {api.Place} caller */
function nameTheTeam(view, { handsetId }, caller) {
  const isMine = placeWith(view, handsetId) === caller;
  /** @param {string} team */
  const names = (team) => membersOf(view, team).map(({ seat }) => fittedName(nameOf(view, seat)));
  return h(
    ".curtain",
    h(
      ".sheet.halt",
      { role: "status" },
      h("h2", lettering(`${callName(view, "stop")}!`)),
      h("h3", rich("hand.which_team", { name: h("bdi", nameOf(view, caller.seat)) })),
      h(
        "ul.suspects",
        teamsOf(view).map(
          (team, n) =>
            team !== caller.team &&
            h(
              "li",
              { "data-button": isMine && `r${n + 1}` },
              badge(team),
              h("p", names(team)),
              chip(`R${n + 1}`),
            ),
        ),
      ),
      timeBar(view, "name_team"),
    ),
  );
}
