// The table's page: a live party, or under `kemps replay --screen` a record.

/** @import { DrawnHandset } from "../host/drawn-handset.js" */
/** @import { App } from "./frame.js" */
import { icon } from "../art/icons.js";
import { HostControls } from "../host/controls.js";
import { keepScreenAwake } from "../lib/awake.js";
import { followCountdowns, startCountdowns } from "../lib/countdowns.js";
import { find, h, render } from "../lib/dom.js";
import { fitText } from "../lib/fit.js";
import { onNewRoomCode, urlOf } from "../lib/hub.js";
import { CLOSE_CODES, Socket } from "../lib/socket.js";
import { catchStrays } from "../lib/strays.js";
import { placeWith } from "../lib/view.js";
import { guessLanguage, loadMessages, setLanguage, t } from "../lib/words.js";
import { Sound } from "../sound/sound.js";
import { Dialog } from "./dialog.js";
import { flyCards } from "./flights.js";
import { frame, header, obeyShortcut } from "./frame.js";
import { askAbout, askForRoomCode, Invitation, keepAsking } from "./invitation.js";
import { News } from "./news.js";
import { endingText } from "./scenes/game-over.js";
import { replay } from "./scenes/reveal.js";

Promise.all([askAbout(), loadMessages()]).then(([about]) => {
  if (about && about.showing === "record") showRecord(about);
  else showParty(about);
});

/** Follows the feed, and redraws whenever anything changes. @param {api.AboutParty | null} about */
function showParty(about) {
  /** @type {api.TableView | null} */
  let view = null;
  /** @type {DrawnHandset | null} */
  let handset = null;

  const news = new News(draw);
  const sound = new Sound(draw);
  const dialog = new Dialog(draw);
  const invitation = new Invitation(about, {
    changed: draw,
    silent: () => app.online && feed.restart(),
  });
  const controls = new HostControls(dialog, {
    changed: draw,
    refused: (message) => news.add(message),
    async welcomed(pass) {
      // Fetched only when it is needed, since a television's browser cannot run it.
      const drawn = pass && (await import("../host/drawn-handset.js"));
      if (drawn && !handset) handset = new drawn.DrawnHandset(draw);
      if (handset) handset.connect(pass);
      app.handsetId = pass ? pass.id : undefined;
    },
  });
  /** @type {App} */
  const app = { news, sound, dialog, controls, invitation, online: false, redraw: draw };
  addEventListener("keydown", (event) => view && obeyShortcut(view, app, event));

  function draw() {
    if (!invitation.about && controls.allowed === false) {
      view = null;
      return render(find("#page"), askForRoomCode());
    }
    if (!view) return;
    setLanguage(view.settings.language);
    const beside = handset && handset.draw(view);
    document.documentElement.classList.toggle("playing", Boolean(beside));
    render(find("#page"), frame(view, app), beside);
    dialog.draw(view);
    startCountdowns();
    fitText(`${view.scene} ${view.seats.length}`);
    const playerIsAway = document.hidden && Boolean(placeWith(view, app.handsetId));
    controls.pauseWhile(view, dialog.isOpen || playerIsAway);
  }
  document.addEventListener("visibilitychange", draw);
  addEventListener("resize", draw);
  guessLanguage();
  keepScreenAwake();
  catchStrays();

  const feed = new Socket("/feed", {
    message(message) {
      const before = app.online ? view : null;
      view = message.view;
      app.online = true;
      if (!before || before.scene !== view.scene) dialog.dismiss();
      followCountdowns(message);
      news.follow(view, before);
      draw();
      flyCards(view.events);
      sound.follow(view, before, Boolean(news.latest("call")));
    },
    closed(code) {
      if (code === CLOSE_CODES.wrongCode) {
        invitation.refresh();
        if (controls.allowed) return; // the host is being told the new one
      }
      app.online = false;
      sound.hush();
      dialog.dismiss();
      draw();
    },
  });
  feed.start();
  onNewRoomCode(() => feed.renew());
}

/** A record's hands, one at a time. @param {api.AboutRecord} about */
function showRecord({ hands }) {
  const wanted = () => Math.min(Math.max(parseInt(location.hash.slice(1), 10) || 1, 1), hands);
  /** @param {number} by */
  const turn = (by) => location.replace(`#${Math.min(Math.max(wanted() + by, 1), hands)}`);

  async function show() {
    const number = wanted();
    /** @type {api.RecordedHand} */
    const view = await (await fetch(urlOf(`/hands/${number}`))).json();
    if (number !== wanted() || view.scene !== "reveal") return;
    setLanguage(view.settings.language);
    /** @param {"previous" | "next"} name @param {number} by @param {boolean} atEnd */
    const step = (name, by, atEnd) =>
      h(
        "button.button",
        { "aria-disabled": atEnd, onclick: () => turn(by) },
        by < 0 && icon(name),
        t(`record.${name}`),
        by > 0 && icon(name),
      );
    render(
      find("#page"),
      h(
        ".screen.record",
        { "data-scene": "reveal" },
        header(view),
        h("main", { key: number }, replay(view)),
        h(
          "footer",
          step("previous", -1, number === 1),
          h(
            "p.prompt",
            t("record.place", { game: view.game, hand: view.hand, number, hands }),
            view.ending && h("strong.game-ending", endingText(view.ending, view)),
          ),
          step("next", 1, number === hands),
        ),
      ),
    );
    fitText("record");
  }

  // The hub may be started again, with a party or another record.
  keepAsking(async () => {
    const about = await askAbout().catch(() => undefined);
    const same = about && about.showing === "record" && about.hands === hands;
    if (about !== undefined && !same) location.reload();
  });
  addEventListener("resize", show);
  addEventListener("hashchange", show);
  addEventListener("keydown", ({ key }) => {
    if (key === "ArrowLeft" || key === "ArrowRight") turn(key === "ArrowLeft" ? -1 : 1);
  });
  show();
}
