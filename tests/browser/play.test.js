import assert from "node:assert/strict";
import { once } from "node:events";
import { readdirSync, writeFileSync } from "node:fs";
import { connect, createServer } from "node:net";
import { after, test } from "node:test";

import { Project, launch, load, open, unreadable, visit } from "./support.js";

// The post looks down the hall, and its cone stops short of the start. The other guard paces behind the wall.
const HALL = `
name: "<img src=x>hall"
grid: |
  ######################
  #....................#
  #....................#
  #....................#
  ######################
  #....................#
  ######################
guards: [{route: [[14, 2]], facing: 180}, {route: [[14, 5], [20, 5]], waits: [0, 0]}]
intruder: {starts: [[2, 2]], goals: [[20, 2]]}
`;
const FILES = {
  "hall.yaml": HALL,
  "guard.yaml": "{sight: {chase_radius: 6, detection_radius: 9}, patrol: {sweep: 0}}",
  "experiment.yaml": `
profile: guard.yaml
levels: [hall.yaml]
intruders: {"<b>bot": {style: rusher}}
genes: {sight.chase_radius: {min: 1, max: 12, step: 0.5}, move.chase_speed: {min: 0.5, max: 6}}
targets: [{name: "<i>caught", metric: catch_rate, min: 0.5}]
`,
};

const browser = await launch();
after(() => browser.close());

const picture = (page) => page.locator("#stage canvas").evaluate((canvas) => canvas.toDataURL());

/** A server, and a page that has control of it. */
async function play(context, files = {}, screen = []) {
  const project = new Project({ ...FILES, ...files });
  const server = await project.serve("experiment.yaml --out played --episodes 50");
  const player = await visit(browser, server.url, ...screen);
  context.after(async () => {
    await player.page.close();
    await server.stop();
  });
  await player.page.getByText("Move to begin").waitFor();
  return { project, server, ...player };
}

test("keys move the intruder, and are let go when the page loses the focus", async (context) => {
  const { page, frames, until, problems } = await play(context);
  const before = await picture(page);
  await page.keyboard.press("ArrowDown");
  await until(({ intruder }) => intruder.at[1] > 2.2 && intruder.speed === 0);
  await page.keyboard.down("c");
  await page.keyboard.down("a");
  await until(({ intruder }) => Math.abs(intruder.speed - 1.2) < 0.01);
  await until(({ intruder }) => intruder.speed === 0);
  // The wall is at 0.5, and a body keeps 0.3 from it.
  assert.ok(Math.abs(frames.at(-1).intruder.at[0] - 0.825) < 0.03);
  assert.notEqual(await picture(page), before);

  await page.keyboard.up("a");
  await page.keyboard.down("d");
  await until(({ intruder }) => intruder.speed > 0);
  await page.evaluate(() => dispatchEvent(new Event("blur")));
  await until(({ intruder }) => intruder.speed === 0);
  assert.ok(frames.at(-1).intruder.at[0] < 5);
  assert.deepEqual(problems, []);
});

test("walking into a cone leads to suspicion, a chase and capture, which is tallied and replays", async (context) => {
  const { project, page, frames, problems } = await play(context);
  await page.keyboard.down("d");
  await page.locator("#banner", { hasText: "Caught after" }).waitFor();
  assert.deepEqual([...new Set(frames.map(({ guards }) => guards[0].role))], ["calm", "wary", "chasing"]);
  assert.deepEqual((await page.locator("#tally .own td").allTextContents()).slice(0, 2), ["1", "100% 21–100"]);
  await page.getByText("attempt-1.jsonl").waitFor();
  await page.keyboard.press("r");
  await page.getByText("Move to begin").waitFor();

  project.run("replay played/attempt-1.jsonl --out attempt.html");
  const replay = await open(browser, project.path("attempt.html"));
  await replay.page.keyboard.press("End");
  assert.equal(await replay.page.locator(".status").textContent(), "Caught.");
  assert.deepEqual([...problems, ...replay.problems], []);
  await replay.page.close();
});

