// The clock and the controls of `player.html`. `reel.rs` writes its data.

import { Scene } from "./draw.js";
import { giveBackKeys } from "./menu.js";
import { part } from "./part.js";
import { Screen } from "./screen.js";
import { Take } from "./take.js";

/**
 * @typedef {object} Clip
 * @property {string} title
 * @property {string} note
 * @property {string | null} command
 * @property {string} level
 * @property {number} tick_rate
 * @property {number} from The first tick that is recorded.
 * @property {number} opens_at
 * @property {import("./take.js").Recording[]} takes
 * @typedef {import("./draw.js").Level & {name: string}} Stage Its grid has a count before each symbol that repeats.
 * @typedef {{terrains: import("./draw.js").Terrain[], levels: Stage[], clips: Clip[]}} Reel
 */

/** A level that would have fewer pixels to the metre than this opens close up. */
const SMALLEST_SCALE = 6.5;
/** In seconds. A tab that was hidden goes on from where it was. */
const LONGEST_STEP = 0.25;

class Player {
  /** @type {Screen[]} */
  #screens = [];
  /** It falls between two ticks while the clock runs. */
  #tick = 0;
  #lastTick = 0;
  /** @type {number | null} The animation frame that is on its way, while the clock runs. */
  #request = null;

  /** @param {HTMLElement} root */
  constructor(root) {
    this.root = root;
    /** @type {Reel} */
    this.reel = JSON.parse(part(root, "script", HTMLScriptElement).text);
    this.clip = this.reel.clips[0];
    this.stage = part(root, ".screens", HTMLElement);
    this.button = part(root, ".play", HTMLButtonElement);
    this.scrub = part(root, ".scrub", HTMLInputElement);
    this.clock = part(root, ".clock", HTMLElement);
    this.speed = part(root, ".speed", HTMLSelectElement);
    this.closeUp = part(root, ".close-up", HTMLInputElement);
  }

