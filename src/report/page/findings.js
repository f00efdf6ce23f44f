const mostOpenFindings = 4;

/** @param {Finding} finding */
function findingName(finding) {
  const labels = { fault: "Fault", "missing constraint": "Missing constraint", unjudged: "Not judged" };
  return `${labels[finding.kind]} ${finding.number}`;
}

/** @param {Finding} finding @param {Content[]} badges */
function findingHeading(finding, ...badges) {
  return element("h3", {}, element("span", { class: "faint" }, findingName(finding)), " ", code(finding.title), " ", badges);
}

/** A section's card for one finding, which is folded if there are many. @param {HuntRecord} record @param {Finding} finding @param {Content[]} content */
function cardOf(record, finding, ...content) {
  if (record.findings.length <= mostOpenFindings) return card(findingHeading(finding), content);
  return folded(`${findingName(finding)}: ${finding.title}`, card(content));
}

/** @param {string} command */
function copyableCommand(command) {
  const text = code(command);
  const button = element("button", { type: "button", "aria-live": "polite" }, "Copy");
  button.addEventListener("click", async () => {
    getSelection()?.selectAllChildren(text);
    try {
      await navigator.clipboard.writeText(command);
      button.textContent = "Copied";
    } catch {
      // A page served without TLS has no clipboard.
      button.textContent = "Selected";
    }
  });
  return element("div", { class: "command" }, text, button);
}

/** The entry of faultline.toml. JSON's strings are also TOML's. @param {Finding} finding */
function acceptanceOf(finding) {
  const lines = ["[[accept]]", `interaction = ${JSON.stringify(finding.interaction)}`];
  if (finding.tests.length > 0) lines.push(`test = ${JSON.stringify(finding.tests[0])}`);
  else if (finding.interaction.length === 0) lines.push(`signature = ${JSON.stringify(finding.signature)}`);
  return lines.join("\n");
}

/** The findings of one cause, which share a card. @param {HuntRecord} record @param {Finding} finding */
function branchesOf(record, finding) {
  return record.findings.filter((other) => (other.entry ?? other.number) === finding.number);
}

/** The use and the definitions, side by side. @param {Finding} finding */
function guardsOf(finding) {
  return element("div", { class: "guards" }, (finding.explanation ?? []).map(({ file, line, text }) => {
    const source = finding.source.find((excerpt) => excerpt.file === file)?.lines.find(([shown]) => shown === line);
    return element("div", { class: "well" }, text, !!source && element("pre", {}, source[1].trim()));
  }));
}

/** @param {HuntRecord} record @param {Finding} finding @returns {[string, Content][]} */
function findingFacts(record, finding) {
  /** @param {string[][]} lists */
  const interactions = (lists) => lists.length > 0 && someOf(lists.map((literals) => code(literals.join(" && "))));
  const branches = branchesOf(record, finding);
  const passes = record.hunt.false_passing.filter((pass) => pass.fault === finding.number).length;
  const places = finding.locations.slice(0, 4).map((location, rank) => element("div", {},
    element("a", { href: `#${locationId(finding, rank)}` }, code(`${location.file}:${location.line}`)), " ", location.note));
  const alike = finding.alike ?? [];
  return [
    ["Accepted because", finding.reason],
    ["Evidence", [
      finding.tests.length > 0 ? someOf(finding.tests.map(code)) : `The ${finding.phase}`,
      finding.kind === "unjudged" ? " gave no verdict in " : " failed in ",
      element("a", { class: "to-runs", href: `?runs=${finding.number}#configurations` }, counted(finding.failing_configurations, "configuration")),
      finding.confirmed ? "; no other options explain the verdicts." : "; other options may be to blame.",
    ]],
    [finding.interaction.length > 0 ? "The same as" : "Seen only with", interactions(finding.equivalents)],
    ["Branches", branches.length > 1 && branches.map((each) => element("div", { id: each === finding ? "" : `finding-${each.number}` },
      `${findingName(each)}: `, code(each.title), each.signature !== finding.signature && [" ", code(each.signature)]))],
    ["Guards", !!finding.explanation?.length && guardsOf(finding)],
    ["Changed line", !!finding.changed_line && code(`${finding.changed_line.file}:${finding.changed_line.line}`)],
    ["Also possible", interactions(finding.rivals)],
    ["Decided by", finding.difference ?? null],
    ["Most suspicious", places.length > 0 && places],
    ["Not told apart", alike.length > 0 && [`${counted(alike.length, "line")} in `, someOf([...new Set(alike.map(({ file }) => file))].map(code))]],
    ["Hidden", passes > 0 && [
      element("a", { href: "#false-passes" }, counted(passes, "passing configuration")), " may have it too",
      finding.exists_under.length < finding.interaction.length &&
        [", as may ", finding.exists_under.length > 0 ? ["any with ", code(finding.exists_under.join(" && "))] : "any other"],
    ]],
    ["Blocks", finding.untestable > 0 && `${counted(finding.untestable, "interaction")} that no test can reach`],
    ["Add to the model", !!finding.constraint && code(finding.constraint)],
    ["By hand", !!finding.command && copyableCommand(finding.command)],
    ["Reproduce", copyableCommand(finding.reproduce)],
  ];
}

