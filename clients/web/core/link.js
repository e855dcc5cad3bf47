/**
 * The one WebSocket, kept alive for as long as the page is open.
 *
 * Every new socket begins with `hello` and then fires `welcome`, on which a table joins again.
 * Frames from an abandoned socket are never delivered.
 */

import { redraw } from "./dom.js";
import { offline } from "./http.js";
import { noteWelcome, playerName } from "./identity.js";
import { PROTOCOL, Refusal } from "./protocol.js";
import { recall, remember } from "./storage.js";
import { language, t } from "./text.js";

/** @import {Json, Welcome} from "./protocol.js" */

const QUIET_MS = 10_000;
const PATIENCE_MS = 10_000;
const PATIENCE_ON_WAKING_MS = 3000;
const FIRST_RETRY_MS = 250;
const LONGEST_RETRY_MS = 5000;
const TOO_BIG = 1009;
const SUPERSEDED = 4001;
const SESSION_ENDED = [4002, 4003];
const FINAL = ["bad_key", "bad_message", "bad_protocol", "banned", "members_only"];

/** Owns the socket, its timers, and the requests that await a reply. */
class Link extends EventTarget {
  /** @type {"idle" | "connecting" | "open" | "offline" | "superseded" | "refused"} */
  state = "idle";
  /** @type {Welcome | null} */
  welcome = null;
  /** Why the server last turned down our `hello`. @type {Refusal | null} */
  refusal = null;

  /** @type {WebSocket | null} */
  #socket = null;
  /** @type {Map<number, {resolve: (reply: Json) => void, reject: (why: Refusal) => void}>} */
  #asked = new Map();
  /** Kept here too, so that another tab cannot change who we are mid-game. @type {string | null} */
  #token = null;
  /** @type {{proof: Json, resolve: (value?: unknown) => void, reject: (why: Refusal) => void} | null} */
  #signingIn = null;
  #refs = 0;
  #failures = 0;
  #openedAt = 0;
  /** When a `redirect` brought us to the present socket, if one did. */
  #redirectedAt = Number.NEGATIVE_INFINITY;
  /** Whatever is due next: a ping, giving up on the socket, or another try. */
  #timer = 0;

  constructor() {
    super();
    document.addEventListener("visibilitychange", () => document.hidden || this.wake());
    addEventListener("online", () => this.wake());
    addEventListener("offline", () => this.wake());
    addEventListener("pageshow", () => this.wake());
    addEventListener("securitypolicyviolation", ({ effectiveDirective }) => {
      // The page's policy lists the nodes that a cluster had when it loaded. The age of the page
      // keeps a node that it may never reach from reloading it for ever.
      if (effectiveDirective === "connect-src" && performance.now() > 60_000) location.reload();
    });
  }

  /** Start afresh, at the page's own server unless a `redirect` names another. */
  connect(url = new URL("ws", location.href).href.replace(/^http/, "ws")) {
    this.#hangUp(this.state === "offline" ? "offline" : "connecting");
    this.#redirectedAt = Number.NEGATIVE_INFINITY;
    this.#after(PATIENCE_MS, () => this.#retry());
    try {
      this.#socket = new WebSocket(url);
    } catch {
      // A redirect that this page may not follow, such as from https to ws.
      return this.#retry();
    }
    this.#socket.onopen = () => this.#greet();
    this.#socket.onmessage = ({ data }) => this.#receive(JSON.parse(data));
    this.#socket.onclose = ({ code }) => this.#closed(code);
  }

  /**
   * Say hello anew with a password, a reset link or an assertion. If that is refused, it throws,
   * and we are who we were. @param {Json} proof
   */
  signIn(proof) {
    return new Promise((resolve, reject) => {
      this.#signingIn = { proof, resolve, reject };
      this.connect();
    });
  }

  /** Use this token from now on. @param {string} token */
  keep(token) {
    this.#token = token;
    remember("token", token);
    if (this.welcome) this.welcome.token = token;
  }

  /** Our session is over, by our own wish. Come back as a new guest. */
  forget() {
    this.#token = this.welcome = null;
    for (const key of ["token", "player", "visits", "name"]) remember(key, null);
    this.connect();
  }

