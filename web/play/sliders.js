// A slider for each gene. The server has the last word on every value.

import { query } from "../player/dom.js";

/**
 * @typedef {object} Gene
 * @property {string} key
 * @property {{min: number, max: number, step?: number}} bounds
 * @property {string} unit
 * @property {string} about
 * @property {number} value
 * @property {number} saved Its value in the profile's file.
 */

/** In milliseconds. A drag sends no more often than this, which keeps it well within the server's limit. */
const SEND_INTERVAL = 50;

export class Sliders {
  /** @type {Gene[]} */
  #genes = [];
  #layout = "";
  /** @type {Map<string, number>} */
  #unsent = new Map();
  /** @type {EventTarget | null} The server's answers lag behind a drag, and must not pull the slider from the hand. */
  #dragged = null;

  /**
   * @param {HTMLElement} list
   * @param {import("./keys.js").Send} send
   */
  constructor(list, send) {
    this.list = list;
    this.send = send;
    list.addEventListener("pointerdown", ({ target }) => (this.#dragged = target));
    for (const end of ["pointerup", "pointercancel"]) {
      addEventListener(end, () => {
        this.#dragged = null;
        if (this.#unsent.size === 0) this.#fill();
      });
    }
  }

  /** @param {Gene[]} genes */
  show(genes) {
    const layout = JSON.stringify(genes.map(({ key, bounds }) => [key, bounds]));
    if (layout !== this.#layout) this.list.replaceChildren(...genes.map((gene) => this.#make(gene)));
    if (genes.length === 0) this.list.textContent = "The experiment has none.";
    [this.#genes, this.#layout] = [genes, layout];
    this.#explain(null, "");
    this.#fill();
  }

  /**
   * Puts a slider back, with the reason under it.
   * @param {string} key
   * @param {string} reason
   */
  refuse(key, reason) {
    this.#explain(key, reason);
    this.#fill();
  }

  /** @type {(key: string | null, reason: string) => void} */
  #explain(key, reason) {
    this.#genes.forEach((gene, index) => {
      const hidden = gene.key !== key;
      Object.assign(query(this.list.children[index], "p", HTMLElement), { hidden, textContent: hidden ? "" : reason });
    });
  }

  #fill() {
    this.#genes.forEach(({ key, value, saved, unit }, index) => {
      const row = this.list.children[index];
      const [input, output] = [query(row, "input", HTMLInputElement), query(row, "output", HTMLElement)];
      const [was, is] = [saved, value].map((number) => Number(number.toPrecision(6)));
      if (input !== this.#dragged && !this.#unsent.has(key)) input.valueAsNumber = value;
      output.textContent = `${was === is ? "" : `${was} → `}${is} ${unit}`.trim();
      row.classList.toggle("moved", was !== is);
    });
  }

  /** @param {Gene} gene */
  #make({ key, about, bounds: { min, max, step } }) {
    const template = query(document, "#slider", HTMLTemplateElement).content;
    const row = query(document.importNode(template, true), "div", HTMLElement);
    const input = query(row, "input", HTMLInputElement);
    const fineStep = max > min ? Number(`1e${Math.floor(Math.log10((max - min) / 100))}`) : 1;
    Object.assign(input, { min, max, step: step ?? fineStep, name: key, ariaLabel: key, disabled: min === max });
    Object.assign(query(row, "code", HTMLElement), { textContent: key, title: about });
    input.addEventListener("input", () => {
      if (this.#unsent.size === 0) setTimeout(() => this.#flush(), SEND_INTERVAL);
      this.#unsent.set(key, input.valueAsNumber);
    });
    return row;
  }

  #flush() {
    this.#unsent.forEach((value, key) => this.send({ type: "gene", key, value }));
    this.#unsent.clear();
  }
}
