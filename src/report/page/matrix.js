// The matrix of runs by features. It makes only the cells in view, so that millions cost no more than thousands.

/**
 * @typedef {object} MatrixView
 * @property {HuntRecord} record
 * @property {number[]} rows positions in the record's runs
 * @property {number[]} columns positions in its features
 * @property {Set<number>} guilty columns
 * @property {Finding[][]} shown by each run
 * @property {Finding | undefined} finding the one whose runs are shown
 * @property {number} current position in `rows`
 */

/** In pixels. @param {HuntRecord} record */
function matrixSizes(record) {
  const longest = record.features.reduce((most, name) => Math.max(most, name.length), 0);
  return { cell: 22, side: 112, head: Math.min(170, Math.ceil(24 + 7.3 * longest)), outcome: 200 };
}

/** @param {Run} run @param {number} feature */
function selects(run, feature) {
  return ((parseInt(run.selected[feature >> 2], 16) >> (feature & 3)) & 1) === 1;
}

/** @param {Run} run @returns {Tone} */
function toneOf(run) {
  const tones = /** @type {const} */ ({ passed: "good", partial: "good", failed: "bad", rejected: "warn", unjudged: "warn", flaky: "warn", skipped: "warn" });
  return tones[run.verdict];
}

/** Among one finding's runs, that finding's error. @param {MatrixView} view @param {number} row */
function outcomeIn({ finding, record, rows }, row) {
  return finding?.run_errors?.[finding.runs.indexOf(rows[row])] ?? record.runs[rows[row]].outcome;
}

/** @param {MatrixView} view @param {number} row @param {number[]} columns @param {boolean} withOutcome */
function matrixRow(view, row, columns, withOutcome) {
  const run = view.record.runs[view.rows[row]];
  const causes = new Set((view.finding ? [view.finding] : view.shown[view.rows[row]]).flatMap((finding) => finding.columns));
  const cells = columns.map((column) => {
    const on = selects(run, column);
    const mark = causes.has(column) ? "cause" : view.guilty.has(column) ? "guilty" : "";
    return element("td", { class: mark, "aria-label": on ? "on" : "off" }, on ? "●" : causes.has(column) && "○");
  });
  const made = element("tr", { class: toneOf(run), "data-row": String(row), "aria-rowindex": String(row + 2) },
    element("th", { scope: "row" }, `${String(run.id).padStart(5)} ${run.verdict}`),
    cells,
    withOutcome && element("td", { class: "outcome" }, outcomeIn(view, row)));
  if (row === view.current) made.setAttribute("aria-current", "true");
  return made;
}

/** @param {MatrixView} view @param {HTMLElement} box the one that scrolls */
function matrixTable(view, box) {
  const { cell, side, head, outcome } = matrixSizes(view.record);
  /** @param {number} scrolled @param {number} room @param {number} count */
  const inView = (scrolled, room, count) => {
    const length = Math.min(count, Math.max(1, Math.floor(room / cell)));
    const first = Math.min(Math.ceil(scrolled / cell), count - length);
    return Array.from({ length }, (_, at) => first + at);
  };
  const columns = inView(box.scrollLeft, box.clientWidth - side, view.columns.length).map((at) => view.columns[at]);
  const rows = inView(box.scrollTop, box.clientHeight - head, view.rows.length);
  const withOutcome = side + cell * view.columns.length + outcome <= box.clientWidth;
  const headings = columns.map((column) => {
    const name = view.record.features[column];
    return element("th", { scope: "col", class: view.guilty.has(column) ? "guilty" : "", title: name, style: `width:${cell}px` },
      element("span", {}, name));
  });
  const width = withOutcome ? box.clientWidth : side + cell * columns.length;
  return element("table", { style: `width:${width}px;--cell:${cell}px;--head:${head}px`, "aria-rowcount": String(view.rows.length + 1) },
    element("thead", {}, element("tr", {},
      element("th", { scope: "col", style: `width:${side}px`, "aria-label": "Run and verdict" }),
      headings,
      withOutcome && element("th", { scope: "col", "aria-label": "Outcome" }))),
    element("tbody", {}, rows.map((row) => matrixRow(view, row, columns, withOutcome))));
}

/** @param {MatrixView} view @returns {Content} */
function currentRunDetails(view) {
  if (view.rows.length === 0) return "No run matches.";
  const run = view.record.runs[view.rows[view.current]];
  const links = view.shown[view.rows[view.current]].map((finding) =>
    [" ", element("a", { href: `#finding-${finding.number}` }, findingName(finding))]);
  const selected = view.record.features.filter((_, feature) => selects(run, feature));
  return [
    element("div", {}, element("strong", {}, `Run ${run.id}: `), code(outcomeIn(view, view.current)), links),
    element("div", { class: "faint" }, "Selects ", selected.length > 0 ? someOf(selected, 30) : "nothing"),
  ];
}

