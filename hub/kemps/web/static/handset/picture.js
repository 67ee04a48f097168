// The handset's picture, for the host's page and for phones. Its buttons say what they do now.

/** @import { IconName } from "../art/icons.js" */
/** @import { Child } from "../lib/dom.js" */
/** @import { Fingers } from "./buttons.js" */
import { avatar } from "../art/avatar.js";
import { cardBack, rankText, smallCard } from "../art/cards.js";
import { icon } from "../art/icons.js";
import { lettering } from "../art/lettering.js";
import { h } from "../lib/dom.js";
import { canPause, haltedBy, hasRow, placeOf, teamsOf } from "../lib/view.js";
import { hasMessage, t } from "../lib/words.js";
import { keysOf, markedIn } from "../table/menu.js";
import { HAND_BUTTONS, ROW_BUTTONS } from "./buttons.js";

/**
 * The display, LEDs and motor, which are only drawn, and in `seat` what they mean.
 * @typedef {Omit<api.PanelMessage, "type" | "lines" | "pixels"> & Partial<api.PanelMessage>} Panel
 */

/**
 * All that the holder of a handset knows.
 * @typedef {{ view: api.TableView, place: api.Place | undefined, panel: Panel }} Holder
 */

/** Without a hub. @type {Panel} */
export const DARK = {
  text: "",
  leds: ["off", "off", "off", "off"],
  blink: false,
  cue: false,
  motor: false,
  seat: {
    prompt: { type: "wait" },
    in_hand: false,
    hand: null,
    slots: [],
    flashes: [],
    signal: null,
    armed: null,
    gesture: null,
    may_sweep: false,
    place_in_line: null,
    games_to_wait: null,
    next_seat: null,
    holder: null,
    partner: null,
    language: "en",
    menu: null,
    lesson: null,
    wager: null,
    cup: null,
  },
};

/**
 * @param {Holder} holder
 * @param {Fingers} fingers
 * @param {string[]} pointAt the buttons that the coach asks for
 * @param {(button: string) => string} [keyFor] names the keyboard's key for a button
 */
export function handset({ view, place, panel }, fingers, pointAt, keyFor) {
  /** @param {string} button @param {Child} [picture] */
  const key = (button, picture) => {
    const caption = captionOf({ view, place, panel }, button);
    return h(
      "button.key",
      {
        "data-button": button,
        class: [
          /\d/.test(button) ? button[0] : button,
          fingers.holds(button) && "down",
          button === HAND_BUTTONS[panel.seat.armed ?? -1] && "armed",
          pointAt.includes(button) && "wanted",
        ],
      },
      h("span.label", button.toUpperCase()),
      picture,
      caption && h("span.caption.fit", caption),
      keyFor && h("kbd.shortcut", keyFor(button)),
    );
  };
  const covered = view.pause?.resume_ms === null; // or a pause would be time to plan
  const row = hasRow(view) && !view.halted_by && !covered ? view.row : [];
  const cards = row.map((laid) => laidCard(view, laid));
  const ranks = [...(panel.seat.hand ?? "")].map((rank) =>
    h("span.rank", lettering(rankText(rank))),
  );
  // While someone is missing the chord gives their seat away, which one stray tap must not do.
  const mayPause = place && canPause(view) && !view.pause?.missing.length;
  const pause = { disabled: !mayPause, onclick: () => fingers.tap(...HAND_BUTTONS) };
  const pin = { "aria-pressed": String(fingers.pinning), onclick: () => fingers.togglePin() };

  return h(
    ".holder",
    h(
      ".handset",
      {
        class: [panel.motor && "buzzing", panel.pixels && "with-oled"],
        role: "group",
        "aria-label": t("handset"),
      },
      key("stop"),
      key("kemps"),
      panel.pixels ? oled(panel) : display(panel),
      h(
        ".leds",
        panel.leds.map((colour, slot) => led(colour, slotSymbol(panel.seat, slot))),
      ),
      h(
        ".keys.row-keys",
        ROW_BUTTONS.map((button, slot) => key(button, cards[slot])),
      ),
      h(
        ".keys.hand-keys",
        HAND_BUTTONS.map((button, n) => key(button, ranks[n])),
      ),
      key("ready"),
      key("signal"),
      h("button.extra.pin", { ...pin, title: t("handset.pin.why") }, icon("pin"), t("handset.pin")),
      h(
        "button.extra.chord",
        pause,
        icon("pause"),
        t(view.pause?.by_host ? "host.resume" : "host.pause"),
      ),
    ),
  );
}

/** With whoever has a finger on it, or is meant to have it. @param {api.TableView} view @param {api.LaidCard} laid */
const laidCard = (view, { card, touched_by, passed_to, kept_for }) => [
  card ? smallCard(card) : cardBack(),
  h(
    "span.fingers",
    [passed_to || (touched_by.length === 0 && kept_for)].map(
      (seat) => seat && h("span.passed", icon("down"), avatar(placeOf(view, seat))),
    ),
    touched_by.map((seat) => avatar(placeOf(view, seat))),
  ),
];

