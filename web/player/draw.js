// Draws one moment of a level on a canvas. Levels and frames have the shapes that they have in a trace, and nothing
// here knows where they come from.

import { Fixtures } from "./fixtures.js";
import { INK, PAPER, aside, disc, fill, stroke, write } from "./pen.js";
import { cone } from "./sight.js";

/**
 * @typedef {import("./sight.js").Point} Point
 * @typedef {CanvasRenderingContext2D} Pen
 * @typedef {"calm" | "wary" | "chasing"} Role
 * @typedef {{from: Point, to: Point, one_way?: boolean, who?: keyof typeof LINKS}} Link
 * @typedef {import("./fixtures.js").FixedParts} FixedParts
 * @typedef {FixedParts & {grid: string, cell_size: number, starts: Point[], goals: Point[], links?: Link[]}} Level
 * @typedef {{symbol: string, label: string, rgb: number[]}} Terrain
 * @typedef {{fov: number, radius: number, offset?: number}} Cone
 * @typedef {Cone & {state: string, role: Role, sees: boolean, cones?: Cone[], down: boolean}} GuardStatus
 * @typedef {{at: Point, on_link: boolean, facing: number, awareness: number, destination?: Point}} GuardBody
 * @typedef {GuardStatus & GuardBody & {number?: number}} Guard It has a number where some guards are left out.
 * @typedef {Pick<Guard, "role" | "down" | "facing" | "on_link">} Pose
 * @typedef {{opened?: number[], unlocked?: number[]}} Doors
 * @typedef {Doors & {at: Point, on_link: boolean, speed: number, goal: number, health: number}} Intruder
 * @typedef {{intruder: Intruder, guards: Guard[]}} Frame
 * @typedef {{pen: Pen, cell: number, spot: (point: Point) => Point}} Drawing A cell is so many pixels wide.
 * @typedef {object} Extras
 * @property {boolean} [closeUp] Follow the intruder, instead of showing the whole level.
 * @property {Point[][]} [trail] Lines along which the intruder came.
 * @property {number} [health] The share of its health that the intruder has left.
 * @property {boolean} [caught]
 */

const OUTSIDE = "#eceef2";
const GREEN = "#008763";
const FALLEN = "#5d6878";
const LINKS = {
  both: { label: "link", colour: "#5d6878" },
  guards: { label: "link for guards", colour: "#0072b2" },
  intruders: { label: "link for intruders", colour: GREEN },
};
/** A close-up has at least this many pixels to the metre. */
const CLOSE_UP_SCALE = 14;
/** A close-up is ruled in squares this wide, or nothing would show that it moves over open floor. */
const RULE_METRES = 5;

/** Each role has a lightness and a sign of its own, as well as a hue. */
export const ROLES = {
  calm: { body: "#0072b2", view: "#56b4e9", sign: "", ink: PAPER },
  wary: { body: "#e69f00", view: "#e69f00", sign: "?", ink: INK },
  chasing: { body: "#a50f24", view: "#b2182b", sign: "!", ink: PAPER },
};

/** A level, ready to be drawn on any number of canvases. */
export class Scene {
  /**
   * @param {Level} level Its grid may have a count before each symbol that repeats.
   * @param {Terrain[]} terrains How to paint all but plain floor.
   */
  constructor(level, terrains) {
    this.level = level;
    const grid = level.grid.replace(/(\d+)(\D)/g, (_, count, symbol) => symbol.repeat(Number(count)));
    this.rows = grid.trim().split("\n");
    this.columns = this.rows[0].length;
    this.terrains = terrains.filter(({ symbol }) => level.grid.includes(symbol));
    this.ground = paintGround(this.rows, this.terrains);
    this.fixtures = new Fixtures(level, this.rows);
    this.fixtures.paintLight(/** @type {Pen} */ (this.ground.getContext("2d")));
  }

