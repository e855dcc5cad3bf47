/** Draws a general from parts: a headdress, a beard, a colour and something in the hand. */

import { h } from "../../kit.js";
import { shippedId } from "./names.js";

const [BLACK, GREY, WHITE] = ["#1d1512", "#8d8780", "#f3eee2"];
const [GOLD, RED, STEEL, SILVER] = ["#eab84f", "#d2402a", "#66727f", "#d5dce2"];
const [FAIR, TAN, DARK] = ["#fae2c8", "#e9bb8d", "#b67c53"];

const HAIR = "M32 52c-5-32 41-32 36 0l-4-11q-14-5-28 0z";
const TRESSES = "M31 56c-6-38 44-38 38 0q-4-12-19-19-15 7-19 19z";
const FLOWER = "M66 24a4 4 0 016 3 4 4 0 011 7 4 4 0 01-7 2 4 4 0 01-4-6 4 4 0 014-6z";

/** Each is a list of shapes. With no fill of its own, a shape takes the general's colour. @type {Record<string, string[][]>} */
const HEADDRESSES = {
  crown: [
    [HAIR, BLACK],
    ["M38 20h24l5 21q-17-6-34 0z"],
    ["M24 14h52l2 6H22z", BLACK],
    ["M25 20h2v16h-2zM31 20h2v13h-2zM67 20h2v13h-2zM73 20h2v16h-2zM50 25l4 5-4 5-4-5z", RED],
  ],
  helmet: [
    ["M48 26C42 8 62 3 76 14c-12-1-19 3-22 12z", RED],
    ["M30 50c-2-35 42-35 40 0l6 20-11-3-1-24-14 3-14-3-1 24-11 3z"],
    ["M31 39l19 2 19-2v5l-19 3-19-3zM50 27l5 7-5 7-5-7z", GOLD],
  ],
  cap: [
    [HAIR, BLACK],
    ["M33 42l1-22q16-12 32 0l1 22q-17-7-34 0z"],
    ["M41 17h2v21h-2zM49 14h2v24h-2zM57 17h2v21h-2z", "#ffffff55"],
  ],
  scarf: [
    ["M66 38q14 8 13 32l-9-5zM34 38q-14 8-13 32l9-5z"],
    ["M42 28c-7-17 23-17 16 0z"],
    ["M31 48c-3-31 41-31 38 0q-19-13-38 0z"],
    ["M50 30l4 4-4 4-4-4z", GOLD],
  ],
  knot: [[HAIR, BLACK], ["M34 22h32v2H34z", WHITE], ["M43 30l-1-12 8-5 8 5-1 12z"]],
  band: [
    ["M31 52l-6-14 6-1-4-12 9 2 2-11 8 6 6-9 5 10 9-5v10l9-1-5 10 5 2-6 13-5-10H36z", BLACK],
    ["M32 37q18-6 36 0l14 4-4 8-10-5q-18-6-36 0z"],
  ],
  feathers: [
    ["M47 24C38-2 10 2 4 40 14 8 36 6 44 26zM53 24C62-2 90 2 96 40 86 8 64 6 56 26z", RED],
    [HAIR, BLACK],
    ["M37 36l-2-16 9 6 6-12 6 12 9-6-2 16q-13-4-26 0z"],
  ],
  hood: [
    ["M50 14c22 6 24 34 27 66l-13-7q8-26-14-35-22 9-14 35l-13 7c3-32 5-60 27-66z"],
    ["M33 45q17-18 34 0l-1 3q-16-15-32 0z", "#ffffff55"],
  ],
  loose: [
    ["M50 22c24 0 22 30 28 62l-12-8q3-24-4-34H38q-7 10-4 34l-12 8c6-32 4-62 28-62z", GREY],
    ["M32 37q18-6 36 0v6q-18-6-36 0z"],
    ["M50 34a3.5 3.5 0 110 7 3.5 3.5 0 010-7z", RED],
  ],
  horns: [
    ["M36 34Q16 30 20 8q4 16 21 18zM64 34q20-4 16-26-4 16-21 18z", WHITE],
    ["M30 50c-2-35 42-35 40 0l6 20-11-3-1-24-14 3-14-3-1 24-11 3z"],
    ["M31 39l19 2 19-2v5l-19 3-19-3z", GOLD],
  ],
  loops: [
    ["M48 30C22 30 28 2 44 12q6 5 6 12 0-7 6-12c16-10 22 18-4 18z", BLACK],
    [TRESSES, BLACK],
    [FLOWER],
  ],
  bun: [
    ["M39 30c-8-24 30-24 22 0z", BLACK],
    ["M26 15l46 9v2l-46-8z", GOLD],
    [TRESSES, BLACK],
    [FLOWER],
  ],
};

