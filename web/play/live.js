// The socket and the menus of `live.html`. `workflow/play/session` writes its messages.

import { giveBackKeys } from "../player/menu.js";
import { query } from "../player/dom.js";
import { Connection } from "./connection.js";
import { Keys } from "./keys.js";
import { Sliders } from "./sliders.js";
import { showTally, showTargets } from "./tables.js";
import { View } from "./view.js";

/**
 * @typedef {{version: string, server: number, has_token: boolean, steers: boolean, is_steered: boolean,
 *   pages: number}} Control
 * @typedef {object} Panel
 * @property {string[]} profiles
 * @property {number} profile
 * @property {string[]} levels
 * @property {number} level
 * @property {number} first_holdout
 * @property {string[]} intruders
 * @property {number | null} intruder None for a person.
 * @property {boolean} takedowns
 * @property {import("./sliders.js").Gene[]} genes
 * @property {import("./patrols.js").Patrol[]} patrols
 * @property {boolean} is_edited
 * @typedef {{text: string, is_problem: boolean, key: string | null}} Notice
 * @typedef {{error: string | null, warnings: string[]}} Problems
 * @typedef {({type: "control"} & Control) | ({type: "panel"} & Panel) | ({type: "notice"} & Notice)
 *   | ({type: "problems"} & Problems) | ({type: "level"} & import("./view.js").LevelSetup)
 *   | ({type: "frame"} & import("./view.js").FrameUpdate) | ({type: "tally"} & import("./tables.js").Tally)
 *   | ({type: "estimates"} & import("./tables.js").Estimates)} Message
 */

/** In milliseconds. */
const [RECONNECT_AFTER, NOTICE_TIME] = [1000, 6000];

/** @type {(selector: string) => HTMLElement} */
const find = (selector) => query(document, selector, HTMLElement);

class Live {
  /** @type {WebSocket | null} */
  #socket = null;
  /** @type {Panel | null} */
  #panel = null;
  #noticeTimer = 0;
  #token = new URLSearchParams(location.hash.slice(1)).get("token");

