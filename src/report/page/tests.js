/** @param {HuntRecord} record @returns {Content} */
function testsSection(record) {
  const { hunt, saved } = record;
  /** @type {[number, string][]} */
  const counts = [
    [hunt.builds, "builds by this hunt"],
    [hunt.tests_run, "test runs by this hunt"],
    [saved.earlier, "saved: known from earlier hunts"],
    [saved.not_concerned, "saved: not needed to isolate"],
    [saved.repeats, "saved: identical to one that passed"],
  ];
  if (hunt.stopped_by) counts.push([hunt.not_run.tests, `not run: stopped by ${hunt.stopped_by}`]);
  const most = 500;
  const rows = [...record.tests]
    .sort((a, b) => b.failed - a.failed || (b.flaky ?? 0) - (a.flaky ?? 0) || b.unjudged - a.unjudged || b.seconds - a.seconds)
    .slice(0, most)
    .map((test) => [
      test.name ? code(test.name) : "the build",
      number(test.passed),
      test.failed > 0 ? badge("bad", number(test.failed)) : "0",
      test.flaky ? badge("warn", number(test.flaky)) : "0",
      test.unjudged > 0 ? badge("warn", number(test.unjudged)) : "0",
      test.seconds.toFixed(2),
    ]);
  /** @param {Content[][]} some */
  const table = (some) => figures("Tests", ["Test", "Passed", "Failed", "Failed, then passed", "Not judged", "Seconds"], some);
  const open = 12;
  return card(
    element("div", { class: "tiles" }, counts.map(([count, label]) =>
      element("div", {}, element("strong", {}, number(count)), " ", element("span", { class: "faint" }, label)))),
    table(rows.slice(0, open)),
    rows.length > open && folded(counted(rows.length - open, "more test"), table(rows.slice(open)),
      record.tests.length > most && remark(`hunt.json has all ${number(record.tests.length)}.`)));
}
