// What has just happened, and stays on the screen for a moment: the table's events, and the
// notices that tell the host of trouble.

/** @import { Child } from "../lib/dom.js" */
/** @import { App } from "./frame.js" */
/** @import { Content } from "./dialog.js" */
import { icon } from "../art/icons.js";
import { h } from "../lib/dom.js";
import { fromHub, hasMessage, rich, t } from "../lib/words.js";

/**
 * @typedef {{ type: "notice", code: string }} Notice
 * @typedef {api.Event | api.RefusedMessage | Notice | { type: "call" } | { type: "scene" }} Happening
 * @typedef {Happening & { id: number }} Item
 */

/** A type that is not here is not shown. @type {Partial<Record<Item["type"], number>>} */
const SHOWN_FOR_MS = {
  call: 3300,
  called_off: 4000,
  early: 900,
  gesture: 1200,
  lapse: 900,
  notice: 20_000,
  race: 2500,
  refused: 6000,
  rule: 5000,
  scene: 700,
  show: 2000,
  sit: 1200,
  slap: 2000,
  tell: 700,
};
const SHORTEST_REVEAL_WITH_CALL_S = 6;

export class News {
  /** Newest first. @type {Item[]} */
  #items = [];
  #count = 0;
  #changed;

  /** @param {() => void} changed */
  constructor(changed) {
    this.#changed = changed;
  }

  /** @param {api.TableView} view @param {api.TableView | null} before */
  follow(view, before) {
    if (!before || before.scene !== view.scene) {
      this.#items = this.#items.filter((item) => item.type === "notice");
      if (before) this.#keep({ type: "scene" });
    }
    const called = before && before.scene === "hand" && view.scene === "reveal";
    if (called && view.settings.reveal_seconds >= SHORTEST_REVEAL_WITH_CALL_S) {
      this.#keep({ type: "call" });
    }
    for (const [code, text] of Object.entries(view.notices)) {
      if (!before || before.notices[code] !== text) this.#keep({ type: "notice", code });
    }
    for (const event of view.events) this.#keep(event);
  }

  /** @param {Happening} happening */
  add(happening) {
    this.#keep(happening);
    this.#changed();
  }

  /** @param {(item: Item) => boolean} test */
  drop(test) {
    this.#items = this.#items.filter((item) => !test(item));
    this.#changed();
  }

  /**
   * @template {Item["type"]} Type
   * @param {Type} type @param {(item: Extract<Item, { type: Type }>) => boolean} test
   */
  latest(type, test = () => true) {
    const ofType = this.#items.filter((item) => item.type === type);
    return /** @type {Extract<Item, { type: Type }>[]} */ (ofType).find(test);
  }

  /** @param {number} seat */
  latestFrom(seat) {
    return this.#items.find((item) => "seat" in item && item.seat === seat);
  }

  /** @param {Happening} happening */
  #keep = (happening) => {
    const ms = SHOWN_FOR_MS[happening.type];
    if (!ms) return;
    const id = ++this.#count;
    this.#items.unshift({ ...happening, id });
    setTimeout(() => this.drop((old) => old.id === id), ms);
  };
}

/**
 * The newest. It shows for a while, and then waits behind a button in the toolbar.
 * @param {api.TableView} view @param {App} app
 */
export function notice(view, { news, controls }) {
  const refusal = news.latest("refused");
  if (view.pairing.length > 0 && !refusal) return knocking(view.pairing[0], controls);
  const trouble = news.latest("notice", ({ code }) => code in view.notices);
  const item = refusal || trouble;
  const pairing = view.scene === "lobby" && "pairing" in view.notices;
  if (!item && !pairing) return null;
  const close = { "aria-label": t("close"), onclick: () => news.drop((other) => other === item) };
  return h(
    ".notice",
    { role: "status" },
    icon("warning"),
    h(
      "p.fit",
      refusal
        ? titled("host.refused", refusal.parts)
        : wording(view, trouble ? trouble.code : "pairing"),
    ),
    item && h("button.tool", close, icon("cross")),
  );
}

/** Stays until it is answered. @param {string} code @param {App["controls"]} controls */
function knocking(code, controls) {
  /** @param {boolean} admit */
  const answer = (admit) => ({ onclick: () => controls.send({ do: "pair", code, admit }) });
  return h(
    ".notice",
    { role: "status" },
    h("strong.pairing-code", code),
    h("p.fit", rich("notice.pairing.code")),
    controls.allowed && [
      h("button.button.primary", answer(true), t("notice.pairing.admit")),
      h(
        "button.tool",
        { ...answer(false), "aria-label": t("notice.pairing.refuse") },
        icon("cross"),
      ),
    ],
  );
}

/** @type {Content} */
export const allNotices = (view) => ({
  title: t("notices"),
  body: Object.keys(view.notices).map((code) => h("p", wording(view, code))),
});

/** @param {api.TableView} view @param {string} code */
function wording(view, code) {
  if (code === "pairing") return fromHub(view.notice_parts[code]);
  const title = hasMessage(`notice.${code}`) ? `notice.${code}` : "notice.other";
  return titled(title, view.notice_parts[code]);
}

/** @param {string} key @param {readonly api.Part[]} parts */
const titled = (key, parts) => [h("strong", t(key)), " ", fromHub(parts)];
