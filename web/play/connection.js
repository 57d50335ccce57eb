// What a page says when its server is gone, or is not the one that it knew.

export class Connection {
  /** @type {number | null} The id of the server that the page last heard from. */
  #server = null;

  /**
   * @param {HTMLElement} banner
   * @param {boolean} isPlayer Whether the page's address has a token.
   */
  constructor(banner, isPlayer) {
    this.banner = banner;
    this.isPlayer = isPlayer;
    banner.addEventListener("click", () => banner.className === "met" && this.#tell("", ""));
  }

  /** @param {string} reason Empty unless the server closed the socket on purpose. */
  lose(reason) {
    const next = this.isPlayer
      ? "open the new “Play at” address that it prints"
      : "this page will follow by itself, unless the port changes";
    const gone = `The server has stopped or cannot be reached. Start guardtune play again, and ${next}.`;
    this.#tell(reason ? `The server closed the connection (${reason}). Trying again…` : gone, "missed");
  }

  /** @param {{server: number, has_token: boolean}} control */
  find({ server, has_token }) {
    const isAnother = this.#server !== null && this.#server !== server;
    const hasSaidSo = this.#server === server && this.banner.className === "met";
    this.#server = server;
    if (this.isPlayer && !has_token) {
      const next = "To play, open the new “Play at” address in the server's terminal.";
      const text = "The server was started again, or this address is not its own, so this page only watches.";
      this.#tell(`${text} ${next}`, "unclear");
    } else if (isAnother) {
      const text = "The server was started again, with a new tally and sliders. You are watching it.";
      this.#tell(`${text} Click or tap here to close this.`, "met");
    } else if (!hasSaidSo) {
      this.#tell("", "");
    }
  }

  /** @type {(text: string, tone: string) => void} Text that is set again would be read aloud again. */
  #tell(text, tone) {
    if (this.banner.textContent !== text) Object.assign(this.banner, { textContent: text, className: tone });
  }
}
