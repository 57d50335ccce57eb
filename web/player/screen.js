// One side of the player: an episode's picture, the line of text under it, and its lane on the timeline.

import { ROLES, prepare } from "./draw.js";
import { query } from "./dom.js";

const ENDINGS = { caught: "Caught.", ghost: "Finished, never chased.", getaway: "Got away.", timeout: "Out of time." };
const TRAIL_SECONDS = 8;
/** A lane grows taller as well as darker with the most roused guard. */
const LANE_HEIGHTS = { wary: 0.65, chasing: 1 };

export class Screen {
  /**
   * @param {HTMLElement} figure A copy of the player's template.
   * @param {import("./draw.js").Scene} scene
   * @param {import("./episode.js").RecordedEpisode} episode
   * @param {number} tickRate
   */
  constructor(figure, scene, episode, tickRate) {
    this.figure = figure;
    this.scene = scene;
    this.episode = episode;
    this.tickRate = tickRate;
    this.canvas = query(figure, "canvas", HTMLCanvasElement);
    this.status = query(figure, ".status", HTMLElement);
    this.lane = document.createElement("canvas");

    const { label, summary } = episode.packed;
    query(figure, ".label", HTMLElement).textContent = label;
    query(figure, ".summary", HTMLElement).textContent = summary;
    this.canvas.ariaLabel = `${label} ${summary}`.trim();
    this.canvas.style.aspectRatio = `${Math.min(Math.max(scene.columns / scene.rows.length, 1), 2.2)}`;
  }

  /**
   * @param {number} tick
   * @param {boolean} closeUp
   */
  draw(tick, closeUp) {
    const { ending, full_health, ticks, until } = this.episode.packed;
    const now = Math.min(tick, until);
    const frame = this.episode.frame(now);
    const since = Math.max(now - TRAIL_SECONDS * this.tickRate, 0);
    const trail = this.episode.trail(since, now, Math.ceil(this.tickRate / 10));
    const health = frame.intruder.health / full_health;
    this.scene.draw(this.canvas, frame, { closeUp, trail, health, caught: now === ticks && ending === "caught" });

    const last = until === ticks ? (ending ? ENDINGS[ending] : "Abandoned.") : "The rest is too long for this page.";
    this.status.textContent = now === until ? last : describe(frame);
  }

  /**
   * @param {number} from The tick at the lane's left end.
   * @param {number} to The tick at its right end.
   */
  drawLane(from, to) {
    const { pen, width, height } = prepare(this.lane);
    const pixels = width / Math.max(to - from, 1);
    /** @type {(stretch: {from: number, to: number}, share: number, colour: string) => void} */
    const block = (stretch, share, colour) => {
      const length = Math.max((stretch.to - stretch.from) * pixels, 1.5);
      pen.fillStyle = colour;
      pen.fillRect((stretch.from - from) * pixels, height * (1 - share), length, height * share);
    };
    block({ from, to: this.episode.packed.until }, 0.35, ROLES.calm.view);
    const stretches = this.episode.stretches();
    for (const role of /** @type {const} */ (["wary", "chasing"])) {
      stretches.filter((one) => one.role === role).forEach((one) => block(one, LANE_HEIGHTS[role], ROLES[role].body));
    }
  }
}

/** @type {(frame: import("./draw.js").Frame) => string} The intruder, and then the guards, the most aware first. */
export function describe({ intruder, guards }) {
  const pace = intruder.speed > 0 ? `${intruder.speed.toFixed(1)} m/s` : "still";
  const roused = guards
    .map((guard, index) => ({ number: index + 1, ...guard }))
    .filter(({ role, awareness, down }) => !down && (role !== "calm" || awareness > 0.005))
    .sort((first, second) => second.awareness - first.awareness)
    .map(({ number, state, awareness }) => `guard ${number}: ${state} ${Math.round(awareness * 100)}%`);
  return `Intruder ${intruder.on_link ? "on a link" : pace} · ${roused.join(" · ") || "all calm"}`;
}
