/** @param {HuntRecord} record @param {Finding} finding */
function narrowingCard(record, finding) {
  // Confirming can take a run for each of a thousand alternatives, and those steps all look alike.
  const mostSteps = 40;
  const steps = finding.narrowing.filter((_, at, all) => at < mostSteps - 1 || at === all.length - 1);
  const leftOut = finding.narrowing.length - steps.length;
  const size = finding.interaction.length;
  const most = steps.reduce((largest, step) => Math.max(largest, step.candidates ?? 0), 1);
  const rows = steps.map(({ run, failed, shared, candidates }) => [
    String(record.runs[run].id),
    failed ? badge("bad", "shows it") : badge("good", "does not"),
    number(shared),
    size > 0 && (candidates === null ? "too many to count" : gauge(number(candidates), Math.log1p(candidates) / Math.log1p(most))),
  ]);
  const noun = ["", "Single options", "Pairs", "Triples"][size] ?? `Sets of ${size}`;
  const headings = ["Run", "Verdict", "Options that all failures share", size > 0 ? `${noun} that fit every verdict` : ""];
  return cardOf(record, finding, figures(`Steps for ${findingName(finding)}`, headings, rows),
    leftOut > 0 && remark(`Not shown: ${counted(leftOut, "step")} before the last.`));
}

/** @param {HuntRecord} record @returns {Content} */
function narrowingSection(record) {
  return record.findings.length > 0 && [
    remark("The runs that left fewer options to blame, from the first failure on. The bars are logarithmic, and " +
      "options that always go together count as one."),
    record.findings.map((finding) => narrowingCard(record, finding)),
  ];
}