test("a second page opened midway shows the same state for the same tick", async (context) => {
  const { server, page, frames, until } = await play(context);
  await page.keyboard.press("Space");
  await until(({ tick }) => tick >= 3);
  const late = await visit(browser, server.url.split("#")[0]);
  await late.page.getByText("Watching.").waitFor();
  assert.ok(await late.page.locator("#restart").isDisabled());
  await page.bringToFront();
  await page.keyboard.down("d");
  for (const one of [page, late.page]) await one.locator("#banner", { hasText: "Caught after" }).waitFor();

  assert.ok(late.frames[0].tick >= 3);
  assert.deepEqual(late.frames, frames.slice(late.frames[0].tick));
  assert.ok(late.frames.some(({ guards }) => guards[1].destination));
  const shown = async (one) => [await one.locator(".readout").textContent(), await picture(one)];
  assert.deepEqual(await shown(late.page), await shown(page));
  await late.page.close();
});

test("a player who is cut off reconnects to the same attempt, and sees what a watcher saw", async (context) => {
  const project = new Project(FILES);
  const server = await project.serve("experiment.yaml --out played --episodes 50");
  const [url, wires] = [new URL(server.url), []];
  const port = Number(url.port);
  let isCut = false;
  const tunnel = createServer((near) => {
    if (isCut) return near.destroy();
    const far = connect(port, "127.0.0.1");
    wires.push(...[near, far].map((wire) => wire.on("error", () => {})));
    near.pipe(far).pipe(near);
  });
  await once(tunnel.listen(0, "127.0.0.1"), "listening");
  url.port = tunnel.address().port;
  const watcher = await visit(browser, server.url.split("#")[0]);
  const { page, frames, until } = await visit(browser, url.href);
  context.after(async () => {
    await Promise.all([page.close(), watcher.page.close(), server.stop()]);
    tunnel.close();
  });
  await page.getByText("Move to begin").waitFor();
  await page.keyboard.press("Space");
  await until(({ tick }) => tick >= 2);

  isCut = true;
  wires.forEach((wire) => wire.destroy());
  await page.getByText("Not connected").waitFor();
  const before = frames.splice(0).at(-1).tick;
  await watcher.until(({ tick }) => tick > before + 3);
  isCut = false;
  await page.getByText("You have control").waitFor();
  assert.deepEqual(readdirSync(project.path("played")), []);
  await page.keyboard.down("d");
  for (const one of [page, watcher.page]) await one.locator("#banner", { hasText: "Caught after" }).waitFor();
  assert.ok(frames[0].tick > before + 3);
  assert.deepEqual(frames, watcher.frames.slice(frames[0].tick));
});

test("sliders, reloading and the hand-over show on the page, and names stay text", async (context) => {
  const { project, server, page, until, problems } = await play(context);
  await page.locator("#targets .met").waitFor();
  await page.getByRole("slider", { name: "sight.chase_radius" }).fill("12");
  await page.getByText("a guard cannot chase what it cannot see").waitFor();
  assert.equal(await page.getByRole("slider", { name: "sight.chase_radius" }).inputValue(), "6");
  await page.getByRole("slider", { name: "sight.chase_radius" }).fill("1");
  await page.getByText("6 → 1 m").waitFor();
  await page.locator("#targets.done").waitFor();
  await page.getByText("Save as a profile").click();
  await page.getByText("profile-1.yaml, which joins").waitFor();
  assert.match(project.read("played/profile-1.yaml"), /chase_radius: 1\b/);
  assert.match(await page.locator("main").textContent(), /<img src=x>hall[^]*<i>caught[^]*<b>bot/);

  writeFileSync(project.path("hall.yaml"), HALL.replace("facing", "fasing"));
  await page.locator("#error", { hasText: "hall.yaml:11:" }).waitFor();
  await page.setViewportSize({ width: 1280, height: 400 });
  await page.locator("#tally").scrollIntoViewIfNeeded();
  assert.ok((await page.locator("#error").boundingBox()).y >= 0, "the error is scrolled out of sight");
  writeFileSync(project.path("hall.yaml"), HALL.replace("[[2, 2]]", "[[3, 1]]"));
  await until(({ intruder }) => intruder.at[0] === 3);
  await page.locator("#error").waitFor({ state: "hidden" });

  const second = await visit(browser, server.url, 400);
  await second.page.getByText("Take control").click();
  await page.getByText("Another page has control").waitFor();
  assert.equal(await second.page.evaluate(() => document.documentElement.scrollWidth), 400);
  assert.deepEqual([...problems, ...second.problems], []);
  await second.page.close();
});

