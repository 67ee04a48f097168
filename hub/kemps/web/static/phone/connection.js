// The protocol in a browser: who this phone is, its socket, its timers and its motor.

/** @import { Panel } from "../handset/picture.js" */
import { BUTTONS, HAND_BUTTONS } from "../handset/buttons.js";
import { DARK } from "../handset/picture.js";
import { CLOSE_CODES, Socket } from "../lib/socket.js";
import { thisBrowser, thisTab } from "../lib/storage.js";
import { Earphone } from "./earphone.js";
import { Protocol } from "./protocol.js";

const HANG_UP_MS = 6000;
const CUE_MS = 1500;
const SIGNALLED_MS = 5000; // its owner is watching the television
const VOID_MS = 700;
// The hub allows a touch 50 ms to reach the page. After a longer hiccup, touches may be queued.
const HICCUP_MS = 30;
const SLEPT_MS = 250;

/** @type {Record<number, "full" | "replaced" | "locked">} */
const TROUBLES = {
  [CLOSE_CODES.full]: "full",
  [CLOSE_CODES.replaced]: "replaced",
  [CLOSE_CODES.wrongCode]: "locked",
};

// Unlike randomUUID and crypto.subtle, this works over plain http.
const randomToken = () =>
  [...crypto.getRandomValues(new Uint8Array(16))]
    .map((byte) => byte.toString(16).padStart(2, "0"))
    .join("");

const wallClockLead = () => Date.now() - performance.now();

/** A phone's seat is tied to a token that it makes up and keeps. */
export class Identity {
  /** A new tab takes over the browser's seat, unless another tab is playing in it. */
  borrowed = !thisTab.get("seat") && Boolean(thisBrowser.get("seat"));
  token = thisTab.get("seat") ?? thisBrowser.get("seat") ?? randomToken();
  /** null until its holder has been asked. */
  name = thisTab.get("name") ?? thisBrowser.get("name");

  startAfresh() {
    this.borrowed = false;
    this.token = randomToken();
    this.name = null;
  }

  /** A name that was corrected at the table is the one to come back with. @param {string} name */
  correct(name) {
    if (name === this.name) return;
    this.name = name;
    this.keep();
  }

  keep() {
    this.borrowed = false;
    for (const storage of [thisTab, thisBrowser]) {
      storage.set("seat", this.token);
      storage.set("name", this.name ?? "");
    }
  }
}

export class Connection {
  earphone = new Earphone();
  /** @type {api.PhoneWelcome | null} */
  #welcome = null;
  /** Why there is no face, when there is none. @type {"searching" | "full" | "replaced" | "locked"} */
  #trouble = "searching";
  #identity;
  #listeners;
  /** @type {Socket<"/phone">} */
  #socket;
  #protocol;
  #connected = false;
  #held = 0;
  #inHand = false;
  #lead = wallClockLead();
  #stepAt = Infinity;
  #timers = { step: 0, hangUp: 0, cue: 0, signalled: 0, void: 0 };
  #drawn = "";