  /** Go to the process that owns a table. @param {string} url */
  redirect(url) {
    // Two processes may each name the other while a table is changing hands.
    if (performance.now() - this.#redirectedAt < FIRST_RETRY_MS) return this.#retry();
    this.connect(url);
    this.#redirectedAt = performance.now();
  }

  /** A phone that slept may hold a dead socket, or have a long wait before its next try. */
  wake() {
    if (this.state === "open") this.#ping(PATIENCE_ON_WAKING_MS);
    else if (this.state === "offline" && !this.#socket) this.connect();
  }

  /**
   * Send a request, and return its reply or throw a `Refusal`. It waits for a socket that is
   * being opened, but fails at once if the server is unreachable.
   * @param {Json} request @returns {Promise<Json>}
   */
  async ask(request) {
    if (this.state === "idle") this.connect();
    while (this.state === "connecting") await this.#next("state");
    if (this.state !== "open") throw offline();
    return this.#request(request);
  }

  /** Wait until the server has welcomed us, however long that takes. */
  async ready() {
    if (this.state === "idle") this.connect();
    while (this.state !== "open") await this.#next("state");
  }

  /**
   * @param {"welcome" | "frame"} type @param {(frame: Json) => void} listener
   * @param {AbortSignal} signal
   */
  on(type, listener, signal) {
    const pass = (/** @type {Event} */ event) =>
      listener(/** @type {CustomEvent} */ (event).detail);
    this.addEventListener(type, pass, { signal });
  }

  /** @param {string} type */
  #next(type) {
    return new Promise((resolve) => this.addEventListener(type, resolve, { once: true }));
  }

  /** @param {Json} request @returns {Promise<Json>} */
  #request(request) {
    const ref = ++this.#refs;
    this.#socket?.send(JSON.stringify({ ...request, ref }));
    return new Promise((resolve, reject) => this.#asked.set(ref, { resolve, reject }));
  }

  #greet() {
    this.#token ??= recall("token", null);
    const proof = this.#signingIn?.proof ?? { token: this.#token };
    const who = { name: playerName(), key: recall("key", null), ...proof };
    this.#request({ type: "hello", protocol: PROTOCOL, language: language(), ...who }).then(
      (welcome) => this.#welcomed(/** @type {Welcome} */ (welcome)),
      (refusal) => this.#turnedDown(refusal),
    );
  }

  /** @param {Welcome} welcome */
  #welcomed(welcome) {
    this.welcome = welcome;
    this.keep(welcome.token);
    if (noteWelcome(welcome)) this.dispatchEvent(new Event("signedout"));
    this.#signingIn?.resolve();
    this.#signingIn = null;
    this.refusal = null;
    this.#openedAt = performance.now();
    this.#after(QUIET_MS, () => this.#ping(PATIENCE_MS));
    this.#enter("open");
    this.dispatchEvent(new CustomEvent("welcome", { detail: welcome }));
  }

  /** @param {Refusal} refusal */
  #turnedDown(refusal) {
    if (refusal.code === "offline") return;
    if (this.#signingIn && refusal.code !== "bad_key") {
      this.#signingIn.reject(refusal);
      this.#signingIn = null;
      return this.#greet();
    }
    if (refusal.code === "bad_token") {
      // The session has ended, or the server has new data. Another tab may have a newer token.
      if (recall("token", null) === this.#token) remember("token", null);
      this.#token = null;
      return this.#greet();
    }
    this.refusal = refusal;
    if (FINAL.includes(refusal.code)) this.#hangUp("refused");
    else this.#retry(refusal.retryMs);
  }

  /** @param {Json} frame */
  #receive(frame) {
    if (this.state === "open") this.#after(QUIET_MS, () => this.#ping(PATIENCE_MS));
    const asked = this.#asked.get(frame.ref);
    this.#asked.delete(frame.ref);
    if (frame.type === "error")
      asked?.reject(new Refusal(frame.code, frame.message, frame.retry_ms));
    else asked?.resolve(frame);
    this.dispatchEvent(new CustomEvent("frame", { detail: frame }));
    if (frame.type !== "pong") redraw();
  }

  /** @param {number} code */
  #closed(code) {
    if (code === SUPERSEDED) return this.#hangUp("superseded");
    // The next `hello` is told why.
    if (SESSION_ENDED.includes(code)) return this.connect();
    if (code === TOO_BIG) {
      const message = t("That is more than the server accepts.", "内容超出了服务器允许的大小。");
      for (const { reject } of this.#asked.values()) reject(new Refusal("too_big", message));
    }
    this.#retry();
  }

  /** @param {number} patience */
  #ping(patience) {
    this.#socket?.send(JSON.stringify({ type: "ping" }));
    this.#after(patience, () => this.#retry());
  }

  #retry(atLeast = 0) {
    // A server that welcomes us and then drops us at once is still failing.
    if (this.state === "open" && performance.now() - this.#openedAt > LONGEST_RETRY_MS)
      this.#failures = 0;
    this.#hangUp("offline");
    const wait = Math.min(LONGEST_RETRY_MS, FIRST_RETRY_MS * 2 ** this.#failures++);
    // Jitter keeps a restarted server's clients from all returning at once.
    this.#after(Math.max(atLeast, wait * (0.5 + Math.random() / 2)), () => this.connect());
  }

  /** @param {Link["state"]} state */
  #hangUp(state) {
    clearTimeout(this.#timer);
    if (this.#socket) {
      const socket = Object.assign(this.#socket, { onmessage: null, onclose: null });
      // Browsers log an error for a socket that is closed before it has opened.
      if (socket.readyState === WebSocket.CONNECTING) socket.onopen = () => socket.close();
      else socket.close();
      this.#socket = null;
    }
    for (const { reject } of this.#asked.values()) reject(offline());
    this.#asked.clear();
    this.#enter(state);
  }

  /** @param {Link["state"]} state */
  #enter(state) {
    this.state = state;
    this.dispatchEvent(new Event("state"));
    redraw();
  }

  /** @param {number} ms @param {() => void} action */
  #after(ms, action) {
    clearTimeout(this.#timer);
    this.#timer = setTimeout(action, ms);
  }
}

export const link = new Link();
