// Hunts whose reports the tests and the benchmark read.
import assert from "node:assert/strict";
import { spawnSync } from "node:child_process";
import { mkdirSync, mkdtempSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { dirname, join } from "node:path";
import { fileURLToPath } from "node:url";

const repository = fileURLToPath(new URL("../..", import.meta.url));
const binary = process.env.FAULTLINE ?? join(repository, "build/faultline");
const scratch = mkdtempSync(join(tmpdir(), "faultline-test-"));
process.on("exit", () => rmSync(scratch, { recursive: true, force: true }));

/** @typedef {{project: string, state: string, record: HuntRecord, printed: string}} Hunt */

/** @param {string} project @param {number} status the one expected @param {string[]} options @returns {Hunt} */
export function hunt(project, status, ...options) {
  const state = mkdtempSync(join(scratch, "state-"));
  const outcome = spawnSync(binary, ["hunt", project, "--state", state, ...(options.includes("--jobs") ? [] : ["--jobs", "1"]), ...options], { encoding: "utf8" });
  assert.equal(outcome.status, status, outcome.stderr);
  return { project, state, printed: outcome.stderr + outcome.stdout, record: JSON.parse(readFileSync(join(state, "hunt.json"), "utf8")) };
}

/** @param {string} name */
export const example = (name) => join(repository, "examples", name);

/** A project in a subfolder of a repository. @param {string} name @param {Record<string, string | Buffer>} files */
export function project(name, files) {
  const top = mkdtempSync(join(scratch, "checkout-"));
  mkdirSync(join(top, ".git"));
  for (const [file, content] of Object.entries(files)) {
    mkdirSync(dirname(join(top, name, file)), { recursive: true });
    writeFileSync(join(top, name, file), content);
  }
  return join(top, name);
}

export const markup = {
  feature: "<u>&amp;",
  test: "</script><u>`a`|*b*",
  file: "<u> 100%.c",
  error: "]]> </pre></script><!-- <u>x</u> ``` [a](b) {0}",
  line: "int broken = missing; /* </script><u>x</u> */",
};

/** Markup in every name, log and source, and control bytes: a build fault, an accepted test fault and a rejection. */
export function projectWithMarkup() {
  return project("<u>app", {
    "features.uvl": `features\n  Root {abstract}\n    optional\n      "${markup.feature}"\n      B\n      C\n      D\n`,
    [markup.file]: `int sound;\r\n${markup.line}\r\n`,
    "build.log": Buffer.from(`${markup.file}:2:14: error: ${markup.error}\n\x01\x08\x00 \xff\xfe \xef\xbf\xbf end\n`, "latin1"),
    "tests.txt": `${markup.test}\nsound\x01\x1b\n`,
    "faultline.toml": `
      [build]
      command = '''
      on() { grep -qxF "$1" "$FAULTLINE_CONFIG"; }
      if on D && ! on C; then echo 'a.h:1:2: error: #error D needs C'; exit 1; fi
      if on '${markup.feature}' && on B; then cat "$FAULTLINE_SOURCE/build.log"; exit 1; fi'''
      [test]
      list = 'cat "$FAULTLINE_SOURCE/tests.txt"'
      run = '[ -z "\${FAULTLINE_TEST##sound*}" ] || ! grep -qx D "$FAULTLINE_CONFIG"'
      [source]
      code = ["*.c"]
      [[accept]]
      interaction = "D"
      reason = "<u>later</u>"
      [[accept]]
      interaction = "B && C && !D && !${markup.feature}"`,
  });
}

/**
 * A hunt that has a run for each of the alternatives, and a fault in two further options.
 * @param {number} alternatives @param {number} features @param {number} strength
 */
export function wideHunt(alternatives, features, strength) {
  /** @param {string} prefix @param {number} length */
  const names = (prefix, length) => Array.from({ length }, (_, at) => `      ${prefix}${at}\n`).join("");
  const folder = project("wide", {
    "features.uvl": `features\n  Root\n    alternative\n${names("BOARD_", alternatives)}    optional\n${names("OPTION_", features - alternatives - 1)}`,
    "faultline.toml": `[build]\ncommand = 'case " $FAULTLINE_DEFINES " in *" -DOPTION_3 "*"-DOPTION_7 "*) exit 1;; esac'`,
  });
  return hunt(folder, 1, "-t", String(strength));
}

/** @param {number} count */
const optionalFeatures = (count) => `features\n  Root {abstract}\n    optional\n${Array.from({ length: count }, (_, at) => `      O${at}\n`).join("")}`;

/** A header is absent under O1, one test is always skipped, and one fails the first time that it runs. */
export function projectWithGaps() {
  const folder = project("gaps", {
    "features.uvl": optionalFeatures(6),
    "a.c": "#ifdef O1\n#include <absent_queue.h>\n#endif\n#if O0 + O2 + O3 + O4 + O5\nint some;\n#endif\n",
  });
  writeFileSync(join(folder, "faultline.toml"), `
    [build]
    command = 'cc $FAULTLINE_DEFINES -c "$FAULTLINE_SOURCE/a.c"'
    [test]
    list = 'printf "sound\\nidle\\nshaky\\n"'
    run = '''case $FAULTLINE_TEST in
      idle) exit 125 ;;
      shaky) ! mkdir '${dirname(folder)}/once' 2>/dev/null || { echo 'FAIL: too late'; exit 1; } ;;
    esac'''`);
  return folder;
}

/** Each of the first options breaks the build with an error of its own. @param {number} faults @param {number} options */
export function projectWithManyFaults(faults, options) {
  return project("many", {
    "features.uvl": optionalFeatures(options),
    "faultline.toml": `[build]\ncommand = '''
      for at in $(seq 0 ${faults - 1}); do
        grep -qx "O$at" "$FAULTLINE_CONFIG" && echo "unit$at.c:1:1: error: 'name$at' undeclared" && failed=1
      done
      test -z "$failed"'''`,
  });
}

/** The page of a hunt with runs and features added, which takes less time than hunting. @param {Hunt} from @param {number} runs @param {number} features */
export function enlarged(from, runs, features) {
  const state = mkdtempSync(join(scratch, "state-"));
  const record = structuredClone(from.record);
  while (record.features.length < features) record.features.push(`ADDED_${record.features.length}`);
  while (record.runs.length < runs) record.runs.push({ ...record.runs[0], id: record.runs.length + 1 });
  for (const run of record.runs) run.selected = run.selected.padEnd(Math.ceil(features / 4), run.id.toString(16));
  writeFileSync(join(state, "hunt.json"), JSON.stringify(record));
  assert.equal(spawnSync(binary, ["report", "--state", state]).status, 0);
  return { state, record };
}
