/** All that a game's own module needs. Other people's modules import it as `../static/kit.js`. */

export { isMuted } from "./core/club.js";
export { afterDraw, h, instead, redraw, submitting, typing } from "./core/dom.js";
export { callTool } from "./core/http.js";
export { createTable, describe } from "./core/lobby.js";
export { animate, shake } from "./core/motion.js";
export { Refusal } from "./core/protocol.js";
export { recall, remember } from "./core/storage.js";
export { duration, humanised, language, listed, plural, t } from "./core/text.js";
export { speech, talkBox } from "./table/log.js";
export { promptForm } from "./table/prompt-form.js";
export { roundTable, seatBadge, seatNote } from "./table/seat.js";
export { menuItem } from "./table/shell.js";
export { avatar } from "./ui/avatar.js";
export { countdown, stopwatch } from "./ui/clocks.js";
export { copyable, download, fileButton } from "./ui/files.js";
export { art, framed, prose } from "./ui/frame.js";
export { icon, iconButton } from "./ui/icons.js";
export { closeDialog, confirmFirst, openDialog, toast } from "./ui/overlays.js";
export { choice, labelled, toggle } from "./ui/schema-form.js";
export { suit, suitName } from "./ui/suits.js";

/**
 * @typedef {import("./core/dom.js").Child} Child
 * @typedef {import("./core/protocol.js").GameEvent} GameEvent
 * @typedef {import("./core/protocol.js").Json} Json
 * @typedef {import("./table/board.js").Board} Board
 * @typedef {import("./table/board.js").Tip} Tip
 * @typedef {import("./table/table.js").Table} Table
 * @typedef {import("./ui/schema-form.js").Field} Field
 */
