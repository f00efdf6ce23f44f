#!/usr/bin/env python3
"""Seeds one bug at a time into lz4 or the crate smallvec, hunts with the default settings, and prints the line's rank.

The bugs of lz4 are drawn by `faultline evaluate`, whose operators flatter any method that mutates. So those that no
operator undoes, the deleted statements, are counted apart. The bugs of smallvec were written for this benchmark, and
are model-labelled. A line that is not listed takes its rank from `faultline locate`, but at least 21.
"""

import argparse
import json
import os
import shutil
import statistics
import subprocess
from dataclasses import dataclass
from pathlib import Path
from typing import Any

from scan_cost import FAULTLINE, ROOT
from timing import measure

LISTED = 20
REGISTRY = Path("/usr/share/cargo/registry")


@dataclass(frozen=True)
class Bug:
    file: str
    line: int
    old: str
    new: str
    kind: str = "written"


SMALLVEC_BUGS = [Bug("src/lib.rs", 455, "(ptr, len)", "(ptr, len & !1)"),
                 Bug("src/lib.rs", 1592, "buf.len()", "self.len()"),
                 Bug("src/lib.rs", 1614, "self.len()", "self.capacity()"),
                 Bug("src/lib.rs", 1661, "push(value)", "insert(0, value)"),
                 Bug("src/lib.rs", 2077, "N,", "N - 1,")]


def faultline(*arguments: str | Path) -> tuple[dict[str, Any], float]:
    """The JSON and the processor time. The statuses up to 3 are verdicts."""
    run = measure("sh", "-c", '"$@" 2>/dev/null; test $? -le 3', "sh", FAULTLINE, *arguments, "--json")
    return json.loads(run.output or "{}"), run.cpu


def set_up_lz4(work: Path, project: Path, count: int) -> list[Bug]:
    source = work / "sources/lz4"
    if not source.exists():
        subprocess.run([ROOT / "scripts/fetch-debian-source", "lz4", source], check=True)
    shutil.copytree(ROOT / "bench/corpus/lz4", project)
    shutil.copytree(source / "lib", project / "lib")
    seeded, _ = faultline("evaluate", project, "--optional-code", "--executed-code", "--bugs", str(3 * count),
                          "--combined", "0", "--isolate", "0", "--state", work / "lz4-evaluation", "-j1")
    return [Bug(bug["file"], bug["line"], bug["original"], bug["replacement"], bug["operator"])
            for bug in seeded["bugs"] if bug["outcome"] == "fails_some"][:count]


def set_up_smallvec(work: Path, project: Path) -> list[Bug]:
    subprocess.run([ROOT / "scripts/setup", "smallvec"], check=True)
    (work / "cargo").mkdir(exist_ok=True)
    (work / "cargo/config.toml").write_text('[source.crates-io]\nreplace-with = "debian"\n'
                                            f'[source.debian]\ndirectory = "{REGISTRY}"\n')
    os.environ["CARGO_HOME"] = str(work / "cargo")
    shutil.copytree(REGISTRY / "smallvec-1.9.0", project)
    # The features that need a nightly compiler, or that no test has, are left out.
    options = "".join(f"\t\t\t{name}\n" for name in ("union", "write", "serde", "const_generics", "const_new"))
    (project / "features.uvl").write_text(
        f"features\n\tsmallvec {{abstract}}\n\t\toptional\n{options}constraints\n\tconst_new => const_generics\n")
    (project / "faultline.toml").write_text('[build]\nsystem = "cargo"\n[test]\nskip = ["doctests"]\n'
                                            '[source]\ncode = ["src/*.rs"]\ntests = ["src/tests.rs"]\n')
    return SMALLVEC_BUGS


def rank_of(bug: Bug, rankings: list[list[dict[str, Any]]]) -> int | None:
    """Last among its ties."""
    return min((sum(other["score"] >= entry["score"] for other in ranking) for ranking in rankings
                for entry in ranking if (entry.get("file"), entry.get("line")) == (bug.file, bug.line)), default=None)


def hunt_for(bug: Bug, project: Path) -> int | None:
    file, state = project / bug.file, project.parent / f"{project.name}-{bug.line}"
    sound = file.read_bytes()
    lines = sound.split(b"\n")
    is_statement = bug.new.endswith(";")
    lines[bug.line - 1] = lines[bug.line - 1].replace(bug.old.encode(),
                                                      (bug.new if is_statement or bug.kind in ("written", "CRP", "COI")
                                                       else f"({bug.new})").encode(), 1)
    file.write_bytes(b"\n".join(lines))
    shutil.rmtree(state, ignore_errors=True)
    hunt, cpu = faultline("hunt", project, "--state", state, "-j1")
    faults = hunt["faults"]
    rank = rank_of(bug, [fault["locations"] for fault in faults])
    alone = rank_of(bug, [faultline("locate", state, "--fault", str(fault["number"]))[0].get("ranking", [])
                          for fault in faults])
    file.write_bytes(sound)
    if rank is None and alone is not None:
        rank = max(alone, LISTED + 1)
    print(f"{bug.file}:{bug.line} {bug.kind}: rank {rank}, by spectra {alone}; {len(faults)} faults; {cpu:.0f} s, of "
          f"which locating {hunt['locating_seconds']:.0f}", flush=True)
    return rank


def print_ranks(title: str, ranks: list[int | None]) -> None:
    known = [rank for rank in ranks if rank is not None]
    if known:
        print(f"{title}: {len(ranks)} bugs, {len(ranks) - len(known)} not ranked; median {statistics.median(known)}, "
              f"mean {statistics.mean(known):.1f}; {sum(rank <= 5 for rank in known)} among the first five")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("system", choices=["lz4", "smallvec"])
    parser.add_argument("--bugs", type=int, default=12, help="how many to seed into lz4")
    parser.add_argument("--work", type=Path, default=ROOT / "build/locate-bugs")
    arguments = parser.parse_args()
    os.environ["CCACHE_DISABLE"] = "1"
    work: Path = arguments.work.resolve()
    (work / "sources").mkdir(parents=True, exist_ok=True)
    project = work / f"seeded-{arguments.system}"
    shutil.rmtree(project, ignore_errors=True)
    bugs = set_up_lz4(work, project, arguments.bugs) if arguments.system == "lz4" else set_up_smallvec(work, project)
    ranks = [(bug, hunt_for(bug, project)) for bug in bugs]
    print_ranks("all", [rank for _, rank in ranks])
    print_ranks("deleted statements", [rank for bug, rank in ranks if bug.kind == "SDL"])


if __name__ == "__main__":
    main()
