// The picture of the game, with its banner and the line of text under it.

import { Scene } from "../player/draw.js";
import { query } from "../player/dom.js";
import { describe } from "../player/screen.js";
import { Motion } from "./motion.js";
import { PatrolEditor } from "./patrols.js";
import { element } from "./tables.js";

/**
 * @typedef {object} LevelSetup
 * @property {import("../player/draw.js").Level & {name: string}} level
 * @property {import("../player/draw.js").Terrain[]} terrains
 * @property {number} tick_rate
 * @property {number} time_limit
 * @property {string} caught_when
 * @property {number} full_health
 * @property {boolean} is_playtest
 * @typedef {object} FrameUpdate
 * @property {number} round
 * @property {number} episode
 * @property {boolean} has_begun
 * @property {boolean} is_retuned
 * @property {{ending: string, story: string} | null} end
 * @property {import("./motion.js").Frame} frame
 */

/** A level that would have fewer pixels to the metre than this opens close up. */
const SMALLEST_SCALE = 11;
/** @type {Record<string, string>} */
const TONES = { caught: "missed", timeout: "unclear", ghost: "met", getaway: "met" };
/** The same test as shows the pad in `live.css`. */
const TOUCH = matchMedia("(pointer: coarse)");

export class View {
  /** @type {{setup: LevelSetup, scene: Scene} | null} */
  #shown = null;
  /** @type {{update: FrameUpdate, motion: Motion} | null} */
  #episode = null;
  /** @type {number | null} */
  #request = null;
  /** Whether this page steers, and the name of the simulated intruder that plays, if one does. */
  control = { steers: false, intruder: /** @type {string | null} */ (null) };

  /**
   * @param {HTMLElement} root
   * @param {import("./keys.js").Send} send
   */
  constructor(root, send) {
    this.root = root;
    this.canvas = query(root, "#stage canvas", HTMLCanvasElement);
    this.patrols = new PatrolEditor(root, send, () => this.redraw());
    this.closeUp = query(root, "#close-up", HTMLInputElement);
    this.closeUp.addEventListener("change", () => this.redraw());
    TOUCH.addEventListener("change", () => this.redraw());
    new ResizeObserver(() => this.redraw()).observe(this.canvas);
  }

  get hasLinks() {
    return this.#shown?.setup.level.links?.some(({ who }) => who !== "guards") ?? false;
  }

  /** @param {LevelSetup} setup */
  open(setup) {
    const scene = new Scene(setup.level, setup.terrains);
    const isAnother = setup.level.name !== this.#shown?.setup.level.name;
    [this.#shown, this.#episode] = [{ setup, scene }, null];
    const widest = innerWidth < 600 ? 1.1 : 2.4;
    this.canvas.style.aspectRatio = `${Math.min(Math.max(scene.columns / scene.rows.length, 1), widest)}`;
    const scale = Math.min(this.canvas.clientWidth / scene.columns, this.canvas.clientHeight / scene.rows.length);
    if (isAnother) this.closeUp.checked = scale / setup.level.cell_size < SMALLEST_SCALE;
    const signs = scene.legend({ destinations: !setup.is_playtest }).map(({ sample, label }) => element("li", sample, label));
    query(this.root, ".legend", HTMLElement).replaceChildren(...signs);
    query(this.root, "#aim", HTMLElement).replaceChildren(...aim(setup));
  }

  /** @param {FrameUpdate} update */
  add(update) {
    if (!this.#shown) return;
    const isNew = this.#episode?.update.round !== update.round;
    const motion = this.#episode && !isNew ? this.#episode.motion : new Motion(this.#shown.setup.tick_rate);
    motion.add(update.frame, performance.now());
    this.#episode = { update, motion };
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
    if (!this.#shown || !this.#episode) return;
    const [{ setup, scene }, { update, motion }] = [this.#shown, this.#episode];
    const { tick, frame, trail, isLatest } = motion.at(now);
    const end = isLatest ? update.end : null;
    const health = frame.intruder.health / setup.full_health;
    const extras = { closeUp: this.closeUp.checked, trail, health, caught: end?.ending === "caught" };
    this.patrols.draw(scene.draw(this.canvas, frame, extras), scene.rows, this.control.steers);

    const { steers, intruder } = this.control;
    const [wait, restart] = TOUCH.matches ? ["tap Act", "Tap Restart"] : ["press Space", "Press R"];
    const waiting = steers ? `Move to begin, or ${wait} to wait.` : "Waiting for the player to begin.";
    const again = steers && intruder === null ? ` ${restart} to try again.` : "";
    const banner = this.#say("#banner", end ? end.story + again : update.has_begun || this.patrols.isOn ? "" : waiting);
    banner.className = end ? TONES[end.ending] : "";
    banner.classList.toggle("high", frame.intruder.at[1] > scene.rows.length / 2);
    const episode = intruder === null ? "" : `${intruder}, episode ${update.episode} · `;
    const status = `${episode}${update.is_retuned ? "Changed midway · " : ""}${describe(frame)}`;
    this.#say("#status", setup.is_playtest ? "Guards show only while they are in sight, or very near." : status);
    this.#say("#clock", `${(tick / setup.tick_rate).toFixed(1)} / ${setup.time_limit} s`);
    if (!isLatest) this.redraw();
  }

  /** @type {(selector: string, text: string) => HTMLElement} Text that is set again would be read aloud again. */
  #say(selector, text) {
    const place = query(this.root, selector, HTMLElement);
    if (place.textContent !== text) place.textContent = text;
    return place;
  }
}

/** @type {(setup: LevelSetup) => (Node | string)[]} What the intruder is to do, and what its endings are called. */
function aim({ level, time_limit, caught_when }) {
  const goals = level.goals.length > 1 ? `the ${level.goals.length} numbered goals in order` : "the goal";
  const task = [element("b", "The aim:"), ` reach ${goals} within ${time_limit} s, without being caught. `];
  if (level.doors?.length) task.push("Walk into a door to open it. One with a letter needs the key with that letter. ");
  const ghost = ["Do it without being chased for a ", element("b", "ghost"), " run"];
  if (caught_when === "chased") {
    return [...task, ...ghost, ". Here a chase counts as a catch, so there is no ", element("b", "getaway"), "."];
  }
  return [...task, ...ghost, ", or after a chase for a ", element("b", "getaway"), "."];
}
