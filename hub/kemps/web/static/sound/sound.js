// All sound follows from the public view alone, so none of it can give a hidden signal away.

/** @import { Tone } from "./synth.js" */
import { range } from "../lib/dom.js";
import { thisBrowser } from "../lib/storage.js";
import { haltedBy, hasRow, teamsOf } from "../lib/view.js";
import { Music, Synth } from "./synth.js";

/**
 * An event or a turn of the game, to be heard `at` seconds from now.
 * @typedef {{ type: api.Event["type"] | Turn, at?: number, seat?: number, slot?: number }} Cue
 * @typedef {"lay" | "tick" | "go" | "pause" | "call" | "fanfare" | Verdict} Turn
 * @typedef {"right" | "wrong" | "letter"} Verdict
 */

// In step with the big moment's animation, in motion.css.
const VERDICT_AT_S = 1;
const LETTER_AT_S = 1.9;

export class Sound {
  #context = new AudioContext();
  #synth = new Synth(this.#context);
  #music = new Music(this.#synth);
  #muted;
  #remembers;
  #wantsMusic = false;
  #changed;

  /**
   * A phone is `silent` until it is asked, each time: a room needs only one loudspeaker.
   * @param {() => void} changed
   */
  constructor(changed, { silent = false } = {}) {
    this.#muted = silent || thisBrowser.get("muted") === "true";
    this.#remembers = !silent;
    this.#changed = changed;
    this.#context.onstatechange = this.#settle;
    // Browsers keep a page silent until someone touches it, or presses a key on a remote control.
    for (const type of ["click", "keyup"]) {
      addEventListener(type, () => this.blocked && this.#context.resume());
    }
  }

  get audible() {
    return !this.#muted && this.#context.state === "running";
  }

  get blocked() {
    return !this.#muted && !this.audible;
  }

  toggle() {
    this.#muted = this.audible;
    if (this.#remembers) thisBrowser.set("muted", String(this.#muted));
    this.#context[this.#muted ? "suspend" : "resume"]();
    this.#settle();
  }

  hush() {
    this.#wantsMusic = false;
    this.#music.playing = false;
  }

  /** @param {api.TableView} view @param {api.TableView | null} before @param {boolean} bigMoment */
  follow(view, before, bigMoment) {
    this.#wantsMusic = (hasRow(view) || view.scene === "lobby") && !view.pause;
    this.#music.playing = this.#wantsMusic && this.audible;
    if (!this.audible || !before) return;
    for (const cue of cuesFor(view, before, bigMoment)) {
      const play = CUES[cue.type];
      if (play) play(this.#synth, cue);
    }
  }

  #settle = () => {
    this.#music.playing = this.#wantsMusic && this.audible;
    this.#changed();
  };
}

/**
 * What there is to hear between two views. With `bigMoment`, the screen lingers on a call.
 * @param {api.TableView} view @param {api.TableView} before @param {boolean} bigMoment
 * @returns {Generator<Cue>}
 */
export function* cuesFor(view, before, bigMoment) {
  const { countdown, pause } = view;
  const entered = view.scene !== before.scene;
  yield* view.events.filter((event) => event.type !== "called_off" && event.type !== "rule");
  if (hasRow(view) && hasRow(before) && view.row.length > before.row.length) yield { type: "lay" };
  if (isFlashing(view) && !isFlashing(before)) yield { type: "go" };
  if (pause && !before.pause) yield { type: "pause" };
  if (haltedBy(view) && !haltedBy(before)) yield { type: "call" };
  if (entered && ["game_over", "podium"].includes(view.scene)) yield { type: "fanfare" };

  const counted = countdown && ["start", "cash", "last_call"].includes(countdown.kind);
  if (counted && !(before.countdown && before.countdown.id === countdown.id))
    yield* ticks(countdown.ms);
  const wasResuming = before.pause && before.pause.resume_ms;
  if (pause && pause.resume_ms && !wasResuming) yield* ticks(pause.resume_ms);

  if (entered && view.scene === "reveal") {
    const { story } = view;
    const pace = bigMoment ? 1 : 0.3;
    if (story.caller) yield { type: "call" };
    yield { type: story.right ? "right" : "wrong", at: VERDICT_AT_S * pace };
    if (teamsOf(view).some((team) => story.letters[team] !== story.letters_before[team]))
      yield { type: "letter", at: LETTER_AT_S * pace };
  }
}

/** @param {api.TableView} view */
const isFlashing = (view) => view.scene === "duel" && view.phase === "go";

/** @param {number} ms @returns {Cue[]} */
const ticks = (ms) => range(Math.min(3, Math.ceil(ms / 1000))).map((at) => ({ type: "tick", at }));

/**
 * Notes, `gap` seconds apart.
 * @param {Synth} synth @param {number[]} notes @param {number} gap @param {Tone} tone
 */
const run = (synth, notes, gap, { at = 0, ...tone } = {}) => {
  for (const [n, note] of notes.entries()) synth.tone(note, { at: at + n * gap, ...tone });
};
/** @type {Tone} */
const brass = { type: "sawtooth", cutoff: 2200, level: 0.14, hold: 0.5 };

/** @type {Partial<Record<Cue["type"], (synth: Synth, cue: Cue) => void>>} */
export const CUES = {
  sit: (synth, { seat = 0 }) => run(synth, [67 + seat, 74 + seat], 0.08),
  deal(synth) {
    for (let n = 0; n < 12; n++) synth.hiss(3000, { at: n * 0.09, length: 0.05 });
  },
  lay: (synth) => synth.hiss(1500, { length: 0.07, level: 0.4 }),
  open: (synth) => run(synth, [81, 86], 0.06, { length: 0.25 }),
  touch: (synth, { slot = 0 }) => synth.tone([62, 65, 67, 69][slot], { length: 0.09 }),
  swap: (synth) => synth.hiss(900, { to: 4500, length: 0.18, level: 0.35 }),
  sweep: (synth) => synth.hiss(4000, { to: 400, length: 0.45, level: 0.35, hold: 0.4 }),
  lapse: (synth) => synth.tone(64, { to: 55, length: 0.25, level: 0.15 }),
  early: (synth) => run(synth, [70, 69], 0.07, { type: "square", level: 0.07 }),
  race: (synth) => run(synth, [93, 98], 0.05, { level: 0.12 }),
  show: (synth) => run(synth, [72, 76, 79], 0.05, { level: 0.12 }),
  tell: (synth) => synth.tone(91, { type: "sine", level: 0.1 }),
  gesture: (synth) => synth.tone(76, { to: 83, type: "sine", level: 0.12 }),
  tick: (synth, { at }) => synth.tone(81, { at, type: "square", length: 0.08, level: 0.08 }),
  go: (synth) => run(synth, [81, 88], 0, { type: "square", length: 0.4, level: 0.15 }),
  pause: (synth) => run(synth, [74, 69, 62], 0.12, { length: 0.3 }),
  call(synth) {
    synth.hiss(2500, { length: 0.7, level: 0.4 });
    run(synth, [38, 50, 57, 62, 69], 0, { ...brass, length: 0.7 });
  },
  right: (synth, { at }) => run(synth, [74, 78, 81, 86], 0.08, { at, length: 0.4 }),
  wrong: (synth, { at }) => run(synth, [55, 54, 53], 0.2, { ...brass, at, length: 0.3 }),
  letter(synth, { at }) {
    synth.tone(50, { at, to: 26, type: "sine", length: 0.4, level: 0.8 });
    synth.hiss(700, { at, length: 0.2, level: 0.5 });
  },
  fanfare(synth) {
    run(synth, [62, 66, 69, 74, 69], 0.15, { ...brass, length: 0.2 });
    run(synth, [50, 62, 66, 69, 74], 0, { ...brass, at: 0.8, length: 1.4 });
  },
};
