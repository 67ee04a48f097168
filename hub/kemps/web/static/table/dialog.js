// The one modal dialog, and the help that anyone can open in it.

/** @import { Child } from "../lib/dom.js" */
import { icon } from "../art/icons.js";
import { find, h, render } from "../lib/dom.js";
import { callName, lessonKey } from "../lib/view.js";
import { rich, t } from "../lib/words.js";

/**
 * What a dialog holds. It follows the view as scenes do, and is null once it no longer applies.
 * @typedef {(view: api.TableView) => { title: Child, body: Child, wide?: boolean } | null} Content
 */

export class Dialog {
  #element = /** @type {HTMLDialogElement} */ (find("dialog"));
  /** @type {Content | null} */
  #content = null;
  #changed;

  /** @param {() => void} changed must call `draw` */
  constructor(changed) {
    this.#changed = changed;
    this.#element.addEventListener("pointerdown", ({ target }) => {
      if (target === this.#element) this.dismiss();
    });
    this.#element.addEventListener("cancel", () => this.#keepWhatWasTyped());
    this.#element.addEventListener("close", changed);
  }

  get isOpen() {
    return this.#element.open;
  }

  /** @param {Content} content */
  open(content) {
    this.#content = content;
    render(this.#element); // nothing that was typed in the last one stays
    if (!this.isOpen) this.#element.showModal();
    this.#changed();
    const first = this.#element.querySelector("button");
    if (first) first.focus();
  }

  dismiss() {
    if (!this.isOpen) return;
    this.#keepWhatWasTyped();
    this.#element.close();
  }

  /** An input reports a change as it loses the focus. */
  #keepWhatWasTyped = () => {
    for (const input of this.#element.querySelectorAll("input")) input.blur();
  };

  /** @param {api.TableView} view */
  draw(view) {
    const content = this.isOpen && this.#content && this.#content(view);
    if (!content) return this.dismiss();
    this.#element.classList.toggle("wide", Boolean(content.wide));
    const close = { "aria-label": t("close"), onclick: () => this.dismiss() };
    render(
      this.#element,
      h(
        ".dialog",
        h(
          ".title",
          h("h2", { id: "dialog-title" }, content.title),
          h("button.tool", close, icon("cross")),
        ),
        content.body,
      ),
    );
  }
}

/** The game on one page. @param {api.TableView} view @param {boolean | null} hosting */
export function help(view, hosting) {
  /** @param {string} step */
  const lesson = (step) => [h("h3", t(`lesson.${step}.title`)), rich(lessonKey(view, step))];
  const lines = [
    lesson("swap"),
    rich("help.ready"),
    lesson("signal"),
    lesson("fake"),
    lesson("kemps"),
    lesson("stop"),
    rich("help.watch"),
    view.allows.double && rich("help.double", { call: callName(view, "double") }),
    view.allows.pass_and_show && rich("help.pass"),
    rich("help.pause"),
  ];
  return {
    title: t("help"),
    wide: true,
    body: [
      h("p.lead", t("pitch")),
      h(
        "ul.help",
        lines.map((line) => line && h("li", line)),
      ),
      h("p.aside", t(hosting ? "help.keys" : "view_only.keys")),
    ],
  };
}
