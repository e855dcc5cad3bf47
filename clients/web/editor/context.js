/**
 * What every part of the editor works with.
 *
 * @import {Catalog} from "../games/skirmish/catalog.js"
 * @import {Json} from "../kit.js"
 * @import {Report} from "./importing.js"
 * @import {CardSchema} from "./schema.js"
 * @import {Session} from "./session.js"
 * @typedef {object} Editor
 * @property {Session} session
 * @property {CardSchema} cardSchema
 * @property {Json} builtIn The server's own sets.
 * @property {Catalog} catalog Those, and this set as it was last checked.
 * @property {{text: string, held: boolean}} search
 * @property {Report | null} report On the last import.
 */

export {};
