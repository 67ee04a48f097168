// The handset beside the table under `kemps sim`. The firmware's logic runs in the hub.

import { icon } from "../art/icons.js";
import { BUTTONS, Fingers, HAND_BUTTONS, keyFor, listenForPresses } from "../handset/buttons.js";
import { coach } from "../handset/coach.js";
import { DARK, handset } from "../handset/picture.js";
import { h } from "../lib/dom.js";
import { Socket } from "../lib/socket.js";
import { guestWith, placeWith } from "../lib/view.js";
import { chip, rich, t } from "../lib/words.js";
import { isAsking, leadsBack, tappable } from "../table/menu.js";

// The hub stamps a contact as it comes, so a chord must come whole: it then gives no card away.
const CHORD_MS = 40;

export class DrawnHandset {
  /** @type {api.DrawnPass | null} */
  #pass = null;
  #panel = DARK;
  #socket;
  /** @type {Fingers} */
  #fingers;
  #changed;
  #inMenu = false;
  /** The H buttons that have just gone down. @type {string[]} */
  #gathered = [];

  /** @param {() => void} changed */
  constructor(changed) {
    this.#socket = new Socket("/handset", {
      hello: () => ({ type: "hello", token: this.#pass?.token }),
      message: (panel) => {
        this.#panel = panel;
        changed();
      },
      closed: () => {
        this.#panel = DARK;
        this.#fingers.liftAll();
      },
    });
    this.#fingers = new Fingers((button, closed) => this.#contact(button, closed), changed);
    this.#changed = changed;
    listenForPresses(this.#fingers);
  }

  get id() {
    return this.#pass?.id;
  }

  /** @param {api.DrawnPass | null} pass null if the hub has come back without a drawn handset */
  connect(pass) {
    this.#pass = pass;
    if (pass) this.#socket.start();
    else this.#socket.stop();
  }

  /**
   * When a game goes on without it, the table gets the whole screen.
   * @param {api.TableView} view
   */
  draw(view) {
    const holder = { view, place: placeWith(view, this.id), panel: this.#panel };
    const { menu, next_seat } = this.#panel.seat;
    const inUse = guestWith(view, this.id) || holder.place || next_seat;
    if (!this.#pass || !(inUse || view.scene === "lobby")) return null;
    this.#fingers.follow(view.scene);
    this.#inMenu = this.#inMenu && menu !== null;
    if (menu && (this.#inMenu || isAsking(menu))) return this.#menu(view, menu);
    const { message, values, pointAt } = coach(holder);
    return h(
      "aside.player",
      { "aria-label": t("handset") },
      h("p.coach.fit", { role: "status" }, h("span", rich(message, values, chipWithKeys))),
      handset(holder, this.#fingers, pointAt, keyFor),
      isBuzzed(this.#panel.seat) && h("p.buzz", icon("signal"), t("handset.buzz")),
      menu &&
        h(
          "button.tool.opens-menu",
          { "aria-label": t("menu.me"), title: t("menu.me"), onclick: () => this.#turnMenu(true) },
          icon("menu"),
        ),
    );
  }

  /** @param {api.TableView} view @param {api.Menu} menu */
  #menu(view, menu) {
    const back = { onclick: () => this.#turnMenu(false) };
    return h(
      "aside.player",
      { "aria-label": t("handset") },
      h(
        ".own-menu.scrolls",
        !isAsking(menu) && h("button.button.primary", back, t("phone.back")),
        tappable(view, menu, (item, text) => {
          this.#socket.send({ type: "choose", item, text });
          if (leadsBack(menu, item, text)) this.#turnMenu(false);
        }),
      ),
    );
  }

  /** @param {boolean} open */
  #turnMenu(open) {
    this.#inMenu = open;
    this.#changed();
  }

  /** @param {string} button @param {boolean} closed */
  #contact(button, closed) {
    if (closed && HAND_BUTTONS.includes(button)) {
      if (this.#gathered.push(button) === 1) setTimeout(() => this.#sendGathered(), CHORD_MS);
    } else {
      this.#sendGathered();
      this.#socket.send({ type: "contact", button, closed });
    }
  }

  #sendGathered() {
    const [button, ...also] = this.#gathered.splice(0);
    if (button) this.#socket.send({ type: "contact", button, closed: true, also });
  }
}

/** A newcomer is shown what a signal will look like. @param {api.SeatView} seat */
const isBuzzed = ({ signal, flashes }) =>
  signal !== null || flashes.some(({ type }) => type === "sample_buzz");

/** Or "press R" would be taken to mean the keyboard's R. @param {string} name */
function chipWithKeys(name) {
  const meant = BUTTONS.filter((button) =>
    [button, button.replace(/\d/, "")].includes(name.toLowerCase()),
  );
  return chip(name, h("span.keycap", meant.map(keyFor).join(" ")));
}
