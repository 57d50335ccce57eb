// The table of targets, and the player's tally beside the simulated intruders'.

import { query } from "../player/dom.js";

/**
 * @typedef {{name: string, band: string, value: string, interval: string, verdict: string}} Target
 * @typedef {{state: "waiting"} | {state: "failed", error: string}
 *   | {state: "narrowing" | "done", episodes: number, targets: Target[]}} Estimates
 * @typedef {{shares: number[], caught: number[], seconds: number}} Figures
 * @typedef {{name: string, episodes: number, figures: Figures | null}} Row
 * @typedef {object} Tally
 * @property {Row} own
 * @property {Row[]} bots
 * @property {number | null} nearest An index into `bots`.
 * @property {number} needed Finished attempts before there is a nearest.
 * @property {number} abandoned
 * @property {number} abandoned_in_chase
 * @property {number} changed
 * @property {number} elsewhere
 */

/** @type {(section: HTMLElement, estimates: Estimates) => void} While new figures are awaited, the old ones fade. */
export function showTargets(section, estimates) {
  const [caption, body] = [query(section, "h2 small", HTMLElement), query(section, "tbody", HTMLElement)];
  section.className = estimates.state;
  const isUnsettled = estimates.state === "done" && estimates.targets.some(({ verdict }) => verdict === "unclear");
  query(section, ".note", HTMLElement).hidden = !isUnsettled;
  if (estimates.state === "waiting") {
    caption.textContent = "measuring…";
  } else if (estimates.state === "failed") {
    caption.textContent = estimates.error;
    body.replaceChildren();
  } else {
    const basis = `on ${grouped(estimates.episodes)} fresh episodes${estimates.state === "done" ? "" : " so far…"}`;
    caption.textContent = estimates.targets.length > 0 ? basis : "The experiment has none.";
    const rows = estimates.targets.map(({ name, band, value, interval, verdict }) => {
      const cells = [element("td", value, " ", element("small", interval)), element("td", chip(verdict, verdict))];
      const parts = name.split(/(?<=\/)/).flatMap((part) => [part, element("wbr")]);
      return element("tr", element("th", ...parts, " ", element("small", band)), ...cells);
    });
    body.replaceChildren(...rows);
  }
}

/** @type {(section: HTMLElement, tally: Tally) => void} */
export function showTally(section, { own, bots, nearest, needed, abandoned, abandoned_in_chase, changed, elsewhere }) {
  const rows = [own, ...bots].map(tallyRow);
  rows[0].className = "own";
  if (nearest !== null) rows[nearest + 1].children[0].append(" ", chip("most like you", "met"));
  query(section, "tbody", HTMLElement).replaceChildren(...rows);

  const apart = [
    [abandoned, `abandoned${abandoned_in_chase > 0 ? ` (${abandoned_in_chase} during a chase)` : ""}`],
    [changed, "with a slider moved midway"],
    [elsewhere, "on another level or profile"],
  ].filter(([count]) => count !== 0);
  const notes = [
    own.episodes < needed ? `After ${needed} finished attempts, the intruder most like you is marked.` : "",
    apart.length > 0 ? `Not counted: ${apart.map((kind) => kind.join(" ")).join(", ")}.` : "",
  ];
  query(section, ".note", HTMLElement).textContent = notes.join(" ").trim();
}

/** @param {Row} row */
function tallyRow({ name, episodes, figures }) {
  const percent = (/** @type {number} */ share) => Math.round(100 * share);
  const texts = figures
    ? [...figures.shares.map((share) => `${percent(share)}%`), `${figures.seconds.toFixed(1)} s`]
    : Array(5).fill("–");
  const cells = texts.map((text) => element("td", text));
  if (figures) cells[0].append(" ", element("small", figures.caught.map(percent).join("–")));
  return element("tr", element("th", name), element("td", grouped(episodes)), ...cells);
}

/** @type {(text: string, verdict: string) => HTMLElement} */
function chip(text, verdict) {
  return Object.assign(element("span", text), { className: `verdict ${verdict}` });
}

/** @type {(count: number) => string} */
function grouped(count) {
  return count.toLocaleString("en");
}

/** @type {(tag: string, ...children: (Node | string)[]) => HTMLElement} A string is added as text, never as markup. */
export function element(tag, ...children) {
  const made = document.createElement(tag);
  made.append(...children);
  return made;
}
