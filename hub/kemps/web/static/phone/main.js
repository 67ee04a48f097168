// A phone: gives a name, sits down, and is a handset, with enough of the table to play by.

import { face } from "../art/avatar.js";
import { icon } from "../art/icons.js";
import { logo } from "../art/lettering.js";
import { Fingers, HAND_BUTTONS, listenForPresses } from "../handset/buttons.js";
import { coach } from "../handset/coach.js";
import { handset } from "../handset/picture.js";
import { grainOf } from "../handset/stamps.js";
import { keepScreenAwake } from "../lib/awake.js";
import { followCountdowns, startCountdowns } from "../lib/countdowns.js";
import { find, h, render, withTypedText } from "../lib/dom.js";
import { fitText } from "../lib/fit.js";
import { onNewRoomCode } from "../lib/hub.js";
import { CLOSE_CODES, Socket } from "../lib/socket.js";
import { catchStrays } from "../lib/strays.js";
import { guestName, guestWith, hasRow, isMissing, placeWith } from "../lib/view.js";
import { guessLanguage, loadMessages, rich, setLanguage, t } from "../lib/words.js";
import { Sound } from "../sound/sound.js";
import { askForRoomCode, qrCode } from "../table/invitation.js";
import { isAsking, LONGEST_TYPED_NAME, leadsBack, tappable } from "../table/menu.js";
import { News } from "../table/news.js";
import { Connection, Identity } from "./connection.js";
import { happening, teams } from "./table.js";

/** @type {api.TableView | null} */
let view = null;
let feedIsLocked = false;
let inMenu = false;
let wantsSeat = false;
/** The name that was picked from the list, until the hub has asked. @type {string | null} */
let picked = null;

const MOST_REGULARS_OFFERED = 12;

/** Made when it is asked for, since that tap is what lets a page make a sound. @type {Sound | null} */
let speaker = null;

const identity = new Identity();
const news = new News(draw);
// Whatever broke the connection may have left the feed dead without closing it.
const connection = new Connection(
  identity,
  { changed: draw, joined: () => feed.renew() },
  grainOf(() => performance.now()),
);
const fingers = new Fingers((button, closed, at) => connection.contact(button, closed, at), draw);
const feed = new Socket("/feed", {
  message(message) {
    const before = view;
    view = message.view;
    feedIsLocked = false;
    if (before?.pause?.resume_ms === null && view.pause?.resume_ms !== null) inMenu = false;
    if (before?.scene !== view.scene) {
      inMenu = false;
      connection.endCues();
    }
    const me = placeWith(view, connection.id)?.player;
    if (me?.own_phone && identity.name !== null) identity.correct(me.name);
    followCountdowns(message);
    news.follow(view, before);
    speaker?.follow(view, before, false);
    draw();
    sitDown();
  },
  closed(code) {
    feedIsLocked = code === CLOSE_CODES.wrongCode;
    speaker?.hush();
    draw();
  },
});

loadMessages().then(() => {
  guessLanguage();
  feed.start();
  if (identity.name !== null) connection.start();
  catchStrays();
  listenForPresses(fingers);
  keepScreenAwake();
  onNewRoomCode(() => feed.renew());
  addEventListener("resize", draw);
});

function draw() {
  // A phone with a seat needs no code: the hub tells it the new one.
  const locked = feedIsLocked && (identity.name === null || connection.state === "locked");
  if (locked) return render(find("#page"), askForRoomCode());
  if (!view) return;
  setLanguage(view.settings.language);
  const own = connection.panel.seat.menu;
  answer(own);
  const page = identity.name === null ? welcome : inMenu || isAsking(own) ? menu : playing;
  render(find("#page"), page(view));
  startCountdowns();
  fitText(`${view.scene} ${view.seats.length}`);
}

/** Someone who has picked their name has said who they are. @param {api.Menu | null} own */
function answer(own) {
  if (!own) return;
  const item = own.title === "who" && own.items.find(({ name }) => name === picked);
  if (item && picked) connection.choose(item.id);
  picked = null;
}

/** Giving a name is enough: the phone presses a button for its holder. */
function sitDown() {
  if (!view) return;
  if (placeWith(view, connection.id)) wantsSeat = false;
  const isSpare = view.spares.some(({ id }) => id === connection.id);
  if (wantsSeat && isSpare && view.scene === "lobby") {
    wantsSeat = false;
    fingers.tap("ready");
  }
}

/** @param {string} name */
function giveName(name) {
  identity.name = name.trim();
  inMenu = false;
  wantsSeat = true;
  connection.start();
  draw();
  sitDown();
}

const nameForm = () =>
  h(
    "form",
    { onsubmit: withTypedText(giveName) },
    h(
      "label",
      t("phone.name"),
      h("input", {
        name: "name",
        value: identity.name,
        maxlength: LONGEST_TYPED_NAME,
        enterkeyhint: "go",
        autocomplete: "nickname",
      }),
    ),
    h("button.button.primary", t("phone.join")),
  );

