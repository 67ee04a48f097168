// A handset's twelve buttons, under any mix of keys, touches and the mouse.

import { isTyping } from "../lib/strays.js";
import { t } from "../lib/words.js";
import { Stamps } from "./stamps.js";

export const ROW_BUTTONS = ["r1", "r2", "r3", "r4"];
export const HAND_BUTTONS = ["h1", "h2", "h3", "h4"];
/** As numbered on the wire. */
export const BUTTONS = [...ROW_BUTTONS, ...HAND_BUTTONS, "ready", "stop", "kemps", "signal"];

const MODIFIERS = [...HAND_BUTTONS, "signal"];
// Long enough for a real signal, or to reach KEMPS. Left down, it would make the next call a Double.
const SIGNAL_PINNED_MS = 3000;

/** @typedef {string | number} Finger A pointer's id, a key's code, or any other name. */

/** Which buttons are down, and under which fingers. */
export class Fingers {
  /** While pinning, an H or SIGNAL stays down until another button has been pressed. */
  pinning = false;
  /** The button under each finger. @type {Map<Finger, string>} */
  #on = new Map();
  #unpin = 0;
  #scene = "";
  #contact;
  #changed;

  /**
   * @param {(button: string, closed: boolean, at: number) => void} contact `at` is the event's time
   * @param {() => void} changed
   */
  constructor(contact, changed) {
    this.#contact = contact;
    this.#changed = changed;
  }

