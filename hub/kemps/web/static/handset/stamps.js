// When a press was made, on the clock of `performance.now()`. An event's own `timeStamp` is the
// best answer, since it is not delayed by a busy page. But it is checked first: some browsers
// coarsen it, and some keep it on another clock.

const FINE_MS = 2;
const COARSEST_MS = 100;
const MOST_READINGS = 2e6;
const OLDEST_MS = 10_000;
// The hub allows a touch so long to reach the page. If none of the latest did, their clock is behind.
const TOUCH_LAG_MS = 50;
const AGES_KEPT = 4;

/** The step in which a clock moves. @param {() => number} read */
export function grainOf(read) {
  const first = read();
  let [before, grain] = [first, COARSEST_MS];
  for (let n = 0; n < MOST_READINGS && grain > FINE_MS && before - first < 2 * COARSEST_MS; n++) {
    const now = read();
    if (now > before) grain = Math.min(grain, now - before);
    before = now;
  }
  return grain;
}

export class Stamps {
  /** How long the latest events seem to have taken to get here. @type {number[]} */
  #ages = [];
  #coarse;

  constructor(eventGrain = grainOf(() => new Event("").timeStamp)) {
    this.#coarse = eventGrain > FINE_MS;
  }

  /** @param {{ timeStamp: number }} event */
  of({ timeStamp }) {
    const now = performance.now();
    const age = now - timeStamp;
    this.#ages = [...this.#ages, age].slice(-AGES_KEPT);
    const behind = this.#ages.length === AGES_KEPT && Math.min(...this.#ages) > TOUCH_LAG_MS;
    const ahead = Math.min(...this.#ages) < -FINE_MS;
    return this.#coarse || behind || ahead || age > OLDEST_MS ? now : Math.min(timeStamp, now);
  }
}
