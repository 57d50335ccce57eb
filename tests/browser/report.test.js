import assert from "node:assert/strict";
import { after, test } from "node:test";

import { Project, launch, open, unreadable } from "./support.js";

const NAMES = ["<b>경비</b>", "</script><!--", "=1+1"];
const project = new Project({
  "yard.yaml": `
grid: |
  ######################
  #....................#
  #...##.......##......#
  #...##..,,,..##......#
  #.......,,,..........#
  #....................#
  ######################
guards: [{route: [[7, 1], [17, 1], [17, 5], [7, 5]]}]
intruder: {starts: [[1, 3]], goals: [[20, 3]]}
`,
  "experiment.yaml": `
profile: guard.yaml
levels: [yard.yaml]
intruders: {"${NAMES[0]}": {style: rusher}, "${NAMES[1]}": {style: cautious}}
genes: {sight.fov: {min: 40, max: 150, step: 1}, move.chase_speed: {min: 3, max: 5.5, step: 0.05}}
targets:
  - {metric: catch_rate, intruder: "${NAMES[0]}", min: 0.6, max: 0.8}
  - {metric: ghost_rate, intruder: "${NAMES[0]}", min: 0.6, name: "${NAMES[2]}"}
  - {metric: timeout_rate, each: [intruder], max: 0.5}
sim: {time_limit: 30}
tuning: {budget: 3000, population: 8, validation: 200}
`,
  "ladder.yaml": `
profile: guard.yaml
levels: [yard.yaml]
intruders: {rusher: {}}
genes: {move.chase_speed: {min: 3, max: 5.5, step: 0.05}}
tiers:
  easy: {targets: [{metric: catch_rate, max: 0.5}]}
  hard: {targets: [{metric: catch_rate, min: 0.5}]}
sim: {time_limit: 30}
tuning: {budget: 3000, population: 8, validation: 200}
`,
  "front.yaml": `
profile: guard.yaml
levels: [yard.yaml]
intruders: {rusher: {}}
genes: {sight.fov: {min: 40, max: 150, step: 1}, move.chase_speed: {min: 3, max: 5.5, step: 0.05}}
targets:
  - {metric: catch_rate, goal: maximize}
  - {metric: coverage, goal: minimize}
  - {metric: timeout_rate, max: 0.03}
sim: {time_limit: 30}
tuning: {optimizer: nsga2, budget: 1000, population: 8, validation: 100}
`,
  "watch.yaml": `
profile: guard.yaml
levels: [yard.yaml]
intruders: {rusher: {}}
targets: [{metric: catch_rate, min: 0}]
`,
  "study.yaml": `
experiments: [experiment.yaml]
seeds: 2
common: {tuning: {budget: 100, population: 8, validation: 20}}
sweep: {tuning.optimizer: [ga, random]}
`,
});
project.run("tune experiment.yaml --out run");
const REPORT = project.path("run/report.html");
const browser = await launch();
after(() => browser.close());

for (const width of [1280, 390]) {
  test(`the report fits ${width} px and asks for nothing`, async () => {
    const { page, problems } = await open(browser, REPORT, width);
    for (const control of await page.locator(".tabs input, summary").all()) await control.click();
    assert.equal(await page.evaluate(() => document.documentElement.scrollWidth), width);
    if (width === 390) assert.deepEqual(await unreadable(page), []);
    const targets = await page.locator("nav a").evaluateAll((links) => links.map(({ hash }) => hash));
    for (const id of targets) assert.ok(await page.isVisible(id), id);
    assert.deepEqual(problems, []);
  });
}

test("names stay text", async () => {
  const { page } = await open(browser, REPORT);
  const shown = await page.innerText("#targets");
  for (const name of NAMES) assert.ok(shown.includes(name), name);
  for (const tab of await page.locator("#player .tabs input").all()) {
    await tab.check();
    const about = await page.innerText("#player .about");
    assert.ok(NAMES.some((name) => about.includes(`: ${name} on yard.`)), about);
  }
  assert.equal(await page.locator("b:text-is('경비')").count(), 0);
});

test("each highlight shows before and after on one clock", async () => {
  const { page } = await open(browser, REPORT);
  await page.getByLabel("Typical catch").check();
  assert.deepEqual(await page.locator(".screen .label").allTextContents(), ["Before", "After"]);
  const [before, tuned] = await Promise.all((await page.locator(".screen").all()).map((one) => one.boundingBox()));
  assert.equal(before.y, tuned.y);
  await page.focus(".screens");
  await page.keyboard.press("End");
  assert.equal(await page.textContent(".status >> nth=1"), "Caught.");
  await page.keyboard.press("Home");
  assert.deepEqual(await page.locator(".status").allTextContents(), Array(2).fill("Intruder still · all calm"));
});

test("targets that cannot both hold are named", async () => {
  const { page } = await open(browser, REPORT);
  const names = await page.locator("#concerns article.missed >> nth=0").locator("code").allTextContents();
  assert.deepEqual(names, [`catch_rate/${NAMES[0]}`, NAMES[2]]);
});

test("a ladder plays its tiers side by side, and leads to the report of each", async () => {
  project.run("tune ladder.yaml --out ladder");
  const { page, problems } = await open(browser, project.path("ladder/report.html"), 390);
  assert.deepEqual(await page.locator(".screen .label").allTextContents(), ["easy", "hard"]);
  assert.deepEqual(await page.locator(".tiers code").allTextContents(), ["best.easy.yaml", "best.hard.yaml"]);
  assert.deepEqual(await unreadable(page), []);
  assert.deepEqual(problems, []);
  await page.click("text=Full report >> nth=1");
  const { value } = JSON.parse(project.read("ladder/result.json")).tiers.hard.targets[0];
  assert.ok((await page.innerText("#targets .after")).includes(`${(100 * value).toFixed(1)}%`));
});

test("a map's tabs show one pair at a time", async () => {
  const { page } = await open(browser, REPORT);
  await page.getByRole("radio", { name: "Never seen" }).check();
  const captions = await page.locator(".map:visible figcaption").allInnerTexts();
  assert.match(captions.join("|"), /^Before \d+% of the floor is never seen\|After \d+% of the floor is never seen$/);
});

test("a front, a study and a history can be read at 390 px", async () => {
  project.run("tune front.yaml --out front");
  project.run("study study.yaml --out study");
  for (const [night, speed] of [["01", 3], ["02", 5.5], ["03", 3]]) {
    const history = `--history history.jsonl --commit nightly-2026-12-${night}`;
    project.run(`check watch.yaml --max-episodes 200 --set move.chase_speed=${speed} ${history}`);
  }
  project.run("report history.jsonl");
  for (const [name, text] of [
    ["front/report.html", "--profile front/point-"],
    ["study/report.html", "validated loss"],
    ["history.html", "revert"],
  ]) {
    const { page, problems } = await open(browser, project.path(name), 390);
    for (const control of await page.locator("summary").all()) await control.click();
    assert.ok((await page.innerText("main")).includes(text), `${name} lacks ${text}`);
    assert.deepEqual([...(await unreadable(page)), ...problems], [], name);
  }
});

test("the menu of speeds, once dismissed, leaves the arrow keys to the player", async () => {
  const { page } = await open(browser, REPORT);
  await page.focus(".screens");
  await page.keyboard.press("Home");
  await page.click(".speed");
  await page.keyboard.press("Escape");
  await page.keyboard.press("ArrowRight");
  assert.deepEqual([await page.inputValue(".speed"), (await page.innerText(".clock")).slice(0, 3)], ["1", "1.0"]);
});
