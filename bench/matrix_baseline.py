#!/usr/bin/env python3
"""Counts how many of a finished hunt's faults a CI matrix would show: a pairwise sample, and random configurations.

Nothing is built. A row shows a fault if it has the fault's options and none of the faults that hide it.
"""

import argparse
import csv
import json
import statistics
import subprocess
import tempfile
from pathlib import Path
from typing import Any

from scan_cost import FAULTLINE

Fault = dict[str, Any]


def sample(model: Path, *options: str) -> list[dict[str, str]]:
    with tempfile.NamedTemporaryFile(suffix=".csv") as file:
        subprocess.run([FAULTLINE, "sample", model, "-o", file.name, *options], check=True, capture_output=True)
        return list(csv.DictReader(Path(file.name).read_text().splitlines()))


def has(row: dict[str, str], fault: Fault) -> bool:
    return all((row[literal.lstrip("!")] == "1") != literal.startswith("!") for literal in fault["interaction"])


def causes_shown(rows: list[dict[str, str]], faults: list[Fault]) -> int:
    def shows(row: dict[str, str], fault: Fault) -> bool:
        return has(row, fault) and not any(has(row, other) for other in faults if other["number"] in fault["masked_by"])

    return len({fault["cause"] for fault in faults if any(shows(row, fault) for row in rows)})


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("project", type=Path, help="a folder with features.uvl and a finished hunt")
    parser.add_argument("builds", help="how many random configurations cost as much as the hunt")
    arguments = parser.parse_args()
    faults = json.loads((arguments.project / ".faultline/hunt.json").read_text())["hunt"]["faults"]
    causes = len({fault["cause"] for fault in faults})
    for title, options in (("pairwise", ["--steps", "20000"]),
                           ("random", ["--method", "random", "--max", arguments.builds])):
        samples = [sample(arguments.project / "features.uvl", *options, "--seed", str(seed)) for seed in range(50)]
        shown = [causes_shown(rows, faults) for rows in samples]
        print(f"{title}: {statistics.mean(map(len, samples)):.1f} rows show {statistics.mean(shown):.1f} of {causes} "
              f"causes; all of them for {shown.count(causes)} of {len(samples)} seeds")


if __name__ == "__main__":
    main()