const MOUSTACHE = "M50 59q-8 0-12 8 7-3 12-5 5 2 12 5-4-8-12-8z";
/** @type {Record<string, string>} */
const BEARDS = {
  moustache: MOUSTACHE,
  goatee: `${MOUSTACHE}M45 68h10l-5 16z`,
  long: `${MOUSTACHE}M34 58q5 11 16 10 11 1 16-10 2 26-16 48-18-22-16-48z`,
  bushy: `${MOUSTACHE}M33 52q3 16 17 16t17-16l7 11-5 1 3 10-7-1-2 10-7-4-6 8-6-8-7 4-2-10-7 1 3-10-5-1z`,
};

/** @type {Record<string, string[][]>} */
const PROPS = {
  spear: [
    ["M84 34h3v80h-3z", BLACK],
    ["M85.5 8l6 18-6 8-6-8z", SILVER],
    ["M81 34h9l3 11-7-4-8 4z", RED],
  ],
  blade: [
    ["M83 44h3v70h-3z", BLACK],
    ["M82 48V26l-3-3 4-3q0-9 6-16 13 24-2 44z", SILVER],
  ],
  halberd: [
    ["M83 20h3v94h-3z", BLACK],
    ["M84.5 6l4 16h-8zM86 30h6l-1-8q12 12 0 24l1-8h-6z", SILVER],
  ],
  sword: [
    ["M14 62l4-1 8 50h-5z", SILVER],
    ["M8 62l15-3 1 4-15 3zM12 49l4-1 2 12-4 1z", GOLD],
  ],
  fan: [
    ["M76 104C54 88 66 62 84 60c14 10 12 36-8 44z", WHITE],
    ["M72 112l9-40 1 1-6 40z", GREY],
  ],
  bow: [
    ["M80 30q26 38 0 80 19-42 0-80z", GOLD],
    ["M80 30h.6v80H80z", WHITE],
  ],
  gourd: [["M80 72a6 6 0 115 0c13 4 10 22-2 22s-16-18-3-22z", GOLD]],
  shield: [
    ["M62 76l17-6 17 6q1 26-17 36-18-10-17-36z", STEEL],
    ["M79 80l7 10-7 10-7-10z", GOLD],
  ],
  scars: [["M58 43l2-1 5 18-2 1zM36 56l9 4-1 2-9-4zM57 55l9-3 1 2-9 3z", RED]],
  staff: [
    ["M84 30h3v84h-3z", BLACK],
    ["M90 4L77 22h7l-3 14 14-20h-8z", GOLD],
  ],
  charm: [
    ["M77 52l14 2-4 38-14-2z", GOLD],
    ["M80 58l8 1v2l-8-1zM83 61h2l-3 24h-2zM78 69l9 1v2l-9-1zM77 78l9 1v2l-9-1z", RED],
  ],
  scroll: [
    ["M62 84l28-10 7 20-28 10z", WHITE],
    ["M59 82l4-1 8 25-4 1zM88 72l4-1 8 25-4 1z", DARK],
  ],
  flame: [
    ["M84 52c2 12 12 14 11 26a12 12 0 01-24-1q1-7 5-10l3 5q5-8 5-20z", RED],
    ["M83 73q-9 13 0 15 9-2 0-15z", GOLD],
  ],
  axes: [
    ["M85 44h3v70h-3zM12 44h3v70h-3z", BLACK],
    ["M88 50l7-7q7 13 0 26l-7-7zM12 50l-7-7q-7 13 0 26l7-7z", SILVER],
  ],
  banner: [
    ["M77 4h2.5v110H77z", BLACK],
    ["M79.5 8H99l-6 14 6 14H79.5z", GOLD],
  ],
  patch: [["M33 42l34 10v2L33 44zM38 46h10v6q-5 5-10 0z", BLACK]],
};

