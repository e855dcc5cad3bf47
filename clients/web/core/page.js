/**
 * What a page is opened with, and what it gives back.
 *
 * @import {Child} from "./dom.js"
 * @typedef {{id: string, rest: string[], query: URLSearchParams, signal: AbortSignal}} Route
 * @typedef {{draw: () => Child, title?: () => string}} Page
 */

export {};
