// Takes the picture of `play` that the docs show: node tests/browser/play-picture.js OUT.png

import { cpSync } from "node:fs";
import { join } from "node:path";

import { Project, ROOT, launch, visit } from "./support.js";

const project = new Project({});
for (const folder of ["configs", "experiments"]) cpSync(join(ROOT, folder), project.path(folder), { recursive: true });
const [server, browser] = [await project.serve("experiments/museum.yaml --episodes 1000"), await launch()];
const { page, until } = await visit(browser, server.url, 1280, 880);
await page.locator("#targets.done").waitFor({ timeout: 300_000 });

// Out of the cloakroom, through the first gallery and down the long hall.
await page.keyboard.down("Shift");
for (const [key, axis, end] of [["s", 1, 4], ["d", 0, 9], ["s", 1, 7.5], ["d", 0, 10.5], ["s", 1, 10.5]]) {
  await page.keyboard.down(key);
  await until(({ intruder }) => intruder.at[axis] >= end);
  await page.keyboard.up(key);
}
await page.keyboard.down("d");
await page.locator("#status", { hasText: "chase" }).waitFor();
await page.screenshot({ path: process.argv[2] });
await browser.close();
await server.stop();
