// The host's menus: everything that the host can do and that has no button in the scene.

/** @import { Child } from "../lib/dom.js" */
/** @import { HostControls } from "./controls.js" */
import { badge, face } from "../art/avatar.js";
import { icon } from "../art/icons.js";
import { h, onTyped } from "../lib/dom.js";
import { canPause, guestName, hasRow, nameOf } from "../lib/view.js";
import { LANGUAGES, t } from "../lib/words.js";
import { LONGEST_TYPED_NAME } from "../table/menu.js";
import { giveSeatButtons } from "../table/parts.js";

const NUMBERS = /** @type {const} */ ([
  { key: "screen_lag_ms", least: 0, most: 500, step: 10 },
  { key: "sweep_seconds", least: 2, most: 60, step: 1 },
  { key: "reveal_seconds", least: 1, most: 120, step: 1 },
]);

const MOST_NAMES_OFFERED = 12;
const ROTATIONS = ["stay", "winners_stay", "mix"];

/** @param {string} title @param {Child[]} content */
const section = (title, ...content) => h("section", h("h3", title), h(".choices", content));

/** @param {HostControls} controls @param {api.Command} command */
function sendAndClose(controls, command) {
  controls.send(command);
  controls.dialog.dismiss();
}

/** A button's attributes. @param {HostControls} controls @param {api.Command} command */
const sends = (controls, command) => ({ onclick: () => sendAndClose(controls, command) });

/** @param {api.TableView} view @param {HostControls} controls */
export function hostMenu(view, controls) {
  const languages = Object.entries(LANGUAGES).map(([value, label]) =>
    h(
      "button.button",
      {
        lang: value,
        "aria-pressed": String(value === view.settings.language),
        onclick: () => controls.send({ do: "set", key: "language", value }),
      },
      label,
    ),
  );
  return {
    title: t("host.menu"),
    body: [
      canPause(view) && gameControls(view, controls),
      section(
        t("page.guests"),
        h("button.button", { onclick: () => controls.openGuests() }, t("host.guests")),
        view.seats.map(
          ({ seat, player }) =>
            player &&
            !player.bot &&
            h(
              "button.button",
              { key: seat, onclick: () => controls.openSeatMenu(player.guest) },
              h("bdi", nameOf(view, seat)),
            ),
        ),
      ),
      section(t("rule.language"), languages),
      view.scene === "lobby" && NUMBERS.map((setting) => stepper(view, controls, setting)),
    ],
  };
}

/** @param {api.TableView} view @param {HostControls} controls */
function gameControls(view, controls) {
  const toggle = controls.hasPaused(view) ? "resume" : "pause";
  const undecided = view.scene === "hand" || (view.scene === "reveal" && !view.decided);
  const decided = view.scene === "reveal" && view.decided;
  const bots = view.spares.length ? view.seats.filter(({ player }) => player && player.bot) : [];
  return [
    section(
      t("host.game"),
      h(
        "button.button.primary",
        { onclick: () => controls.togglePause(view) },
        t(`host.${toggle}`),
      ),
      hasRow(view) && h("button.button", sends(controls, { do: "move_on" }), t("motion.move_on")),
      undecided &&
        h("button.button", { onclick: () => controls.hearTableTalk() }, t("host.table_talk")),
      decided
        ? h("button.button", sends(controls, { do: "proceed" }), t("host.next"))
        : h("button.button", { onclick: () => controls.askToEndGame() }, t("host.abandon")),
    ),
    bots.map((place) =>
      section(
        t("host.seat_of", { name: nameOf(view, place.seat) }),
        giveSeatButtons(view, controls, place),
      ),
    ),
  ];
}

/**
 * @param {api.TableView} view @param {HostControls} controls
 * @param {typeof NUMBERS[number]} setting
 */
function stepper(view, controls, { key, least, most, step }) {
  const now = view.settings[key];
  /** @param {string} label @param {string} sign @param {number} value */
  const button = (label, sign, value) =>
    h(
      "button.button",
      {
        "aria-label": `${t(`number.${key}`)}: ${t(label)}`,
        onclick: () => controls.send({ do: "set", key, value }),
      },
      sign,
    );
  return section(
    t(`number.${key}`),
    button("less", "−", Math.max(least, now - step)),
    h("output", `${now} ${key.endsWith("_ms") ? "ms" : "s"}`),
    button("more", "+", Math.min(most, now + step)),
    h("p.aside", t(`number.${key}.why`)),
  );
}

/** @param {string} label @param {string} value @param {(text: string) => void} then */
const nameInput = (label, value, then) =>
  h("input", {
    value,
    maxlength: LONGEST_TYPED_NAME,
    autocomplete: "off",
    "aria-label": label,
    onchange: onTyped(then),
  });

/** A form whose input is taken as it is left, by Enter or any other way. @param {() => void} then */
const submits = (then) => ({
  onsubmit: (/** @type {Event} */ event) => {
    event.preventDefault();
    then();
  },
});

/** The regulars who are not here, the latest first. @param {api.TableView} view */
const yetToCome = ({ regulars, guests }) =>
  regulars.filter(({ name }) => !guests.some((guest) => guest.name === name)).reverse();