/** Headdress, its colour, skin, beard, its colour, and a prop. @type {Record<string, string[]>} */
const LOOKS = {
  cao_cao: ["crown", GOLD, WHITE, "goatee", BLACK, "sword"],
  sima_yi: ["cap", "#4b3170", FAIR, "goatee", GREY],
  xiahou_dun: ["helmet", STEEL, TAN, "goatee", BLACK, "patch"],
  zhang_liao: ["helmet", "#7fa6d6", TAN, "moustache", BLACK, "halberd"],
  xu_chu: ["band", "#7fa6d6", DARK, "bushy", BLACK],
  guo_jia: ["knot", "#9cc4ee", FAIR, "", "", "gourd"],
  zhen_ji: ["loops", "#b9d8ff", FAIR],
  liu_bei: ["crown", GOLD, FAIR, "goatee", BLACK, "sword"],
  guan_yu: ["scarf", "#2c7351", "#cf553c", "long", BLACK, "blade"],
  zhang_fei: ["scarf", "#3a302c", "#94664a", "bushy", BLACK, "spear"],
  zhuge_liang: ["cap", "#41597a", FAIR, "goatee", BLACK, "fan"],
  zhao_yun: ["helmet", SILVER, FAIR, "", "", "spear"],
  ma_chao: ["feathers", SILVER, FAIR, "", "", "spear"],
  huang_yueying: ["bun", GOLD, TAN, "", "", "fan"],
  sun_quan: ["crown", GOLD, FAIR, "long", "#653a63", "sword"],
  gan_ning: ["band", RED, TAN, "", "", "blade"],
  lu_meng: ["scarf", WHITE, TAN, "moustache", BLACK, "sword"],
  huang_gai: ["helmet", "#a8793c", DARK, "bushy", WHITE],
  zhou_yu: ["knot", RED, FAIR, "", "", "sword"],
  da_qiao: ["loops", "#f6a3b4", FAIR],
  lu_xun: ["cap", "#7fcfa5", FAIR],
  sun_shangxiang: ["bun", RED, FAIR, "", "", "bow"],
  hua_tuo: ["scarf", "#a39273", TAN, "long", WHITE, "gourd"],
  lu_bu: ["feathers", GOLD, TAN, "", "", "halberd"],
  diao_chan: ["loops", "#dba0ee", FAIR, "", "", "fan"],
  xiahou_yuan: ["scarf", "#7fa6d6", TAN, "moustache", BLACK, "bow"],
  cao_ren: ["helmet", SILVER, TAN, "bushy", BLACK, "shield"],
  huang_zhong: ["helmet", GOLD, TAN, "long", WHITE, "bow"],
  wei_yan: ["horns", "#5a2a22", DARK, "goatee", BLACK, "blade"],
  xiao_qiao: ["bun", "#ffc6a8", FAIR],
  zhou_tai: ["band", STEEL, DARK, "moustache", BLACK, "scars"],
  zhang_jiao: ["loose", GOLD, TAN, "goatee", GREY, "staff"],
  yu_ji: ["hood", "#d9d2bd", FAIR, "long", WHITE, "charm"],
  dian_wei: ["band", "#3a302c", "#94664a", "bushy", "#5a2a22", "axes"],
  xun_yu: ["cap", BLACK, FAIR, "moustache", BLACK, "scroll"],
  pang_tong: ["hood", "#5d4a36", DARK, "goatee", BLACK, "scroll"],
  wolong: ["knot", WHITE, FAIR, "", "", "flame"],
  taishi_ci: ["feathers", RED, TAN, "goatee", BLACK, "halberd"],
  yuan_shao: ["helmet", GOLD, FAIR, "goatee", BLACK, "banner"],
  yan_liang_wen_chou: ["horns", STEEL, TAN, "bushy", BLACK],
  pang_de: ["helmet", WHITE, DARK, "long", BLACK, "blade"],
};

