// The frame round every scene: the header and its tools.

/** @import { IconName } from "../art/icons.js" */
/** @import { HostControls } from "../host/controls.js" */
/** @import { Child } from "../lib/dom.js" */
/** @import { Sound } from "../sound/sound.js" */
/** @import { Dialog } from "./dialog.js" */
/** @import { Invitation } from "./invitation.js" */
/** @import { News } from "./news.js" */
import { badge } from "../art/avatar.js";
import { icon } from "../art/icons.js";
import { logo, scoreTiles } from "../art/lettering.js";
import { h } from "../lib/dom.js";
import { isTyping } from "../lib/strays.js";
import { canPause, isPausedByHost, teamsOf } from "../lib/view.js";
import { rich, t } from "../lib/words.js";
import { help } from "./dialog.js";
import { openMenu } from "./evening.js";
import { joinCode } from "./invitation.js";
import { allNotices, notice } from "./news.js";
import { curtain, pauseFooter } from "./pause.js";
import { duel } from "./scenes/duel.js";
import { gameOver } from "./scenes/game-over.js";
import { hand } from "./scenes/hand.js";
import { lobby } from "./scenes/lobby.js";
import { podium } from "./scenes/podium.js";
import { reveal } from "./scenes/reveal.js";

/**
 * What the page has besides the view.
 * @typedef {object} App
 * @property {News} news
 * @property {Sound} sound
 * @property {Dialog} dialog
 * @property {HostControls} controls
 * @property {() => void} redraw
 * @property {boolean} online
 * @property {Invitation} invitation
 * @property {string} [handsetId] of the handset that is drawn beside the table
 */

/**
 * What a scene puts in the frame. Without a `top`, the scores are there.
 * @typedef {{ top?: Child, main: Child, footer: Child }} Scene
 */

/**
 * A scene that is added to kemps.api fails the type check here, until it is drawn.
 * @param {api.TableView} view @param {App} app @returns {Scene}
 */
function scene(view, app) {
  switch (view.scene) {
    case "lobby":
      return lobby(view, app);
    case "duel":
      return duel(view, app);
    case "hand":
      return hand(view, app);
    case "reveal":
      return reveal(view, app);
    case "game_over":
      return gameOver(view, app);
    case "podium":
      return podium(view, app);
  }
}

/** @param {api.TableView} view @param {App} app */
export function frame(view, app) {
  const { top, main, footer } = scene(view, app);
  // A notice covers nothing. It takes the footer's place, or in the lobby the pitch's.
  const trouble = view.scene !== "lobby" && notice(view, app);
  const over = trouble || openMenu(view, app.handsetId);
  const below = pauseFooter(view, app) || footer;
  return h(
    ".screen",
    {
      "data-scene": view.scene,
      "data-phase": "phase" in view && view.phase,
      "data-seats": view.seats.length,
      class: (view.pause || !app.online) && "paused",
    },
    header(view, top, [view.scene !== "lobby" && joinCode(app), toolbar(view, app)]),
    h("main", { key: view.scene }, main, app.online ? curtain(view, app) : lostHub()),
    h(
      "footer",
      { key: view.scene },
      over ? [over, buttonsOf(below).slice(trouble ? -1 : 0)] : below,
    ),
  );
}

/** Nobody's menu may hide the host's buttons, and a notice leaves the last, which goes on. @param {Child} footer */
const buttonsOf = (footer) => [footer].flat().filter((part) => Object(part).tag === "button");

const lostHub = () =>
  h(
    ".curtain.lost",
    h(".sheet", { role: "alert" }, h(".spinner"), h("h2", t("lost.title")), h("p", t("lost.text"))),
  );

// The header: the logo, the letters and what five of them mean, and the tools

/** @param {api.TableView} view @param {Child} [top] @param {Child} [tools] */
export function header(view, top, tools) {
  const stakes = view.letters_win ? "win" : "lose";
  return h(
    "header",
    h(
      ".brand",
      h("h1", logo()),
      h("p.stakes", { class: stakes }, rich("stakes", { end: h("strong", t(`stakes.${stakes}`)) })),
    ),
    top || scores(view),
    tools || h(".toolbar"),
  );
}

/** @param {api.TableView} view */
function scores(view) {
  const before = "story" in view && view.story ? view.story.letters_before : view.letters;
  return h(
    "ul.scores",
    { "data-teams": teamsOf(view).length },
    teamsOf(view).map((team) =>
      h("li", badge(team), scoreTiles(team, view.letters[team], before[team])),
    ),
  );
}

/** @param {api.TableView} view @param {App} app */
function toolbar(view, { controls, sound, dialog }) {
  /** @param {IconName} name @param {string} label @param {() => void} onclick */
  const tool = (name, label, onclick) =>
    h("button.tool", { key: label, "aria-label": t(label), title: t(label), onclick }, icon(name));
  const troubled = Object.keys(view.notices).length > 0;
  return h(
    ".toolbar",
    h(
      ".tools",
      troubled && tool("warning", "notices", () => dialog.open(allNotices)),
      h(
        "button.tool",
        {
          "aria-label": t("sound"),
          title: t("sound"),
          "aria-pressed": String(sound.audible),
          "data-sound": true,
          onclick: () => sound.toggle(),
        },
        icon(sound.audible ? "sound" : "muted"),
      ),
      document.fullscreenEnabled && tool("fullscreen", "fullscreen", toggleFullscreen),
      tool("help", "help", () => dialog.open((now) => help(now, controls.allowed))),
      controls.allowed && tool("menu", "host.menu", () => controls.openMenu()),
      controls.allowed === false && tool("menu", "view_only.how", () => dialog.open(howToHost)),
    ),
    h(
      "p.status",
      controls.allowed === false && h("span.view-only", icon("eye"), t("view_only")),
      sound.blocked && h("span", t("sound.blocked")),
    ),
  );
}

const howToHost = () => ({ title: t("view_only.how"), body: h("p", t("view_only.why")) });

/** @param {api.TableView} view @param {App} app @param {KeyboardEvent} event */
export function obeyShortcut(view, { sound, controls }, event) {
  if (event.ctrlKey || event.metaKey || event.altKey || event.repeat || isTyping(event)) return;
  if (event.code === "Escape") controls.closeHearing();
  if (event.code === "KeyM") sound.toggle();
  if (event.code === "KeyF") toggleFullscreen();
  if (event.code === "KeyP" && canPause(view)) {
    controls.send({ do: isPausedByHost(view) ? "resume" : "pause" });
  }
}

function toggleFullscreen() {
  if (document.fullscreenElement) document.exitFullscreen();
  else if (document.fullscreenEnabled) document.documentElement.requestFullscreen();
}
