// Keys and clicks that were meant for something that has just gone from the page.

const TYPING_ENDS_MS = 1500;

let typedAt = -Infinity;

/** Whether a key is someone's text, and so no button or shortcut. @param {KeyboardEvent} event */
export const isTyping = ({ target }) =>
  performance.now() - typedAt < TYPING_ENDS_MS ||
  Boolean(document.querySelector("dialog[open]")) ||
  (target instanceof Element && Boolean(target.closest("form")));

export function catchStrays() {
  keepTypingInItsBox();
  keepDoubleClicksOnOneButton();
}

/** A letter goes to the page's input. If that vanishes in mid-word, the rest goes nowhere. */
function keepTypingInItsBox() {
  const stop = () => {
    typedAt = -Infinity;
  };
  /** @param {KeyboardEvent} event */
  const follow = ({ key = "", target, ctrlKey, metaKey }) => {
    if (key === "Enter" || key === "Escape") return stop();
    const input = document.querySelector("dialog[open] input, #page input");
    const isLetter = key.length === 1 && key.toLowerCase() !== key.toUpperCase();
    const begins = input instanceof HTMLInputElement && isLetter && !ctrlKey && !metaKey;
    const inInput = target instanceof HTMLInputElement;
    if (begins && !inInput) {
      input.focus();
      input.select();
    }
    if (begins || inInput || performance.now() - typedAt < TYPING_ENDS_MS)
      typedAt = performance.now();
  };
  addEventListener("keydown", follow, true);
  addEventListener("pointerdown", stop, true);
}

/** The first click may have moved another button under the pointer. */
function keepDoubleClicksOnOneButton() {
  /** @type {Element | null} */
  let first = null;
  /** @param {MouseEvent} event */
  const check = (event) => {
    const button = event.target instanceof Element ? event.target.closest("button, li") : null;
    if (event.detail < 2) first = button;
    else if (button !== first) event.stopPropagation();
  };
  addEventListener("click", check, true);
}
