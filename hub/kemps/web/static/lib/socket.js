// A WebSocket to the hub that comes back by itself.

import { setRoomCode, urlOf } from "./hub.js";

/**
 * What each socket hears and says.
 * @typedef {{
 *   "/feed": { hears: api.ViewMessage, says: never },
 *   "/host": { hears: api.ToHost, says: api.Command },
 *   "/handset": { hears: api.PanelMessage, says: api.ContactMessage | api.ChooseMessage },
 *   "/phone": { hears: api.ToPhone, says: api.FromPhone },
 * }} Routes
 */

/**
 * @template Message
 * @typedef {object} Handlers
 * @property {() => api.HelloMessage} [hello] gives the first message
 * @property {(message: Message) => void} message
 * @property {(code?: number) => void} [closed] may call `stop`
 */

export const CLOSE_CODES = {
  wrongToken: 4401,
  wrongCode: 4403,
  inUse: 4409,
  replaced: 4410,
  full: 4503,
};

const RETRY_MS = 700;
const CONNECT_WITHIN_MS = 10_000;

/** @param {WebSocket | null} socket */
const isOpen = (socket) => socket !== null && socket.readyState === WebSocket.OPEN;

/** @template {keyof Routes} Path */
export class Socket {
  #path;
  #handlers;
  /** @type {WebSocket | null} */
  #socket = null;
  #retry = 0;

  /** @param {Path} path @param {Handlers<Routes[Path]["hears"]>} handlers */
  constructor(path, handlers) {
    this.#path = path;
    this.#handlers = handlers;
  }

  start() {
    if (this.#socket) return;
    clearTimeout(this.#retry);
    const { hello, message } = this.#handlers;
    const socket = new WebSocket(urlOf(this.#path).replace(/^http/, "ws"));
    this.#retry = setTimeout(() => this.restart(), CONNECT_WITHIN_MS);
    socket.onopen = () => {
      clearTimeout(this.#retry);
      if (hello) this.send(hello());
    };
    socket.onmessage = (event) => {
      const heard = JSON.parse(event.data);
      if (heard.type === "room_code") setRoomCode(heard.code);
      else message(heard);
    };
    socket.onclose = (event) => this.restart(event.code);
    this.#socket = socket;
  }

  /** Also for a connection that has gone quiet without closing. @param {number} [code] */
  restart(code) {
    this.stop();
    this.#retry = setTimeout(() => this.start(), RETRY_MS);
    if (this.#handlers.closed) this.#handlers.closed(code);
  }

  /** Connects again at once, unless it is doing so already. */
  renew() {
    if (isOpen(this.#socket)) this.stop();
    this.start();
  }

  stop() {
    clearTimeout(this.#retry);
    if (!this.#socket) return;
    Object.assign(this.#socket, { onopen: null, onmessage: null, onclose: null }).close();
    this.#socket = null;
  }

  /** @param {Routes[Path]["says"] | api.HelloMessage} message */
  send(message) {
    if (this.#socket && isOpen(this.#socket)) this.#socket.send(JSON.stringify(message));
  }
}