test("both pages say when the server stops and when it is back, and what to do", async (context) => {
  const project = new Project(FILES);
  const first = await project.serve("experiment.yaml --episodes 50");
  const [player, watcher] = [await visit(browser, first.url), await visit(browser, first.url.split("#")[0])];
  const says = ({ page }, hasText) => page.locator("#connection", { hasText }).waitFor();
  await watcher.page.getByText("Watching.").waitFor();
  assert.equal(await watcher.page.textContent("#connection"), "");
  await first.stop();
  await says(player, /has stopped.*Start guardtune play again, and open the new/);
  await says(watcher, /has stopped.*Start guardtune play again, and this page will follow/);

  const second = await project.serve("experiment.yaml --episodes 50", new URL(first.url).port);
  context.after(() => Promise.all([player.page.close(), watcher.page.close(), second.stop()]));
  await says(player, /started again.*only watches.*open the new/);
  await says(watcher, /started again.*You are watching/);
  await player.page.goto(second.url);
  await player.page.getByText("You have control").waitFor();
  assert.equal(await player.page.textContent("#connection"), "");
});

test("after the end a slider moves the cone, survives a reload, and is saved into the menu", async (context) => {
  const genes = FILES["experiment.yaml"].replace("genes: {", "genes: {sight.fov: {min: 20, max: 160}, ");
  const { project, page, until, problems } = await play(context, { "experiment.yaml": genes });
  assert.match(await page.innerText("#aim"), /reach the goal within 120 s.*chased.*ghost.*after a chase.*getaway/);
  await page.keyboard.down("d");
  await page.locator("#banner", { hasText: "Press R to try again" }).waitFor();
  const [before, slider] = [await picture(page), page.getByRole("slider", { name: "sight.fov" })];
  await Promise.all([until(({ guards }) => Math.round(guards[0].fov) === 30), slider.fill("30")]);
  await page.waitForFunction((was) => document.querySelector("#stage canvas").toDataURL() !== was, before);
  assert.doesNotMatch(await page.innerText("#status"), /Changed midway/);

  writeFileSync(project.path("guard.yaml"), FILES["guard.yaml"].replace("radius: 9", "radius: 8"));
  await page.getByText("Reloaded from disk.").waitFor();
  assert.equal(await slider.inputValue(), "30");
  await page.getByText("Save as a profile").click();
  await page.selectOption("#profile", "saved: profile-1.yaml");
  await page.locator(".slider output", { hasText: /^30 / }).waitFor();
  assert.deepEqual(problems, []);
});

test("a stop is dragged, added and removed, the estimate follows, and the level is saved", async (context) => {
  const { project, page, problems } = await play(context);
  await page.locator("#targets .met").waitFor();
  await page.getByLabel("Edit patrols").check();
  const spot = async (column, row) => {
    const { x, y, width, height } = await page.locator("#stage canvas").boundingBox();
    const cell = Math.min(width / 22, height / 7);
    return [x + width / 2 + (column - 10.5) * cell, y + height / 2 + (row - 3) * cell];
  };
  const drag = async (from, to) => {
    await page.mouse.move(...(await spot(...from)));
    await page.mouse.down();
    await page.mouse.move(...(await spot(...to)));
    await page.mouse.up();
  };
  const saved = async (number) => {
    await page.getByText("Save as a profile").click();
    await page.getByText(`profile-${number}.yaml, which joins`).waitFor();
    await page.locator("#profile option", { hasText: `profile-${number}` }).waitFor({ state: "attached" });
    return project.read(`played/level-${number}.yaml`);
  };
  await drag([14, 2], [9, 2]);
  assert.match(await saved(1), /route: \[\[9, 2\]\]/);
  await drag([9, 2], [9, 5]);
  await page.locator("#targets .missed").waitFor();
  await drag([17, 5], [18, 5]);
  assert.match(await saved(2), /route: \[\[14, 5\], \[18, 5\], \[20, 5\]\]/);
  await page.mouse.dblclick(...(await spot(20, 5)));
  assert.match(await saved(3), /route: \[\[14, 5\], \[18, 5\]\]/);
  assert.equal(project.read("hall.yaml"), HALL);
  assert.deepEqual(problems, []);
});

