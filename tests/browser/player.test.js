import assert from "node:assert/strict";
import { cpSync } from "node:fs";
import { join } from "node:path";
import { after, test } from "node:test";

import { Project, ROOT, launch, load, open } from "./support.js";

// The guard stands at [2, 2] and looks right, at a pillar. The intruder runs 18 m along the bottom, behind a wall.
const HALL = `
grid: |
  #####################
  #...................#
  #.....#.............#
  #...................#
  #####################
  #...................#
  #####################
guards: [{route: [[2, 2]], facing: 0}]
intruder: {starts: [[1, 5]], goals: [[19, 5]]}
`;
const YARD = `
cell_size: 0.5
grid: |
  ########################################
  #......................................#
  #......####..............####..........#
  #......####....,,,,,,....####..........#
  #..............,,,,,,..................#
  #......................................#
  ########################################
guards: [{route: [[14, 1], [34, 1], [34, 5], [14, 5]]}, {route: [[30, 4]], facing: 180}]
intruder: {starts: [[1, 3]], goals: [[38, 3]]}
`;
const experiment = (level, rest) => `
profile: guard.yaml
levels: [${level}.yaml]
intruders: {rusher: {style: rusher, speed_variation: 0}, cautious: {style: cautious}}
genes: {sight.fov: {min: 40, max: 150}}
targets: [{metric: catch_rate, max: 0.5}]
${rest}
`;

const project = new Project({
  "guard.yaml": "{sight: {fov: 90, detection_radius: 10}, hearing: {radius: 0}}",
  "hall.yaml": HALL,
  "yard.yaml": YARD,
  "quiet.yaml": experiment("hall", "player: {run: {speed: 2.5}}"),
  "busy.yaml": experiment("yard", "sim: {tick_rate: 60}"),
});
project.run("replay quiet.yaml --intruder rusher --episode 0 --out quiet.html");
const browser = await launch();
after(() => browser.close());

const { RecordedEpisode } = await load("player/episode.js");

/** An episode as the player reads it from a page, and as its trace has it. */
function record(options) {
  for (const out of ["one.html", "one.jsonl"]) project.run(`replay ${options} --out ${out}`);
  const { entries, levels } = project.replays("one.html");
  const frames = project.read("one.jsonl").trim().split("\n").slice(1, -1).map(JSON.parse);
  return { recorded: new RecordedEpisode(entries[0].episodes[0], levels[0].cell_size), frames };
}

const seconds = async (page) => parseFloat(await page.textContent(".clock"));

/** The player, with a clock that moves only when a test moves it. */
async function openPlayer() {
  const { page, problems } = await open(browser, project.path("quiet.html"));
  await page.clock.install({ time: 0 });
  await page.clock.pauseAt(60_000);
  return { page, problems };
}

test("a page holds what the trace does, at every tick", async () => {
  const roles = new Set();
  for (const [who, episode] of [["cautious", 0], ["cautious", 1], ["rusher", 0], ["rusher", 1]]) {
    const { recorded, frames } = record(`busy.yaml --intruder ${who} --episode ${episode}`);
    assert.equal(recorded.packed.until, frames.length - 1);
    const metres = (one, other) => Math.hypot(one.at[0] - other.at[0], one.at[1] - other.at[1]) * 0.5;
    for (const truth of frames) {
      const { intruder, guards } = recorded.frame(truth.tick);
      assert.ok(metres(intruder, truth.intruder) < 0.022);
      truth.guards.forEach((real, index) => {
        const guard = guards[index];
        assert.ok(metres(guard, real) < 0.022);
        assert.ok(Math.cos(((guard.facing - real.facing) * Math.PI) / 180) > Math.cos((1.51 * Math.PI) / 180));
        assert.ok(Math.abs(guard.awareness - real.awareness) < 0.002);
        for (const key of ["state", "role", "sees", "fov", "radius"]) assert.equal(guard[key], real[key]);
        roles.add(guard.role);
      });
    }
  }
  assert.equal(roles.size, 3, "the episodes show every role");
});

