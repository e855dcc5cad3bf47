/** Where the cards lie, and which moves the prompt offers. Places are named as in option ids. */

/**
 * @import {Json, Table} from "../../kit.js"
 * @typedef {{id: string, from: string, to: string, count: number}} Move
 * @typedef {Map<string, string[]>} Piles By place, top card last. Foundations are `fC` to `fS`.
 */

export const RANKS = [..."A23456789TJQK"];
export const SUITS = [..."CDHS"];

/** @param {string} id @returns {Move | null} */
export function readMove(id) {
  const [from, to, count] = id.split("-");
  return count ? { id, from, to, count: Number(count) } : null;
}

/** @param {Table} table @param {string} from */
export function movesFrom({ prompt }, from) {
  const moves = prompt?.options.map(({ id }) => readMove(id)) ?? [];
  return moves.filter((move) => move !== null).filter((move) => move.from === from);
}

/** The pile on which a move's cards land. @param {Piles} piles @param {Move} move */
export function landing(piles, { from, to }) {
  return to === "f" ? `f${piles.get(from)?.at(-1)?.[1]}` : to;
}

/**
 * @param {Json} board
 * @param {Move | null} sent A move on its way, shown as made so that its cards do not jump back.
 * @returns {Piles}
 */
export function layOut({ cells, foundations, columns }, sent) {
  /** @type {Piles} */
  const piles = new Map();
  for (const cell of ["c0", "c1", "c2", "c3"]) piles.set(cell, cells[cell] ? [cells[cell]] : []);
  for (const suit of SUITS) {
    piles.set(
      `f${suit}`,
      RANKS.slice(0, foundations[suit]).map((rank) => rank + suit),
    );
  }
  for (const column of Object.keys(columns).sort()) piles.set(column, [...columns[column]]);
  if (sent)
    piles.get(landing(piles, sent))?.push(...(piles.get(sent.from)?.splice(-sent.count) ?? []));
  return piles;
}

/** What a tap means: home, or else onto a card, an empty column or a cell. @param {Piles} piles @param {Move[]} moves */
export function likeliest(piles, moves) {
  const rank = (/** @type {Move} */ { to }) => {
    if (to === "f") return 0;
    if (to[0] === "c") return 3;
    return piles.get(to)?.length ? 1 : 2;
  };
  // Moving between two cells, or a whole column to an empty one, changes nothing.
  const idle = (/** @type {Move} */ { from, to, count }) =>
    from[0] === to[0] && piles.get(from)?.length === count && !piles.get(to)?.length;
  return moves.filter((move) => !idle(move)).sort((a, b) => rank(a) - rank(b))[0];
}