  constructor() {
    /** @type {import("./keys.js").Send} */
    this.send = (command) => {
      if (this.#socket?.readyState === WebSocket.OPEN) this.#socket.send(JSON.stringify(command));
    };
    this.connection = new Connection(find("#connection"), Boolean(this.#token));
    this.view = new View(find("#game"), this.send);
    this.keys = new Keys(find("#pad"), this.send);
    this.sliders = new Sliders(find(".sliders"), this.send);
  }

  start() {
    for (const type of ["take", "restart", "save", "reset"]) {
      find(`#${type}`).addEventListener("click", () => this.send({ type }));
    }
    find("#notice").addEventListener("click", () => (find("#notice").hidden = true));
    this.#offer("profile", (panel, index) => panel.profiles[index]);
    this.#offer("level", (panel, index) => panel.levels[index]);
    this.#offer("intruder", (panel, index) => panel.intruders[index - 1] ?? null);
    // A control that kept the focus after a click would take the arrow keys and Space from the game.
    addEventListener("pointerup", () => setTimeout(() => document.querySelector("select:focus") || dropFocus()));
    // The address of a server that was started again differs only in its token, which loads no page.
    addEventListener("hashchange", () => location.reload());
    this.#connect();
  }

  /** @type {(type: string, nameAt: (panel: Panel, index: number) => string | null) => void} */
  #offer(type, nameAt) {
    const menu = query(document, `#${type}`, HTMLSelectElement);
    menu.addEventListener("change", () => {
      if (this.#panel) this.send({ type, name: nameAt(this.#panel, menu.selectedIndex) });
    });
    giveBackKeys(menu, dropFocus);
  }

  #connect() {
    const query = this.#token ? `?token=${encodeURIComponent(this.#token)}` : "";
    const socket = (this.#socket = new WebSocket(`ws://${location.host}/socket${query}`));
    socket.addEventListener("message", ({ data }) => this.#receive(JSON.parse(data)));
    socket.addEventListener("close", ({ reason }) => {
      this.#allow(false);
      find("main").classList.add("offline");
      find("#take").hidden = true;
      find("#control").textContent = "Not connected.";
      this.connection.lose(reason);
      setTimeout(() => this.#connect(), RECONNECT_AFTER);
    });
  }

  /** @param {Message} message */
  #receive(message) {
    switch (message.type) {
      case "level":
        Object.assign(find("main"), { hidden: false, className: message.is_playtest ? "playtest" : "" });
        document.title = `${message.level.name} · guardtune play`;
        return this.view.open(message);
      case "frame":
        return this.view.add(message);
      case "control":
        return this.#showControl(message);
      case "panel":
        return this.#showPanel(message);
      case "problems":
        return showProblems(message);
      case "estimates":
        return showTargets(find("#targets"), message);
      case "tally":
        return showTally(find("#tally"), message);
      case "notice":
        if (message.key !== null) return this.sliders.refuse(message.key, message.text);
        return this.#notify(message.text, message.is_problem);
    }
  }

  /** @param {Control} control */
  #showControl({ version, server, has_token, steers, is_steered, pages }) {
    if (version !== find("main").dataset.version) return location.reload();
    if (this.view.control.steers && !steers) this.#notify("Another page took control.", false);
    this.connection.find({ server, has_token });
    const stranger = "Watching. Control needs the “Play at” address that the server printed.";
    const bystander = has_token ? `${is_steered ? "Another page" : "Nobody"} has control.` : stranger;
    const role = steers ? "You have control." : bystander;
    find("#control").textContent = pages > 1 ? `${role} ${pages} pages are open.` : role;
    find("#take").hidden = steers || !has_token;
    this.#allow(steers);
  }

  /** @param {boolean} steers */
  #allow(steers) {
    if (!steers) this.keys.release();
    this.view.control.steers = this.keys.isOn = steers;
    document.querySelectorAll("fieldset").forEach((controls) => (controls.disabled = !steers));
    this.#showHelp();
  }

  /** @param {Panel} panel */
  #showPanel(panel) {
    const { profiles, levels, intruders, intruder, first_holdout, is_edited } = panel;
    this.#panel = panel;
    fillMenu("#profile", profiles, panel.profile);
    fillMenu("#level", levels.map((name, at) => (at < first_holdout ? name : `${name} (holdout)`)), panel.level);
    fillMenu("#intruder", ["you", ...intruders.map((name) => `simulated: ${name}`)], (intruder ?? -1) + 1);
    find("#restart").textContent = intruder === null ? "Restart" : "Next episode";
    query(document, "#reset", HTMLButtonElement).disabled = !is_edited;
    this.sliders.show(panel.genes);
    this.view.patrols.show(panel.patrols);
    this.view.control.intruder = intruder === null ? null : intruders[intruder];
    this.#showHelp();
  }

  #showHelp() {
    const acts = [this.view.hasLinks && "crosses a link", this.#panel?.takedowns && "takes a guard down from behind"];
    for (const act of ["#key-act", "#pad-act"]) {
      find(act).hidden = !acts.some(Boolean);
      find(`${act} span`).textContent = acts.filter(Boolean).join(", or ");
    }
    find("#help").hidden = find("#pad").hidden = !this.view.control.steers || this.view.control.intruder !== null;
    this.view.redraw();
  }

  /** @type {(text: string, isProblem: boolean) => void} A problem stays until it is clicked or replaced. */
  #notify(text, isProblem) {
    const notice = find("#notice");
    Object.assign(notice, { textContent: text, hidden: false, className: isProblem ? "missed" : "" });
    clearTimeout(this.#noticeTimer);
    if (!isProblem) this.#noticeTimer = setTimeout(() => (notice.hidden = true), NOTICE_TIME);
  }
}

/** @type {(selector: string, labels: string[], chosen: number) => void} */
function fillMenu(selector, labels, chosen) {
  const menu = query(document, selector, HTMLSelectElement);
  menu.replaceChildren(...labels.map((label) => new Option(label)));
  menu.selectedIndex = chosen;
}

/** @param {Problems} problems */
function showProblems({ error, warnings }) {
  find("#error").hidden = error === null;
  find("#error pre").textContent = error;
  find("#warnings").hidden = warnings.length === 0;
  find("#warnings summary").textContent = `Warnings about the files (${warnings.length})`;
  find("#warnings pre").textContent = warnings.join("\n\n");
}

function dropFocus() {
  if (document.activeElement instanceof HTMLElement) document.activeElement.blur();
}

new Live().start();