test("links, takedowns and wounds are kept, and nobody slides along a link", async () => {
  for (const folder of ["configs", "experiments"]) cpSync(join(ROOT, folder), project.path(folder), { recursive: true });
  const seen = new Set();
  for (let episode = 0; episode < 60 && seen.size < 3; episode++) {
    const intruder = episode % 2 ? "assassin" : "rusher";
    const { recorded, frames } = record(`experiments/keep.yaml --intruder ${intruder} --episode ${episode}`);
    for (const { tick, intruder, guards } of frames) {
      const shown = recorded.frame(tick);
      assert.ok(Math.abs(shown.intruder.health - intruder.health) < 0.001);
      assert.deepEqual(shown.guards.map(({ down }) => down), guards.map(({ down }) => down ?? false));
      if (intruder.on_link) assert.deepEqual(recorded.frame(tick - 0.5).intruder.at, recorded.frame(tick - 1).intruder.at);
      if (intruder.on_link) seen.add("link");
      if (intruder.health < frames[0].intruder.health) seen.add("wound");
      if (guards.some(({ down }) => down)) seen.add("takedown");
    }
  }
  assert.equal(seen.size, 3);
  const { page, problems } = await open(browser, project.path("one.html"));
  await page.keyboard.press("End");
  assert.match(await page.innerText(".legend"), /link for intruders/);
  assert.deepEqual(problems, []);
});

test("walls and other cover stop a cone, and a barrier and one's own cover do not", async () => {
  const { cone } = await load("player/sight.js");
  const reach = (row, length = 20) => cone([row], [0, 0], 0, 0, length)[1][0];
  const rows = ["....#...", "..=.#...", '..."....', '""..."..', "........"];
  assert.deepEqual(rows.map((row) => reach(row)), [3.5, 3.5, 2.5, 4.5, 7.5]);
  assert.equal(reach("........", 3), 3);
});

test("the floor behind a pillar is drawn outside the cone", async () => {
  const { page } = await openPlayer();
  const colours = await page.locator(".screen canvas").evaluate((canvas) => {
    // The level spans the canvas, with its middle row halfway down.
    const [pen, cell] = [canvas.getContext("2d"), canvas.width / 21];
    const at = ([column, row]) => pen.getImageData((column + 0.5) * cell, canvas.height / 2 + (row - 3) * cell, 1, 1);
    return [[5, 2], [8, 2], [14, 2]].map((place) => at(place).data.slice(0, 3).join());
  });
  assert.deepEqual(colours.map((colour) => colour === "255,255,255"), [false, true, true]);
});

test("it plays at the chosen speed, pauses, and stops at the end", async () => {
  const { page, problems } = await openPlayer();
  const picture = () => page.locator(".screen canvas").evaluate((canvas) => canvas.toDataURL());
  const first = await picture();
  await page.click("button:text('Play')");
  await page.clock.runFor(2060);
  assert.equal(Math.round(await seconds(page)), 2);
  assert.notEqual(await picture(), first);
  assert.match(await page.textContent(".status"), /2\.5 m\/s · all calm/);

  await page.click("button:text('Pause')");
  await page.clock.runFor(1000);
  assert.equal(await seconds(page), 2);

  await page.selectOption(".speed", "4");
  await page.click("button:text('Play')");
  await page.clock.runFor(1000);
  assert.equal(Math.round(await seconds(page)), 6);
  await page.clock.runFor(1000);
  assert.equal(await page.textContent(".status"), "Finished, never chased.");
  assert.equal(await page.textContent(".play"), "Replay");
  assert.deepEqual(problems, []);
});

test("keys step, jump, change the speed and play", async () => {
  const { page } = await openPlayer();
  const press = async (...keys) => {
    for (const key of keys) await page.keyboard.press(key);
    return seconds(page);
  };
  assert.equal(await press("ArrowRight", "ArrowRight", ".", ".", ","), 2.1);
  assert.equal(await press("ArrowLeft"), 1.1);
  assert.equal(await press("End"), project.replays("quiet.html").entries[0].episodes[0].ticks / 10);
  assert.equal(await press("Home", "ArrowLeft"), 0);
  await press("+", "+", "-", "c", " ");
  await page.clock.runFor(1000);
  assert.equal(Math.round(await press(" ")), 2);
  assert.deepEqual([await page.isChecked(".close-up"), await page.textContent(".play")], [true, "Play"]);
});

test("a click on the timeline goes to that moment", async () => {
  const { page } = await openPlayer();
  await page.click(".scrub");
  const [now, end] = (await page.textContent(".clock")).split("/").map(parseFloat);
  assert.ok(Math.abs(now - end / 2) <= 0.1, `${now} of ${end}`);
});
