// A handset's own menu, in words and as buttons to tap. The hub says what is on it.

/** @import { Child } from "../lib/dom.js" */
import { face } from "../art/avatar.js";
import { icon } from "../art/icons.js";
import { h, withTypedText } from "../lib/dom.js";
import { guestName, motionText, wording } from "../lib/view.js";
import { t } from "../lib/words.js";

/** Sends a tap. @typedef {(item: string, text?: string) => void} Choose */

/** In UTF-16 units, of which one flag takes fourteen. The hub keeps 16 characters. */
export const LONGEST_TYPED_NAME = 64;

const ROOTS = ["lobby", "pause", "me"];
const OWN_BUSINESS = ["pace", "take_over", "skip", "go_home", "who"];
const CHANGES_OF_PLACE = ["take_over", "skip", "go_home", "guest", "not_me"];

/** Whether it has gone on to a page that asks something. @param {api.Menu | null} menu */
export const isAsking = (menu) => Boolean(menu && !ROOTS.includes(menu.title));

/**
 * What changes who or where its holder is takes them back to the game.
 * @param {api.Menu | null} menu @param {string} item @param {string} [text]
 */
export const leadsBack = (menu, item, text) =>
  Boolean(text) ||
  (menu ? menu.items : []).some(({ id, kind }) => id === item && CHANGES_OF_PLACE.includes(kind));

/** @param {api.Menu | null} menu */
export const markedIn = (menu) => (menu && menu.cursor !== null ? menu.items[menu.cursor] : null);

/** @param {string} setting */
export const settingName = (setting) => t(setting === "way" ? "page.ways" : `rule.${setting}`);

/** @param {api.Menu} menu */
export const titleOf = ({ title, items }) =>
  title === "setting" ? settingName(items[0].setting || "") : t(`menu.${title}`);

/** @param {api.TableView} view @param {api.Choice} item @returns {string} */
export function labelOf(view, { kind, name, setting, value, chosen, motion }) {
  const values = { name: guestName(name || "") };
  switch (kind) {
    case "setting":
      return `${settingName(setting || "")}: ${wording(view, setting || "", value).label}`;
    case "value":
      return wording(view, setting || "", value).label;
    case "motion":
      return motion ? motionText(view, motion) : "";
    case "guest":
      return values.name;
    case "letter":
      return name === " " ? "␣" : values.name.toUpperCase();
    case "grow":
      return t("item.grow", { players: Number(value) });
    case "pace":
      return t(`item.pace.${value}`);
    case "skip":
      return t(name ? "item.skip.other" : chosen ? "item.skip.undo" : "item.skip", values);
    case "take_over":
      return t(name ? "item.take_over.by" : "item.take_over", values);
    default:
      return t(`item.${kind}`, values);
  }
}

/** Each button that picks at once, with its item or its range. @param {api.TableView} view @param {api.Menu} menu */
export function keysOf(view, { items }) {
  const keys = [...new Set(items.map(({ key }) => key || ""))].filter(Boolean);
  return keys.map((key) => {
    const labels = items
      .filter((item) => item.key === key)
      .map((item) => (item.kind === "take_over" ? t("item.take_over") : labelOf(view, item)));
    const range = `${labels[0]} – ${labels[labels.length - 1]}`;
    const few = items[0].kind === "letter" || labels.length < 3;
    return { key, label: few ? labels.join(items[0].kind === "letter" ? "" : ", ") : range };
  });
}

/** @param {api.TableView} view @param {api.Menu} menu @param {Choose} choose */
export function tappable(view, menu, choose) {
  /** @param {api.Choice} item */
  const entry = (item) =>
    item.kind === "new_name" || item.kind === "rename"
      ? typed(item, choose)
      : button(view, item, choose, item === markedIn(menu));
  // A finger has no cursor to move, so its owner's own business can come first.
  const own = menu.items.filter(({ kind }) => OWN_BUSINESS.includes(kind)).reverse();
  const rest = menu.items.filter((item) => !own.includes(item));
  const groups = menu.title === "pause" ? [rest, own] : [own, rest];
  return h(
    ".picks",
    { "data-page": menu.title },
    isAsking(menu) && h("h2", titleOf(menu)),
    menu.title === "spell" && h("p.spelt", h("bdi", menu.text || "…")),
    groups.map((items) => items.length > 0 && h(".group", items.map(entry))),
    isAsking(menu) && h("button.button.back", { onclick: () => choose("back") }, t("menu.back")),
  );
}

/** @param {api.TableView} view @param {api.Choice} item @param {Choose} choose @param {boolean} marked */
function button(view, item, choose, marked) {
  const { id, kind, chosen, votes, needed } = item;
  const why = kind === "value" && wording(view, item.setting || "", item.value).why;
  return h(
    "button.button.pick",
    {
      key: id,
      class: [kind, marked && "marked"],
      "aria-pressed": (kind === "value" || kind === "motion") && String(chosen),
      onclick: () => choose(kind === "motion" && chosen ? "withdraw" : id),
    },
    item.face !== null && face(item.face),
    h("span", h("bdi", labelOf(view, item)), item.setting !== "language" && why && h("small", why)),
    votes > 0 && h("b", `${votes}/${needed}`),
  );
}

/** @param {api.Choice} item @param {Choose} choose */
const typed = ({ id, kind, name }, choose) =>
  h(
    "form",
    { key: id, onsubmit: withTypedText((text) => choose(id, text)) },
    h(
      "label",
      t(`item.${kind}`),
      h("input", { value: name, maxlength: LONGEST_TYPED_NAME, autocomplete: "off" }),
    ),
    h("button.button", { "aria-label": `${t(`item.${kind}`)}: ${t("item.done")}` }, icon("tick")),
  );
