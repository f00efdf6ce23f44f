"""Prints the symbols of a Kconfig tree, and the rules by which Kconfig gives them values, as JSON.

Usage: read_kconfig.py FILE VALUES, in the project's folder. VALUES is a JSON file that gives, for some symbols, the
numbers at which a guard changes. A formula is true, false, the name of a feature, or a list of "not", "and" or "or" and
its operands. A tristate X is the features "X" and "X=m", so each expression is translated twice: for "at least m", and
for "y".
"""
import contextlib
import json
import operator as operators
import os
import re
import sys
from typing import Any, Iterator

import kconfiglib as kc  # type: ignore[import]

Formula = Any
MODULE, YES = 1, 2
RELATIONS = {kc.EQUAL: operators.eq, kc.UNEQUAL: operators.ne, kc.LESS: operators.lt, kc.LESS_EQUAL: operators.le,
             kc.GREATER: operators.gt, kc.GREATER_EQUAL: operators.ge}
VARIED: dict[Any, dict[str, int]] = {}  # for each number that is varied, its features and their values


class Kconfig(kc.Kconfig):  # type: ignore[misc]
    """Also reads the attributes that Linux's Kconfig has gained since Kconfiglib's last release."""

    def _tokenize(self, line: str) -> Any:
        known = {"modules": "option modules", "transitional": "#"}
        if conditional := re.fullmatch(r"\s*depends\s+on\s(.+?)\sif\s([^#]+)(#.*)?", line, re.S):
            needed, condition = conditional[1], conditional[2].strip()
            otherwise = f"{condition} = n" if condition.isidentifier() else f"!({condition})"
            line = f"depends on ({needed}) || {otherwise}"
        return super()._tokenize(known.get(line.partition("#")[0].strip(), line))


def negated(formula: Formula) -> Formula:
    return ["not", formula]


def both(*formulas: Formula) -> Formula:
    return ["and", *formulas]


def either(*formulas: Formula) -> Formula:
    return ["or", *formulas]


def is_switch(item: Any) -> bool:
    return isinstance(item, kc.Symbol) and bool(item.nodes) and item.orig_type in (kc.BOOL, kc.TRISTATE)


def has_modules(symbol: Any) -> bool:
    return bool(symbol.orig_type == kc.TRISTATE and not symbol.choice and is_switch(symbol.kconfig.modules))


def prompts(item: Any) -> list[Any]:
    return [node.prompt for node in item.nodes if node.prompt]


def visible(item: Any, level: int) -> Formula:
    return either(*(at_least(condition, level) for _, condition in prompts(item)))


def compared(operator: int, left: Any, right: Any) -> Formula:
    """In the order n < m < y."""
    sides = [(at_least(left, level), at_least(right, level)) for level in (MODULE, YES)]
    equal = both(*(either(both(a, b), both(negated(a), negated(b))) for a, b in sides))
    less = either(*(both(negated(a), b) for a, b in sides))
    greater = either(*(both(a, negated(b)) for a, b in sides))
    return {kc.EQUAL: equal, kc.UNEQUAL: negated(equal), kc.LESS: less, kc.GREATER_EQUAL: negated(less),
            kc.GREATER: greater, kc.LESS_EQUAL: negated(greater)}[operator]


def number_of(item: Any) -> int | None:
    try:
        return int(item.str_value, 16 if item.orig_type == kc.HEX else 0)
    except ValueError:
        return None


def values_of(symbol: Any, telling: list[int]) -> dict[str, int]:
    """The bounds of a number's range, and the telling values within it, without the default."""
    if symbol.orig_type not in (kc.INT, kc.HEX) or not prompts(symbol):
        return {}
    # A range that depends on other symbols holds only in some products.
    plain = {kc.expr_str(node.dep) for node in symbol.nodes}
    if any(kc.expr_str(condition) not in plain or low.nodes or high.nodes for low, high, condition in symbol.ranges):
        return {}
    base = 16 if symbol.orig_type == kc.HEX else 10
    bounds = [int(bound.name, base) for bound in symbol.ranges[0][:2]] if symbol.ranges else []
    values = {value for value in bounds + telling if not bounds or bounds[0] <= value <= bounds[1]}
    values -= {number_of(symbol)} | {number_of(value) for value, _ in symbol.defaults if not isinstance(value, tuple)}
    return {f"{symbol.name}={hex(value) if base == 16 else value}": value for value in sorted(values)}


def compared_number(operator: int, left: Any, right: Any) -> Formula:
    """For a varied number on one side. With none of its features, it has its default."""
    features = VARIED.get(left) or VARIED[right]
    other = number_of(right if left in VARIED else left) or 0
    holding = [name for name, value in features.items()
               if RELATIONS[operator](*((value, other) if left in VARIED else (other, value)))]
    by_default = bool(kc.expr_value((operator, left, right)))
    return either(*holding, both(by_default, negated(either(*features))))


def chained(expression: Any) -> list[Any]:
    """The operands of A || B || C. Each `select` of a symbol nests one level, and hundreds are too deep to recurse."""
    operator, operands = expression[0], []
    while isinstance(expression, tuple) and expression[0] == operator:
        operands.append(expression[2])
        expression = expression[1]
    return [expression, *reversed(operands)]


