#!/usr/bin/env python3
"""Compares faultline's own processor time for a scan of generated source with that for ten times as much."""

import argparse
import json
import tempfile
from pathlib import Path

from timing import measure

FAULTLINE = Path(__file__).resolve().parent.parent / "build/faultline"
OPTIONS = 40
FUNCTIONS = 300
SETTINGS = """\
[build]
command = 'cc $FAULTLINE_DEFINES -c "$FAULTLINE_SOURCE"/*.c && cc -shared -o libunits.so *.o'
"""


def unit_text(unit: int) -> str:
    """Each function has a guard, and calls one of the unit before under the same."""
    text = "#include <stdio.h>\n#include <stdlib.h>\n"
    for number in range(FUNCTIONS):
        other = f"f{max(unit - 1, 0)}_{number}"
        text += (f"#ifdef O{number % OPTIONS}\nint {other}(int);\nint f{unit}_{number}(int n) {{\n"
                 f"#ifdef O{number * 7 % OPTIONS}\nn += abs(n);\n#endif\nreturn n ? {other}(n - 1) : 0;\n}}\n#endif\n")
    return text


def own_seconds(units: int) -> float:
    with tempfile.TemporaryDirectory() as folder:
        project = Path(folder)
        options = "".join(f"\t\t\tO{number}\n" for number in range(OPTIONS))
        (project / "features.uvl").write_text("features\n\tRoot {abstract}\n\t\toptional\n" + options)
        (project / "faultline.toml").write_text(SETTINGS)
        for unit in range(units):
            (project / f"u{unit}.c").write_text(unit_text(unit))
        run = measure(FAULTLINE, "scan", project, "--json")
    result = json.loads(run.output)
    print(f"{units} units: {result['own_seconds']:.2f} s of our own, {run.mebibytes:.0f} MiB, "
          f"{result['replays']} replays, {result['verdict']}", flush=True)
    return float(result["own_seconds"])


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--units", type=int, default=30, help="of the smaller project")
    units = parser.parse_args().units
    small = own_seconds(units)
    print(f"ten times the source takes {own_seconds(10 * units) / small:.1f} times as long")


if __name__ == "__main__":
    main()
