// The terminal, the page and the formats of CI all say the same, and first say what was not tested.
import assert from "node:assert/strict";
import { existsSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { after, test } from "node:test";
import { openReport, startBrowser } from "./browser.mjs";
import { enlarged, hunt, project, projectWithGaps, projectWithManyFaults } from "./hunts.mjs";

const gaps = hunt(projectWithGaps(), 3, "--seed", "3");
const many = enlarged(hunt(projectWithManyFaults(8, 10), 1), 0, 300);
const phone = { viewport: { width: 360, height: 700 } };
const browser = await startBrowser();
after(() => browser.close());

/** @param {import("playwright-core").Locator} part */
async function isOnFirstScreen(part) {
  const box = await part.boundingBox();
  return box !== null && box.y + box.height <= phone.viewport.height;
}

test("a spent budget is never green, and the first screen says how much is left", async () => {
  const folder = project("budget", {
    "features.uvl": readFileSync(join(gaps.project, "features.uvl")),
    "faultline.toml": "[build]\ncommand = 'true'\n[test]\nlist = 'seq 3'\nrun = 'true'",
  });
  const spent = hunt(folder, 0, "--budget", "6");
  const { page } = await openReport(browser, spent, phone);
  assert.equal(await page.locator("h1 .badge.warn").innerText(), "incomplete");
  const [, tested, all] = spent.printed.match(/(\d+) of (\d+) pairs/) ?? [];
  const line = page.locator("#gaps li").first();
  assert.equal(await line.innerText(), `${Number(all) - Number(tested)} of ${all} pairs of options were not tested. Hunt again to go on from here.`);
  assert.ok(await isOnFirstScreen(line));
});

test("a missing header and a test without a verdict stand on the first screen, each with its cure", async () => {
  const { page } = await openReport(browser, gaps, phone);
  for (const hasText of [/under O1.*absent_queue\.h.*Install it/, /test idle gave no verdict.*\[test\] skip/])
    assert.ok(await isOnFirstScreen(page.locator("#gaps li", { hasText })), String(hasText));
  assert.deepEqual(gaps.record.runs.filter((run) => run.verdict === "rejected" || run.verdict === "passed"), []);
});

test("every view names a flaky test with its run, and none has it as passed", async () => {
  const [{ runs = [], log = "" }] = gaps.record.hunt.flaky;
  assert.match(readFileSync(log, "utf8"), /too late/);
  assert.equal(gaps.record.runs.find((run) => run.id === runs[0])?.verdict, "flaky");
  assert.match(gaps.printed, new RegExp(`Flaky: test shaky.*\\n.*\\n  log: .*runs/${runs[0]}/`));
  const { page } = await openReport(browser, gaps);
  assert.match(await page.locator("#faults").innerText(), new RegExp(`It failed in run ${runs[0]}\\.`));
  assert.equal(await page.locator("#tests tr", { hasText: "shaky" }).locator("td").nth(3).innerText(), "1");
  const junit = readFileSync(join(gaps.state, "junit.xml"), "utf8");
  assert.match(junit, /name="flaky: test shaky"/);
  assert.deepEqual([...junit.matchAll(/classname="passed everywhere" name="([^"]*)"/g)].map(([, name]) => name), ["build", "test sound"]);
});

test("a run has one number on the terminal, on the page and in the state folder, whenever it ends", () => {
  const folder = project("racing", {
    "features.uvl": readFileSync(join(gaps.project, "features.uvl")),
    "faultline.toml": `[build]\ncommand = '''! grep -qx O0 "$FAULTLINE_CONFIG" || { sleep 0.1; echo 'a.c:1:1: error: slow'; exit 1; }'''`,
  });
  const { printed, record, state } = hunt(folder, 1, "--jobs", "3");
  const lines = [...printed.matchAll(/^ +\d+:\d\d +(\d+) {2}(.*)$/gm)].map(([, id, outcome]) => `${id} ${outcome}`);
  assert.deepEqual(lines.sort(), record.runs.map((run) => `${run.id} ${run.outcome}`).sort());
  for (const run of record.runs) assert.ok(existsSync(join(state, "runs", String(run.id), "log.txt")));
});

test("many faults fit on a screen, and each leads to its own runs, also after a reload", async () => {
  const { page, problems } = await openReport(browser, many, phone);
  const faults = await page.locator("#faults").boundingBox();
  assert.equal(await page.locator(".overview").count(), 8);
  assert.ok(faults && faults.height < phone.viewport.height / 1.5);

  await page.setViewportSize({ width: 1200, height: 800 });
  const last = many.record.findings[7];
  await page.locator(".overview > summary").last().click();
  await page.locator(`#finding-${last.number} .to-runs`).click();
  await page.getByLabel("Options", { exact: true }).fill("added_25");
  await page.reload();
  await page.locator(".matrix .outcome").first().waitFor();
  assert.equal(await page.locator(".matrix thead span").first().innerText(), "ADDED_25");
  assert.ok(last.runs.some((run) => !many.record.runs[run].outcome.includes(last.signature)));
  assert.deepEqual(new Set(await page.locator(".matrix td.outcome").allTextContents()), new Set([`failed: ${last.signature}`]));
  assert.deepEqual(problems, []);
});
