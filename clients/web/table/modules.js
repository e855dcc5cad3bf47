/** Finds the module that draws a game. docs/browser.md describes what one may export. */

import { loadStyles } from "../core/dom.js";
import { link } from "../core/link.js";
import * as generic from "./generic-board.js";

/**
 * @import {Child} from "../core/dom.js"
 * @import {GameInfo, Json} from "../core/protocol.js"
 * @import {Field} from "../ui/schema-form.js"
 * @import {Board} from "./board.js"
 * @import {Table} from "./table.js"
 */

/**
 * @typedef {object} GameModule
 * @property {(table: Table) => Board} mount
 * @property {URL} [styles] A style sheet to load.
 * @property {string} [css] Or its text, for a module that is one file.
 * @property {() => Json} [defaultOptions] For one-click tables, and to start the form with.
 * @property {Record<string, (field: Field) => Child>} [fields] Its own fields, by option.
 */

/** @type {WeakSet<GameModule>} */
const styled = new WeakSet();

/** @param {GameInfo} game @returns {Promise<GameModule>} */
export async function loadModule({ id, module: path, layout }) {
  const mount = (/** @type {Table} */ table) => generic.mount(table, layout);
  if (!path) return { mount };
  await link.ready();
  try {
    /** @type {GameModule} */
    const module = await import(new URL(path.replace(/^\//, ""), location.href).href);
    if (module.styles) await loadStyles(module.styles);
    if (module.css && !styled.has(module)) {
      const sheet = new CSSStyleSheet();
      sheet.replaceSync(module.css);
      document.adoptedStyleSheets = [...document.adoptedStyleSheets, sheet];
      styled.add(module);
    }
    return { ...module, mount: module.mount ?? mount };
  } catch (error) {
    console.error(`The module for ${id} did not load.`, error);
    return { mount };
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
    heading: hook("heading"),
    status: hook("status"),
    controls: hook("controls"),
    tools: hook("tools"),
    menu: hook("menu"),
    logLine: hook("logLine"),
    tips: hook("tips"),
    isOut: hook("isOut"),
    mayTalk: hook("mayTalk"),
    happened: hook("happened"),
  };
}
