/** Finds the module that draws a game. docs/browser.md describes what one may export. */

import { loadStyles } from "../core/dom.js";
import { link } from "../core/link.js";
import * as generic from "../games/generic.js";

/**
 * @import {Child} from "../core/dom.js"
 * @import {GameEvent, GameInfo, Json} from "../core/protocol.js"
 * @import {Field} from "../ui/schema-form.js"
 * @import {Table} from "./table.js"
 */

/**
 * One table's display. A hook that is missing, or returns `undefined`, leaves it to the shell.
 * @typedef {object} Board
 * @property {() => Child} draw The table itself.
 * @property {() => Child} [status] What is going on, or what the player should do.
 * @property {() => Child} [controls] In place of the prompt's form.
 * @property {() => Child} [tools] Buttons that are there whether or not a prompt is open.
 * @property {() => Child} [menu] More buttons for the table's menu.
 * @property {(event: GameEvent) => Child} [logLine] An event in the log; null leaves it out.
 * @property {() => boolean} [mayTalk] Whether to offer free talk. The default is yes.
 * @property {(events: GameEvent[]) => void} [happened] New events, just before they are drawn.
 */

/**
 * @typedef {object} GameModule
 * @property {(table: Table) => Board} mount
 * @property {URL} [styles] A style sheet to load.
 * @property {string} [css] Or its text, for a module that is one file.
 * @property {() => Json} [defaultOptions] For one-click tables, and to start the form with.
 * @property {Record<string, (field: Field) => Child>} [fields] Its own fields, by option.
 */

const SHIPPED = ["ghost", "freecell", "sanguosha", "skirmish"];
/** @type {WeakSet<GameModule>} */
const styled = new WeakSet();

/** @param {GameInfo} game @returns {Promise<GameModule>} */
export async function loadModule({ id, module: own }) {
  if (!own && !SHIPPED.includes(id)) return generic;
  await link.ready();
  try {
    const url = own ? new URL(own.replace(/^\//, ""), location.href).href : `../games/${id}.js`;
    /** @type {GameModule} */
    const module = await import(url);
    if (module.styles) await loadStyles(module.styles);
    if (module.css && !styled.has(module)) {
      const sheet = new CSSStyleSheet();
      sheet.replaceSync(module.css);
      document.adoptedStyleSheets = [...document.adoptedStyleSheets, sheet];
      styled.add(module);
    }
    return { ...module, mount: module.mount ?? generic.mount };
  } catch (error) {
    console.error(`The module for ${id} did not load.`, error);
    return generic;
  }
}

/**
 * A module's board. If it ever throws, the generic one takes over, so the game can be finished.
 * @param {GameModule} module @param {Table} table @returns {Required<Board>}
 */
export function mountBoard(module, table) {
  /** @type {Board | null} */
  let board = null;
  /** @param {keyof Board} name */
  function hook(name) {
    return (/** @type {any} */ argument = undefined) => {
      /** @returns {any} */
      const call = () => board?.[name]?.(argument);
      try {
        board ??= module.mount(table);
        return call();
      } catch (error) {
        console.error(`The module for ${table.info.game} failed.`, error);
        board = generic.mount(table);
        return call();
      }
    };
  }
  return {
    draw: hook("draw"),
    status: hook("status"),
    controls: hook("controls"),
    tools: hook("tools"),
    menu: hook("menu"),
    logLine: hook("logLine"),
    mayTalk: hook("mayTalk"),
    happened: hook("happened"),
  };
}