/** @param {Holder} holder @param {string} button */
function captionOf({ view, place, panel }, button) {
  const { prompt, may_sweep, menu, wager, next_seat } = panel.seat;
  const keyed = menu && keysOf(view, menu).find(({ key }) => key === button);
  if (keyed) return keyed.label;
  if (markedIn(menu) && button === "stop") return t("menu.back");
  const betOn = wager && wager.teams[ROW_BUTTONS.indexOf(button)];
  if (betOn) return t("team", { team: betOn });
  const mode = prompt.type === "voting" ? "paused" : prompt.type;
  /** @param {string} key */
  const ifKnown = (key) => hasMessage(key) && t(key);
  if (view.scene === "game_over" && button === "ready") return next_seat && t("does.up_next.ready");
  if (["paused", "deal"].includes(mode)) return ifKnown(`does.${mode}.${button}`);
  if (!place) return false;
  if (button === "ready" && may_sweep) return t("does.sweep");
  const special =
    (view.scene === "lobby" && view.countdown && ifKnown(`does.starting.${button}`)) ||
    (view.scene === "lobby" && ifKnown(`does.lobby.${view.settings.signals}.${button}`));
  if (special) return special;
  const slot = ROW_BUTTONS.indexOf(button);
  if (slot >= 0 && view.scene === "lobby") {
    const seats = [slot + 1, slot + 5].filter((seat) => seat <= view.seats.length);
    return t("seat.number", { seat: seats.join("/") });
  }
  if (slot >= 0 && haltedBy(view)) {
    return slot < teamsOf(view).length && t("team", { team: teamsOf(view)[slot] });
  }
  return ifKnown(`does.${view.scene}.${button}`);
}

// The LEDs, each with a symbol for those who cannot tell its colours apart

/** @param {string} colour @param {IconName | null} symbol */
const led = (colour, symbol) => h("span.led", { "data-colour": colour }, symbol && icon(symbol));

/** @type {Record<api.Slot, IconName | null>} */
const SLOT_SYMBOLS = { touched: "tick", passed: "down", plain: null };

/** @type {Record<string, IconName>} */
const DENIED_SYMBOLS = {
  void: "cross",
  late: "cross",
  card_gone: "cross",
  early: "bang",
  unused: "bang",
};

/**
 * The newest flash wins.
 * @param {api.SeatView} seat @param {number} slot @returns {IconName | null}
 */
export function slotSymbol({ slots, flashes }, slot) {
  for (const flash of [...flashes].reverse()) {
    if (flash.type === "partners_hand") return "eye";
    if (flash.type === "missed" && flash.slot === slot) return flash.beaten ? "cross" : "bang";
    if (flash.type === "denied" && flash.why in DENIED_SYMBOLS) return DENIED_SYMBOLS[flash.why];
  }
  return SLOT_SYMBOLS[slots[slot] ?? "plain"];
}

// The OLED, pixel for pixel

const OLED_WIDTH = 128;

/** @param {Panel} panel */
function oled({ text, lines = [], pixels = "", cue }) {
  const bytes = [...atob(pixels)].map((byte) => byte.charCodeAt(0).toString(2).padStart(8, "0"));
  const rows = bytes.join("").match(new RegExp(`.{${OLED_WIDTH}}`, "g")) ?? [];
  const runs = rows.flatMap((row, y) =>
    [...row.matchAll(/1+/g)].map(
      ({ 0: { length }, index }) => `M${index} ${y}h${length}v1h-${length}z`,
    ),
  );
  return h(
    ".display.oled",
    { class: cue && "cue", role: "img", "aria-label": lines.join(". ") || "–", "data-text": text },
    h("svg", { viewBox: `0 0 ${OLED_WIDTH} ${rows.length}` }, h("path", { d: runs.join("") })),
  );
}

// A phone's display: four 14-segment characters, with the firmware's glyphs (a test holds them together)

/** @type {Record<string, string>} */
const SEGMENTS = {
  a: "M12 4H48",
  b: "M56 10V43",
  c: "M56 57V90",
  d: "M12 96H48",
  e: "M4 57V90",
  f: "M4 10V43",
  g: "M12 50H25",
  G: "M35 50H48",
  h: "M14 16 22 38",
  i: "M30 14V41",
  j: "M46 16 38 38",
  k: "M22 62 14 84",
  l: "M30 59V86",
  m: "M38 62 46 84",
};

/** @type {Record<string, string>} */
const GLYPHS = {
  0: "abcdefjk",
  1: "bcj",
  2: "abdegG",
  3: "abcdG",
  4: "bcfgG",
  5: "acdfgG",
  6: "acdefgG",
  7: "abc",
  8: "abcdefgG",
  9: "abcdfgG",
  A: "abcefgG",
  B: "abcdGil",
  C: "adef",
  D: "abcdil",
  E: "adefg",
  F: "aefg",
  G: "acdefG",
  H: "bcefgG",
  I: "adil",
  J: "bcde",
  K: "efgjm",
  L: "def",
  M: "bcefhj",
  N: "bcefhm",
  O: "abcdef",
  P: "abefgG",
  Q: "abcdefm",
  R: "abefgGm",
  S: "acdGh",
  T: "ail",
  U: "bcdef",
  V: "efjk",
  W: "bcefkm",
  X: "hjkm",
  Y: "hjl",
  Z: "adjk",
  "-": "gG",
};

/** @param {Iterable<string>} segments */
const path = (segments) => [...segments].map((segment) => SEGMENTS[segment]).join("");

/** `cue` lights the dots. @param {Panel} panel */
const display = ({ text, blink, cue }) =>
  h(
    ".display",
    {
      class: [blink && "blink", cue && "cue"],
      role: "img",
      "aria-label": text.trim() || "–",
      "data-text": text,
    },
    [...text.padEnd(4)].map((character) =>
      h(
        "svg",
        { viewBox: "-10 -4 88 108" },
        h(
          "g",
          { transform: "translate(4) skewX(-5)" },
          h("path.dark", { d: path(Object.keys(SEGMENTS)) }),
          h("path.lit", { d: path(GLYPHS[character] ?? "") }),
          h("circle.dot", { cx: 71, cy: 95, r: 5 }),
        ),
      ),
    ),
  );