  /** @param {string} button */
  holds(button) {
    return [...this.#on.values()].includes(button);
  }

  /** No pin outlasts the scene that it was meant for. @param {string} scene */
  follow(scene) {
    const pinned = this.pinning && scene !== this.#scene;
    this.#scene = scene;
    if (pinned) this.liftAll();
  }

  /** @param {Finger} finger @param {string} button */
  press(finger, button, at = performance.now()) {
    if (this.#on.has(finger)) return;
    const wasDown = this.holds(button);
    this.#on.set(finger, button);
    if (!wasDown) this.#contact(button, true, at);
    this.#changed();
  }

  /** @param {Finger} finger */
  lift(finger, at = performance.now()) {
    const button = this.#on.get(finger);
    if (!button) return;
    this.#on.delete(finger);
    if (!this.holds(button)) this.#contact(button, false, at);
    if (this.pinning && !MODIFIERS.includes(button)) this.liftAll();
    this.#changed();
  }

  liftAll() {
    this.pinning = false;
    clearTimeout(this.#unpin);
    for (const finger of [...this.#on.keys()]) this.lift(finger);
    this.#changed();
  }

  /** Presses them together, and lets go. @param {string[]} buttons */
  tap(...buttons) {
    const at = performance.now();
    for (const button of buttons) this.press(`tap ${button}`, button, at);
    for (const button of buttons) this.lift(`tap ${button}`);
  }

  togglePin() {
    if (this.pinning) return this.liftAll();
    this.pinning = true;
    this.#changed();
  }

  /**
   * A press by a pointer, which can pin.
   * @param {Finger} finger @param {string} button @param {number} at
   */
  point(finger, button, at) {
    if (!this.pinning || !MODIFIERS.includes(button)) return this.press(finger, button, at);
    const pin = `pin ${button}`;
    if (button === "signal") clearTimeout(this.#unpin);
    if (this.#on.has(pin)) return this.lift(pin, at);
    this.press(pin, button, at);
    if (button === "signal") this.#unpin = setTimeout(() => this.liftAll(), SIGNAL_PINNED_MS);
    if (HAND_BUTTONS.every((key) => this.holds(key))) this.liftAll();
  }
}

/** Lets the page's keyboard, touches and mouse work the buttons. @param {Fingers} fingers */
export function listenForPresses(fingers) {
  claimTouches(".phone, .handset, [data-button]");
  const stamps = new Stamps();
  listenToPointers(fingers, stamps);
  listenToKeyboard(fingers, stamps);
  addEventListener("blur", () => fingers.liftAll());
  document.addEventListener("visibilitychange", () => fingers.liftAll());
}

/** @param {Event} event @param {string} selector */
const within = ({ target }, selector) =>
  target instanceof Element ? target.closest(selector) : null;

/** @param {Fingers} fingers @param {Stamps} stamps */
function listenToPointers(fingers, stamps) {
  /** @param {Event} event */
  const buttonAt = (event) => within(event, "[data-button]")?.getAttribute("data-button");
  /** @param {PointerEvent} event */
  const lift = (event) => fingers.lift(event.pointerId, stamps.of(event));

  addEventListener("pointerdown", (event) => {
    const button = buttonAt(event);
    if (button && event.button === 0) fingers.point(event.pointerId, button, stamps.of(event));
  });
  addEventListener("pointerup", lift);
  addEventListener("pointercancel", lift);
  // Enter on a focused button, or a screen reader, clicks without any pointer.
  addEventListener("click", (event) => {
    const button = buttonAt(event);
    if (button && !event.detail && !event.pointerType) {
      fingers.point("click", button, stamps.of(event));
      fingers.lift("click");
    }
  });
}

/**
 * Keeps the system from making anything of a touch within `selector`. On a long press Android
 * ticks even if its menu is refused, which would tell a signal from a fake; only a refused
 * `touchstart` stops that. There is then no click either, so we make it.
 * @param {string} selector
 */
function claimTouches(selector) {
  /** @param {Event} event */
  const refuse = (event) => within(event, selector) && event.cancelable && event.preventDefault();
  for (const type of ["touchstart", "contextmenu", "selectstart", "dragstart", "gesturestart"])
    addEventListener(type, refuse, { passive: false });
  addEventListener("touchend", (event) => {
    const button = within(event, selector) && within(event, "button:not([data-button])");
    const under = [...event.changedTouches].map((at) =>
      document.elementFromPoint(at.clientX, at.clientY),
    );
    if (button instanceof HTMLElement && under.some((it) => button.contains(it))) button.click();
  });
}

// The keyboard. Keys go by their place, so the two rows line up on any layout.

/** @type {Record<string, string>} */
const KEYS = {
  r1: "Digit1",
  r2: "Digit2",
  r3: "Digit3",
  r4: "Digit4",
  h1: "KeyQ",
  h2: "KeyW",
  h3: "KeyE",
  h4: "KeyR",
  ready: "Space",
  signal: "KeyS",
  kemps: "KeyK",
  stop: "KeyX",
};

/** What is printed on each key, where the browser tells. @type {Map<string, string> | undefined} */
let layout;

/** @param {string} button */
export function keyFor(button) {
  const code = KEYS[button];
  if (code === "Space") return t("key.space");
  return ((code.startsWith("Key") && layout?.get(code)) || code.slice(-1)).toUpperCase();
}

/** @param {Fingers} fingers @param {Stamps} stamps */
function listenToKeyboard(fingers, stamps) {
  /** @type {Navigator & { keyboard?: { getLayoutMap?(): Promise<Map<string, string>> } }} */
  const { keyboard } = navigator;
  keyboard?.getLayoutMap?.().then(
    (map) => {
      layout = map;
    },
    () => {},
  );

  // Space works a button that was reached with Tab, but not one that was merely clicked.
  let tabbing = false;
  const stopTabbing = () => {
    tabbing = false;
  };
  addEventListener("pointerdown", stopTabbing);
  addEventListener("close", stopTabbing, true); // of a dialog, which hands the focus back
  /** @param {KeyboardEvent} event */
  const buttonFor = (event) => {
    const forThePage = event.code === "Space" && tabbing && within(event, "button");
    if (forThePage || isTyping(event)) return null;
    return Object.keys(KEYS).find((button) => KEYS[button] === event.code);
  };

  addEventListener("keydown", (event) => {
    tabbing ||= event.code === "Tab";
    const button = buttonFor(event);
    // macOS sends no keyup for a key that is let go while Command is down.
    if (event.metaKey) fingers.liftAll();
    if (!button || event.ctrlKey || event.metaKey || event.altKey) return;
    event.preventDefault();
    if (!event.repeat) fingers.press(event.code, button, stamps.of(event));
  });
  addEventListener("keyup", (event) => {
    if (buttonFor(event)) event.preventDefault();
    fingers.lift(event.code, stamps.of(event));
  });
}
