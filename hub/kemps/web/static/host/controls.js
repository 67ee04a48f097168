// The host's controls: the socket that takes commands. Without a token that the hub accepts, the
// page is view-only.

/** @import { Dialog } from "../table/dialog.js" */
import { urlOf } from "../lib/hub.js";
import { CLOSE_CODES, Socket } from "../lib/socket.js";
import { thisBrowser, thisTab } from "../lib/storage.js";
import { canPause, isPausedByHost } from "../lib/view.js";
import { askFirst, guestsMenu, hostMenu, seatMenu } from "./menus.js";

export class HostControls {
  /** null until it is known whether this page may host. @type {boolean | null} */
  allowed = null;
  /** @type {string | null} */
  #token = null;
  /** Whether a charge of table talk is being argued. */
  hearing = false;
  /** It outlasts a reload, which hides the page and so pauses. */
  #pausedByPage = thisTab.get("paused") === "true";
  #changed;
  #socket;

  /**
   * @param {Dialog} dialog
   * @param {object} listeners
   * @param {() => void} listeners.changed
   * @param {(pass: api.DrawnPass | null) => void} listeners.welcomed
   * @param {(message: api.RefusedMessage) => void} listeners.refused
   */
  constructor(dialog, { changed, welcomed, refused }) {
    this.dialog = dialog;
    this.#changed = changed;
    this.#socket = new Socket("/host", {
      hello: () => ({ type: "hello", token: this.#token }),
      message: (message) => {
        if (message.type === "refused") refused(message);
        if (message.type !== "welcome") return;
        this.allowed = true;
        welcomed(message.handset);
        changed();
      },
      closed: (code) => {
        if (code === CLOSE_CODES.wrongToken) this.#onlyWatch();
      },
    });
    addEventListener("hashchange", () => this.#connect());
    this.#connect();
  }

  /** @param {api.Command} command */
  send(command) {
    this.#socket.send(command);
  }

  /** @param {Omit<api.InvitationChange, "token">} change */
  invite(change) {
    const body = JSON.stringify({ ...change, token: this.#token });
    return fetch(urlOf("/invitation"), { method: "POST", body });
  }

  openMenu() {
    this.dialog.open((view) => hostMenu(view, this));
  }

  /** @param {number | null} id of the guest */
  openSeatMenu(id) {
    this.dialog.open((view) => seatMenu(view, this, id));
  }

  openGuests() {
    this.dialog.open((view) => guestsMenu(view, this));
  }

  askToEndGame() {
    this.dialog.open(() => askFirst(this, "abandon", "host.lobby", { do: "lobby" }));
  }

  askForNewEvening() {
    this.dialog.open(() => askFirst(this, "new_evening", "host.new_evening", { do: "proceed" }));
  }

  hearTableTalk() {
    this.hearing = true;
    this.dialog.dismiss();
    this.#changed();
  }

  /** @param {api.Command} [ruling] without one, the charge is rejected */
  closeHearing(ruling) {
    if (ruling) this.send(ruling);
    this.hearing = false;
    this.#changed();
  }

  /**
   * Play stops while this page covers the table, hears a charge or has lost its player.
   * @param {api.TableView} view @param {boolean} covered
   */
  pauseWhile(view, covered) {
    if (!canPause(view)) this.hearing = false;
    if (!this.allowed) return;
    const wanted = canPause(view) && (covered || this.hearing);
    if (wanted === this.#pausedByPage || (wanted && isPausedByHost(view))) return;
    this.#rememberPause(wanted);
    this.send({ do: wanted ? "pause" : "resume" });
  }

  /** Whether the host has paused on purpose. @param {api.TableView} view */
  hasPaused(view) {
    return isPausedByHost(view) && !this.#pausedByPage;
  }

  /** @param {api.TableView} view */
  togglePause(view) {
    this.send({ do: this.hasPaused(view) ? "resume" : "pause" });
    this.#rememberPause(false);
    this.dialog.dismiss();
  }

  /** @param {boolean} byPage */
  #rememberPause = (byPage) => {
    this.#pausedByPage = byPage;
    thisTab.set("paused", String(byPage));
  };

  #connect = () => {
    const given = location.hash.slice(1);
    if (given) {
      thisBrowser.set("host", given);
      history.replaceState(null, "", location.pathname + location.search); // the whole room can see the address bar
    }
    this.#token = given || thisBrowser.get("host");
    if (this.#token) this.#socket.renew();
    else this.#onlyWatch();
  };

  #onlyWatch = () => {
    this.#socket.stop();
    this.allowed = false;
    Promise.resolve().then(this.#changed); // the page may still be putting itself together
  };
}
