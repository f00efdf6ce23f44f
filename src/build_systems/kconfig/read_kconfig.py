"""Prints the symbols of a Kconfig tree, and the rules by which Kconfig gives them values, as JSON.

Usage: read_kconfig.py FILE, in the folder that holds it. A formula is true, false, the name of a feature, or a list of
"not", "and" or "or" and its operands. A tristate X is the features "X" and "X=m", so each expression is translated
twice: for "at least m", and for "y".
"""
import contextlib
import json
import sys
from typing import Any, Iterator

import kconfiglib as kc  # type: ignore[import]

Formula = Any
MODULE, YES = 1, 2


class Kconfig(kc.Kconfig):  # type: ignore[misc]
    """Also reads the attributes that Linux's Kconfig has gained since Kconfiglib's last release."""

    def _tokenize(self, line: str) -> Any:
        known = {"modules": "option modules", "transitional": "#"}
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


def chained(expression: Any) -> list[Any]:
    """The operands of A || B || C. Each `select` of a symbol nests one level, and hundreds are too deep to recurse."""
    operator, operands = expression[0], []
    while isinstance(expression, tuple) and expression[0] == operator:
        operands.append(expression[2])
        expression = expression[1]
    return [expression, *reversed(operands)]


def at_least(expression: Any, level: int) -> Formula:
    """Numbers and strings count with their defaults."""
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


def main() -> None:
    with contextlib.redirect_stdout(sys.stderr):  # $(info,...) prints
        kconfig = Kconfig(sys.argv[1], warn=False, encoding="latin-1")
    entries, rules, choices = [], [], set()
    for symbol in kconfig.unique_defined_syms:
        if not is_switch(symbol):
            entries.append(entry(symbol, []))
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