/** Who stands beside a general that is two people. @type {Record<string, string[]>} */
const PARTNERS = { yan_liang_wen_chou: ["helmet", "#a8793c", DARK, "moustache", BLACK] };

/** A general from a host's package gets a portrait derived from its name. @param {import("./names.js").Entry} general */
function lookOf({ id, gender, skills }) {
  if (Object.hasOwn(LOOKS, shippedId(id))) return LOOKS[shippedId(id)];
  if (!skills.length) return ["helmet", STEEL, TAN, "", "", "spear"];
  const lot = [...id].reduce((sum, letter) => sum + letter.charCodeAt(0), 0);
  const colour = [GOLD, RED, SILVER][lot % 3];
  if (gender === "female") return [lot % 2 ? "bun" : "loops", colour, FAIR];
  return [["helmet", "cap", "scarf", "knot"][lot % 4], colour, TAN, "goatee", BLACK];
}

/** @param {import("./names.js").Entry} general */
export function portrait(general) {
  const [id, lady] = [shippedId(general.id), general.gender === "female"];
  const own = person(lookOf(general), lady);
  return h(
    "svg.sgs-portrait",
    { viewBox: "0 0 100 110", preserveAspectRatio: "xMidYMid slice", "aria-hidden": true },
    h("circle", { cx: 50, cy: 46, r: 38 }),
    Object.hasOwn(PARTNERS, id)
      ? [
          h("g", { transform: "translate(30 6) scale(.82)" }, person(PARTNERS[id], lady)),
          h("g", { transform: "translate(-10 14) scale(.82)" }, own),
        ]
      : own,
  );
}

/** @param {string[]} look @param {boolean} lady */
function person([headdress, colour, skin, beard, beardColour, prop], lady) {
  const fierce = ["helmet", "horns", "band", "feathers"].includes(headdress) || beard === "bushy";
  const shapes = [
    ...(lady ? [["M31 44q-8 30-4 46h46q4-16-4-46z", BLACK]] : []),
    ["M6 130q0-48 34-54h20q34 6 34 54z", "var(--robe)"],
    ["M43 66h14v12l-7 9-7-9z", skin],
    ["M41 74l9 13 9-13 5 3-24 36-6-3 12-17-10-16z", lady ? colour : "#f3e3bd"],
    ...(fierce ? [["M7 102q3-22 24-23l3 13zM93 102q-3-22-24-23l-3 13z", colour]] : []),
    ["M33 48c0-22 34-22 34 0 0 15-8 25-17 25s-17-10-17-25z", skin],
    ...(beard ? [[BEARDS[beard], beardColour]] : []),
    ...(lady ? [["M46 64q4-3 8 0-4 4-8 0z", RED]] : []),
    ...HEADDRESSES[headdress],
    ...(PROPS[prop] ?? []),
  ];
  const brows = fierce ? "M38 46l9 3M62 46l-9 3" : "M39 48q4-2 8-.5M61 48q-4-2-8-.5";
  const mouth = lady ? "" : "M47 65h6";
  return [
    shapes.map(([d, fill = colour]) => h("path", { d, style: { fill } })),
    h("path.features", { d: `${brows}M40 52q3 2 6 .5M60 52q-3 2-6 .5${mouth}` }),
  ];
}
