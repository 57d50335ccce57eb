// Takes the picture of a report that the docs show: node tests/browser/picture.js REPORT.html OUT.png

import { resolve } from "node:path";

import { launch, open } from "./support.js";

const [report, path] = process.argv.slice(2);
const browser = await launch();
const { page } = await open(browser, resolve(report));
const end = await page.locator("#player .legend").evaluate((legend) => legend.getBoundingClientRect().bottom + 6);
await page.screenshot({ path, fullPage: true, clip: { x: 0, y: 0, width: 1280, height: end } });
await browser.close();
