// The evening's people, in pieces that several scenes show: the line, the standings, and whom the
// table waits for.

import { h } from "../lib/dom.js";
import { guestName, guestWith, nameOf } from "../lib/view.js";
import { chip, list, t } from "../lib/words.js";
import { isAsking, keysOf, labelOf, markedIn, titleOf } from "./menu.js";
import { bar, fittedName } from "./parts.js";

/** Those with no seat: a guest who deals, and the line. @param {api.TableView} view @param {number} most names, before "+3" */
export function line(view, most) {
  const [names, more] = [view.line.slice(0, most), view.line.length - most];
  const dealer = view.guest_dealer;
  return (
    (names.length > 0 || dealer !== null) &&
    h(
      "p.line",
      dealer !== null && h("span.mark.dealer", `${t("seat.dealer")}: ${guestName(dealer)}`),
      names.length > 0 && h("strong", t("line")),
      names.map((name) => h("bdi", { key: name }, guestName(name))),
      more > 0 && h("span", `+${more}`),
    )
  );
}

/**
 * In two columns if they need more than `rows`. Past `most`, it says how many are left out.
 * @param {readonly api.Standing[]} people @param {number} rows
 */
export function standings(people, rows, most = 2 * rows) {
  const shown = people.length > most ? people.slice(0, most - 1) : people;
  return h(
    "ol.standings",
    {
      class: [people.length > rows && "long", shown.length > 16 && "longest"],
      "aria-label": t("standings"),
    },
    shown.map(({ name, place, wins, games }) =>
      h(
        "li",
        { key: name },
        h("span.place", games ? place : "–"),
        fittedName(guestName(name)),
        h("span.wins", { title: t("standings.score", { wins, games }) }, h("b", wins), `/${games}`),
      ),
    ),
    shown !== people && h("li", h("span.place"), h("span", `+${people.length - shown.length}`)),
  );
}

/** @param {api.TableView} view */
export function waitingFor(view) {
  if (!view.waiting) return null;
  const { seats, guests } = view.waiting;
  const names = [...seats.map((seat) => nameOf(view, seat)), ...guests.map(guestName)];
  const text = names.length > 3 ? t("waiting.many", { count: names.length }) : list(names);
  return h("span.waiting", t("waiting", { names: text }), bar(view.waiting));
}

/** @param {api.Offer} offer @param {api.TableView} view */
export function offerText({ kind, players }, view) {
  const needsClassic = kind === "grow" && view.letters_win;
  return t(needsClassic ? "offer.grow.classic" : `offer.${kind}`, { players });
}

/**
 * The menu that was used last on a built handset, whose display may be too small to say all this.
 * @param {api.TableView} view @param {string} [drawn] the id of the handset on this page
 */
export function openMenu(view, drawn) {
  const handsets = [...view.spares, ...view.seats.map(({ player }) => player)];
  const [latest] = [...view.menus].reverse().filter(({ handset, menu }) => {
    const item = markedIn(menu);
    const hasPage = handsets.some((one) => one && one.id === handset && one.link === "phone");
    const isOnScreen = !isAsking(menu) && item && (item.setting || item.kind === "motion");
    return !hasPage && handset !== drawn && !isOnScreen;
  });
  if (!latest) return null;
  const { handset, menu } = latest;
  const [guest, item] = [guestWith(view, handset), markedIn(menu)];
  /** @param {{ key: string, label: string }} one */
  const hint = ({ key, label }) => h("span", chip(key.toUpperCase()), " ", h("bdi", label));
  const marked = item && !item.key ? [{ key: menu.choose, label: labelOf(view, item) }] : [];
  return h(
    ".open-menu.fit",
    { role: "status" },
    h("bdi.whose", menu.text || guestName(guest ? guest.name : "")),
    isAsking(menu) && menu.title !== "spell" && h("strong", titleOf(menu)),
    [...keysOf(view, menu), ...marked, { key: "stop", label: t("menu.back") }].map(hint),
  );
}
