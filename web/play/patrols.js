// The guards' stops, drawn over the game to be dragged, added and removed. The server has the last word on each.

import { query } from "../player/dom.js";
import { INK, PAPER, disc, stroke, write } from "../player/pen.js";

/**
 * @typedef {import("../player/sight.js").Point} Point
 * @typedef {{guard: number, patrol: string, stops: Point[], walks: Point[][]}} Patrol
 * @typedef {{guard: number, stop: number, isNew: boolean, pixel: Point}} Handle A new stop would come before `stop`.
 */

/** In pixels: a handle's radius, how near a pointer must come to one, and how far a + lies beyond the end of a route. */
const [RADIUS, REACH, BEYOND] = [8, 14, 24];
/** In milliseconds. A drag sends no more often than this, which keeps it well within the server's limit. */
const SEND_INTERVAL = 100;
const ROUTE = "#b85c94";
const BLOCKED = "#=";

export class PatrolEditor {
  /** @type {Patrol[]} */
  #patrols = [];
  /** @type {Handle[]} */
  #handles = [];
  /** @type {(pixel: Point) => Point | null} The cell under a pixel, if it is floor. */
  #cellAt = () => null;
  /** @type {{handle: Handle, cell: Point | null, sent: string, sentAt: number} | null} */
  #drag = null;

  /**
   * @param {HTMLElement} root
   * @param {import("./keys.js").Send} send
   * @param {() => void} redraw
   */
  constructor(root, send, redraw) {
    this.canvas = query(root, "#stage canvas", HTMLCanvasElement);
    this.toggle = query(root, "#edit-patrols", HTMLInputElement);
    this.send = send;
    this.redraw = redraw;
    this.toggle.addEventListener("change", () => {
      query(root, "#edit-help", HTMLElement).hidden = !this.isOn;
      this.canvas.classList.toggle("editing", this.isOn);
      redraw();
    });
    this.canvas.addEventListener("pointerdown", (event) => this.#grab(event));
    this.canvas.addEventListener("pointermove", (event) => this.#follow(event));
    this.canvas.addEventListener("pointerup", () => this.#drop());
    this.canvas.addEventListener("pointercancel", () => (this.#drag = null));
    this.canvas.addEventListener("dblclick", (event) => {
      const handle = this.#handleAt(event);
      if (handle && !handle.isNew) send({ type: "stop", guard: handle.guard, stop: handle.stop, edit: "remove" });
    });
  }

  get isOn() {
    return this.toggle.checked;
  }

  /** @param {Patrol[]} patrols */
  show(patrols) {
    this.#patrols = patrols;
  }

  /**
   * @param {import("../player/draw.js").Drawing} drawing
   * @param {string[]} rows The level's terrain.
   * @param {boolean} steers
   */
  draw({ pen, cell, spot }, rows, steers) {
    const [left, top] = spot([0, 0]);
    const shown = this.isOn && steers ? this.#patrols : [];
    this.#cellAt = ([x, y]) => {
      const [column, row] = [Math.round((x - left) / cell), Math.round((y - top) / cell)];
      return BLOCKED.includes(rows[row]?.[column] ?? "#") ? null : [column, row];
    };
    this.#handles = shown.flatMap((patrol) => handlesOf(patrol, spot));
    shown.forEach(({ walks }) => walks.forEach((walk) => stroke(pen, walk.map(spot), 2, ROUTE)));
    const held = this.#drag?.handle;
    for (const { guard, stop, isNew, pixel } of this.#handles) {
      const isHeld = held?.guard === guard && held.stop === stop && held.isNew === isNew;
      const at = isHeld && this.#drag?.cell ? spot(this.#drag.cell) : pixel;
      disc(pen, at, RADIUS + (isNew ? -1 : 1.5), isNew ? ROUTE : PAPER);
      disc(pen, at, RADIUS - (isNew ? 2 : 0), isNew ? PAPER : ROUTE);
      write(pen, at, isNew ? "+" : `${guard + 1}`, 11, isNew ? INK : PAPER);
    }
  }

  /** @type {(event: MouseEvent) => Handle | undefined} The nearest within reach. A stop goes before a +. */
  #handleAt({ offsetX, offsetY }) {
    /** @type {(handle: Handle) => number} */
    const gap = ({ pixel, isNew }) => Math.hypot(pixel[0] - offsetX, pixel[1] - offsetY) + (isNew ? 3 : 0);
    return this.#handles.filter((handle) => gap(handle) <= REACH).sort((one, other) => gap(one) - gap(other))[0];
  }

  /** @param {PointerEvent} event */
  #grab(event) {
    const handle = this.#handleAt(event);
    if (!handle) return;
    this.canvas.setPointerCapture(event.pointerId);
    const sent = `${this.#cellAt([event.offsetX, event.offsetY])}`;
    this.#drag = { handle, cell: null, sent: handle.isNew ? "" : sent, sentAt: 0 };
  }

  /** @param {PointerEvent} event */
  #follow(event) {
    const drag = this.#drag;
    this.canvas.style.cursor = drag ? "grabbing" : this.#handleAt(event) ? "grab" : "";
    if (!drag) return;
    drag.cell = this.#cellAt([event.offsetX, event.offsetY]) ?? drag.cell;
    if (!drag.handle.isNew && event.timeStamp - drag.sentAt >= SEND_INTERVAL) {
      drag.sentAt = event.timeStamp;
      this.#tell();
    }
    this.redraw();
  }

  #drop() {
    this.#tell();
    this.#drag = null;
    this.redraw();
  }

  #tell() {
    const drag = this.#drag;
    if (!drag?.cell || `${drag.cell}` === drag.sent) return;
    const { guard, stop, isNew } = drag.handle;
    drag.sent = `${drag.cell}`;
    this.send({ type: "stop", guard, stop, edit: isNew ? { add: drag.cell } : { move: drag.cell } });
  }
}

/** @type {(patrol: Patrol, spot: (point: Point) => Point) => Handle[]} Each stop, and a + on each leg and at an open end. */
function handlesOf({ guard, patrol, stops }, spot) {
  const pixels = stops.map(spot);
  const isClosed = patrol === "loop" && stops.length > 2;
  /** @type {(stop: number) => Point} */
  const before = (stop) => {
    const [from, to] = [pixels[stop - 1], pixels[stop] ?? (isClosed ? pixels[0] : undefined)];
    return to ? [(from[0] + to[0]) / 2, (from[1] + to[1]) / 2] : [from[0] + BEYOND * 0.7, from[1] - BEYOND * 0.7];
  };
  const additions = stops.map((_, index) => ({ guard, stop: index + 1, isNew: true, pixel: before(index + 1) }));
  return [...additions, ...pixels.map((pixel, stop) => ({ guard, stop, isNew: false, pixel }))];
}
