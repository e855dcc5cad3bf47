/** A picture for any card, put together from its id, so that a new card has one at once. */

import { h } from "../../kit.js";

/**
 * @import {Child} from "../../kit.js"
 * @import {Kind} from "./catalog.js"
 * @typedef {[string, string, number?][]} Shapes The words that call for a path, the path, and any hue.
 */

/** @type {Shapes} */
const BODIES = [
  ["newt toad frog leech slug crab turtle tortoise mole", "M22 62c-4-24 12-33 28-33s32 9 28 33z"],
  ["ox hog boar bear panda golem giant dragon", "M28 64q-6-36 8-39h28q14 3 8 39z"],
  ["bird imp folk moth bee", "M50 23c13 0 20 13 20 24s-8 17-20 17-20-6-20-17 7-24 20-24z"],
  ["cat cub fox wolf hound tiger rat macaque", "M36 65l3-10c-20-8-10-29 11-29s31 21 11 29l3 10z"],
];

/** @type {Shapes} */
const CRESTS = [
  ["cat fox wolf hound hog boar tiger", "M33 38l-2-22 16 12zM67 38l2-22-16 12z"],
  ["bear cub mouse rat mole otter panda macaque toad", "M35 18a8 8 0 10.1 0zM65 18a8 8 0 10.1 0z"],
  ["ox ram goat imp dragon stag", "M38 35q-19-3-15-22 4 12 18 14zM62 35q19-3 15-22-4 12-18 14z"],
  ["hare rabbit moth bee", "M40 32C28 6 44-2 47 30zM60 32C72 6 56-2 53 30z"],
  [
    "plant sprout tree tortoise wisp leech",
    "M50 31C36 26 34 16 36 12q14 1 14 19 0-17 15-20c1 6-2 15-15 20z",
  ],
  ["newt bird lizard", "M36 33l1-14 7 7 6-15 6 15 7-7 1 14z"],
  ["human folk soldier monk ancestor", "M22 33L50 11l28 22q-28 5-56 0z"],
];

/** @type {Shapes} */
const SPELLS = [
  [
    "fire ember flame burn blaze cinder scald flint candle",
    "M51 9c3 17 19 21 17 38-1 11-9 16-18 16s-18-6-18-17c0-8 5-11 7-17 1 5 4 7 6 8-2-11 0-20 6-28z",
    22,
  ],
  ["bolt storm thunder spark crackers horns", "M57 8L32 39h15l-6 25 27-34H52z", 48],
  [
    "grow leaf tea steeping herb bloom heal",
    "M31 59C24 26 46 13 71 13c2 28-10 47-36 42l19-24z",
    110,
  ],
  [
    "rain tide water flood mist dew",
    "M50 9c7 14 18 23 18 36a18 18 0 01-36 0c0-13 11-22 18-36z",
    200,
  ],
  ["night moon dusk sleep grave ghost", "M54 11a25 25 0 1019 35c-21 6-31-20-19-35z", 52],
  ["spyglass sight eye peek", "M20 36q30-34 60 0-30 34-60 0zM50 26a10 10 0 10.1 0z"],
  ["mail letter sender post name", "M26 20h48v33H26zM26 20l24 19 24-19", 42],
  [
    "tracks stampede hunt paw",
    "M50 35c9 0 20 17 13 23-6 4-20 4-26 0-7-6 4-23 13-23zM28 26a6 7 0 10.1 0zM42 14a6 8 0 10.1 0zM58 14a6 8 0 10.1 0zM72 26a6 7 0 10.1 0z",
    30,
  ],
  ["star charm bless", "M50 8l7 21 21 7-21 7-7 21-7-21-21-7 21-7z"],
];

