// The clock and the controls of `player.html`. `render/replay/set.rs` writes its data.

import { query } from "./dom.js";
import { Scene } from "./draw.js";
import { RecordedEpisode } from "./episode.js";
import { giveBackKeys } from "./menu.js";
import { Screen } from "./screen.js";

/**
 * @typedef {object} Entry
 * @property {string} title
 * @property {string} note
 * @property {string | null} command
 * @property {string} level
 * @property {number} tick_rate
 * @property {number} from The first tick that is recorded.
 * @property {number} opens_at
 * @property {import("./episode.js").PackedEpisode[]} episodes
 * @typedef {import("./draw.js").Level & {name: string}} NamedLevel
 * @typedef {{terrains: import("./draw.js").Terrain[], levels: NamedLevel[], entries: Entry[]}} ReplaySet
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
    /** @type {ReplaySet} */
    this.replays = JSON.parse(query(root, "script", HTMLScriptElement).text);
    this.entry = this.replays.entries[0];
    this.screenArea = query(root, ".screens", HTMLElement);
    this.button = query(root, ".play", HTMLButtonElement);
    this.scrub = query(root, ".scrub", HTMLInputElement);
    this.clock = query(root, ".clock", HTMLElement);
    this.speed = query(root, ".speed", HTMLSelectElement);
    this.closeUp = query(root, ".close-up", HTMLInputElement);
  }

  start() {
    this.root.hidden = false;
    this.#offerEntries();
    this.#open(this.entry);
    this.button.addEventListener("click", () => this.#toggle());
    this.screenArea.addEventListener("click", ({ target }) => target instanceof HTMLCanvasElement && this.#toggle());
    this.scrub.addEventListener("input", () => this.#stopAt(this.scrub.valueAsNumber));
    this.closeUp.addEventListener("change", () => this.#draw());
    giveBackKeys(this.speed, () => this.screenArea.focus({ preventScroll: true }));
    // A page that is nothing but a player passes it every key.
    const keyboard = this.root.closest(".lone") ? document.body : this.root;
    keyboard.addEventListener("keydown", (event) => this.#press(event));
    new ResizeObserver(() => this.#redraw()).observe(this.screenArea);
  }

  #offerEntries() {
    const tabs = query(this.root, ".tabs", HTMLElement);
    tabs.hidden = this.replays.entries.length === 1;
    for (const entry of this.replays.entries) {
      const choice = Object.assign(document.createElement("input"), { type: "radio", name: "entry" });
      choice.checked = entry === this.entry;
      choice.addEventListener("change", () => this.#open(entry));
      tabs.appendChild(document.createElement("label")).append(choice, entry.title);
    }
    // After a choice by mouse the arrow keys should step through the episode, not on to the next one. The label passes
    // its click and the focus to the input first, hence the wait.
    tabs.addEventListener("pointerup", () => setTimeout(() => this.screenArea.focus({ preventScroll: true })));
  }

  /** @param {Entry} entry */
  #open(entry) {
    const level = /** @type {NamedLevel} */ (this.replays.levels.find(({ name }) => name === entry.level));
    const scene = new Scene(level, this.replays.terrains);
    const template = query(this.root, "template", HTMLTemplateElement).content;
    this.entry = entry;
    this.#lastTick = Math.max(...entry.episodes.map(({ until }) => until));
    this.#screens = entry.episodes.map((packed) => {
      const figure = query(document.importNode(template, true), "figure", HTMLElement);
      return new Screen(figure, scene, new RecordedEpisode(packed, level.cell_size), entry.tick_rate);
    });
    this.screenArea.replaceChildren(...this.#screens.map(({ figure }) => figure));
    query(this.root, ".lanes", HTMLElement).replaceChildren(...this.#screens.map(({ lane }) => lane));
    Object.assign(this.scrub, { min: entry.from, max: this.#lastTick });
    this.#explain(entry, scene);

    const { clientWidth, clientHeight } = this.#screens[0].canvas;
    const scale = Math.min(clientWidth / scene.columns, clientHeight / scene.rows.length) / level.cell_size;
    this.closeUp.checked = scale < SMALLEST_SCALE;
    this.#stopAt(entry.opens_at);
    this.#redraw();
  }

  /**
   * @param {Entry} entry
   * @param {Scene} scene
   */
  #explain({ note, command, from, episodes }, scene) {
    const isCut = from > 0 || episodes.some(({ until, ticks }) => until < ticks);
    const about = query(this.root, ".about", HTMLElement);
    about.textContent = isCut ? `${note} It is long, so only a part of it is in this page.` : note;
    query(this.root, ".command", HTMLElement).hidden = !command;
    query(this.root, ".command code", HTMLElement).textContent = command;

    const legend = query(this.root, ".legend", HTMLElement);
    const fallen = episodes.some(({ statuses }) => statuses.some(({ down }) => down));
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
      ArrowLeft: step(-this.entry.tick_rate),
      ArrowRight: step(this.entry.tick_rate),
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
    if (this.#tick >= this.#lastTick) this.#tick = this.entry.from;
    this.button.textContent = "Pause";
    this.#run();
  }

  /** @param {number} [then] When the frame before was drawn, in milliseconds. */
  #run(then) {
    this.#request = requestAnimationFrame((now) => {
      const seconds = Math.min((now - (then ?? now)) / 1000, LONGEST_STEP);
      this.#tick += seconds * Number(this.speed.value) * this.entry.tick_rate;
      if (this.#tick >= this.#lastTick) return this.#stopAt(this.#lastTick);
      this.#draw();
      this.#run(now);
    });
  }

  /** @param {number} tick */
  #stopAt(tick) {
    if (this.#request !== null) cancelAnimationFrame(this.#request);
    this.#request = null;
    this.#tick = Math.min(Math.max(tick, this.entry.from), this.#lastTick);
    this.button.textContent = this.#tick === this.#lastTick ? "Replay" : "Play";
    this.#draw();
  }

  #redraw() {
    this.#screens.forEach((screen) => screen.drawLane(this.entry.from, this.#lastTick));
    this.#draw();
  }

  #draw() {
    for (const screen of this.#screens) screen.draw(this.#tick, this.closeUp.checked);
    const rate = this.entry.tick_rate;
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

new Player(query(document, "#player", HTMLElement)).start();
