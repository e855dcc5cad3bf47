/** What this browser remembers. Where storage is refused or full, it lasts until a reload. */

const PREFIX = "teahouse.";
/** @type {Map<string, unknown>} */
const unsaved = new Map();

/** @template T @param {string} key @param {T} fallback @returns {T} */
export function recall(key, fallback) {
  if (unsaved.has(key)) return /** @type {T} */ (unsaved.get(key)) ?? fallback;
  try {
    return JSON.parse(localStorage.getItem(PREFIX + key) ?? "null") ?? fallback;
  } catch {
    return fallback;
  }
}

/**
 * Carry unfinished work over a reload. Returns what the same `owner` left, if anything.
 * @template T @param {string} key @param {string} owner @param {() => T} current
 * @param {AbortSignal} signal @returns {T | undefined}
 */
export function carryOver(key, owner, current, signal) {
  const save = () => remember(key, { owner, value: current() });
  // A phone may discard a hidden page with no further word.
  document.addEventListener("visibilitychange", save, { signal });
  addEventListener("pagehide", save, { signal });
  signal.addEventListener("abort", save);
  const left = recall(key, /** @type {{owner: string, value: T} | null} */ (null));
  return left?.owner === owner ? left.value : undefined;
}

/** Returns whether it will outlast a reload. @param {string} key @param {unknown} value */
export function remember(key, value) {
  try {
    localStorage.setItem(PREFIX + key, JSON.stringify(value ?? null));
    unsaved.delete(key);
    return true;
  } catch {
    unsaved.set(key, value);
    return false;
  }
}
