// A level's light, lamps, doors, keys and floors. `render/map/fixtures.rs` draws the same signs in pictures.

import { INK, PAPER, aside, disc, fill, write } from "./pen.js";
import { DOOR } from "./sight.js";

/**
 * @typedef {import("./sight.js").Point} Point
 * @typedef {CanvasRenderingContext2D} Pen
 * @typedef {{label: string, rgb: number[], opacity: number, runs: [number, {start: number, end: number}][]}} Shade
 * @typedef {{doors?: {at: Point[], key?: Point}[], lamps?: {at: Point}[], shades?: Shade[],
 *   floors?: {name: string, from: Point, to: Point}[]}} FixedParts
 */

const TIMBER = "#b8650a";
const BRASS = "#e69f00";
/** @type {Point[]} */
const SAMPLE = [[2, 5], [20, 5], [20, 17], [2, 17]];

export class Fixtures {
  /** @type {{opened: string, rows: string[]} | null} */
  #latest = null;

  /**
   * @param {FixedParts} level
   * @param {string[]} rows Its drawing.
   */
  constructor({ doors = [], lamps = [], shades = [], floors = [] }, rows) {
    const keys = [...new Set(doors.flatMap(({ key }) => (key ? [`${key}`] : [])))];
    this.doors = doors.map((door) => ({ ...door, letter: String.fromCharCode(65 + keys.indexOf(`${door.key}`)) }));
    this.lamps = lamps;
    this.shades = shades;
    this.floors = floors;
    this.rows = rows;
  }

  /** @param {Pen} pen Its canvas has one pixel a cell. */
  paintLight(pen) {
    for (const { rgb, opacity, runs } of this.shades) {
      pen.fillStyle = `rgba(${rgb},${opacity})`;
      runs.forEach(([row, { start, end }]) => pen.fillRect(start, row, end - start, 1));
    }
  }

  /** @param {number[]} opened The level's drawing, with every other door shut. */
  rowsWith(opened) {
    if (this.#latest?.opened === `${opened}`) return this.#latest.rows;
    const rows = [...this.rows];
    for (const [column, row] of this.doors.flatMap(({ at }, index) => (opened.includes(index) ? [] : at))) {
      rows[row] = rows[row]?.slice(0, column) + DOOR + rows[row]?.slice(column + 1);
    }
    this.#latest = { opened: `${opened}`, rows };
    return rows;
  }

  /**
   * @param {Pen} pen
   * @param {(point: Point) => Point} spot Where a place falls on the canvas.
   * @param {number} size Of a sign, in pixels.
   * @param {{opened?: number[], unlocked?: number[]}} intruder
   */
  draw(pen, spot, size, { opened = [], unlocked = [] }) {
    for (const { name, from, to } of this.floors) {
      const [x, y] = spot([(from[0] + to[0]) / 2, from[1] - 0.5]);
      write(pen, [x, y + 8], name, 12, INK, PAPER);
    }
    this.lamps.forEach(({ at }) => drawLamp(pen, spot(at)));
    for (const [index, { at, key, letter }] of this.doors.entries()) {
      for (const [x, y] of at) {
        /** @type {Point[]} */
        const corners = [[x - 0.5, y - 0.5], [x + 0.5, y - 0.5], [x + 0.5, y + 0.5], [x - 0.5, y + 0.5]];
        fill(pen, corners.map(spot), opened.includes(index) ? `${TIMBER}30` : TIMBER);
      }
      if (!key || unlocked.includes(index)) continue;
      drawLetter(pen, spot(at[Math.floor(at.length / 2)]), size, letter, TIMBER);
      drawLetter(pen, spot(key), size, letter, BRASS);
    }
  }

  /** @returns {[string, (pen: Pen) => void][]} The label and the sample of each sign that the level has. */
  signs() {
    /** @type {[string, (pen: Pen) => void][]} */
    const signs = this.shades.map(({ label, rgb, opacity }) => [label, (pen) => fill(pen, SAMPLE, `rgba(${rgb},${opacity})`)]);
    if (this.lamps.length) signs.push(["lamp", (pen) => drawLamp(pen, [11, 11])]);
    if (this.doors.length) signs.push(["door", (pen) => fill(pen, SAMPLE, TIMBER)]);
    if (this.doors.some(({ key }) => key)) signs.push(["key", (pen) => drawLetter(pen, [11, 11], 7, "A", BRASS)]);
    return signs;
  }
}

/** @type {(pen: Pen, at: Point) => void} */
function drawLamp(pen, at) {
  disc(pen, at, 5, TIMBER);
  disc(pen, at, 4, "#ffe45c");
}

/** @type {(pen: Pen, at: Point, size: number, letter: string, colour: string) => void} */
function drawLetter(pen, at, size, letter, colour) {
  /** @type {(reach: number) => Point[]} */
  const square = (reach) => [45, 135, 225, 315].map((angle) => aside(at, angle, reach));
  fill(pen, square(1.3 * size + 1.5), INK);
  fill(pen, square(1.3 * size), colour);
  write(pen, at, letter, 1.3 * size, colour === BRASS ? INK : PAPER);
}