/** @type {Shapes} */
const RELICS = [
  [
    "kettle pot urn",
    "M38 28h24c12 9 12 27-2 34H40c-5-3-7-7-8-11-8-2-6-12-12-18 7-2 8 5 13 5zM38 28c-2-24 26-24 24 0h-4c1-17-17-17-16 0z",
  ],
  ["lantern lamp", "M42 12h16v6c19 6 19 30 0 36v6H42v-6c-19-6-19-30 0-36zM42 18h16M42 54h16", 20],
  [
    "bell gong rooster drum",
    "M46 15a4 5 0 118 0c16 4 9 26 19 39H27c10-13 3-35 19-39zM44 54a6 7 0 0012 0z",
    45,
  ],
  ["shield armour ward banner", "M50 10q11 8 23 7c1 27-7 39-23 47-16-8-24-20-23-47q12 1 23-7z"],
  ["book scroll map ledger desk", "M50 21q-11-8-27-4v38q16-4 27 4 11-8 27-4V17q-16-4-27 4v38"],
  [
    "bowl trough brazier cup",
    "M22 33h56q-2 19-18 24v5H40v-5q-16-5-18-24zM42 27c-7-7 6-8 0-16-3 8-8 9 0 16zM58 27c-7-7 6-8 0-16-3 8-8 9 0 16z",
  ],
  ["gem stone crystal mirror sling", "M37 15h26l12 15-25 33-25-33zM25 30h50M41 30l9 33 9-33"],
];

/** @type {Shapes} */
const LANDS = [
  ["peak mountain pass cliff", "M-4 76l26-48 12 17 19-33 20 34 9-12 24 42z", 215],
  ["meadow field hill garden", "M-4 76V50q22-26 48-2 28-34 60-4v32z", 95],
  ["wood forest grove", "M0 76l20-50 12 28 18-42 17 40 13-24 20 48z", 140],
  [
    "river lake marsh sea",
    "M-4 76V44q13-12 27 0t27 0 27 0 27 0v32zM14 58h16M44 64h18M70 56h16",
    195,
  ],
  ["dry desert dune", "M-4 76V54q30-30 58-8 24-14 50 4v26z", 38],
];

const THINGS = new Map(Object.entries({ spell: SPELLS, relic: RELICS, terrain: LANDS }));
const SHROUD = "M32 64V42c0-25 36-25 36 0v22l-6-5-6 5-6-5-6 5-6-5z";
const WINGS = "M36 46Q10 52 6 22q14 10 30 10zM64 46q26 6 30-24-14 10-30 10z";
const MOUTHS = ["M46 49q4 4 8 0", "M44 49q3 3 6 0 3 3 6 0", "M46 50h8", "M45 48q5 8 10 0z"];
const BEAK = "M45 46h10l-5 7z";

/** @param {Kind} kind */
export function picture(kind) {
  const words = [kind.id, ...(kind.subtypes ?? [])].flatMap((each) => String(each).split("_"));
  let lot = [...kind.id].reduce((sum, each) => Math.imul(sum ^ each.charCodeAt(0), 16777619), 7);
  /** @param {number} sides */
  const roll = (sides) => {
    lot = Math.imul(lot ^ (lot >>> 15), 2246822507);
    return (lot >>> 8) % sides;
  };
  /** @param {Shapes} shapes */
  const shape = (shapes) =>
    shapes.find(([called]) => called.split(" ").some((word) => words.includes(word))) ??
    shapes[roll(shapes.length)];
  const hue = roll(360);

  /** @returns {Child} */
  function creature() {
    const crest = h("path.trim", { d: shape(CRESTS)[1] });
    const body = h("path.body", { d: words.includes("spirit") ? SHROUD : shape(BODIES)[1] });
    return [
      kind.keywords?.includes("flying") && h("path.trim", { d: WINGS }),
      crest,
      body,
      h("path.eyes", { d: "M42 41v2M58 41v2" }),
      words.includes("bird")
        ? h("path.trim", { d: BEAK })
        : h("path", { d: MOUTHS[roll(MOUTHS.length)] }),
    ];
  }

  const things = THINGS.get(kind.type);
  const [, thing, glaze = (hue + 120 + roll(120)) % 360] = things ? shape(things) : [];
  return h(
    "svg.sk-picture.line-art",
    {
      viewBox: "0 0 100 72",
      preserveAspectRatio: "xMidYMid slice",
      "aria-hidden": true,
      style: { "--hue": hue, "--glaze": glaze },
    },
    kind.type === "spell"
      ? h("circle.sun", { cx: 50, cy: 36, r: 33 })
      : [
          h("circle.sun", { cx: 20 + roll(2) * 60, cy: 14, r: 8 }),
          h("path.ground", { d: `M0 ${48 + roll(10)}q30-12 55-2t45-4v30H0z` }),
        ],
    thing ? h("path.body", { d: thing }) : creature(),
  );
}
