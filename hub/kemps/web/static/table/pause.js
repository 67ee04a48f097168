// The pause: why play has stopped, and what the host and the handsets can do about it.

/** @import { HostControls } from "../host/controls.js" */
/** @import { App } from "./frame.js" */
import { avatar, badge } from "../art/avatar.js";
import { lettering } from "../art/lettering.js";
import { h } from "../lib/dom.js";
import {
  guestWith,
  isMissing,
  motionText,
  nameOf,
  placeOf,
  placeWith,
  returners,
  teamsOf,
} from "../lib/view.js";
import { rich, t } from "../lib/words.js";
import { joinCode } from "./invitation.js";
import { bigCount, giveSeatButtons, hostButton } from "./parts.js";

const MOST_WITH_BUTTONS = 3; // past that, the host's menu has room for them

/** A paused replay stays in sight, since it is the evidence. @param {api.TableView} view */
const keepsTheScene = (view) => view.scene === "reveal" && !view.seats.some(isMissing);

/** @param {api.TableView} view @param {App} app */
export function curtain(view, app) {
  const { pause } = view;
  if (!pause) return null;
  if (pause.resume_ms !== null) return h(".curtain.thin", bigCount({ ms: pause.resume_ms }));
  if (keepsTheScene(view)) return null;
  return h(
    ".curtain",
    h(
      ".sheet.pause",
      { role: "status" },
      h(
        ".why.fit",
        h("h2", lettering(t("pause.title"))),
        h(
          "ul.absentees",
          { class: pause.missing.length > 1 && "many" },
          pause.missing.map((seat) => absentee(view, app.controls, placeOf(view, seat))),
        ),
        pause.missing.length === 0 && h("p", rich("pause.resume")),
        (pause.missing.length === 0 || (pause.missing.length === 1 && view.spares.length === 0)) &&
          joinCode(app, "caption"),
      ),
      h(
        "ul.motions",
        { class: pause.menu.length > 11 && "many" },
        pause.menu.map((item) => motion(view, app, item)),
      ),
    ),
  );
}

/** In place of the scene's own footer. @param {api.TableView} view @param {App} app */
export function pauseFooter(view, app) {
  const { pause } = view;
  if (app.controls.hearing) return charge(view, app);
  if (!pause || pause.resume_ms !== null) return null;
  const marked = pause.menu.filter(({ marked_by }) => marked_by.length > 0).slice(0, 2);
  return [
    keepsTheScene(view) && h("strong.paused-tag", t("pause.title")),
    keepsTheScene(view) && marked.length > 0
      ? h(
          "ul.motions.inline",
          marked.map((item) => motion(view, app, item)),
        )
      : h("p.prompt", howToVote(view, pause)),
    pause.by_host && hostButton(app, { do: "resume" }, "host.resume", "primary"),
  ];
}

/** @param {api.TableView} view @param {api.PauseView} pause */
function howToVote({ seats }, { menu, reconnecting, votes_needed }) {
  const raised = menu.filter(({ votes }) => votes.length > 0);
  const people = seats.filter(({ player }) => player && !player.bot && player.present);
  if (raised.length > 0 && reconnecting) return t("pause.reconnecting");
  if (raised.length === 1 && raised[0].kind !== "table_talk" && people.length === 2)
    return rich("pause.unopposed");
  return rich("pause.vote", { count: votes_needed });
}

/** @param {api.TableView} view @param {App} app */
function charge(view, { controls }) {
  /** @param {string} team */
  const uphold = (team) =>
    h(
      "button.button",
      {
        key: team,
        title: t("table_talk.uphold", { team }),
        "aria-label": t("table_talk.uphold", { team }),
        onclick: () => controls.closeHearing({ do: "table_talk", team }),
      },
      badge(team),
      view.seats.length === 4 && t("table_talk.uphold", { team }),
    );
  return [
    h("p.prompt.charge.fit", t("table_talk.text")),
    teamsOf(view).map(uphold),
    h("button.button.primary", { onclick: () => controls.closeHearing() }, t("table_talk.reject")),
  ];
}

/**
 * The host needs no votes. All of this is in the host's menu too, for a keyboard.
 * @param {api.TableView} view @param {App} app @param {api.MenuItem} item
 */
function carry(view, { controls, handsetId }, { kind, seat, guest }) {
  const own = guestWith(view, handsetId);
  if (kind === "move_on") controls.send({ do: "move_on" });
  if (kind === "move_on" || kind === "resume") controls.send({ do: "resume" });
  else if (kind === "stand_up") controls.send({ do: "stand_up", seat, guest });
  else if (kind === "table_talk") controls.hearTableTalk();
  else if (kind === "lobby") controls.askToEndGame();
  else if (own && placeWith(view, handsetId)) controls.openSeatMenu(own.id);
  else controls.openMenu();
}

/** @param {api.TableView} view @param {App} app @param {api.MenuItem} item */
const motion = (view, app, item) =>
  h(
    "li",
    {
      key: `${item.kind} ${item.seat} ${item.team}`,
      class: [item.marked_by.length > 0 && "marked", app.controls.allowed && "clickable"],
      onclick: app.controls.allowed && (() => carry(view, app, item)),
    },
    h("span.what.fit", motionText(view, item)),
    item.marked_by.slice(0, 3).map((seat) => avatar(placeOf(view, seat))),
    item.votes.length > 0 && h("strong", `${item.votes.length}/${item.needed}`),
  );

/** @param {api.TableView} view @param {HostControls} controls @param {api.Place} place */
function absentee(view, controls, place) {
  const kind = place.player && place.player.own_phone ? "phone" : "handset";
  const missing = view.seats.filter(isMissing).length;
  const back = returners(view).some(({ seat }) => seat === place.seat);
  return h(
    "li",
    { key: place.seat },
    avatar(place, "asleep"),
    h(
      "div",
      h("h3", rich(`pause.missing.${kind}`, { name: h("bdi", nameOf(view, place.seat)) })),
      h("p", { class: back && "back" }, back ? rich("pause.back") : t(`pause.remedy.${kind}`)),
      controls.allowed &&
        missing <= MOST_WITH_BUTTONS &&
        h(".choices", giveSeatButtons(view, controls, place, missing > 1 ? 1 : undefined)),
    ),
  );
}
