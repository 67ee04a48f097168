// Questions about the public view. Seats count from 1.

import { hasMessage, LANGUAGES, number, t } from "./words.js";

/** @typedef {api.ViewIn<"hand">} RowView A view with cards on the table. */

export const WORD = "KEMPS";

// Seats and teams

/** @param {api.TableView} view @param {number} seat */
export const placeOf = (view, seat) => view.seats[seat - 1];

/** @param {api.TableView} view @param {string | null | undefined} id of a handset */
export const placeWith = (view, id) =>
  view.seats.find((place) => place.player && place.player.id === id);

/** @param {api.TableView} view @param {number} seat */
export const partnerOf = (view, seat) =>
  ((seat - 1 + view.seats.length / 2) % view.seats.length) + 1;

/** @param {api.TableView} view */
export const teamsOf = (view) => Object.keys(view.letters);

/** @param {api.TableView} view @param {string} team */
export const membersOf = (view, team) => view.seats.filter((place) => place.team === team);

// Hebrew, Arabic and the other scripts that run from right to left. Old browsers have no \p{}.
const RIGHT_TO_LEFT = /[\u0590-\u08ff\ufb1d-\ufeff\u{10800}-\u{10fff}\u{1e800}-\u{1efff}]/u;

/** So that it cannot reorder the line that it stands in. @param {string} name */
const isolated = (name) => (RIGHT_TO_LEFT.test(name) ? `\u2068${name}\u2069` : name);

/** @param {api.TableView} view @param {number} seat */
export function nameOf(view, seat) {
  const { name = "", guest = null } = placeOf(view, seat).player || {};
  return isolated(name) || t("player", { seat: guest || seat });
}

/** A name, to be shown. The hub numbers, in English, a guest who has given no name. @param {string} name */
export const guestName = (name) =>
  isolated(name).replace(/^Player (\d+)$/, (_, seat) => t("player", { seat }));

/** @param {api.NextPlayer} next */
export const nextName = ({ name }) => (name === null ? t("over.bot") : guestName(name));

/** @param {api.TableView} view @param {string | null | undefined} id of a handset */
export const guestWith = (view, id) => view.guests.find(({ handset }) => id && handset === id);

/**
 * With each seat as it was played, for it may have changed hands since.
 * @template {api.ViewIn<"reveal" | "game_over">} View @param {View} view @returns {View}
 */
export const asPlayed = (view) => ({
  ...view,
  seats: view.seats.map((place, n) => ({ ...place, player: { ...place.player, ...view.cast[n] } })),
});

/** @param {api.TableView} view @param {number} seat */
export const dealsFrom = (view, seat) => view.dealer === seat && view.guest_dealer === null;

/** Who is to say GO. @param {api.TableView} view */
export const dealerName = (view) =>
  view.guest_dealer === null ? nameOf(view, view.dealer || 1) : guestName(view.guest_dealer);

/** @param {api.Place} place */
export const isMissing = ({ player }) => Boolean(player && !player.bot && !player.present);

/** @param {api.Place} place */
export const isAwaited = ({ player }) => Boolean(player && player.awaited);

// Scenes

/** @param {api.TableView} view */
export const hasRow = (view) => view.scene === "hand";

/** @param {api.TableView} view */
export const canPause = (view) => hasRow(view) || view.scene === "reveal";

/** @param {api.TableView} view */
export const isPausedByHost = ({ pause }) => pause !== null && pause.by_host;

/** Those on another device who ask for their own seats back. @param {api.TableView} view */
export const returners = ({ pause }) =>
  pause
    ? pause.menu.filter(({ returning, seat }) => returning && pause.missing.includes(seat || 0))
    : [];

/** The seat that called STOP and has yet to name a team. @param {api.TableView} view */
export const haltedBy = (view) => (hasRow(view) ? view.halted_by : null);

/** Their READY counts, or will again in a moment. @param {RowView} view @param {number} seat */
export const isDoneWithRow = ({ ready, standing }, seat) => ready.concat(standing).includes(seat);

/** Where the evening stands: "Game 3 of 6". @param {api.TableView} view */
export function cupStage({ cup }) {
  if (!cup || cup.over) return null;
  return cup.game === cup.games
    ? t("cup.final")
    : t("cup.game", { game: cup.game, games: cup.games });
}

// Words that depend on the rules

/** Each tradition has its own name for STOP. @param {api.TableView} view @param {string} call */
export const callName = (view, call) =>
  t(call === "stop" ? `call.stop.${view.settings.rules}` : `call.${call}`);

/**
 * The message that explains a part of the game.
 * @param {api.TableView} view @param {string} step
 */
export function lessonKey({ settings: { rules, signals } }, step) {
  const variant = { swap: rules, signal: signals, fake: signals, kemps: rules, stop: rules }[step];
  return variant ? `lesson.${step}.${variant}` : `lesson.${step}`;
}

/** @param {api.TableView} view @param {api.Motion} motion */
export function motionText(view, { kind, seat, team, name, returning }) {
  const values = {
    team: team || "",
    by: guestName(name || ""),
    name: seat ? nameOf(view, seat) : "",
  };
  if (returning) return t("motion.stand_up.back", values);
  return t(kind === "stand_up" && !name ? "motion.stand_up.bot" : `motion.${kind}`, values);
}

/**
 * A setting's value in words, and what it means.
 * @param {api.TableView} view @param {string} key @param {string | number | boolean | null} value
 */
export function wording(view, key, value) {
  if (key === "way" && !value) return { label: t("page.rules"), why: "" };
  if (key === "way") return { label: t(`way.${value}`), why: t(`way.${value}.why`) };
  if (key === "cup" && !value) return { label: t("choice.false"), why: t("why.cup.0") };
  if (key === "cup") return { label: t("cup.minutes", { minutes: `${value}` }), why: t("why.cup") };
  if (key === "language") return { label: LANGUAGES[`${value}`], why: t("why.language") };
  if (key === "players")
    return { label: `${value}`, why: t("why.players", { teams: Number(value) / 2 }) };
  if (key === "double" && view.allows.always_double) {
    return { label: t("choice.true"), why: t(`why.double.${view.settings.rules}`) };
  }
  if (!hasMessage(`rule.${key}`)) return { label: `${value}`, why: "" };
  const known = hasMessage(`why.${key}.${value}`) ? value : "mixed";
  const label = t(typeof value === "boolean" ? `choice.${value}` : `choice.${key}.${known}`);
  return { label, why: t(`why.${key}.${known}`) };
}

/** @param {api.TableView} view @param {Omit<api.RuleEvent, "type" | "seat">} change */
export function ruleChange(view, { name, setting, value }) {
  const names = [`rule.${setting}`, `number.${setting}`, "page.ways"];
  const rule = t(names.filter(hasMessage)[0]);
  const values = { rule, value: wording(view, setting, value).label, name: guestName(name || "") };
  return t(name ? "lobby.changed.by" : "lobby.changed", values);
}

// Races

/** Otherwise it was between two calls. @param {api.RaceEvent | api.ToldRace} race */
export const isOverCard = ({ over }) => over.length === 2;

/**
 * "delayed": the loser was first, but the press reached the hub too late to count.
 * @param {api.RaceEvent | api.ToldRace | api.DuelResult} race
 */
export function raceOutcome({ margin_ms }) {
  if (margin_ms === null) return "photo";
  return margin_ms < 0 ? "delayed" : "clear";
}

/** @param {{ margin_ms: number | null }} race */
export function marginText({ margin_ms }) {
  const ms = margin_ms || 0;
  return `${number(ms, ms < 10 ? 1 : 0)}\u00a0ms`;
}
