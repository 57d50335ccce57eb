// The picture of the game, with its banner and the line of text under it.

import { Scene } from "../player/draw.js";
import { part } from "../player/part.js";
import { describe } from "../player/screen.js";
import { Motion } from "./motion.js";
import { element } from "./tables.js";

/**
 * @typedef {object} Stage
 * @property {import("../draw.js").Level & {name: string}} level Its grid has a count before each symbol that repeats.
 * @property {import("../draw.js").Terrain[]} terrains
 * @property {number} tick_rate
 * @property {number} time_limit
 * @property {string} caught_when
 * @property {number} full_health
 * @typedef {object} Moment
 * @property {number} round
 * @property {number} episode
 * @property {boolean} has_begun
 * @property {boolean} is_retuned
 * @property {{ending: string, story: string} | null} end
 * @property {import("./motion.js").Frame} frame
 */

/** A level that would have fewer pixels to the metre than this opens close up. */
const SMALLEST_LIVE_SCALE = 11;
/** @type {Record<string, string>} */
const TONES = { caught: "missed", timeout: "unclear", ghost: "met", getaway: "met" };
/** The same test as shows the pad in `live.css`. */
const TOUCH = matchMedia("(pointer: coarse)");

export class View {
  /** @type {{stage: Stage, scene: Scene} | null} */
  #shown = null;
  /** @type {{moment: Moment, motion: Motion} | null} */
  #round = null;
  /** @type {number | null} */
  #request = null;
  /** Whether this page steers, and the name of the bot that plays, if one does. */
  cast = { steers: false, bot: /** @type {string | null} */ (null) };

  /** @param {HTMLElement} root */
  constructor(root) {
    this.root = root;
    this.canvas = part(root, "#stage canvas", HTMLCanvasElement);
    this.closeUp = part(root, "#close-up", HTMLInputElement);
    this.closeUp.addEventListener("change", () => this.redraw());
    TOUCH.addEventListener("change", () => this.redraw());
    new ResizeObserver(() => this.redraw()).observe(this.canvas);
  }

  get hasLinks() {
    return this.#shown?.stage.level.links?.some(({ who }) => who !== "guards") ?? false;
  }

  /** @param {Stage} stage */
  open(stage) {
    const grid = stage.level.grid.replace(/(\d+)(\D)/g, (_, count, symbol) => symbol.repeat(Number(count)));
    const scene = new Scene({ ...stage.level, grid }, stage.terrains);
    const isAnother = stage.level.name !== this.#shown?.stage.level.name;
    [this.#shown, this.#round] = [{ stage, scene }, null];
    const widest = innerWidth < 600 ? 1.1 : 2.4;
    this.canvas.style.aspectRatio = `${Math.min(Math.max(scene.columns / scene.rows.length, 1), widest)}`;
    const scale = Math.min(this.canvas.clientWidth / scene.columns, this.canvas.clientHeight / scene.rows.length);
    if (isAnother) this.closeUp.checked = scale / stage.level.cell_size < SMALLEST_LIVE_SCALE;
    const signs = scene.legend({ destinations: true }).map(({ sample, label }) => element("li", sample, label));
    part(this.root, ".legend", HTMLElement).replaceChildren(...signs);
    part(this.root, "#aim", HTMLElement).replaceChildren(...aim(stage));
  }

  /** @param {Moment} moment */
  add(moment) {
    if (!this.#shown) return;
    const isNew = this.#round?.moment.round !== moment.round;
    const motion = this.#round && !isNew ? this.#round.motion : new Motion(this.#shown.stage.tick_rate);
    motion.add(moment.frame, performance.now());
    this.#round = { moment, motion };
    this.redraw();
  }

  redraw() {
    if (this.#request !== null) return;
    this.#request = requestAnimationFrame((now) => {
      this.#request = null;
      this.#draw(now);
    });
  }

  /** @param {number} now */
  #draw(now) {
    if (!this.#shown || !this.#round) return;
    const [{ stage, scene }, { moment, motion }] = [this.#shown, this.#round];
    const { tick, frame, trail, isLatest } = motion.at(now);
    const end = isLatest ? moment.end : null;
    const health = frame.intruder.health / stage.full_health;
    scene.draw(this.canvas, frame, { closeUp: this.closeUp.checked, trail, health, caught: end?.ending === "caught" });

    const { steers, bot } = this.cast;
    const [wait, restart] = TOUCH.matches ? ["tap Act", "Tap Restart"] : ["press Space", "Press R"];
    const waiting = steers ? `Move to begin, or ${wait} to wait.` : "Waiting for the player to begin.";
    const again = steers && bot === null ? ` ${restart} to try again.` : "";
    const banner = this.#say("#banner", end ? end.story + again : moment.has_begun ? "" : waiting);
    banner.className = end ? TONES[end.ending] : "";
    banner.classList.toggle("high", frame.intruder.at[1] > scene.rows.length / 2);
    const episode = bot === null ? "" : `${bot}, episode ${moment.episode} · `;
    this.#say("#status", `${episode}${moment.is_retuned ? "Changed midway · " : ""}${describe(frame)}`);
    this.#say("#clock", `${(tick / stage.tick_rate).toFixed(1)} / ${stage.time_limit} s`);
    if (!isLatest) this.redraw();
  }

  /** @type {(selector: string, text: string) => HTMLElement} Text that is set again would be read aloud again. */
  #say(selector, text) {
    const place = part(this.root, selector, HTMLElement);
    if (place.textContent !== text) place.textContent = text;
    return place;
  }
}

/** @type {(stage: Stage) => (Node | string)[]} What the intruder is to do, and what its endings are called. */
function aim({ level, time_limit, caught_when }) {
  const goals = level.goals.length > 1 ? `the ${level.goals.length} numbered goals in order` : "the goal";
  const task = [element("b", "The aim:"), ` reach ${goals} within ${time_limit} s, without being caught. `];
  const ghost = ["Do it without being chased for a ", element("b", "ghost"), " run"];
  if (caught_when === "chased") {
    return [...task, ...ghost, ". Here a chase counts as a catch, so there is no ", element("b", "getaway"), "."];
  }
  return [...task, ...ghost, ", or after a chase for a ", element("b", "getaway"), "."];
}