/**
 * This may be a guest whose browser has forgotten them, or a regular.
 * @param {api.TableView} view
 */
function welcome(view) {
  /** @param {{ name: string, face: number }} one */
  const itIsMe = (one) => {
    const onclick = () => {
      picked = one.name;
      giveName(one.name);
    };
    const label = t("phone.it_is_me", { name: guestName(one.name) });
    return h("button.button.pick", { onclick }, face(one.face), h("span", h("bdi", label)));
  };
  const inTouch = [...view.spares, ...view.seats.map(({ player }) => player?.present && player)];
  const guests = view.guests.filter(
    ({ handset }) => !inTouch.some((it) => it && it.id === handset),
  );
  const regulars = view.regulars.filter(({ name }) => !view.guests.some((g) => g.name === name));
  const known = [...guests, ...regulars.reverse().slice(0, MOST_REGULARS_OFFERED)];
  const list = h(".picks", h("h2", t("menu.who")), h(".group", known.map(itIsMe)));
  const awaited = view.pause && view.seats.some(isMissing);
  return h(
    "main.welcome.scrolls",
    { class: known.length > 0 && "known" },
    h("h1", logo()),
    h("p", t(awaited ? "phone.awaited" : "pitch")),
    nameForm(),
    known.length > 0 && list,
  );
}

/** @param {string} item @param {string} [text] */
function choose(item, text) {
  if (leadsBack(connection.panel.seat.menu, item, text)) inMenu = false;
  connection.choose(item, text);
  draw();
}

function toggleSpeaker() {
  speaker = speaker ?? new Sound(draw, { silent: true });
  speaker.toggle();
  if (view) speaker.follow(view, null, false);
}

/** @param {boolean} open */
const turnsMenu = (open) => () => {
  inMenu = open;
  draw();
};

/** A signal may come while the menu covers the keys that show it. @param {api.TableView} view */
const cueStrip = (view) =>
  hasRow(view) &&
  placeWith(view, connection.id) &&
  h(
    ".cue-strip",
    { class: connection.signalled && "signalled", "aria-hidden": true },
    HAND_BUTTONS.map((button) => h("span.key.h", button.toUpperCase())),
  );

/** @param {api.TableView} view */
function menu(view) {
  const { earphone } = connection;
  const own = connection.panel.seat.menu;
  if (own && isAsking(own))
    return h("main.welcome.scrolls", h("h1.unseen", "Kemps"), tappable(view, own, choose));
  const name = guestName(guestWith(view, connection.id)?.name ?? "") || t("link.phone");
  return h(
    "main.welcome.scrolls",
    cueStrip(view),
    h("h1", h("bdi", name)),
    h("button.button.primary", { onclick: turnsMenu(false) }, t("phone.back")),
    own && tappable(view, own, choose),
    h(
      "section",
      h(
        "button.button",
        { "aria-pressed": String(earphone.on), onclick: () => earphone.toggle(draw) },
        icon("earphone"),
        t("phone.earphone"),
      ),
      h("p", t("phone.earphone.why")),
    ),
    h(
      "section",
      h(
        "button.button",
        { "aria-pressed": String(Boolean(speaker?.audible)), onclick: toggleSpeaker },
        icon("sound"),
        t("phone.speaker"),
      ),
      h("p", t("phone.speaker.why")),
    ),
    h("section", qrCode(), h("p", t("phone.invite"))),
  );
}

/** @param {api.TableView} view */
function playing(view) {
  fingers.follow(view.scene);
  const { id, panel, state, signalled } = connection;
  const holder = { view, place: placeWith(view, id), panel };
  const buzzes = "vibrate" in navigator;
  const { message, values, pointAt } = coach(holder, { discreet: true, id, buzzes });
  return h(
    "main.phone",
    {
      "data-state": state,
      "data-scene": view.scene,
      "data-phase": "phase" in view && view.phase,
      "data-seats": view.seats.length,
      class: [signalled && "signalled", view.pause && "paused"],
    },
    h("h1.unseen", "Kemps"),
    h(
      ".talk.fit",
      teams(view, news, holder.place),
      h(
        ".now",
        h(".happening", { role: "status" }, happening(view, news)),
        view.scene === "lobby" &&
          h(
            "button.more.speaker",
            {
              "aria-label": t("phone.speaker"),
              "aria-pressed": String(Boolean(speaker?.audible)),
              onclick: toggleSpeaker,
            },
            icon(speaker?.audible ? "sound" : "muted"),
          ),
        h("button.more", { "aria-label": t("phone.menu"), onclick: turnsMenu(true) }, icon("menu")),
      ),
      h("p.coach", { role: "status" }, state === "joined" ? rich(message, values) : trouble()),
    ),
    handset(holder, fingers, pointAt),
  );
}

const trouble = () => [
  t(`phone.${connection.state === "locked" ? "searching" : connection.state}`),
  connection.state === "replaced" &&
    h("button.button", { onclick: () => connection.start() }, t("phone.take_back")),
];
