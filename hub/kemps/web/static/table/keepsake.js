// The evening's honours in words, and as one picture to save and share.

import { h } from "../lib/dom.js";
import { guestName, marginText } from "../lib/view.js";
import { number, t } from "../lib/words.js";

/** @typedef {api.ViewIn<"podium">} PodiumView */

const MOST_ON_A_STEP = 4;
const MOST_SCORES = 8; // in the picture

/** The podium's steps, best first, and the best moments. @param {PodiumView} view */
export function honours({ standings, awards, cup, guests }) {
  const isCup = Boolean(cup && cup.over);
  const played = standings.filter(({ games }) => games > 0);
  const won = played.filter(({ wins }) => wins > 0);
  const earned = isCup || won.length === 0 ? played : won; // the bots may have won every game
  const places = [...new Set(earned.map(({ place }) => place))].slice(0, 3);
  const steps = places.map((place, n) => {
    const people = earned.filter((one) => one.place === place);
    const [{ wins, games }, more] = [people[0], people.length - MOST_ON_A_STEP];
    const names = people.slice(0, MOST_ON_A_STEP).map(({ name }) => guestName(name));
    const byFinal = cup && isCup && [cup.champions, cup.runners_up].filter((all) => all.length)[n];
    const final =
      byFinal && t(cup && byFinal === cup.champions ? "cup.champions" : "cup.finalists");
    return {
      names: more > 0 ? [...names, `+${more}`] : names,
      faces: guests.filter(({ id }) => people.some((one) => one.guest === id)).map((it) => it.face),
      caption: final || t("standings.score", { wins, games }),
    };
  });
  return { title: t(isCup ? "cup.won" : "podium.title"), steps, moments: awards.map(moment) };
}

/** @param {api.Award} award */
function moment({ kind, names, ms, points }) {
  const [name, other] = names.map(guestName);
  const margin = ms === null ? t("photo_finish") : marginText({ margin_ms: ms });
  const values = { name, other, margin, points, seconds: number((ms || 0) / 1000, 1) };
  return { title: t(`award.${kind}`), text: t(`award.${kind}.for`, values) };
}

/** @param {PodiumView} view */
export const saveButton = (view) =>
  h("button.button.save", { onclick: () => save(view) }, t("podium.save"));

/** @param {PodiumView} view */
function save(view) {
  const link = document.createElement("a");
  link.href = picture(view).toDataURL();
  link.download = `kemps-${new Date().toLocaleDateString("sv")}.png`; // as ISO has it
  link.click();
}

const [WIDTH, HEIGHT, MARGIN, FLOOR] = [1080, 1350, 60, 900];
const STEP_WIDTH = (WIDTH - 2 * MARGIN) / 3;
const STEPS = [
  { column: 1, height: 300, colour: "--sun" },
  { column: 0, height: 220, colour: "--dim" },
  { column: 2, height: 160, colour: "--coral" },
];

/** So that those who are not on the podium are in the picture too. @param {PodiumView} view */
function scores({ standings }) {
  const all = standings.filter(({ games }) => games > 0);
  const shown = all.slice(0, MOST_SCORES).map(({ name, wins }) => `${guestName(name)} ${wins}`);
  return [...shown, ...(all.length > MOST_SCORES ? [`+${all.length - MOST_SCORES}`] : [])].join(
    " · ",
  );
}

/** In the page's own colours and font. @param {PodiumView} view */
function picture(view) {
  const canvas = Object.assign(document.createElement("canvas"), { width: WIDTH, height: HEIGHT });
  const pen = /** @type {CanvasRenderingContext2D} */ (canvas.getContext("2d"));
  const style = getComputedStyle(document.body);
  /** @param {string} colour @param {[number, number, number, number]} box */
  const fill = (colour, ...box) => {
    pen.fillStyle = style.getPropertyValue(colour);
    pen.fillRect(...box);
  };
  /** @type {(text: string, colour: string, size: number, x: number, y: number, room: number) => void} */
  const write = (text, colour, size, x, y, room) => {
    pen.font = `800 ${size}px ${style.fontFamily}`;
    pen.font = `800 ${size * Math.min(1, room / pen.measureText(text).width)}px ${style.fontFamily}`;
    pen.fillStyle = style.getPropertyValue(colour);
    pen.fillText(text, x, y);
  };
  const { title, steps, moments } = honours(view);
  const [middle, wide] = [WIDTH / 2, WIDTH - 2 * MARGIN];
  const day = new Date().toLocaleDateString(view.settings.language, { dateStyle: "long" });
  pen.textAlign = "center";

  fill("--night", 0, 0, WIDTH, HEIGHT);
  for (const [n, letter] of [..."KEMPS"].entries()) {
    const x = middle + (n - 2) * 104;
    fill("--cream", x - 44, 56, 88, 116);
    write(letter, n % 2 ? "--coral" : "--ink", 80, x, 142, 80);
  }
  write(title, "--sun", 76, middle, 272, wide);
  write(`${day} · ${t("podium.games", { count: view.games })}`, "--dim", 32, middle, 328, wide);

  for (const [n, { names, caption }] of steps.entries()) {
    const { column, height, colour } = STEPS[n];
    const [left, top] = [
      MARGIN + (steps.length === 2 ? column + 0.5 : column) * STEP_WIDTH,
      FLOOR - height,
    ];
    const [x, room] = [left + STEP_WIDTH / 2, STEP_WIDTH - 32];
    const size = Math.min(56, 200 / names.length);
    fill(colour, left + 6, top, STEP_WIDTH - 12, height);
    write(`${n + 1}`, "--ink", 92, x, top + height / 2 + 12, room);
    write(caption, "--ink", 28, x, top + height / 2 + 56, room);
    for (const [line, name] of names.entries())
      write(name, "--cream", size, x, top - 24 - (names.length - 1 - line) * size * 1.15, room);
  }

  fill("--deep-felt", 0, FLOOR, WIDTH, HEIGHT - FLOOR);
  const notes = [...moments, { title: t("standings"), text: scores(view) }];
  const pitch = Math.min(110, (HEIGHT - FLOOR - 20) / notes.length);
  const first = (FLOOR + HEIGHT - pitch * notes.length) / 2 + pitch / 2 - 12;
  for (const [n, { title, text }] of notes.entries()) {
    write(title, "--sun", 26, middle, first + pitch * n, wide);
    write(text, "--cream", 36, middle, first + pitch * n + 40, wide);
  }
  return canvas;
}
