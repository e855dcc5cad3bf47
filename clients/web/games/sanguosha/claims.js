/** Cards that are declared face down, as the events tell of them. */

/** @import {GameEvent} from "../../kit.js" */

/** The events from the latest claim up to this one, without it. @param {GameEvent[]} events @param {GameEvent} event */
function sinceClaim(events, event) {
  const before = events.slice(0, events.lastIndexOf(event));
  const at = before.findLastIndex(({ type }) => type === "declared");
  return at < 0 || "stands" in before[at] ? [] : before.slice(at);
}

/** Whether this is another player's answer to a claim that is still open. @param {GameEvent[]} events @param {GameEvent} event */
export function isChallenge(events, event) {
  if (event.type !== "chose") return false;
  const [claim] = sinceClaim(events, event);
  return Boolean(claim) && claim.skill === event.skill && claim.seat !== event.seat;
}

/** Who challenged the claim that this event settles. @param {GameEvent[]} events @param {GameEvent} settling @returns {number | undefined} */
export function challenger(events, settling) {
  return sinceClaim(events, settling).find((event) => isChallenge(events, event))?.seat;
}
