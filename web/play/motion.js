// Turns the server's ticks into motion at the screen's own rate. It draws a little in the past, between two frames
// that have both arrived, and so never guesses.

/** @typedef {import("../player/draw.js").Frame & {tick: number}} Frame */
/** @typedef {import("../player/sight.js").Point} Point */

/** In milliseconds: how late a frame may be without the picture pausing. */
const SLACK = 20;
/** The share of a frame's lateness by which the estimate of the server's clock gives way. */
const DRIFT = 0.1;
/** Frames are kept this long, for the trail. */
const KEPT_SECONDS = 8;

export class Motion {
  /** @type {Frame[]} */
  #frames = [];
  /** @type {number | null} When tick 0 would have arrived, in milliseconds. */
  #origin = null;
  #tick = 0;

  /** @param {number} tickRate */
  constructor(tickRate) {
    this.tickRate = tickRate;
  }

  /**
   * @param {Frame} frame
   * @param {number} now When it arrived, in milliseconds.
   */
  add(frame, now) {
    // After the end, a slider changes the last frame.
    if (frame.tick === this.#frames.at(-1)?.tick) return void this.#frames.splice(-1, 1, frame);
    this.#frames.push(frame);
    if (this.#frames.length > KEPT_SECONDS * this.tickRate + 2) this.#frames.shift();
    // A first frame may have been waiting for a key, or for this page, so it says nothing of the clock.
    if (this.#frames.length === 1) return;
    const origin = now - (1000 * frame.tick) / this.tickRate;
    this.#origin = this.#origin === null ? origin : Math.min(origin, this.#origin + DRIFT * (origin - this.#origin));
  }

  /**
   * What to draw now, which is never earlier than the last time. There must be a frame.
   * @param {number} now In milliseconds.
   */
  at(now) {
    const [first, last] = [this.#frames[0].tick, this.#frames[this.#frames.length - 1].tick];
    const due = this.#origin === null ? first : ((now - this.#origin - SLACK) * this.tickRate) / 1000 - 1;
    const tick = (this.#tick = Math.min(Math.max(due, this.#tick, first), last));
    const index = Math.floor(tick) - first;
    const frame = blend(this.#frames[index], this.#frames[index + 1] ?? this.#frames[index], tick % 1);
    /** @type {Point[][]} */
    const trail = [[]];
    for (const { intruder } of [...this.#frames.slice(0, index + 1), frame]) {
      if (intruder.on_link) trail.push([]);
      trail[trail.length - 1].push(intruder.at);
    }
    return { tick, frame, trail, isLatest: tick === last };
  }
}

/** @type {(from: Frame, to: Frame, share: number) => Frame} */
function blend(from, to, share) {
  /** @type {(start: number, end: number) => number} */
  const between = (start, end) => start + (end - start) * share;
  /** @type {(was: {at: Point}, is: {at: Point, on_link: boolean}) => Point} A link is jumped, not slid along. */
  const place = (was, is) => (is.on_link ? was.at : [between(was.at[0], is.at[0]), between(was.at[1], is.at[1])]);
  const guards = from.guards.map((was, index) => {
    const is = (was.number ? to.guards.find(({ number }) => number === was.number) : to.guards[index]) ?? was;
    const turn = ((is.facing - was.facing + 540) % 360) - 180;
    const awareness = between(was.awareness, is.awareness);
    return { ...was, at: place(was, is), facing: was.facing + turn * share, awareness };
  });
  return { tick: from.tick, intruder: { ...from.intruder, at: place(from.intruder, to.intruder) }, guards };
}