def at_least(expression: Any, level: int) -> Formula:
    """Strings, and numbers that are not varied, count with their defaults."""
    if isinstance(expression, kc.Choice):
        return visible(expression, YES if expression.orig_type == kc.TRISTATE else MODULE)
    if is_switch(expression):
        name = expression.name
        return either(name, name + "=m") if level == MODULE and has_modules(expression) else name
    operator, *operands = expression if isinstance(expression, tuple) else (None,)
    if operator in (kc.AND, kc.OR):
        return (both if operator == kc.AND else either)(*(at_least(operand, level) for operand in chained(expression)))
    if operator == kc.NOT:
        return negated(at_least(operands[0], MODULE + YES - level))
    if operator is not None and any(operand in VARIED for operand in operands):
        return compared_number(operator, *operands)
    if operator is not None and any(map(is_switch, operands)):
        return compared(operator, *operands)
    return bool(kc.expr_value(expression) >= level)


def by_default(symbol: Any, level: int) -> Formula:
    """The first default whose condition holds decides, and `imply` can raise it."""
    result: Formula = False
    for value, condition in reversed(symbol.defaults):
        result = either(both(at_least(value, level), at_least(condition, level)),
                        both(negated(at_least(condition, MODULE)), result))
    return either(result, both(at_least(symbol.weak_rev_dep, level), at_least(symbol.direct_dep, MODULE)))


def rules_of_symbol(symbol: Any) -> Iterator[tuple[Formula, Formula, str]]:
    """Each is a premise, a conclusion and a reason."""
    is_on = at_least(symbol, MODULE)
    if symbol.choice:
        yield is_on, visible(symbol, MODULE), "depends on"
        return
    hidden = negated(visible(symbol, MODULE))
    for level in (MODULE, YES) if has_modules(symbol) else (MODULE,):
        # Without modules, m becomes y.
        value = is_on if level == MODULE else both(symbol.name, symbol.kconfig.modules.name)
        selected, default = at_least(symbol.rev_dep, level), by_default(symbol, level)
        # A default has the dependencies of its symbol, so it adds nothing where the prompt has no more than those.
        plain = all(node.prompt and kc.expr_str(node.prompt[1]) == kc.expr_str(node.dep) for node in symbol.nodes)
        by_itself = False if plain and symbol.weak_rev_dep is symbol.kconfig.n else both(hidden, default)
        yield value, either(visible(symbol, level), by_itself, selected), "depends on"
        yield selected, at_least(symbol, level), "select"
        yield by_itself, at_least(symbol, level), "default"
    if has_modules(symbol):
        yield symbol.name + "=m", symbol.kconfig.modules.name, "modules"


def menu_of(node: Any) -> str:
    titles: list[str] = []
    while node.parent is not None:
        if node.item == kc.MENU:
            titles.insert(0, node.prompt[0])
        node = node.parent
    return " > ".join(titles)


def entry(item: Any, features: list[str]) -> dict[str, Any]:
    return {"name": item.name or "", "features": features, "menu": menu_of(item.nodes[0]),
            "prompt": prompts(item)[0][0] if prompts(item) else None}


def read_tree(top: str) -> Any:
    """The files that it includes are named from the project's folder, or else from its own."""
    try:
        return Kconfig(top, warn=False, encoding="latin-1")
    except kc.KconfigError as error:
        if not os.path.dirname(top) or "not found" not in str(error):
            raise
    os.environ["srctree"] = os.path.dirname(top)
    return Kconfig(os.path.abspath(top), warn=False, encoding="latin-1")


def main() -> None:
    with contextlib.redirect_stdout(sys.stderr):  # $(info,...) prints
        kconfig = read_tree(sys.argv[1])
    with open(sys.argv[2]) as file:
        telling = json.load(file)
    for symbol in kconfig.unique_defined_syms:
        if values := values_of(symbol, telling.get(symbol.name, [])):
            VARIED[symbol] = values
    entries, rules, choices = [], [], set()
    for symbol in kconfig.unique_defined_syms:
        if not is_switch(symbol):
            features = list(VARIED.get(symbol, {}))
            entries.append(entry(symbol, features) | {"is_number": True})
            rules += [(either(*features), visible(symbol, MODULE), "depends on")] if features else []
            continue
        rules += list(rules_of_symbol(symbol))
        choice = symbol.choice
        if not choice:
            entries.append(entry(symbol, [symbol.name] + [symbol.name + "=m"] * has_modules(symbol)))
        elif choice not in choices:
            choices.add(choice)
            members = [member.name for member in choice.syms]
            entries.append(entry(choice, members))
            if not choice.is_optional:
                rules.append((either(*(visible(member, MODULE) for member in choice.syms)), either(*members), "choice"))
    json.dump({"entries": entries, "rules": rules}, sys.stdout)


if __name__ == "__main__":
    try:
        main()
    except (kc.KconfigError, OSError) as error:
        sys.exit(f"error: {' '.join(str(error).split())}")