  start() {
    this.root.hidden = false;
    this.#offerClips();
    this.#open(this.clip);
    this.button.addEventListener("click", () => this.#toggle());
    this.stage.addEventListener("click", ({ target }) => target instanceof HTMLCanvasElement && this.#toggle());
    this.scrub.addEventListener("input", () => this.#stopAt(this.scrub.valueAsNumber));
    this.closeUp.addEventListener("change", () => this.#draw());
    giveBackKeys(this.speed, () => this.stage.focus({ preventScroll: true }));
    // A page that is nothing but a player passes it every key.
    const keyboard = this.root.closest(".lone") ? document.body : this.root;
    keyboard.addEventListener("keydown", (event) => this.#press(event));
    new ResizeObserver(() => this.#redraw()).observe(this.stage);
  }

  #offerClips() {
    const tabs = part(this.root, ".tabs", HTMLElement);
    tabs.hidden = this.reel.clips.length === 1;
    for (const clip of this.reel.clips) {
      const choice = Object.assign(document.createElement("input"), { type: "radio", name: "clip" });
      choice.checked = clip === this.clip;
      choice.addEventListener("change", () => this.#open(clip));
      tabs.appendChild(document.createElement("label")).append(choice, clip.title);
    }
    // After a choice by mouse the arrow keys should step through the episode, not on to the next one. The label passes
    // its click and the focus to the input first, hence the wait.
    tabs.addEventListener("pointerup", () => setTimeout(() => this.stage.focus({ preventScroll: true })));
  }

  /** @param {Clip} clip */
  #open(clip) {
    const level = /** @type {Stage} */ (this.reel.levels.find(({ name }) => name === clip.level));
    const grid = level.grid.replace(/(\d+)(\D)/g, (_, count, symbol) => symbol.repeat(Number(count)));
    const scene = new Scene({ ...level, grid }, this.reel.terrains);
    const template = part(this.root, "template", HTMLTemplateElement).content;
    this.clip = clip;
    this.#lastTick = Math.max(...clip.takes.map(({ until }) => until));
    this.#screens = clip.takes.map((recording) => {
      const figure = part(document.importNode(template, true), "figure", HTMLElement);
      return new Screen(figure, scene, new Take(recording, level.cell_size), clip.tick_rate);
    });
    this.stage.replaceChildren(...this.#screens.map(({ figure }) => figure));
    part(this.root, ".lanes", HTMLElement).replaceChildren(...this.#screens.map(({ lane }) => lane));
    Object.assign(this.scrub, { min: clip.from, max: this.#lastTick });
    this.#explain(clip, scene);

    const { clientWidth, clientHeight } = this.#screens[0].canvas;
    const scale = Math.min(clientWidth / scene.columns, clientHeight / scene.rows.length) / level.cell_size;
    this.closeUp.checked = scale < SMALLEST_SCALE;
    this.#stopAt(clip.opens_at);
    this.#redraw();
  }

  /**
   * @param {Clip} clip
   * @param {Scene} scene
   */
  #explain({ note, command, from, takes }, scene) {
    const isCut = from > 0 || takes.some(({ until, ticks }) => until < ticks);
    const about = part(this.root, ".about", HTMLElement);
    about.textContent = isCut ? `${note} It is long, so only a part of it is in this page.` : note;
    part(this.root, ".command", HTMLElement).hidden = !command;
    part(this.root, ".command code", HTMLElement).textContent = command;

    const legend = part(this.root, ".legend", HTMLElement);
    const fallen = takes.some(({ looks }) => looks.some(({ down }) => down));
    legend.replaceChildren();
    for (const { sample, label } of scene.legend({ fallen })) {
      legend.appendChild(document.createElement("li")).append(sample, label);
    }
  }

  /** @param {KeyboardEvent} event */
  #press(event) {
    const step = (/** @type {number} */ ticks) => () => this.#stopAt(Math.floor(this.#tick) + ticks);
    /** @type {Record<string, (() => void) | undefined>} */
    const actions = {
      " ": () => this.#toggle(),
      ArrowLeft: step(-this.clip.tick_rate),
      ArrowRight: step(this.clip.tick_rate),
      ",": step(-1),
      ".": step(1),
      Home: step(-Infinity),
      End: step(Infinity),
      "-": () => this.#changeSpeed(-1),
      "+": () => this.#changeSpeed(1),
      "=": () => this.#changeSpeed(1),
      c: () => this.closeUp.click(),
      C: () => this.closeUp.click(),
    };
    const action = actions[event.key];
    if (!action || event.ctrlKey || event.metaKey || event.altKey || belongsToControl(event)) return;
    event.preventDefault();
    action();
  }

  /** @param {number} places */
  #changeSpeed(places) {
    this.speed.selectedIndex = Math.min(Math.max(this.speed.selectedIndex + places, 0), this.speed.length - 1);
  }

  #toggle() {
    if (this.#request !== null) return this.#stopAt(Math.floor(this.#tick));
    if (this.#tick >= this.#lastTick) this.#tick = this.clip.from;
    this.button.textContent = "Pause";
    this.#run();
  }

  /** @param {number} [then] When the frame before was drawn, in milliseconds. */
  #run(then) {
    this.#request = requestAnimationFrame((now) => {
      const seconds = Math.min((now - (then ?? now)) / 1000, LONGEST_STEP);
      this.#tick += seconds * Number(this.speed.value) * this.clip.tick_rate;
      if (this.#tick >= this.#lastTick) return this.#stopAt(this.#lastTick);
      this.#draw();
      this.#run(now);
    });
  }

  /** @param {number} tick */
  #stopAt(tick) {
    if (this.#request !== null) cancelAnimationFrame(this.#request);
    this.#request = null;
    this.#tick = Math.min(Math.max(tick, this.clip.from), this.#lastTick);
    this.button.textContent = this.#tick === this.#lastTick ? "Replay" : "Play";
    this.#draw();
  }

  #redraw() {
    this.#screens.forEach((screen) => screen.drawLane(this.clip.from, this.#lastTick));
    this.#draw();
  }

  #draw() {
    for (const screen of this.#screens) screen.draw(this.#tick, this.closeUp.checked);
    const rate = this.clip.tick_rate;
    const [now, end] = [this.#tick, this.#lastTick].map((tick) => (tick / rate).toFixed(rate > 10 ? 2 : 1));
    this.clock.textContent = `${now} / ${end} s`;
    Object.assign(this.scrub, { value: Math.floor(this.#tick), ariaValueText: `${now} seconds` });
  }
}

/** @type {(event: KeyboardEvent) => boolean} Whether the control that has the focus needs the key for itself. */
function belongsToControl({ key }) {
  const owners = key === " " ? "select, summary, [type=checkbox]" : "select, [type=radio]";
  return /^( |Arrow.*|Home|End)$/.test(key) && (document.activeElement?.matches(owners) ?? false);
}

new Player(part(document, "#player", HTMLElement)).start();
