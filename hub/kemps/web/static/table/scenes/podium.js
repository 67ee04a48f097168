// The end of the evening: the podium, and the best moments.

/** @import { App, Scene } from "../frame.js" */
import { face } from "../../art/avatar.js";
import { lettering } from "../../art/lettering.js";
import { h } from "../../lib/dom.js";
import { rich, t } from "../../lib/words.js";
import { standings } from "../evening.js";
import { honours, saveButton } from "../keepsake.js";
import { fittedName, hostButton } from "../parts.js";
import { confetti } from "./game-over.js";

/** @param {api.ViewIn<"podium">} view @param {App} app @returns {Scene} */
export function podium(view, app) {
  const { title, steps, moments } = honours(view);
  const hasRoom = steps.every(({ names }) => names.length <= 2);
  /** @param {typeof steps[number]} step @param {number} n */
  const step = ({ names, faces, caption }, n) =>
    h(
      "li",
      hasRoom && h(".faces", faces.map(face)),
      names.map(fittedName),
      h(".block", lettering(`${n + 1}`), h("span", caption)),
    );
  return {
    top: h("p.pitch", t("podium.games", { count: view.games })),
    main: h(
      ".ending.with-company",
      h(
        ".moment.over",
        h(".rays"),
        confetti(),
        h("h2.shout", lettering(title)),
        h("ol.podium", steps.map(step)),
      ),
      h(
        ".between",
        h(
          "ul.prizes",
          { class: view.standings.length + 4 * moments.length > 20 && "brief" },
          moments.map(({ title, text }) => h("li", h("h3", title), h("p", text))),
        ),
        h("section", h("h3", t("standings")), standings(view.standings, 8, view.standings.length)),
      ),
    ),
    footer: [
      h("p.prompt.fit", view.listening && rich("podium.again")),
      saveButton(view),
      hostButton(app, { do: "lobby" }, "host.play_on"),
      hostButton(app, () => app.controls.askForNewEvening(), "host.new_evening", "primary"),
    ],
  };
}
