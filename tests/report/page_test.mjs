import assert from "node:assert/strict";
import { appendFileSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { after, test } from "node:test";
import { openReport, startBrowser } from "./browser.mjs";
import { faintTexts } from "./contrast.mjs";
import { enlarged, example, hunt, markup, projectWithMarkup, wideHunt } from "./hunts.mjs";

const coffee = hunt(example("coffee"), 1);
const marked = hunt(projectWithMarkup(), 1);
const free = wideHunt(2, 12, 2);
const browser = await startBrowser();
after(() => browser.close());

/**
 * @param {{state: string}} of
 * @param {import("playwright-core").BrowserContextOptions} options
 * @param {(page: import("playwright-core").Page) => Promise<void>} check
 */
async function onPage(of, options, check) {
  const { page, problems } = await openReport(browser, of, options);
  await check(page);
  assert.deepEqual(problems, []);
  await page.close();
}

test("the page opens with the fault, and leads to its line and to the risk", () => onPage(coffee, {}, async (page) => {
  const [fault] = coffee.record.findings;
  const first = await page.locator("main article").first().innerText();
  for (const text of [fault.title, fault.signature, fault.reproduce]) assert.ok(first.includes(text), text);

  await page.locator('article a[href^="#line"]').first().click();
  const { file, line, note } = fault.locations[0];
  const source = readFileSync(join(coffee.project, file), "utf8").split("\n");
  assert.deepEqual(await page.locator("tr:target td").allTextContents(), ["#1", String(line), source[line - 1] + (note && `↳ ${note}`)]);
  /** @param {number} rank */
  const shade = (rank) => page.locator(`#line-1-${rank}`).evaluate((row) => Number(row.style.getPropertyValue("--suspicion")));
  assert.ok((await shade(1)) > (await shade(fault.locations.length)));

  assert.match(await page.locator("#risk").innerText(), /% of the risk within 6 steps/);
  assert.ok(await page.locator("#risk img").evaluate((image) => image instanceof HTMLImageElement && image.naturalWidth > 0));
  assert.equal(await page.locator("#tests strong").nth(1).innerText(), coffee.record.hunt.tests_run.toLocaleString("en"));
}));

test("the matrix shows what each run selected, and marks the guilty features", () => onPage(coffee, {}, async (page) => {
  const [fault] = coffee.record.findings;
  await page.getByLabel("Runs", { exact: true }).selectOption("1");
  await page.locator(".matrix .cause").first().waitFor();
  assert.deepEqual(await page.locator(".matrix th.guilty").allTextContents(), fault.interaction);
  const names = await page.locator(".matrix thead span").allTextContents();
  const rows = await page.locator(".matrix tbody tr").all();
  assert.equal(rows.length, fault.runs.length);
  for (const row of rows) {
    const [id, verdict] = (await row.locator("th").innerText()).trim().split(" ");
    const cells = await row.locator("td").allTextContents();
    const selected = readFileSync(join(coffee.state, "runs", id, "selected.txt"), "utf8").trim().split("\n");
    assert.deepEqual(names.filter((_, at) => cells[at] === "●").sort(), selected.sort());
    assert.equal(verdict, "failed");
    assert.equal(await row.locator(".cause").count(), 2);
  }
}));

test("each step of an isolation has as many pairs as brute force leaves", async () => {
  const { runs, features, findings: [fault] } = free.record;
  const selections = runs.map((run) => readFileSync(join(free.state, "runs", String(run.id), "selected.txt"), "utf8").split("\n"));
  // The root is in every product, and the second board is the opposite of the first.
  const options = features.filter((name) => name !== "Root" && name !== "BOARD_1");
  const first = selections[Math.min(...fault.runs)];
  /** @param {number} last */
  const pairsAfter = (last) => options.flatMap((a, at) => options.slice(at + 1).map((b) => [a, b])).filter((pair) =>
    selections.slice(0, last + 1).every((selected, run) =>
      pair.every((name) => selected.includes(name) === first.includes(name)) === fault.runs.includes(run))).length;
  const expected = fault.narrowing.map((step) => String(pairsAfter(step.run)));
  assert.ok(Number(expected[0]) > 1 && expected.at(-1) === "1");
  await onPage(free, {}, async (page) => assert.deepEqual(await page.locator("#isolation .gauge").allTextContents(), expected));
});

test("markup in names, logs and source stays text, with scripts and without", async () => {
  for (const javaScriptEnabled of [true, false]) {
    await onPage(marked, { javaScriptEnabled }, async (page) => {
      assert.equal(await page.locator("u").count(), 0);
      assert.equal(await page.title(), "<u>app: faultline report");
      const text = await page.locator(javaScriptEnabled ? "main" : "#summary").innerText();
      for (const [kind, expected] of Object.entries(markup))
        assert.ok(text.includes(expected) || (kind === "line" && !javaScriptEnabled), expected);
    });
  }
});

test("the entry that the page offers accepts the fault", () => onPage(marked, {}, async (page) => {
  assert.match(await page.locator("#faults").innerText(), /The accepted fault .* is gone/);
  appendFileSync(join(marked.project, "faultline.toml"), `\n${await page.locator(".acceptance").textContent()}`);
  assert.equal(hunt(marked.project, 0).record.verdict, "passed");
}));

test("all text has a contrast of 4.5 in light and dark, and a narrow screen needs no sideways scrolling", async () => {
  /** @type {string[]} */
  const backgrounds = [];
  for (const [of, colorScheme] of /** @type {const} */ ([[coffee, "light"], [marked, "light"], [coffee, "dark"], [marked, "dark"]])) {
    await onPage(of, { colorScheme, viewport: { width: 360, height: 700 } }, async (page) => {
      assert.equal(await page.evaluate(() => document.documentElement.scrollWidth), 360);
      assert.deepEqual(await page.evaluate(faintTexts), []);
      backgrounds.push(await page.evaluate(() => getComputedStyle(document.body).backgroundColor));
    });
  }
  assert.equal(new Set(backgrounds).size, 2);
});

test("the keyboard reaches the last of 1,000 configurations of 2,500 features, of which few cells exist", () => {
  const wide = enlarged(free, 1000, 2500);
  const { runs, features } = wide.record;
  return onPage(wide, {}, async (page) => {
    for (let presses = 0; presses < 30 && (await page.locator(".matrix:focus").count()) === 0; ++presses)
      await page.keyboard.press("Tab");
    await page.keyboard.press("End");
    await page.keyboard.press("ArrowUp");
    assert.match(await page.locator(".run").innerText(), new RegExp(`^Run ${runs.at(-2)?.id}:`));
    assert.match(await page.locator(".matrix tbody th").last().innerText(), new RegExp(` ${runs.at(-1)?.id} `));
    await page.keyboard.press("ArrowRight");
    await page.locator(".matrix th.guilty", { hasText: "OPTION_3" }).waitFor({ state: "detached" });
    await page.locator(".matrix").evaluate((box) => box.scrollBy(1e6, 0));
    await page.locator(".matrix th", { hasText: features[2499] }).waitFor();
    assert.ok((await page.locator("*").count()) < 3000);

    await page.getByLabel("Options", { exact: true }).fill("added_999");
    assert.deepEqual(await page.locator(".matrix thead span").allTextContents(), ["ADDED_999", "OPTION_3", "OPTION_7"]);
  });
});