  /**
   * @param {HTMLCanvasElement} canvas
   * @param {Frame} frame
   * @param {Extras} extras
   * @returns {Drawing} The means to draw over it.
   */
  draw(canvas, { intruder, guards }, { closeUp = false, trail = [], health = 1, caught = false } = {}) {
    const { pen, width, height } = prepare(canvas);
    const { cell, spot } = this.#camera(width, height, intruder.at, closeUp);
    const metre = cell / this.level.cell_size;
    const size = Math.min(Math.max(0.45 * metre, 6.5), 11);
    /** @type {(at: Point, radius: number) => boolean} */
    const isInView = (at, radius) =>
      Math.hypot(spot(at)[0] - width / 2, spot(at)[1] - height / 2) < Math.hypot(width, height) / 2 + radius * metre;

    pen.fillStyle = OUTSIDE;
    pen.fillRect(0, 0, width, height);
    pen.imageSmoothingEnabled = cell < 2;
    pen.drawImage(this.ground, ...spot([-0.5, -0.5]), this.columns * cell, this.rows.length * cell);
    if (closeUp) drawRules(pen, spot([-0.5, -0.5]), RULE_METRES * metre, [width, height]);

    const rows = this.fixtures.rowsWith(intruder.opened ?? []);
    for (const guard of guards.filter((guard) => !guard.down && !guard.on_link)) {
      for (const { fov, radius, offset = 0 } of [guard, ...(guard.cones ?? [])]) {
        if (!isInView(guard.at, radius)) continue;
        const outline = cone(rows, guard.at, guard.facing + offset, fov, radius / this.level.cell_size);
        fill(pen, outline.map(spot), `${ROLES[guard.role].view}47`);
      }
    }
    this.fixtures.draw(pen, spot, size, intruder);
    this.level.links?.forEach((link) => drawLink(pen, { ...link, from: spot(link.from), to: spot(link.to) }));
    for (const { at, destination, role } of guards) {
      if (destination) drawDestination(pen, spot(at), spot(destination), ROLES[role].body);
    }
    trail.forEach((line) => stroke(pen, line.map(spot), 1.5, `${INK}70`));
    this.level.starts.forEach((start) => drawStart(pen, spot(start), size));
    for (const [index, goal] of this.level.goals.entries()) {
      drawGoal(pen, spot(goal), size, index < intruder.goal ? "✓" : `${index + 1}`);
    }

    for (const guard of guards.filter(({ sees }) => sees)) {
      stroke(pen, [spot(guard.at), spot(intruder.at)], 1.5, ROLES[guard.role].body, [4, 3]);
    }
    guards.forEach((guard, index) => drawGuard(pen, spot(guard.at), size, guard, `${guard.number ?? index + 1}`));
    guards.forEach((guard) => drawAwareness(pen, spot(guard.at), size, guard));
    drawIntruder(pen, spot(intruder.at), size, { on_link: intruder.on_link, health, caught });
    return { pen, cell, spot };
  }

  /**
   * What each sign on this level means, with a small canvas that shows it.
   * @param {{fallen?: boolean, destinations?: boolean}} shown Signs that only some episodes need.
   */
  legend({ fallen = false, destinations = false } = {}) {
    /** @type {Point[]} */
    const [left, middle, right] = [[2, 11], [11, 11], [20, 11]];
    /** @type {(role: Role, down?: boolean) => (pen: Pen) => void} */
    const guard = (role, down = false) => (pen) =>
      drawGuard(pen, middle, 7, { role, down, facing: 0, on_link: false }, "1");
    /** @type {[string, (pen: Pen) => void][]} */
    const signs = [
      ["intruder", (pen) => drawIntruder(pen, middle, 7, { on_link: false, health: 1, caught: false })],
      ["calm guard", guard("calm")],
      ["wary", guard("wary")],
      ["chasing", guard("chasing")],
      ["awareness", (pen) => drawMeter(pen, middle, 0.6, ROLES.wary.body)],
      ["sees the intruder", (pen) => stroke(pen, [left, right], 1.5, ROLES.chasing.body, [4, 3])],
      ["start", (pen) => drawStart(pen, middle, 7)],
      ["goal", (pen) => drawGoal(pen, middle, 7, "1")],
    ];
    if (destinations) signs.push(["heading for", (pen) => drawDestination(pen, left, [17, 11], ROLES.calm.body)]);
    if (fallen) signs.push(["taken down", guard("calm", true)]);
    for (const who of new Set(this.level.links?.map(({ who = "both" }) => who))) {
      signs.push([LINKS[who].label, (pen) => drawLink(pen, { from: [4, 11], to: [18, 11], who })]);
    }
    for (const { label, rgb } of this.terrains) {
      signs.push([label, (pen) => fill(pen, [[2, 5], [20, 5], [20, 17], [2, 17]], `rgb(${rgb})`)]);
    }
    return [...signs, ...this.fixtures.signs()].map(([label, draw]) => {
      const sample = document.createElement("canvas");
      draw(prepare(sample, 22, 22).pen);
      return { label, sample };
    });
  }

