/** @param {HuntRecord} record @returns {Content} */
function falsePassSection(record) {
  const passes = record.hunt.false_passing;
  return passes.length > 0 && [
    remark("These configurations pass their own tests, but have a fault or are likely to."),
    passes.map((pass) => card(
      element("h3", {}, code(pass.name), " ",
        element("a", { href: `#finding-${pass.fault}` }, `Fault ${pass.fault}`), " ",
        pass.proven ? badge("bad", "proven") : badge("warn", "suspected")),
      element("ul", {}, pass.reasons.map((reason) => element("li", {}, reason))),
      remark("Selects ", someOf(pass.configuration, 30)))),
  ];
}
