/** Replaces the plain summary by the page. */
function showReport() {
  /** @type {HuntRecord} */
  const record = JSON.parse(document.getElementById("record")?.textContent ?? "");
  /** @type {[string, string, Content][]} */
  const all = [
    ["faults", "Faults", findingsSection(record)],
    ["configurations", "Configurations", matrixSection(record)],
    ["isolation", "Isolation", narrowingSection(record)],
    ["source", "Source", sourceSection(record)],
    ["false-passes", "False passes", falsePassSection(record)],
    ["tests", "Tests", testsSection(record)],
    ["risk", "Risk", riskSection(record)],
  ];
  const sections = all.filter(([, , content]) => content);
  const tones = /** @type {const} */ ({ passed: "good", incomplete: "warn", failed: "bad", undecided: "warn" });
  document.body.replaceChildren(
    element("header", {},
      element("h1", {}, record.project, " ", badge(tones[record.verdict], record.verdict)),
      element("p", { class: "totals faint" }, record.totals),
      element("nav", {}, sections.map(([id, title]) => element("a", { href: `#${id}` }, title)))),
    element("main", {}, sections.map(([id, title, content]) => element("section", { id }, element("h2", {}, title), content))),
    element("footer", { class: "faint" }, `faultline ${record.version}`),
  );
}
