// The first screen: what the hunt says, what it has not tested, and what to do next.

/** The findings that have a card, those that fail the job first. @param {HuntRecord} record */
function entriesOf(record) {
  return record.findings.filter((each) => (each.entry ?? each.number) === each.number)
    .sort((a, b) => Number(failsTheJob(b)) - Number(failsTheJob(a)));
}

/** @param {Finding} finding */
function failsTheJob(finding) {
  return finding.kind === "fault" && !finding.accepted && finding.new !== false;
}

/** @param {HuntRecord} record */
function verdictSentence(record) {
  const faults = entriesOf(record).filter(failsTheJob).length;
  return {
    failed: `${counted(faults, "fault")} to mend.`,
    passed: "No fault is left to mend in what was tested.",
    incomplete: "No fault so far, but not everything was tested.",
    undecided: "The hunt could not tell whether the project is sound.",
  }[record.verdict];
}

/** @param {HuntRecord} record @returns {Content} */
function gapsList(record) {
  const most = 4;
  const items = (record.gaps ?? []).map(({ what, next }) => element("li", {}, what, " ", element("strong", {}, next)));
  return items.length > 0 && element("div", { id: "gaps", class: "card finding warn" },
    element("h3", {}, "Not tested"), element("ul", {}, items.slice(0, most)),
    items.length > most && folded(`${items.length - most} more`, element("ul", {}, items.slice(most))));
}

/** @param {HuntRecord} record @returns {Content} */
function verdictHeader(record) {
  const tones = /** @type {const} */ ({ passed: "good", incomplete: "warn", failed: "bad", undecided: "warn" });
  const first = entriesOf(record).find(failsTheJob);
  return [
    element("h1", {}, record.project, " ", badge(tones[record.verdict], record.verdict)),
    element("p", { class: "lead" }, verdictSentence(record),
      !!first && [" Start with ", element("a", { href: `#finding-${first.number}` }, findingName(first).toLowerCase()), "."]),
    gapsList(record),
    element("p", { class: "totals faint" }, record.totals),
  ];
}
