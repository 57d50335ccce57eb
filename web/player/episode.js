// Turns a recorded episode back into frames. `render/replay/packed.rs` writes it, and gives each track's unit.

/**
 * @typedef {import("./sight.js").Point} Point
 * @typedef {number[]} Track Ticks and values by turns.
 * @typedef {{x: Track, y: Track, on_link: Track}} Place
 * @typedef {Record<string, number>} DoorTicks By the index of a door.
 * @typedef {object} PackedEpisode
 * @property {string} label
 * @property {string} summary
 * @property {"caught" | "ghost" | "getaway" | "timeout" | null} ending None if it was abandoned.
 * @property {number} full_health
 * @property {number} ticks The length of the whole episode.
 * @property {number} until The last tick that is recorded.
 * @property {{place: Place, speed: Track, goal: Track, health: Track, opened: DoorTicks, unlocked: DoorTicks}} intruder
 * @property {{place: Place, facing: Track, awareness: Track, status: Track}[]} guards
 * @property {import("./draw.js").GuardStatus[]} statuses
 */

export class RecordedEpisode {
  /**
   * @param {PackedEpisode} packed
   * @param {number} cellSize In metres.
   */
  constructor(packed, cellSize) {
    this.packed = packed;
    this.centimetres = 100 * cellSize;
  }

  /**
   * Everyone at a tick, or between two. After the last, they stay as they were.
   * @param {number} tick
   * @returns {import("./draw.js").Frame}
   */
  frame(tick) {
    const { intruder, guards, statuses } = this.packed;
    return {
      intruder: {
        ...this.#locate(intruder.place, tick),
        speed: held(intruder.speed, tick) / 10,
        goal: held(intruder.goal, tick),
        health: held(intruder.health, tick) / 1000,
        opened: doorsBy(intruder.opened, tick),
        unlocked: doorsBy(intruder.unlocked, tick),
      },
      guards: guards.map((guard) => ({
        ...this.#locate(guard.place, tick),
        ...statuses[held(guard.status, tick)],
        facing: blended(guard.facing, tick),
        awareness: blended(guard.awareness, tick) / 1000,
      })),
    };
  }

  /**
   * The lines that the intruder walked between two ticks. A link breaks them.
   * @param {number} from
   * @param {number} to
   * @param {number} stride Ticks between points.
   */
  trail(from, to, stride) {
    const { place } = this.packed.intruder;
    /** @type {Point[][]} */
    const lines = [];
    let lastKey = -1;
    for (let step = Math.floor(from / stride); (step - 1) * stride < to; step++) {
      const tick = Math.min(step * stride, to);
      const key = keyAt(place.on_link, tick);
      if (key !== lastKey || held(place.on_link, tick)) lines.push([]);
      lines[lines.length - 1].push(this.#locate(place, tick).at);
      lastKey = key;
    }
    return lines;
  }

  /** Each stretch of ticks that a guard spent in one role. */
  stretches() {
    const { guards, statuses, until } = this.packed;
    return guards.flatMap(({ status }) =>
      Array.from({ length: status.length / 2 }, (_, key) => ({
        from: status[2 * key],
        to: status[2 * key + 2] ?? until,
        role: statuses[status[2 * key + 1]].role,
      })),
    );
  }

  /**
   * @param {Place} place
   * @param {number} tick
   * @returns {{at: Point, on_link: boolean}}
   */
  #locate({ x, y, on_link }, tick) {
    // Whoever crosses a link jumps from one end to the other, and must not slide through the walls between.
    const jumps = held(on_link, tick) || held(on_link, tick + 1);
    const when = jumps ? Math.floor(tick) : tick;
    const at = /** @type {Point} */ ([x, y].map((track) => blended(track, when) / this.centimetres));
    return { at, on_link: held(on_link, tick) === 1 };
  }
}

/** @type {(track: Track, tick: number) => number} The index of the last key up to a tick, or else of the first. */
function keyAt(track, tick) {
  let [low, high] = [0, track.length / 2 - 1];
  while (low < high) {
    const middle = Math.ceil((low + high) / 2);
    if (track[2 * middle] <= tick) low = middle;
    else high = middle - 1;
  }
  return 2 * low;
}

/** @type {(ticks: DoorTicks, tick: number) => number[]} */
function doorsBy(ticks, tick) {
  return Object.keys(ticks).filter((door) => ticks[door] <= tick).map(Number);
}

/** @type {(steps: Track, tick: number) => number} */
function held(steps, tick) {
  return steps[keyAt(steps, tick) + 1];
}

/** @type {(curve: Track, tick: number) => number} */
function blended(curve, tick) {
  const key = keyAt(curve, tick);
  const [from, start, to, end] = curve.slice(key, key + 4);
  return to === undefined || tick <= from ? start : start + ((end - start) * (tick - from)) / (to - from);
}
