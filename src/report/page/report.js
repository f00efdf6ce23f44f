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
  document.body.replaceChildren(
    element("header", {},
      verdictHeader(record),
      element("nav", {}, sections.map(([id, title]) => element("a", { href: `#${id}` }, title)))),
    element("main", {}, sections.map(([id, title, content]) => element("section", { id }, element("h2", {}, title), content))),
    element("footer", { class: "faint" }, `faultline ${record.version}`),
  );
  addEventListener("hashchange", revealTarget);
  document.addEventListener("click", ({ target }) => target instanceof Element && target.closest("a") && setTimeout(revealTarget));
  revealTarget();
}

/** A link may lead into something that is folded. */
function revealTarget() {
  const target = document.getElementById(location.hash.slice(1));
  if (!target) return;
  for (let fold = target.closest("details"); fold; fold = fold.parentElement?.closest("details") ?? null) fold.open = true;
  target.scrollIntoView();
}
