// The lobby: the seats round the QR code, and the menu: ways to play, house rules and guests.

/** @import { Attributes, Child } from "../../lib/dom.js" */
/** @import { App, Scene } from "../frame.js" */
import { avatar } from "../../art/avatar.js";
import { card } from "../../art/cards.js";
import { battery, icon } from "../../art/icons.js";
import { h } from "../../lib/dom.js";
import { cupStage, isMissing, nameOf, placeWith, ruleChange, wording } from "../../lib/view.js";
import { rich, t } from "../../lib/words.js";
import { line, offerText, standings, waitingFor } from "../evening.js";
import { advice, joinCode } from "../invitation.js";
import { markedIn } from "../menu.js";
import { notice } from "../news.js";
import { bigCount, hostButton, legend, seatPicture } from "../parts.js";

/** @param {api.ViewIn<"lobby">} view @param {App} app @returns {Scene} */
export function lobby(view, app) {
  const seated = view.seats.some(({ player }) => player);
  return {
    top: notice(view, app) || advice(view, app) || h("p.pitch.fit", t("pitch")),
    main: h(
      ".lobby",
      h(
        ".room",
        h(
          ".ring",
          h(".felt", centre(view, app)),
          h(
            "ul.seats",
            view.seats.map((place) => lobbySeat(view, app, place)),
          ),
        ),
        h("p.prompt.fit", { role: "status" }, prompt(view, app, seated)),
        line(view, view.seats.length === 8 ? 3 : 6),
      ),
      menu(view, app),
    ),
    footer: [
      legend(
        "seat",
        "browse",
        "change",
        view.settings.signals === "gesture" ? "suggest" : "pattern",
        "try",
        "deal",
        "duel",
      ),
      seated && hostButton(app, { do: "duel" }, "host.duel"),
      hostButton(app, { do: "proceed" }, seated ? "host.start" : "host.watch", "primary"),
    ],
  };
}

/** @param {api.ViewIn<"lobby">} view @param {App} app @param {boolean} seated */
function prompt(view, { news }, seated) {
  const calledOff = news.latest("called_off");
  if (view.countdown) return rich("lobby.starting");
  const change = news.latest("rule");
  if (change) return h("strong.changed", ruleChange(view, change));
  if (view.waiting) return waitingFor(view);
  if (calledOff && calledOff.seat)
    return t("lobby.called_off.by", { name: nameOf(view, calledOff.seat) });
  if (calledOff) return t("lobby.called_off");
  const free = view.seats.some(({ player }) => !player);
  const waiting = view.spares.some(({ link }) => link !== "virtual");
  if (!seated || (free && waiting)) return t("lobby.sit");
  return rich(free ? "lobby.ready_bots" : "lobby.ready");
}

/** @param {api.TableView} view @param {App} app */
function centre(view, app) {
  if (view.countdown) return bigCount(view.countdown);
  const fan = h(".fan", { "aria-hidden": true }, ["QC", "QD", "QS", "QH"].map(card));
  return joinCode(app, "caption") || fan;
}

/** @param {api.ViewIn<"lobby">} view @param {App} app @param {api.Place} place */
function lobbySeat(view, app, place) {
  const { controls } = app;
  const { player } = place;
  const editable = controls.allowed && player && !player.bot;
  return seatPicture(view, app, place, {
    ticked: view.ready.includes(place.seat),
    details: player && [
      h("span.mark", { title: t("seat.number", { seat: place.seat }) }, place.seat),
      isMissing(place) ? h("span.mark.alarm", t("seat.missing")) : playsOn(player),
    ],
    action:
      editable &&
      h("button.cover", {
        "aria-label": t("host.edit", { name: nameOf(view, place.seat) }),
        title: t("host.edit", { name: nameOf(view, place.seat) }),
        onclick: () => controls.openSeatMenu(player.guest),
      }),
  });
}

/** A bot's level, or a handset's link and battery. @param {api.Occupant} player */
function playsOn({ bot, link, battery: percent }) {
  if (bot) return h("span.link", t(`choice.bots.${bot}`));
  if (!link) return null;
  const word = link !== "virtual" && t(`link.${link}`); // its plate says "You", and has no room
  return h(
    "span.link",
    h("span", { role: "img", "aria-label": t(`link.${link}`) }, icon(link)),
    percent === null ? h("span.word", word) : [battery(percent), h("span.word", `${percent}%`)],
  );
}

// The menu

const PAGES = /** @type {const} */ (["ways", "rules", "guests"]);

/** The page that was clicked, which is shown until a handset moves the cursor. */
let turnedTo = { page: "", from: "" };

