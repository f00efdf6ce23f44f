/** @param {Finding} finding @param {number} rank from 0 */
function locationId(finding, rank) {
  return `line-${finding.number}-${rank + 1}`;
}

/** Scores have no fixed scale, so the shade runs from the last location's to the first's. @param {Finding} finding @param {number} score */
function suspicionOf(finding, score) {
  const highest = finding.locations[0].score;
  const lowest = finding.locations[finding.locations.length - 1].score;
  return 0.08 + 0.62 * (highest > lowest ? (score - lowest) / (highest - lowest) : 1) ** 1.5;
}

/** @param {Finding} finding @param {Excerpt} excerpt */
function excerptTable(finding, { file, lines }) {
  const rows = lines.map(([line, text], at) => {
    const rank = finding.locations.findIndex((location) => location.file === file && location.line === line);
    const location = finding.locations[rank];
    const row = element("tr", { class: at > 0 && lines[at - 1][0] !== line - 1 ? "gap" : "" },
      element("td", {}, rank >= 0 && `#${rank + 1}`),
      element("td", {}, String(line)),
      element("td", {}, text, rank >= 0 && location.note && element("em", {}, `↳ ${location.note}`)));
    if (rank >= 0) {
      row.id = locationId(finding, rank);
      row.title = `score ${location.score.toPrecision(3)}`;
      row.style.setProperty("--suspicion", suspicionOf(finding, location.score).toFixed(2));
    }
    return row;
  });
  return [element("h4", {}, code(file)), scrolling(file, element("table", { class: "source" }, element("tbody", {}, rows)))];
}

/** The locations whose lines could not be read. @param {Finding} finding */
function unreadLocations(finding) {
  return finding.locations.map(({ file, line, note }, rank) =>
    !finding.source.some((excerpt) => excerpt.file === file && excerpt.lines.some(([shown]) => shown === line)) &&
      element("p", { id: locationId(finding, rank) }, `#${rank + 1} `, code(`${file}:${line}`), " ", note));
}

/** @param {HuntRecord} record @returns {Content} */
function sourceSection(record) {
  const located = record.findings.filter((finding) => finding.locations.length > 0);
  return located.length > 0 && [
    remark("The stronger a line's shade, the more suspicious it is. Its rank stands on the left."),
    located.map((finding) =>
      cardOf(record, finding, finding.source.map((excerpt) => excerptTable(finding, excerpt)), unreadLocations(finding))),
  ];
}