/** @param {api.TableView} view @param {HostControls} controls @param {api.Regular} one */
const regular = (view, controls, one) =>
  h(
    "span.regular",
    { key: one.name },
    h(
      "button.button",
      {
        disabled: !yetToCome(view).includes(one),
        title: t("standings.score", { wins: one.wins, games: one.games }),
        onclick: () => controls.send({ do: "guest", name: one.name }),
      },
      face(one.face),
      h("bdi", one.name),
      h("small", `${one.wins}/${one.games}`),
    ),
    h(
      "button.button",
      {
        "aria-label": t("host.forget", { name: one.name }),
        title: t("host.forget", { name: one.name }),
        onclick: () => controls.dialog.open(() => forget(controls, one)),
      },
      icon("cross"),
    ),
  );

/** @param {HostControls} controls @param {api.Regular} one */
function forget(controls, { name }) {
  const onclick = () => {
    controls.send({ do: "forget", name });
    controls.openGuests();
  };
  return {
    title: t("host.forget", { name: guestName(name) }),
    body: [
      h("p", t("host.forget.why")),
      h(".choices", h("button.button.danger", { onclick }, t("host.forget.yes"))),
    ],
  };
}

/** @param {api.TableView} view @param {HostControls} controls */
export function guestsMenu(view, controls) {
  /** @param {string} name */
  const add = (name) => name.trim() && controls.send({ do: "guest", name });
  /** @param {string} name */
  const remove = (name) =>
    h(
      "button.button",
      {
        key: name,
        "aria-label": t("host.remove", { name: guestName(name) }),
        onclick: () => controls.send({ do: "leave", name }),
      },
      h("bdi", guestName(name)),
      icon("cross"),
    );
  /** @param {string} value */
  const rotation = (value) =>
    h(
      "button.button",
      {
        "aria-pressed": String(value === view.settings.rotation),
        onclick: () => controls.send({ do: "set", key: "rotation", value }),
      },
      t(`choice.rotation.${value}`),
    );
  return {
    title: t("page.guests"),
    body: [
      h(
        "form",
        submits(() => {}),
        section(
          t("action.add_guest"),
          nameInput(t("name"), "", add),
          h("button.button.primary", t("host.add")),
        ),
      ),
      view.line.length > 0 && section(t("line"), view.line.map(remove)),
      view.regulars.length > 0 &&
        section(
          t("regulars"),
          [...view.regulars].reverse().map((one) => regular(view, controls, one)),
        ),
      section(t("rule.rotation"), ROTATIONS.map(rotation)),
      h("p.aside", t(`why.rotation.${view.settings.rotation}`)),
    ],
  };
}

/**
 * Before what cannot be undone. `topic` and `label` name messages.
 * @param {HostControls} controls @param {string} topic @param {string} label @param {api.Command} command
 */
export const askFirst = (controls, topic, label, command) => ({
  title: t(`${topic}.title`),
  body: [
    h("p", t(`${topic}.text`)),
    h(".choices", h("button.button.danger", sends(controls, command), t(label))),
  ],
});

/**
 * What the host can do with one player.
 * @param {api.TableView} view @param {HostControls} controls @param {number | null} guest
 */
export function seatMenu(view, controls, guest) {
  const place = view.seats.find(({ player }) => player && !player.bot && player.guest === guest);
  if (!place || !place.player) return null;
  const { seat } = place;
  const inLobby = view.scene === "lobby";
  const relaxed = place.player.pace === "relaxed";
  const isNamed = place.player.name !== "";
  /** @param {string} name */
  const rename = (name) => controls.send({ do: "rename", guest, name });
  /** Only a waiting guest's name means someone else: any other corrects this one's, wins and all. @param {string} name */
  const replaceBy = (name) => {
    const isHere = view.guests.some((other) => other.name === name);
    if (isNamed && !isHere) controls.send({ do: "guest", name });
    sendAndClose(controls, { do: "rename", guest, name });
  };
  const others = [...view.guests.filter(({ handset }) => !handset), ...yetToCome(view)];
  const moves = view.seats
    .filter((other) => other !== place)
    .map((other) =>
      h(
        "button.button",
        sends(controls, { do: "move", seat, to: other.seat }),
        badge(other.team),
        `${other.seat} · `,
        h("bdi", other.player ? nameOf(view, other.seat) : t("seat.free")),
      ),
    );
  return {
    title: h("bdi", nameOf(view, seat)),
    body: [
      h(
        "form",
        submits(() => controls.dialog.dismiss()),
        section(
          t("name"),
          nameInput(t("name"), place.player.name, rename),
          h("button.button.primary", t("host.rename")),
        ),
      ),
      others.length > 0 &&
        section(
          t("host.who"),
          others
            .slice(0, MOST_NAMES_OFFERED)
            .map(({ name }) =>
              h("button.button", { onclick: () => replaceBy(name) }, h("bdi", guestName(name))),
            ),
        ),
      inLobby && section(t("host.move"), moves),
      section(
        t("seat.number", { seat }),
        h(
          "button.button",
          {
            "aria-pressed": String(relaxed),
            title: t("why.pace"),
            ...sends(controls, { do: "pace", guest, value: relaxed ? "normal" : "relaxed" }),
          },
          t("host.relaxed"),
        ),
        inLobby &&
          h(
            "button.button",
            {
              "aria-pressed": String(view.dealer === seat),
              ...sends(controls, { do: "dealer", seat }),
            },
            t("host.dealer"),
          ),
        inLobby && h("button.button", sends(controls, { do: "unseat", guest }), t("host.unseat")),
        canPause(view) &&
          h("button.button", sends(controls, { do: "stand_up", guest }), t("host.stand_up")),
      ),
    ],
  };
}