  /**
   * @param {Identity} identity @param {{ changed(): void, joined(): void }} listeners
   * @param {number} grainMs the step in which this browser's clock moves
   */
  constructor(identity, listeners, grainMs = 0) {
    this.#identity = identity;
    this.#listeners = listeners;
    this.#protocol = new Protocol({
      send: (message) =>
        this.#socket.send(
          message.type === "info" ? { ...message, grain_ms: Math.round(grainMs) } : message,
        ),
      buzz: (pattern) => this.#buzz(pattern),
      name: () => identity.name ?? "",
    });
    this.#socket = new Socket("/phone", {
      hello: () => ({ type: "hello", token: identity.token, if_free: identity.borrowed }),
      message: (message) => this.#hear(message),
      closed: (code) => this.#closed(code),
    });
    // A hidden page can neither be pressed nor buzz, and its timers crawl. So it leaves, and the
    // table waits for it.
    document.addEventListener("visibilitychange", () => {
      if (document.hidden) {
        this.#socket.stop();
        this.#closed();
      } else if (identity.name !== null) {
        this.start();
      }
    });
  }

  /** This phone's id in the public view. */
  get id() {
    return this.#welcome?.id;
  }

  get state() {
    return this.#protocol.face ? "joined" : this.#trouble;
  }

  /** @returns {Panel} */
  get panel() {
    const { face } = this.#protocol;
    const { text, leds, seat } = face ?? DARK;
    const blink = Boolean(face?.flags.includes("blink"));
    const panel = { text, leds, seat, blink, cue: Boolean(this.#timers.cue), motor: false };
    return this.#timers.void ? voided(panel) : panel;
  }

  /** Whether the H keys flash for a partner's signal. */
  get signalled() {
    return Boolean(this.#timers.signalled);
  }

  /** No cue outlives its scene. */
  endCues() {
    for (const what of /** @type {const} */ (["cue", "signalled"])) {
      clearTimeout(this.#timers[what]);
      this.#timers[what] = 0;
    }
  }

  /** Connects, or tells the hub of a new name. */
  start() {
    if (this.#connected) {
      this.#identity.keep();
      this.#socket.send({ type: "name", name: this.#identity.name ?? "" });
    } else if (!document.hidden) {
      this.#socket.start();
    }
  }

  /** @param {string} button @param {boolean} closed @param {number} at */
  contact(button, closed, at) {
    const number = BUTTONS.indexOf(button);
    this.#held = closed ? this.#held | (1 << number) : this.#held & ~(1 << number);
    if (!closed && button !== "signal") return; // only SIGNAL means something by its length
    if (!this.#protocol.press(number, this.#held, at)) {
      if (closed && this.#inHand) this.#showFor("void", VOID_MS);
    } else if (HAND_BUTTONS.includes(button)) {
      this.#stepIn(0); // the rest of a chord may be queued, and must not be vouched past
    } else {
      this.#step();
    }
  }

  /** A tap on the menu. @param {string} item @param {string} [text] */
  choose(item, text) {
    this.#socket.send({ type: "choose", item, text });
  }

  /** @param {api.ToPhone} message */
  #hear(message) {
    clearTimeout(this.#timers.hangUp);
    this.#timers.hangUp = setTimeout(() => this.#socket.restart(), HANG_UP_MS);
    if (message.type === "welcome") {
      this.#join(message);
    } else {
      this.#inHand = message.flags.includes("in_hand");
      this.#protocol.receive(message, performance.now());
      this.#stepIn(0);
      this.#redrawIfChanged();
    }
  }

  /** @param {api.PhoneWelcome} welcome */
  #join(welcome) {
    this.#welcome = welcome;
    this.#connected = true;
    this.#trouble = "searching";
    this.#identity.keep();
    // A locked phone's clock may stand still.
    if (Math.abs(wallClockLead() - this.#lead) > SLEPT_MS) {
      this.#lead = wallClockLead();
      this.#protocol.reboot();
    }
    this.#listeners.joined();
  }

  #step() {
    this.#stepIn(this.#protocol.step(performance.now()));
    this.#redrawIfChanged();
  }

  /** A timer that comes late lets queued touches go first. @param {number} ms */
  #stepIn(ms, mayYield = true) {
    const due = performance.now() + ms;
    if (due >= this.#stepAt) return;
    this.#stepAt = due;
    clearTimeout(this.#timers.step);
    this.#timers.step = setTimeout(() => {
      this.#stepAt = Infinity;
      if (mayYield && performance.now() - due > HICCUP_MS) this.#stepIn(0, false);
      else this.#step();
    }, Math.ceil(ms));
  }

  /** It is always shown too: a phone on silent says that it vibrates, and does not. @param {number} number */
  #buzz(number) {
    const pattern = this.#welcome?.patterns[number];
    if (!pattern) return;
    const allowed = navigator.userActivation?.hasBeenActive ?? true;
    if (number !== this.#welcome?.silent && allowed) navigator.vibrate?.([...pattern]);
    this.#showFor("signalled", SIGNALLED_MS);
    this.earphone.play(pattern);
    this.#showFor("cue", CUE_MS);
  }

  /** @param {"cue" | "signalled" | "void"} what @param {number} ms */
  #showFor(what, ms) {
    clearTimeout(this.#timers[what]);
    this.#timers[what] = setTimeout(() => {
      this.#timers[what] = 0;
      this.#redrawIfChanged();
    }, ms);
    this.#redrawIfChanged();
  }

  /** @param {number} [code] */
  #closed(code) {
    clearTimeout(this.#timers.hangUp);
    this.#connected = false;
    this.#protocol.closed();
    const { replaced, inUse, wrongToken } = CLOSE_CODES;
    this.#trouble = TROUBLES[code ?? 0] ?? "searching";
    const unusable = code === inUse || code === wrongToken;
    if (unusable) this.#identity.startAfresh();
    if (unusable || code === replaced) this.#socket.stop();
    this.#redrawIfChanged();
  }

  /** Faces come ten times a second, and most are like the last. */
  #redrawIfChanged() {
    const shown = JSON.stringify([this.state, this.panel, this.signalled, this.#identity.name]);
    if (shown === this.#drawn) return;
    this.#drawn = shown;
    this.#listeners.changed();
  }
}

/** As the hub shows a press that did not count. @param {Panel} panel @returns {Panel} */
const voided = (panel) => ({
  ...panel,
  text: "VOID",
  leds: ["red", "red", "red", "red"],
  seat: { ...panel.seat, flashes: [{ type: "denied", why: "void" }] },
});