/** The best patch is in view, and the others are folded. @param {Finding} finding @returns {Content} */
function patchesOf(finding) {
  const [best, ...others] = finding.patches ?? [];
  if (!best) return !!finding.mend && [remark("This looks for a patch, and verifies it:"), copyableCommand(finding.mend)];
  /** @param {Patch} patch */
  const diff = (patch) => element("pre", { class: "well patch" }, patch.diff);
  return [
    remark(`A verified patch ${best.summary}.`), diff(best), !!finding.mend && copyableCommand(`${finding.mend} --apply`),
    others.map((patch) => folded(`Another ${patch.summary}`, diff(patch))),
  ];
}

/** @param {HuntRecord} record @param {Finding} finding */
function findingCard(record, finding) {
  const isNew = failsTheJob(finding);
  const facts = findingFacts(record, finding).filter(([, fact]) => fact);
  return element("article", { class: `card finding ${isNew ? "bad" : "warn"}`, id: `finding-${finding.number}` },
    findingHeading({ ...finding, title: finding.entry_title ?? finding.title },
      finding.entry_confirmed ?? finding.confirmed ? badge("plain", "confirmed") : badge("warn", "not confirmed"),
      finding.accepted && badge("warn", "accepted"),
      finding.new === true && badge("bad", "new"), finding.new === false && badge("warn", "not new")),
    element("pre", { class: "well error" }, finding.signature),
    element("dl", {}, facts.map(([term, fact]) => [element("dt", {}, term), element("dd", {}, fact)])),
    patchesOf(finding),
    folded(isNew ? "Error lines, log, and how to accept it" : "Error lines and log",
      finding.error_lines && element("pre", { class: "well" }, finding.error_lines),
      remark("From a configuration with ", code(finding.configuration.join(" ")), "."),
      remark("The whole log is ", code(finding.log), "."),
      isNew && [
        remark("With this in faultline.toml, it no longer fails a hunt:"),
        element("pre", { class: "well acceptance" }, branchesOf(record, finding).map(acceptanceOf).join("\n\n")),
      ]));
}

/** Of many findings, each is one line that opens into its card. @param {HuntRecord} record @returns {Content} */
function findingCards(record) {
  const entries = entriesOf(record);
  if (entries.length <= mostOpenFindings) return entries.map((each) => findingCard(record, each));
  return entries.map((each) => element("details", { class: `overview ${failsTheJob(each) ? "bad" : "warn"}` },
    element("summary", {}, element("span", {}, findingName(each)), " ", code(each.entry_title ?? each.title), " ",
      element("span", { class: "faint" }, each.tests.length > 0 ? `test ${each.tests[0]}` : each.phase),
      each.accepted && ", accepted", each.new === false && ", not new"),
    findingCard(record, each)));
}

/** @param {HuntRecord} record @returns {Content} */
function findingsSection(record) {
  const { accepted_gone: gone, accepted_unchecked: unchecked, flaky } = record.hunt;
  return [
    record.findings.every((finding) => finding.kind !== "fault") && card("No fault was found."),
    findingCards(record),
    gone.map((fault) => card(badge("good", "gone"), " The accepted fault ", code(fault.title),
      ` is gone. Remove it from faultline.toml, line ${fault.line}.`)),
    unchecked.map((fault) => card(badge("warn", "not checked"), " The accepted fault ", code(fault.title),
      " was not met, but nothing that has it passed.")),
    (record.hunt.without_effect ?? []).map((option) => card(badge("warn", "without effect"), " No step of the build is given anything else with ",
      code(option), ", so its pairs do not count as tested.")),
    flaky.map((each) => card(badge("warn", "flaky"), " ", each.test ? code(each.test) : "The build",
      ` gave different results from run to run in ${counted(each.configurations, "configuration")}.`,
      element("pre", { class: "well" }, each.signature),
      !!each.runs?.length && remark(`It failed in ${each.runs.length === 1 ? "run" : "runs"} `, someOf(each.runs.map(String)), ". The first log is ", code(each.log ?? ""), "."))),
  ];
}
