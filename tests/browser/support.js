// A browser, the program, and a folder to run it in.

import assert from "node:assert/strict";
import { execFileSync, spawn } from "node:child_process";
import { once } from "node:events";
import { existsSync, mkdtempSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { delimiter, join, resolve } from "node:path";
import { fileURLToPath, pathToFileURL } from "node:url";

import { chromium } from "playwright-core";

export const ROOT = fileURLToPath(new URL("../..", import.meta.url));
const PROGRAM = resolve(ROOT, process.env.CARGO_TARGET_DIR ?? "target", "debug/guardtune");
const atExit = [];
process.on("exit", () => atExit.reverse().forEach((tidy) => tidy()));

export function launch() {
  const names = ["chromium", "chromium-browser", "google-chrome"];
  const places = process.env.PATH.split(delimiter).flatMap((folder) => names.map((name) => join(folder, name)));
  const executablePath = process.env.CHROMIUM ?? places.find(existsSync);
  assert.ok(executablePath, "no Chromium on PATH: install it, or set CHROMIUM to a browser's path");
  // Chromium refuses to start as root with its sandbox on.
  return chromium.launch({ executablePath, chromiumSandbox: process.getuid?.() !== 0, args: ["--disable-quic"] });
}

/** Opens a file. `problems` gathers its errors, and every request for anything else. */
export async function open(browser, file, width = 1280, height = 900) {
  const page = await browser.newPage({ viewport: { width, height } });
  const [url, problems] = [pathToFileURL(file).href, []];
  page.on("pageerror", (error) => problems.push(error.message));
  page.on("console", (message) => message.type() === "error" && problems.push(message.text()));
  page.on("request", (request) => request.url() === url || problems.push(request.url()));
  await page.goto(url);
  return { page, problems };
}

/**
 * Opens the page of `play`. `frames` gathers those that reach it, and `until` waits for a new one that passes a test.
 * `problems` is as for `open`.
 */
export async function visit(browser, url, width = 1280, height = 900, hasTouch = false) {
  const page = await browser.newPage({ viewport: { width, height }, hasTouch });
  const [frames, problems] = [[], []];
  page.on("pageerror", (error) => problems.push(error.message));
  page.on("console", (message) => message.type() === "error" && problems.push(message.text()));
  page.on("request", (request) => request.url() === url.split("#")[0] || problems.push(request.url()));
  const opened = page.waitForEvent("websocket");
  const frameIn = ({ payload }) => JSON.parse(payload).frame;
  const gather = (message) => frameIn(message) && frames.push(frameIn(message));
  page.on("websocket", (socket) => socket.on("framereceived", gather));
  await page.goto(url);
  const socket = await opened;
  const until = (passes) =>
    socket.waitForEvent("framereceived", (message) => frameIn(message) && passes(frameIn(message)));
  return { page, frames, until, problems };
}

/**
 * The visible text that is under 9 px as drawn, or reaches beyond a side of the screen or of a box that clips it.
 * @param {import("playwright-core").Page} page
 * @returns {Promise<string[]>}
 */
export function unreadable(page) {
  return page.evaluate(() => {
    const faults = [];
    const texts = document.createTreeWalker(document.body, NodeFilter.SHOW_TEXT);
    while (texts.nextNode()) {
      const [text, parent, range] = [texts.currentNode.data.trim(), texts.currentNode.parentElement, new Range()];
      range.selectNode(texts.currentNode);
      const { left, right, width } = range.getBoundingClientRect();
      if (!text || !width || !parent.checkVisibility()) continue;
      const size = parseFloat(getComputedStyle(parent).fontSize) * (parent.getScreenCTM?.().a ?? 1);
      if (size < 9) faults.push(`${size.toFixed(1)} px: ${text}`);
      let [from, to] = [0, document.documentElement.clientWidth];
      for (let box = parent; box; box = box.parentElement) {
        if (getComputedStyle(box).overflowX === "visible") continue;
        const edges = box.getBoundingClientRect();
        [from, to] = [Math.max(from, edges.left), Math.min(to, edges.right)];
      }
      if (left < from - 1 || right > to + 1) faults.push(`cut off: ${text}`);
    }
    return faults;
  });
}

/** A module of web/ that imports no other. */
export function load(name) {
  return import(`data:text/javascript;base64,${readFileSync(join(ROOT, "web", name), "base64")}`);
}

export class Project {
  constructor(files) {
    this.folder = mkdtempSync(join(tmpdir(), "guardtune-"));
    atExit.push(() => rmSync(this.folder, { recursive: true }));
    for (const [name, text] of Object.entries({ "guard.yaml": "sight: {fov: 90}", ...files })) {
      writeFileSync(this.path(name), text);
    }
  }

  path(name) {
    return join(this.folder, name);
  }

  read(name) {
    return readFileSync(this.path(name), "utf8");
  }

  /** The data of the player in a page. */
  replays(name) {
    return JSON.parse(this.read(name).match(/<script type="application\/json">(.*?)<\/script>/)[1]);
  }

  /** Starts `play` on a port, by default a free one, and gives the address with the token. */
  async serve(line, port = 0) {
    const options = { cwd: this.folder, stdio: ["ignore", "pipe", "ignore"] };
    const server = spawn(PROGRAM, `play --port ${port} ${line}`.split(" "), options);
    atExit.push(() => server.kill("SIGKILL"));
    const exited = once(server, "exit");
    const [printed] = await Promise.race([once(server.stdout, "data"), exited]);
    return { url: String(printed).match(/http\S+/)[0], stop: () => server.kill("SIGINT") && exited };
  }

  run(line) {
    return execFileSync(PROGRAM, line.split(" "), { cwd: this.folder, encoding: "utf8", stdio: "pipe" });
  }
}