/** @param {MatrixView} view @param {string} runs a verdict, a finding's number, or nothing @param {string} search */
function filterMatrix(view, runs, search) {
  const { record } = view;
  const finding = record.findings.find((each) => String(each.number) === runs);
  view.guilty = new Set((finding ? [finding] : record.findings).flatMap((each) => each.columns));
  view.rows = [...record.runs.keys()].filter((at) =>
    finding ? view.shown[at].includes(finding) : runs === "" || record.runs[at].verdict === runs);
  const wanted = search.trim().toLowerCase();
  const matches = [...record.features.keys()].filter((at) => record.features[at].toLowerCase().includes(wanted));
  view.columns = [...new Set(wanted ? [...matches, ...view.guilty] : [...view.guilty, ...matches])];
  view.finding = finding;
  view.current = 0;
}

/** The box, with the keys and the pointer that choose a run. @param {MatrixView} view @param {HTMLElement} details */
function matrixBox(view, details) {
  const { cell, side, head } = matrixSizes(view.record);
  const whole = element("div", {});
  const box = element("div", { class: "matrix", tabindex: "0", role: "group", "aria-label": "Runs by options" }, whole);
  const draw = () => whole.replaceChildren(matrixTable(view, box));
  const page = () => Math.max(1, Math.floor((box.clientHeight - head) / cell));
  /** @param {number} row */
  const choose = (row) => {
    view.current = Math.max(0, Math.min(row, view.rows.length - 1));
    whole.style.width = `${side + cell * view.columns.length}px`;
    whole.style.height = `${head + cell * view.rows.length}px`;
    box.scrollTop = Math.min(Math.max(box.scrollTop, (view.current + 1 - page()) * cell), view.current * cell);
    details.replaceChildren(element("div", {}, currentRunDetails(view)));
    draw();
  };
  box.addEventListener("scroll", draw);
  new ResizeObserver(draw).observe(box);
  box.addEventListener("click", ({ target }) => {
    const row = target instanceof Element && target.closest("[data-row]");
    if (row) choose(Number(row.getAttribute("data-row")));
  });
  box.addEventListener("keydown", (event) => {
    /** @type {Record<string, number>} */
    const moves = { ArrowDown: 1, ArrowUp: -1, PageDown: page(), PageUp: -page(), End: Infinity, Home: -Infinity };
    if (!(event.key in moves)) return;
    event.preventDefault();
    choose(view.current + moves[event.key]);
  });
  return { box, reset: () => choose(0) };
}

/**
 * The address holds the filter, so that a reload or a link brings it back.
 * @param {Record<string, HTMLInputElement | HTMLSelectElement>} controls @param {() => void} update
 */
function keepInAddress(controls, update) {
  for (const [name, control] of Object.entries(controls)) {
    control.value = new URLSearchParams(location.search).get(name) ?? "";
    control.addEventListener("input", () => {
      update();
      const address = new URL(location.href);
      if (control.value) address.searchParams.set(name, control.value);
      else address.searchParams.delete(name);
      history.replaceState(null, "", address);
    });
  }
  update();
}

/** @param {HuntRecord} record @returns {Content} */
function matrixSection(record) {
  if (record.runs.length === 0) return null;
  /** @type {MatrixView} */
  const view = { record, rows: [], columns: [], guilty: new Set(), shown: record.runs.map(() => []), finding: undefined, current: 0 };
  for (const finding of record.findings) finding.runs.forEach((run) => view.shown[run].push(finding));

  const runs = element("select", { id: "matrix-runs" },
    element("option", { value: "" }, "all"),
    [...new Set(record.runs.map((run) => run.verdict))].sort().map((verdict) => element("option", {}, verdict)),
    record.findings.map((finding) => element("option", { value: String(finding.number) }, findingName(finding))));
  const search = element("input", { id: "matrix-features", type: "search", placeholder: "part of a name" });
  const count = element("span", { class: "faint", role: "status" });
  const details = element("div", { class: "well run", "aria-live": "polite" });
  const { box, reset } = matrixBox(view, details);
  const update = () => {
    filterMatrix(view, runs.value, search.value);
    count.textContent = `${counted(view.rows.length, "run")}, ${counted(view.columns.length, "option")}`;
    box.scrollLeft = 0;
    reset();
  };
  keepInAddress({ runs, option: search }, update);
  return [
    remark("A dot is an option that is on. The options to blame come first, and are filled in where they caused a failure. " +
      "A partial run passed the tests that it was given. The arrow keys move through the runs."),
    card(element("div", { class: "controls" },
      element("span", {}, element("label", { for: runs.id }, "Runs"), " ", runs),
      element("span", {}, element("label", { for: search.id }, "Options"), " ", search),
      count),
      box, details),
  ];
}