/** @param {api.ViewIn<"lobby">} view @param {App} app */
function menu(view, app) {
  const open = view.menus.map(({ menu }) => (markedIn(menu) || { id: "" }).id);
  const cursor = [view.page, view.cursor, ...open].join();
  if (turnedTo.from !== cursor) turnedTo = { page: view.page, from: cursor };
  const { page } = turnedTo;
  /** @param {string} name */
  const tab = (name) => {
    const onclick = () => {
      turnedTo.page = name;
      app.redraw();
    };
    return h("button", { "aria-pressed": String(name === page), onclick }, t(`page.${name}`));
  };
  /** @param {Child} rows */
  const listed = (rows) =>
    h("ul.rules", { key: page, "data-page": page, "aria-label": t(`page.${page}`) }, rows);
  return h(
    ".menu",
    { class: page === "ways" && view.offer && "offering" },
    h(".tabs", PAGES.map(tab)),
    page === "ways" && listed([view.ways.map((name) => way(view, app, name)), cup(view, app)]),
    page === "rules" && listed(view.menu.map((row) => rule(view, app, row))),
    page === "guests" && listed(view.actions.map((name) => action(view, app, name))),
    page === "guests" && view.actions.includes("finish") && standings(view.standings, 6),
    page === "ways" &&
      view.offer &&
      h(
        ".offer",
        h("p", offerText(view.offer, view), " ", h("span.aside", rich("offer.how"))),
        hostButton(app, { do: "accept" }, "offer.yes"),
      ),
  );
}

/** The faces of those whose own cursors are on a row. @param {api.TableView} view @param {string} id */
function cursors(view, id) {
  const here = view.menus.filter(({ menu }) => {
    const item = markedIn(menu);
    return item && (item.setting || item.id) === id;
  });
  const places = here.slice(0, 3).map(({ handset }) => placeWith(view, handset));
  return h(
    "span.cursors",
    places.map((place) => place && avatar(place)),
  );
}

/**
 * A row that the host can click, and that others see.
 * @param {App} app @param {Attributes} attributes @param {(() => void) | null} onclick @param {Child[]} content
 */
function row({ controls }, attributes, onclick, ...content) {
  const clickable = controls.allowed && onclick;
  return h(
    "li",
    attributes,
    h(clickable ? "button.rule" : ".rule", { onclick: clickable }, content),
  );
}

/** @param {api.ViewIn<"lobby">} view @param {App} app @param {string} name */
const way = (view, app, name) =>
  row(
    app,
    { key: name, "aria-current": name === view.way },
    () => app.controls.send({ do: "way", name }),
    h("strong.what", t(`way.${name}`)),
    h("span.why", t(`way.${name}.why`)),
  );

/** Each click gives it more time, and the last calls it off. @param {api.ViewIn<"lobby">} view @param {App} app */
function cup(view, app) {
  const now = view.cup ? view.cup.minutes : 0;
  const minutes = view.cup_minutes.find((choice) => choice > now) || 0;
  const { label, why } = wording(view, "cup", now);
  return row(
    app,
    { key: "cup", class: "cup", "data-rule": "cup", "aria-current": now > 0 },
    () => app.controls.send({ do: "cup", minutes }),
    h("strong.what", `${t("rule.cup")}: ${label}`, cursors(view, "cup")),
    h("span.why", view.cup ? `${cupStage(view)}. ${why}` : why),
  );
}

/** @param {api.ViewIn<"lobby">} view @param {App} app @param {api.LobbyAction} name */
function action(view, app, name) {
  const { controls } = app;
  /** @type {Partial<Record<api.LobbyAction, () => void>>} */
  const clicks = {
    add_guest: () => controls.openGuests(),
    finish: () => controls.send({ do: "finish" }),
    offer: () => controls.send({ do: "accept" }),
  };
  const offer = name === "offer" && view.offer;
  return row(
    app,
    { key: name, "aria-current": view.page === "guests" && name === view.cursor },
    clicks[name] || (() => controls.openMenu()),
    h("span.what", t(offer ? `action.offer.${offer.kind}` : `action.${name}`), cursors(view, name)),
    h("span.why", offer ? offerText(offer, view) : rich(`why.${name}`)),
  );
}

/**
 * A row of the menu: the rule, its choice, and what that means in a line.
 * @param {api.ViewIn<"lobby">} view @param {App} app @param {api.MenuRow} row
 */
function rule(view, app, { key, choices }) {
  const value = view.settings[/** @type {keyof api.Settings} */ (key)];
  const at = choices.indexOf(value);
  const fixed = key === "double" && view.allows.always_double;
  const next = () =>
    app.controls.send({ do: "set", key, value: choices[(at + 1) % choices.length] });
  const { label, why } = wording(view, key, value);
  return row(
    app,
    { key, "data-rule": key, "aria-current": view.page === "rules" && key === view.cursor },
    fixed ? null : next,
    h("span.what", t(`rule.${key}`), cursors(view, key)),
    h("strong.choice", label),
    h("span.dots", !fixed && choices.map((_, n) => h("i", { class: n === at && "on" }))),
    h("span.why", why),
  );
}