  /**
   * Pixels a cell, and where a place falls on the canvas. A close-up stops at the level's edges.
   * @param {number} width
   * @param {number} height
   * @param {Point} focus
   * @param {boolean} closeUp
   */
  #camera(width, height, focus, closeUp) {
    const whole = Math.min(width / this.columns, height / this.rows.length);
    const cell = closeUp ? Math.max(CLOSE_UP_SCALE * this.level.cell_size, 1.75 * whole) : whole;
    /** @type {(room: number, cells: number, at: number) => number} */
    const edge = (room, cells, at) => {
      const spare = room - cells * cell;
      return spare > 0 ? spare / 2 : Math.min(Math.max(room / 2 - (at + 0.5) * cell, spare), 0);
    };
    const [left, top] = [edge(width, this.columns, focus[0]), edge(height, this.rows.length, focus[1])];
    /** @type {(point: Point) => Point} */
    const spot = ([column, row]) => [left + (column + 0.5) * cell, top + (row + 0.5) * cell];
    return { cell, spot };
  }
}

/**
 * Clears a canvas and gives it the screen's resolution, with a pen that works in CSS pixels.
 * @param {HTMLCanvasElement} canvas
 */
export function prepare(canvas, width = canvas.clientWidth, height = canvas.clientHeight) {
  const [across, down] = [width, height].map((side) => Math.round(side * devicePixelRatio));
  if (canvas.width !== across || canvas.height !== down) Object.assign(canvas, { width: across, height: down });
  const pen = /** @type {Pen} */ (canvas.getContext("2d"));
  pen.setTransform(devicePixelRatio, 0, 0, devicePixelRatio, 0, 0);
  pen.clearRect(0, 0, width, height);
  Object.assign(pen, { lineJoin: "round", textAlign: "center", textBaseline: "middle" });
  return { pen, width, height };
}

/** @type {(rows: string[], terrains: Terrain[]) => HTMLCanvasElement} One pixel a cell. */
function paintGround(rows, terrains) {
  const [width, height] = [rows[0].length, rows.length];
  const image = new ImageData(width, height);
  image.data.fill(255);
  const colours = new Map(terrains.map(({ symbol, rgb }) => [symbol, rgb]));
  const cells = rows.join("");
  for (let index = 0; index < cells.length; index++) image.data.set(colours.get(cells[index]) ?? [], 4 * index);
  const ground = Object.assign(document.createElement("canvas"), { width, height });
  ground.getContext("2d")?.putImageData(image, 0, 0);
  return ground;
}

/** @type {(pen: Pen, corner: Point, pitch: number, size: Point) => void} */
function drawRules(pen, [left, top], pitch, [width, height]) {
  for (let x = left % pitch; x < width; x += pitch) stroke(pen, [[x, 0], [x, height]], 1, `${INK}14`);
  for (let y = top % pitch; y < height; y += pitch) stroke(pen, [[0, y], [width, y]], 1, `${INK}14`);
}

