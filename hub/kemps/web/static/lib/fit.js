// Names and translations vary in length, and fonts from one device to the next. So an element of
// the class `fit` is measured, and its text is set smaller until it is all there.

const SMALLEST_PX = 12;
const SMALLEST_REM = 0.6;
const STEP = 0.94;

/** What each was last fitted to. @type {WeakMap<Element, string>} */
const fitted = new WeakMap();

/** @param {Element} element */
const sizeOf = (element) => parseFloat(getComputedStyle(element).fontSize);

/** By how much to scale it next, or 0 if it fits. @param {HTMLElement} element */
function shrinkage(element) {
  const { scrollWidth, clientWidth, scrollHeight, clientHeight } = element;
  if (scrollWidth > clientWidth) return (clientWidth / scrollWidth) * 0.98;
  // Some fonts reach a little beyond their lines.
  if (scrollHeight <= clientHeight + sizeOf(element) / 8) return 0;
  return Math.min(STEP, Math.sqrt(clientHeight / scrollHeight));
}

/** Call it after each drawing. @param {string} layout changes when there may be more room */
export function fitText(layout) {
  const page = document.documentElement;
  const fromAfar = page.matches(".table-page") ? SMALLEST_REM * sizeOf(page) : 0;
  const smallest = Math.max(SMALLEST_PX, fromAfar);
  document.fonts.onloadingdone = () => fitText(layout);
  let unsettled = /** @type {HTMLElement[]} */ ([...document.querySelectorAll(".fit")]);
  const room = [layout, innerWidth, innerHeight, document.fonts.status].join();
  for (const element of unsettled) {
    if (fitted.get(element) === room + element.textContent) continue;
    fitted.set(element, room + element.textContent);
    element.style.fontSize = element.style.whiteSpace = "";
  }
  // All are measured before any is changed, so that each round lays the page out only once.
  while (unsettled.length > 0) {
    const tooLarge = unsettled
      .map((element) => ({ element, size: sizeOf(element), by: shrinkage(element) }))
      .filter(({ element, by }) => by > 0 && !element.style.whiteSpace);
    for (const { element, size, by } of tooLarge) {
      if (size > smallest + 0.1) element.style.fontSize = `${Math.max(smallest, size * by)}px`;
      else element.style.whiteSpace = "normal"; // a name's last resort is a second line
    }
    unsettled = tooLarge.map(({ element }) => element);
  }
}
