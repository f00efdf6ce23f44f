// Playwright drives only a Firefox of its own, so Debian's is driven by Puppeteer.
import assert from "node:assert/strict";
import { join } from "node:path";
import { test } from "node:test";
import { pathToFileURL } from "node:url";
import puppeteer from "puppeteer-core";
import { programNamed } from "./browser.mjs";
import { faintTexts } from "./contrast.mjs";
import { hunt, markup, projectWithGaps, projectWithMarkup } from "./hunts.mjs";

const marked = hunt(projectWithMarkup(), 1);
const gaps = hunt(projectWithGaps(), 3);

for (const [scheme, preference] of Object.entries({ dark: 0, light: 1 })) {
  test(`in Firefox on a phone, the ${scheme} page can be read, and keeps its filter`, async () => {
    const browser = await puppeteer.launch({
      browser: "firefox",
      executablePath: process.env.FIREFOX ?? programNamed("firefox-esr"),
      timeout: 240_000,
      // The pages are files, so the browser has no host to look up.
      extraPrefsFirefox: { "layout.css.prefers-color-scheme.content-override": preference, "network.dns.disabled": true },
    });
    try {
      const page = await browser.newPage();
      /** @type {unknown[]} */
      const problems = [];
      page.on("pageerror", (error) => problems.push(error));
      page.setDefaultTimeout(120_000);
      await page.setViewport({ width: 360, height: 700 });
      for (const { state } of [gaps, marked]) {
        await page.goto(pathToFileURL(join(state, "report.html")).href);
        assert.ok(await page.evaluate((name) => matchMedia(`(prefers-color-scheme: ${name})`).matches, scheme));
        assert.ok(await page.evaluate(() => document.documentElement.scrollWidth <= 360));
        assert.deepEqual(await page.evaluate(faintTexts), []);
      }
      assert.ok((await page.$eval("main", (main) => main.textContent))?.includes(markup.error));
      assert.equal((await page.$$("u")).length, 0);
      await page.select("#matrix-runs", "1");
      await page.reload();
      await page.waitForSelector(".matrix .cause");
      assert.equal(await page.$eval("select", (runs) => runs.value), "1");
      assert.deepEqual(problems, []);
    } finally {
      await browser.close();
    }
  });
}
