// The keyboard, and the pad that stands in for it on a touch screen. Keys go by their place, so any layout works.

/** @typedef {(command: {type: string, [key: string]: unknown}) => void} Send */

const HELD = {
  left: ["KeyA", "ArrowLeft"],
  right: ["KeyD", "ArrowRight"],
  up: ["KeyW", "ArrowUp"],
  down: ["KeyS", "ArrowDown"],
  crouch: ["KeyC"],
  run: ["ShiftLeft", "ShiftRight"],
};
/** @type {Record<string, string | undefined>} */
const TAPPED = { Space: "act", KeyE: "act", KeyR: "restart" };

export class Keys {
  /** @type {Set<string>} */
  #down = new Set();
  /** Until it is, keys do what they do on any page. */
  isOn = false;

  /**
   * @param {HTMLElement} pad
   * @param {Send} send
   */
  constructor(pad, send) {
    this.send = send;
    addEventListener("keydown", (event) => {
      // A Mac reports no release of a key while Command is down.
      if (event.ctrlKey || event.metaKey || event.altKey) return this.release();
      const isOurs = event.code in TAPPED || Object.values(HELD).flat().includes(event.code);
      if (!this.isOn || !isOurs || isForControl(event)) return;
      event.preventDefault();
      if (!event.repeat) this.#press(event.code);
    });
    addEventListener("keyup", ({ code }) => this.#lift(code));
    addEventListener("blur", () => this.release());
    addEventListener("contextmenu", ({ defaultPrevented }) => defaultPrevented || this.release());
    pad.addEventListener("contextmenu", (event) => event.preventDefault());
    document.addEventListener("visibilitychange", () => this.release());
    for (const button of Array.from(pad.querySelectorAll("button"))) {
      const code = button.dataset.code ?? "";
      button.addEventListener("pointerdown", () => this.#press(code));
      for (const end of ["pointerup", "pointerleave"]) button.addEventListener(end, () => this.#lift(code));
    }
  }

  release() {
    if (this.#down.size === 0) return;
    this.#down.clear();
    this.#tell();
  }

  /** @param {string} code */
  #press(code) {
    const type = TAPPED[code];
    if (type) return this.send({ type });
    this.#down.add(code);
    this.#tell();
  }

  /** @param {string} code */
  #lift(code) {
    if (this.#down.delete(code)) this.#tell();
  }

  #tell() {
    /** @type {(codes: string[]) => boolean} */
    const isDown = (codes) => codes.some((code) => this.#down.has(code));
    const way = [+isDown(HELD.right) - +isDown(HELD.left), +isDown(HELD.down) - +isDown(HELD.up)];
    this.send({ type: "keys", way, crouch: isDown(HELD.crouch), run: isDown(HELD.run) });
  }
}

/** @type {(event: KeyboardEvent) => boolean} Whether the control that has the focus needs the key for itself. */
function isForControl({ code }) {
  const owners = code === "Space" ? "select, button, summary, [type=checkbox]" : "select, [type=range]";
  return /^(Space|Arrow)/.test(code) && (document.activeElement?.matches(owners) ?? false);
}
