/** Motion that shows what just happened. All of it stops for people who ask for less. */

const EASE = "cubic-bezier(0.2, 0.8, 0.2, 1)";
const reduced = matchMedia("(prefers-reduced-motion: reduce)");

/**
 * @param {Element | null | undefined} element
 * @param {Keyframe[] | PropertyIndexedKeyframes} frames
 * @param {KeyframeAnimationOptions} [options]
 */
export function animate(element, frames, options) {
  if (!reduced.matches) element?.animate(frames, { duration: 320, easing: EASE, ...options });
}

/** @param {Element | null | undefined} element */
export function shake(element) {
  animate(element, { translate: ["0", "-6px", "6px", "-3px", "0"] }, { composite: "add" });
}

/**
 * Make a change, and slide each `data-glide="ID"` from where that ID was before it.
 * @param {Element} root @param {() => void} change
 */
export function glide(root, change) {
  if (reduced.matches) return change();
  const before = places(root);
  change();
  for (const [id, { element, x, y }] of places(root)) {
    const old = before.get(id);
    if (!old || Math.hypot(old.x - x, old.y - y) < 2) continue;
    const translate = [`${old.x - x}px ${old.y - y}px`, "0 0"];
    animate(element, { translate }, { composite: "add" });
  }
}

/** @param {Element} root */
function places(root) {
  return new Map(
    [...root.querySelectorAll("[data-glide]")].map((element) => {
      const { x, y, width, height } = element.getBoundingClientRect();
      return [element.getAttribute("data-glide"), { element, x: x + width / 2, y: y + height / 2 }];
    }),
  );
}
