// The reaction duel: wait for the flash, and see who was quickest.

/** @import { Mood } from "../../art/avatar.js" */
/** @import { App, Scene } from "../frame.js" */
import { avatar } from "../../art/avatar.js";
import { lettering } from "../../art/lettering.js";
import { h } from "../../lib/dom.js";
import { marginText, nameOf, placeOf, placeWith, raceOutcome } from "../../lib/view.js";
import { t } from "../../lib/words.js";
import { fittedName, hostButton, timeBar } from "../parts.js";

/** @param {api.ViewIn<"duel">} view @param {App} app @returns {Scene} */
export function duel(view, app) {
  const placed = [...view.results.map(({ seat }) => seat), ...view.false_starts];
  const others = view.seats.filter(({ seat, player }) => player && !placed.includes(seat));
  return {
    top: h("p.pitch", t("duel.title")),
    main: h(
      ".duel",
      { class: view.phase, "data-button": placeWith(view, app.handsetId) && "r1" },
      h("h2", { "aria-live": "assertive" }, lettering(t(`duel.${view.phase}`))),
      h(
        "ol.duellists",
        view.results.map((result, rank) =>
          duellist(view, result.seat, rank ? "calm" : "grin", `${result.ms} ms`, gap(result, rank)),
        ),
        others.map(({ seat }) => duellist(view, seat, view.phase === "done" ? "asleep" : "calm")),
        view.false_starts.map((seat) => duellist(view, seat, "glum", null, t("seat.early"))),
      ),
    ),
    footer: [
      h("p.prompt", view.phase !== "done" && t("duel.how")),
      hostButton(app, { do: "proceed" }, "host.lobby"),
      timeBar(view, "duel"),
    ],
  };
}

/** @param {api.DuelResult} result @param {number} rank */
function gap(result, rank) {
  if (rank === 0) return t("duel.quickest");
  return raceOutcome(result) === "photo" ? t("photo_finish") : `+${marginText(result)}`;
}

/**
 * @param {api.TableView} view @param {number} seat @param {Mood} mood
 * @param {string | null} [time] @param {string} [remark]
 */
const duellist = (view, seat, mood, time, remark) =>
  h(
    "li",
    { key: seat, class: mood === "grin" && "first" },
    avatar(placeOf(view, seat), mood),
    fittedName(nameOf(view, seat)),
    h("strong.time", time || "–"),
    h("span.remark", remark),
  );