test("a playtest hides the guard behind the wall and the designer's panels, and its tally is kept", async () => {
  const project = new Project({ ...FILES, "hall.yaml": HALL.replace("[[14, 5], [20, 5]]", "[[18, 5], [20, 5]]") });
  for (const before of [0, 1]) {
    const server = await project.serve("experiment.yaml --playtest --out played");
    const { page, frames, problems } = await visit(browser, server.url);
    await page.getByText("Move to begin").waitFor();
    assert.equal(await page.locator("#tally .own td").first().textContent(), `${before}`);
    assert.doesNotMatch(await page.innerText("main"), /Targets|Genes|bot|Edit patrols/);
    await page.keyboard.down("d");
    await page.locator("#tally .own td", { hasText: new RegExp(`^${before + 1}$`) }).waitFor();
    assert.ok(frames.every(({ guards }) => guards.length === 1 && guards[0].number === 1 && !guards[0].destination));
    assert.deepEqual(problems, []);
    await page.close();
    await server.stop();
  }
  assert.equal(JSON.parse(project.run("fit experiment.yaml played --json")).attempts, 2);
});

test("a menu that is dismissed leaves the arrow keys to the game", async (context) => {
  const { page, until } = await play(context);
  const ways = [
    async () => [await page.click("#intruder"), await page.keyboard.press("Escape")],
    async () => [await page.click("#intruder"), await page.keyboard.press("Enter")],
    async () => [await page.press("#intruder", "Space"), await page.keyboard.press("Escape")],
  ];
  for (const openAndDismiss of ways) {
    await openAndDismiss();
    await Promise.all([until(({ intruder }) => intruder.at[1] > 2.1), page.keyboard.press("ArrowDown")]);
    assert.equal(await page.inputValue("#intruder"), "you");
    await Promise.all([until(({ tick }) => tick === 0), page.keyboard.press("r")]);
  }
});

test("a touch player is told of buttons and not of keys, and can read it all at 390 px", async (context) => {
  const { page } = await play(context, {}, [390, 844, true]);
  assert.doesNotMatch(await page.innerText("main"), /press|Space|Shift/i);
  await page.locator("#pad [data-code=KeyD]").dispatchEvent("pointerdown");
  await page.locator("#banner", { hasText: "Tap Restart to try again" }).waitFor();
  assert.deepEqual(await unreadable(page), []);
  await page.tap("#restart");
  await page.getByText("Move to begin, or tap Act").waitFor();
});

test("ten uneven ticks a second become sixty even steps", async () => {
  const { Motion } = await load("play/motion.js");
  const motion = new Motion(10);
  const guard = (tick) => ({ at: [0, 0], facing: tick % 2 ? -170 : 170, awareness: 0 });
  const frame = (tick) => ({ tick, intruder: { at: [tick, 0] }, guards: [guard(tick)] });
  const drawn = [];
  for (let [count, tick] = [0, 0]; count < 180; count++) {
    const now = (count * 1000) / 60;
    for (let arrival; (arrival = 100 * tick + 6 * (tick % 3)) <= now; tick++) motion.add(frame(tick), arrival);
    drawn.push(motion.at(now).frame);
  }
  for (let count = 60; count < 180; count++) {
    assert.ok(Math.abs(drawn[count].intruder.at[0] - drawn[count - 1].intruder.at[0] - 1 / 6) < 0.025);
    assert.ok(Math.abs(drawn[count].guards[0].facing) >= 170);
  }
});
