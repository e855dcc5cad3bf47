/**
 * @import {Child} from "../core/dom.js"
 * @import {GameEvent} from "../core/protocol.js"
 */

/** @typedef {{id: string, text: Child}} Tip Its id need only be unique in its game. */

/**
 * One table's display. A hook that is missing, or returns `undefined`, leaves it to the shell.
 * @typedef {object} Board
 * @property {() => Child} draw The table itself.
 * @property {() => string | undefined} [heading] In place of "Your turn", above the open prompt.
 * @property {() => Child} [status] What is going on, or what the player should do.
 * @property {() => Child} [controls] In place of the prompt's form.
 * @property {() => Child} [tools] Buttons that are there whether or not a prompt is open.
 * @property {() => Child} [menu] More buttons for the table's menu.
 * @property {(event: GameEvent) => Child} [logLine] An event in the log; null leaves it out.
 * @property {() => (Tip | false | null | undefined | "" | 0)[]} [tips] Those that fit this moment. The first that is new is shown.
 * @property {() => boolean} [isOut] Whether the player is out of a game that goes on, so has nothing to concede.
 * @property {() => boolean} [mayTalk] Whether to offer free talk. The default is yes.
 * @property {(events: GameEvent[]) => void} [happened] New events, just before they are drawn.
 */

export {};