/** @type {(pen: Pen, at: Point, size: number, guard: Pose, number: string) => void} */
function drawGuard(pen, at, size, { role, down, facing, on_link }, number) {
  if (down) return drawCross(pen, at, 0.8 * size, FALLEN);
  const { body, sign, ink } = ROLES[role];
  pen.globalAlpha = on_link ? 0.45 : 1;
  disc(pen, at, size + 1.5, PAPER);
  fill(pen, [aside(at, facing, 1.6 * size), aside(at, facing + 50, size), aside(at, facing - 50, size)], body);
  disc(pen, at, size, body);
  write(pen, at, sign || number, size * (sign ? 1.7 : 1.6 - 0.25 * number.length), ink);
  pen.globalAlpha = 1;
}

/** @type {(pen: Pen, at: Point, size: number, guard: Guard) => void} Its meter, and its state if it is roused. */
function drawAwareness(pen, [x, y], size, { role, state, awareness, down }) {
  if (down) return;
  if (awareness > 0.005) drawMeter(pen, [x, y - size - 7], awareness, ROLES[role].body);
  if (role !== "calm") write(pen, [x, y - size - 17], state, 10.5, INK, PAPER);
}

/** @type {(pen: Pen, at: Point, size: number, how: {on_link: boolean, health: number, caught: boolean}) => void} */
function drawIntruder(pen, at, size, { on_link, health, caught }) {
  if (caught) return drawCross(pen, at, size, INK);
  pen.globalAlpha = on_link ? 0.45 : 1;
  disc(pen, at, size + 1.5, PAPER);
  disc(pen, at, size, INK);
  disc(pen, at, 0.45 * size, PAPER);
  pen.globalAlpha = 1;
  if (health < 1) drawMeter(pen, [at[0], at[1] + size + 7], health, GREEN);
}

/** @type {(pen: Pen, middle: Point, share: number, colour: string) => void} */
function drawMeter(pen, [x, y], share, colour) {
  stroke(pen, [[x - 11, y], [x + 11, y]], 6, INK);
  stroke(pen, [[x - 10, y], [x + 10, y]], 4, PAPER);
  stroke(pen, [[x - 10, y], [x - 10 + 20 * share, y]], 4, colour);
}

/** @type {(pen: Pen, at: Point, size: number) => void} */
function drawStart(pen, at, size) {
  fill(pen, [45, 135, 225, 315].map((angle) => aside(at, angle, 1.3 * size)), GREEN);
  write(pen, at, "S", 1.3 * size, PAPER);
}

/** @type {(pen: Pen, at: Point, size: number, label: string) => void} */
function drawGoal(pen, at, size, label) {
  fill(pen, [0, 90, 180, 270].map((angle) => aside(at, angle, 1.45 * size)), GREEN);
  write(pen, at, label, 1.3 * size, PAPER);
}

/** @type {(pen: Pen, from: Point, to: Point, colour: string) => void} As the crow flies, which the route may not. */
function drawDestination(pen, from, to, colour) {
  stroke(pen, [from, to], 1, `${colour}80`, [1, 4]);
  disc(pen, to, 4, colour);
  disc(pen, to, 2.4, PAPER);
}

/** @type {(pen: Pen, link: Link) => void} */
function drawLink(pen, { from, to, one_way, who = "both" }) {
  const { colour } = LINKS[who];
  stroke(pen, [from, to], 2, colour, [2, 3]);
  disc(pen, from, 3.5, colour);
  const heading = (Math.atan2(to[1] - from[1], to[0] - from[0]) * 180) / Math.PI;
  if (one_way) fill(pen, [0, 135, -135].map((turn) => aside(to, heading + turn, 6)), colour);
  else disc(pen, to, 3.5, colour);
}

/** @type {(pen: Pen, at: Point, size: number, colour: string) => void} */
function drawCross(pen, at, size, colour) {
  /** @type {(reach: number) => Point[][]} */
  const arms = (reach) => [45, 135].map((angle) => [aside(at, angle, reach), aside(at, angle, -reach)]);
  arms(1.3 * size + 1.5).forEach((arm) => stroke(pen, arm, 6.5, PAPER));
  arms(1.3 * size).forEach((arm) => stroke(pen, arm, 3.5, colour));
}
