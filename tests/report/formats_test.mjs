import Ajv from "ajv";
import MarkdownIt from "markdown-it";
import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { readFileSync, writeFileSync } from "node:fs";
import { createRequire } from "node:module";
import { join } from "node:path";
import { test } from "node:test";
import { fileURLToPath } from "node:url";
import { hunt, markup, project, projectWithMarkup } from "./hunts.mjs";

const require = createRequire(import.meta.url);
const faulty = hunt(projectWithMarkup(), 1);
const model = "features\n  Root\n    optional\n      A\n";
const sound = hunt(project("sound", { "features.uvl": model, "faultline.toml": "[build]\ncommand = 'true'" }), 0);
const unjudged = hunt(project("unjudged", { "features.uvl": model, "faultline.toml": "[build]\ncommand = 'exit 125'" }), 3);

/** @param {{state: string}} from @param {string} name */
const read = (from, name) => readFileSync(join(from.state, name), "utf8");

/** The reports of a hunt whose build fault stands three times at one line, with a second suspect. */
function withCrowdedLine() {
  const state = project("crowded", { "hunt.json": "" });
  const record = structuredClone(faulty.record);
  const [fault] = record.findings;
  fault.locations = [fault.locations[0], { ...fault.locations[0], file: "b[1].c", line: 7 }];
  record.findings = [fault, fault, fault];
  writeFileSync(join(state, "hunt.json"), JSON.stringify(record));
  execFileSync(process.env.FAULTLINE ?? fileURLToPath(new URL("../../build/faultline", import.meta.url)), [
    "report", "--state", state, "-o", join(state, "junit.xml"), "-o", join(state, "results.sarif"),
  ]);
  return { state };
}
const crowded = withCrowdedLine();

/** xmllint refuses XML that is not well-formed. @param {{state: string}} from @param {string} path */
const junit = (from, path) =>
  execFileSync("xmllint", ["--nonet", "--xpath", `string(${path})`, join(from.state, "junit.xml")], { encoding: "utf8" }).trim();

test("JUnit has one failure for each new fault, and keeps markup and control bytes as text", () => {
  assert.equal(junit(faulty, "concat(/*/@tests, ' ', /*/@failures, ' ', /*/@errors, ' ', /*/@skipped)"), "5 1 0 2");
  assert.equal(junit(faulty, "//failure/../@name"), `${markup.feature} && B: build`);
  assert.ok(junit(faulty, "//failure").includes(markup.error));
  assert.match(junit(faulty, "//failure"), /\uFFFD+ \uFFFD end/);
  assert.equal(junit(faulty, "//skipped[starts-with(@message, 'Accepted')]/../@name"), `D: test ${markup.test}`);
  assert.equal(junit(faulty, "//testsuite[@name = 'passed everywhere']/testcase/@name"), "test sound␁␛");
});

test("JUnit has the times of suites, the file and line of a fault, and each message as text too", () => {
  assert.equal(junit(faulty, "count((/* | //testsuite)[@time >= 0])"), "3");
  assert.equal(junit(faulty, "/*/testsuite[1]/@time = sum(/*/testsuite[1]/testcase/@time)"), "true");
  assert.equal(junit(faulty, "concat(//failure/../@file, ':', //failure/../@line)"), `<u>app/${markup.file}:2`);
  assert.equal(junit(faulty, "count(//testcase/*[starts-with(., @message)])"), "3");
});

test("JUnit gives findings with one title different names", () => {
  assert.equal(junit(crowded, "count(//failure)"), "3");
  assert.equal(junit(crowded, "count(//testcase[@name = preceding-sibling::testcase/@name])"), "0");
});

test("JUnit passes a sound project, but not one of which nothing was judged", () => {
  assert.equal(junit(sound, "count(//testcase[not(*)]) = count(//testcase) and /*/@tests = 2"), "true");
  assert.equal(junit(unjudged, "/*/@errors"), "1");
});

test("SARIF agrees with the schema of version 2.1.0", () => {
  const ajv = new Ajv({ schemaId: "auto", format: "full", logger: false });
  ajv.addMetaSchema(require("ajv/lib/refs/json-schema-draft-04.json"));
  const validate = ajv.compile(require("@microsoft/jest-sarif/lib/schemas/sarif-2.1.0-rtm.5.json"));
  for (const each of [faulty, sound, unjudged, crowded])
    assert.ok(validate(JSON.parse(read(each, "results.sarif"))), ajv.errorsText(validate.errors));
  assert.ok(!validate(JSON.parse(read(faulty, "results.sarif").replaceAll("startLine", "line"))));
});

test("SARIF points from the top of the repository to the line, and suppresses what is accepted", () => {
  const [build, accepted, constraint] = JSON.parse(read(faulty, "results.sarif")).runs[0].results;
  assert.deepEqual(build.locations[0].physicalLocation, {
    artifactLocation: { uri: encodeURI(`<u>app/${markup.file}`), uriBaseId: "%SRCROOT%" },
    region: { startLine: 2 },
  });
  assert.deepEqual([build.level, build.suppressions], ["error", []]);
  assert.ok(build.message.text.includes(String.raw`\[a\](b) {{0}}`), build.message.text);
  assert.equal(accepted.suppressions[0].justification, "<u>later</u>");
  assert.equal(constraint.ruleId, "missing-constraint");
  assert.match(constraint.message.text, /Add to the model: D => C/);
});

test("SARIF has the texts that GitHub requires, and puts into the message what GitHub would hide", () => {
  const run = JSON.parse(read(faulty, "results.sarif")).runs[0];
  for (const rule of run.tool.driver.rules) assert.ok(rule.fullDescription.text && rule.help.text, rule.id);
  assert.ok(run.results[1].message.text.includes("\nAccepted in faultline.toml: <u>later</u>\n"));
  const [fault] = JSON.parse(read(crowded, "results.sarif")).runs[0].results;
  assert.ok(fault.message.text.endsWith(String.raw`Also suspicious: [b\[1\].c:7](2)`), fault.message.text);
  assert.equal(fault.relatedLocations[0].id, 2);
});

test("SARIF gives GitHub a fingerprint of each result that its line does not identify", () => {
  /** @param {{state: string}} from @param {number} at */
  const print = (from, at) => JSON.parse(read(from, "results.sarif")).runs[0].results[at].partialFingerprints.primaryLocationLineHash;
  assert.equal(print(crowded, 0), undefined);
  assert.match(print(crowded, 1), /^[0-9a-f]+:1$/);
  assert.equal(print(crowded, 2), print(crowded, 1).replace(":1", ":2"));
  assert.match(print(faulty, 1), /^[0-9a-f]+:1$/);
  assert.notEqual(print(faulty, 1), print(crowded, 1));
});

test("Markdown shows the findings, and renders no element from the user's text", () => {
  const markdown = new MarkdownIt({ html: true, linkify: true });
  const page = markdown.render(read(faulty, "summary.md"));
  const tags = new Set([...page.matchAll(/<([^/][^ >]*)/g)].map((match) => match[1]));
  assert.deepEqual([...tags].sort(), ["code", "details", "h2", "h3", "li", "p", "pre", "strong", "summary", "ul"]);
  for (const text of [markup.feature, markup.test, markup.file, markup.error, "Accepted fault 2", "Gone:", "D => C"])
    assert.ok(page.includes(markdown.utils.escapeHtml(text)), text);
});
