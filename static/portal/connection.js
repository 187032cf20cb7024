/** A socket that mends itself. Whoever uses it needs only the latest state. */
import { find } from "./dom.js";
import { ask, toast } from "./tell.js";

const PING_MS = 2000;
const UNANSWERED_PINGS = 4;
const SIGNED_OUT = 4401;

/**
 * @typedef {{type: "error", code: string, message: string, command: string | null}} Refusal
 * @typedef {Record<string, (frame: any) => void>} Handlers By frame type. `open` is called on each connection.
 */

export class Connection {
  /** What every socket of this page follows besides its own business. @type {Map<string, Handlers>} */
  static #followed = new Map();
  /** @type {Connection | undefined} */
  static #opened;

  /** @param {string} feed @param {Handlers} handlers */
  static follow(feed, handlers) {
    Connection.#followed.set(feed, handlers);
  }

  /** Carry what is followed until the page opens a socket of its own. @param {string} path */
  static standIn(path) {
    if (Connection.#opened) return;
    const connection = new Connection(path);
    connection.#isStandIn = true;
    connection.open();
  }

  /** Its troubles are not the player's, whose page works without it. */
  #isStandIn = false;
  /** @type {WebSocket | undefined} */
  #socket;
  /** @type {Handlers[]} */
  #handlers = [];
  #path;
  #failures = 0;
  #unanswered = 0;
  #retry = 0;
  #lastError = "";
  #ended = false;

  /** @param {string} path */
  constructor(path) {
    this.#path = path;
  }

  get isOpen() {
    return this.#socket?.readyState === WebSocket.OPEN;
  }

  /** @param {Handlers} handlers */
  listen(handlers) {
    this.#handlers.push(handlers);
  }

  open() {
    if (Connection.#opened) Connection.#opened.#end();
    Connection.#opened = this;
    this.#connect();
    setInterval(() => this.#ping(), PING_MS);
    addEventListener("online", () => this.#wake());
    addEventListener("pagehide", () => this.#drop());
    document.addEventListener("visibilitychange", () => document.hidden || this.#wake());
  }

  /** @param {{type: string} & Record<string, unknown>} command @returns {boolean} Whether it left. */
  send(command) {
    if (this.isOpen) this.#socket?.send(JSON.stringify(command));
    return this.isOpen;
  }

  #connect() {
    clearTimeout(this.#retry);
    this.#unanswered = 0;
    const query = `?follow=${[...Connection.#followed.keys()]}`;
    const socket = new WebSocket(`${location.origin.replace("http", "ws")}${this.#path}${query}`);
    socket.onopen = () => this.#pass("open", {});
    socket.onmessage = (event) => this.#receive(JSON.parse(event.data));
    socket.onclose = (event) => this.#closed(event.code);
    this.#socket = socket;
  }

  /** @param {any} frame */
  #receive(frame) {
    this.#unanswered = 0;
    if (frame.type === "error") {
      this.#lastError = frame.message;
      if (!this.#isStandIn) toast(frame.message);
    } else {
      this.#failures = 0;
      find("#reconnecting").hidden = true;
      if (frame.type === "notice") toast(frame.message);
    }
    this.#pass(frame.type, frame);
  }

  /** @param {string} type @param {unknown} frame */
  #pass(type, frame) {
    for (const handlers of [...this.#handlers, ...Connection.#followed.values()])
      handlers[type]?.(frame);
  }

  /** A connection that dies in a tunnel never closes, so silence counts as closing. */
  #ping() {
    if (!this.#socket) return;
    if (++this.#unanswered > UNANSWERED_PINGS) this.#closed(1006);
    else this.send({ type: "ping" });
  }

  #wake() {
    if (!this.#socket && !this.#ended) this.#connect();
    else this.send({ type: "sync" });
  }

  #drop() {
    if (!this.#socket) return;
    this.#socket.onclose = this.#socket.onmessage = null;
    // Closing one that is still opening would log an error.
    const socket = this.#socket;
    if (socket.readyState === WebSocket.CONNECTING) socket.onopen = () => socket.close();
    else socket.close();
    this.#socket = undefined;
  }

  #end() {
    this.#ended = true;
    clearTimeout(this.#retry);
    this.#drop();
  }

  /** @param {number} code */
  #closed(code) {
    this.#drop();
    this.#ended = code >= 4400 && code < 4500;
    if (this.#ended && this.#isStandIn) return;
    if (code === SIGNED_OUT) {
      location.reload();
    } else if (this.#ended) {
      find("#closed-reason").textContent = this.#lastError;
      find("#toasts").replaceChildren();
      ask("#closed");
    } else {
      find("#reconnecting").hidden = this.#isStandIn;
      this.#pass("lost", {});
      if (++this.#failures % 4 === 0 && !this.#isStandIn) this.#reloadIfShutOut();
      const wait = Math.min(200 * 2 ** this.#failures, 3000) * (0.5 + Math.random() / 2);
      this.#retry = setTimeout(() => this.#connect(), wait);
    }
  }

  /** A refused handshake gives no reason, but the page will. */
  async #reloadIfShutOut() {
    const answer = await fetch(location.href, { method: "HEAD" }).catch(() => undefined);
    if (answer && (answer.redirected || [403, 404].includes(answer.status))) location.reload();
  }
}
