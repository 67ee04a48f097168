// A player's face. Each team has a shape and a letter as well as a colour.

import { h } from "../lib/dom.js";
import { t } from "../lib/words.js";
import { lettering } from "./lettering.js";

/** @type {Record<string, string>} */
const BODIES = {
  A: "M50 16a40 40 0 1 0 0 80 40 40 0 1 0 0-80Z",
  B: "M26 18H74q14 0 14 14V81q0 14-14 14H26q-14 0-14-14V32q0-14 14-14Z",
  C: "M38 21q12-16 24 0L92 76q9 19-12 19H20Q-1 95 8 76Z",
  D: "M33 17H67q5 0 8 5L92 51q3 5 0 10L75 90q-3 5-8 5H33q-5 0-8-5L8 61q-3-5 0-10L25 22q3-5 8-5Z",
};
// A guest's face is a number: one of five heads of hair, with one of eight traits.
const HAIR = [
  "M50 16 34 5V17ZM50 16 66 5V17Z",
  "M30 18Q36 2 44 14 50 0 56 14 64 2 70 18",
  "M50 17Q44 4 32 6M50 17Q52 4 62 2",
  "M38 18 34 6M50 16V3M62 18 66 6",
  "M48 17C34 6 50-4 58 4 62 10 54 14 50 10",
];
/** Each is a class and a path. */
const TRAITS = [
  null,
  ["drawn", "M37 41a12.5 12.5 0 1 0 .01 0ZM63 41a12.5 12.5 0 1 0 .01 0Z"], // glasses
  ["drawn", "M24 70h.01M30 73h.01M24 77h.01M76 70h.01M70 73h.01M76 77h.01"], // freckles
  ["inked", "M50 67C42 62 36 72 28 69 33 77 45 75 50 71 55 75 67 77 72 69 64 72 58 62 50 67Z"], // moustache
  ["rosy", "M27 67a6 5 0 1 0 .01 0ZM73 67a6 5 0 1 0 .01 0Z"], // blush
  ["drawn", "M29 38 43 35M57 35 71 38"], // brows
  ["inked", "M41 85H59L50 99Z"], // beard
  ["pale", "M50 93 35 86V100L65 86V100Z"], // bow tie
];
const OPEN_EYES = [true, true];
/** @typedef {api.Gesture | "calm" | "shout" | "glum" | "asleep"} Mood */
/** Which eyes are open, and the mouth. @type {Record<Mood, [boolean[], string]>} */
const MOODS = {
  calm: [OPEN_EYES, "M41 75q9 7 18 0"],
  nod: [[false, false], "M41 75q9 7 18 0"],
  wink: [[true, false], "M40 76q12 7 21-4"],
  yawn: [[false, false], "M50 68a7 9 0 1 0 0 18 7 9 0 1 0 0-18Z"],
  grin: [OPEN_EYES, "M34 71H66C64 90 36 90 34 71Z"],
  shout: [OPEN_EYES, "M37 85C36 66 64 66 63 85Z"],
  glum: [OPEN_EYES, "M41 80q9-8 18 0"],
  asleep: [[false, false], "M45 78H55"],
};

/** @param {{ team: string, player: { bot: string | null, face: number } | null }} place @param {Mood} mood */
export function avatar({ team, player }, mood = "calm") {
  const attributes = { viewBox: "0 0 100 100", class: `team-${team}`, "aria-hidden": true };
  if (!player) return h("svg.avatar.empty", attributes, h("path.body", { d: BODIES[team] }));
  const [eyes, mouth] = MOODS[mood];
  const trait = !player.bot && TRAITS[Math.floor(player.face / HAIR.length)];
  return h(
    "svg.avatar",
    { ...attributes, "data-mood": mood },
    player.bot
      ? [h("path.hair", { d: "M50 18V8" }), h("circle.bulb", { cx: 50, cy: 5, r: 5.5 })]
      : h("path.hair", { d: HAIR[player.face % HAIR.length] }),
    h("path.body", { d: BODIES[team] }),
    eyes.map((open, side) => eye(37 + 26 * side, open, Boolean(player.bot))),
    h("path.mouth", { d: mouth, class: mouth.endsWith("Z") && mood }),
    trait && h("path.trait", { class: trait[0], d: trait[1] }),
  );
}

/** Of someone who is in no team. @param {number} number */
export const face = (number) =>
  h("span.teamless", avatar({ team: "A", player: { bot: null, face: number } }));

/** @param {number} x @param {boolean} open @param {boolean} square */
function eye(x, open, square) {
  if (!open) return h("path.lid", { d: `M${x - 8} 54q8 7 16 0` });
  return h(
    "g.eye",
    h("rect", { x: x - 10.5, y: 42, width: 21, height: 22, rx: square ? 4 : 11 }),
    h("circle.pupil", { cx: x, cy: 54, r: 5 }),
  );
}

/** @param {string} team */
export const badge = (team) =>
  h(
    "span.badge",
    { class: `team-${team}`, role: "img", "aria-label": t("team", { team }) },
    h("svg.shape", { viewBox: "6 12 88 88", "aria-hidden": true }, h("path", { d: BODIES[team] })),
    lettering(team),
  );
