// What several scenes are made of: seats, countdowns, and the buttons and legend along the bottom.

/** @import { Mood } from "../art/avatar.js" */
/** @import { HostControls } from "../host/controls.js" */
/** @import { Child } from "../lib/dom.js" */
/** @import { App } from "./frame.js" */
/** @import { Item } from "./news.js" */
import { avatar, badge } from "../art/avatar.js";
import { rankText } from "../art/cards.js";
import { battery, icon } from "../art/icons.js";
import { lettering } from "../art/lettering.js";
import { timedBy } from "../lib/countdowns.js";
import { h, range } from "../lib/dom.js";
import { dealsFrom, guestName, guestWith, isMissing, nameOf, returners } from "../lib/view.js";
import { rich, t } from "../lib/words.js";

const MOST_SPARES_OFFERED = 4;
const MOST_TAKEN_SHOWN = 4;

/** Long names are set smaller: see lib/fit.js. @param {string} text */
export const fittedName = (text) => h("bdi.name.fit", text);

export const tick = () => h("span.ticked", { role: "img", "aria-label": t("ready") }, icon("tick"));

/** The latest cards that a seat has taken from this row. @param {api.Place} place */
export const took = (place) =>
  place.took.length > 0 &&
  h(
    "span.takes",
    { role: "group", "aria-label": t("seat.took") },
    place.took
      .slice(-MOST_TAKEN_SHOWN)
      .map((card) => h("b", { key: card, "data-suit": card[1] }, rankText(card[0]))),
  );

/**
 * What a scene adds to a seat.
 * @typedef {{ ticked?: boolean, details?: Child, action?: Child }} Marks
 */

/**
 * A player at the table: face, name, and whatever they have just been seen to do.
 * @param {api.TableView} view @param {App} app @param {api.Place} place @param {Marks} marks
 */
export function seatPicture(view, { news, handsetId }, place, { ticked, details, action }) {
  const { player } = place;
  const latest = news.latestFrom(place.seat);
  const tell = news.latest("tell", ({ seat }) => seat === place.seat);
  const { mood, says } = reaction(latest);
  const mine = player && player.id === handsetId;
  return h(
    "li.seat",
    {
      key: place.seat,
      "data-seat": place.seat,
      class: [`team-${place.team}`, isMissing(place) && "missing", !player && "vacant"],
    },
    h(
      ".portrait",
      tell && h(".tell", { key: tell.id, role: "img", "aria-label": t("seat.tell") }),
      avatar(place, isMissing(place) ? "asleep" : mood),
      !player && h("span.number", place.seat),
      badge(place.team),
      player &&
        player.battery_low &&
        h("span.flat", { role: "img", "aria-label": t("seat.battery_low") }, battery(10), "!"),
      ticked && tick(),
    ),
    h(
      ".plate",
      fittedName(player ? nameOf(view, place.seat) : t("seat.free")),
      latest && says
        ? h(".bubble.fit", { key: latest.id }, says)
        : h(
            ".marks",
            mine && h("span.mark.you", t("seat.you")),
            player && player.pace === "relaxed" && h("span.mark.pace", t("seat.relaxed")),
            dealsFrom(view, place.seat) && h("span.mark.dealer", t("seat.dealer")),
            details,
            took(place),
          ),
    ),
    action,
  );
}

/** @param {Item} [item] @returns {{ mood?: Mood, says?: string }} */
export function reaction(item) {
  if (!item) return {};
  switch (item.type) {
    case "gesture":
      return { mood: item.gesture, says: t(`gesture.${item.gesture}`) };
    case "early":
    case "lapse":
    case "slap":
      return { mood: "glum", says: t(`seat.${item.type}`) };
    case "show":
      return { says: t("seat.show") };
    case "sit":
      return { mood: "grin" };
    default:
      return {};
  }
}

// Countdowns run in CSS, start again with a new id, and stand still in a pause.

/**
 * A bar that runs out, if the view is counting down to one of `kinds`.
 * @param {api.TableView} view @param {api.CountdownKind[]} kinds
 */
export function timeBar({ countdown }, ...kinds) {
  return bar(countdown && kinds.includes(countdown.kind) ? countdown : null);
}

/** @param {api.Countdown | api.Waiting | null} time */
export const bar = (time) =>
  h(
    ".fuse",
    { class: time && "burning" },
    time &&
      h("i", {
        ...timedBy("kind" in time ? "countdown_ms" : "waiting_ms"),
        style: { "animation-duration": `${time.ms}ms` },
      }),
  );

/** Three, two, one. Without a `kind`, it ends a pause. @param {{ kind?: string, ms: number }} countdown */
export function bigCount({ kind, ms }) {
  const seconds = Math.ceil(ms / 1000);
  return h(
    ".count",
    { ...timedBy(kind ? "countdown_ms" : "resume_ms"), "aria-hidden": true },
    range(seconds).map((n) =>
      h("span.digit", { style: { "--after": `${n}s` } }, lettering(`${seconds - n}`)),
    ),
  );
}

// Along the bottom

/** What the handset's buttons do here. @param {string[]} keys */
export const legend = (...keys) =>
  h(
    "ul.legend",
    keys.map((key) => h("li", { key }, rich(`legend.${key}`))),
  );

/**
 * Only the host's page has it. For a moment it is deaf: that click was meant for the last scene.
 * @param {App} app @param {api.Command | (() => void)} command @param {string} label @param {"primary"} [style]
 */
export const hostButton = ({ controls, news }, command, label, style) =>
  controls.allowed &&
  h(
    "button.button",
    {
      key: label,
      class: style,
      disabled: Boolean(news.latest("scene")),
      onclick: (/** @type {Event & { detail?: number }} */ { detail: clicks = 1 }) =>
        clicks < 2 && (typeof command === "function" ? command() : controls.send(command)),
    },
    t(label),
  );

/** @param {api.TableView} view @param {HostControls} controls @param {api.Place} place */
export function giveSeatButtons(view, controls, { seat, player }, most = MOST_SPARES_OFFERED) {
  /** @param {string} to @param {string} label */
  const give = (to, label) =>
    h(
      "button.button",
      { key: to, onclick: () => controls.send({ do: "give_seat", seat, to }) },
      label,
    );
  /** @param {api.Status} spare */
  const holderOf = ({ id, name }) => (guestWith(view, id) || { name }).name;
  const owner = view.spares.find((spare) =>
    returners(view).some((back) => back.seat === seat && back.name === holderOf(spare)),
  );
  /** @param {api.Status} spare */
  const label = (spare) => {
    const holder = guestName(holderOf(spare));
    if (spare === owner) return t("host.give_back", { name: nameOf(view, seat) });
    const unnamed = spare.link === "virtual" ? "host.give_to_drawn" : "host.give_to_spare";
    return holder ? t("host.give_to", { name: holder }) : t(unnamed);
  };
  return [
    (owner ? [owner] : view.spares.slice(0, most)).map((spare) => give(spare.id, label(spare))),
    !(player && player.bot) && give("bot", t("host.give_to_bot")),
  ];
}
