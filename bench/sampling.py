#!/usr/bin/python3
"""Measures `faultline sample` on public models, beside SamplingCA, CAmpactor and ScalableCA if they are given.

Every sample, the peers' too, must pass `faultline check`, which shares none of the sampler's data structures.
"""

import argparse
import csv
import json
import shutil
import tempfile
from dataclasses import dataclass
from pathlib import Path

from timing import Run, measure

ROOT = Path(__file__).resolve().parent.parent
FAULTLINE = ROOT / "build/faultline"
LARGEST_CHECKED_FILE = 256 << 20

# The peers do not finish the larger ones in minutes.
SMALL = ["axtls.dimacs", "berkeleydb.dimacs", "soletta.xml", "eshop.xml", "busybox.dimacs"]
MEDIUM = ["financialservices01.dimacs", "automotive01.dimacs"]
TREES = ["axtls.xml", "berkeleydb.xml", "eshop.xml", "busybox.xml", "financialservices01.xml", "automotive01.xml",
         "linux.xml"]


@dataclass(frozen=True)
class Part:
    models: list[str]
    cover: str
    strength: int
    seconds: int

    def goal(self) -> list[str]:
        return ["--cover", self.cover, "-t", str(self.strength)]


PARTS = {
    "first": Part(SMALL + MEDIUM + ["linux.xml"], "all", 2, 0),
    "shrunk": Part(SMALL + MEDIUM, "all", 2, 10),
    "leaves": Part(TREES, "leaves", 2, 60),
    "triples": Part(["eshop.xml", "busybox.dimacs"], "all", 3, 30),
    "peer-triples": Part(SMALL[:3], "all", 3, 0),
    "largest": Part(["automotive02.xml"], "all", 2, 0),
}


def report(tool: str, model: Path, sample: Path, part: Part, run: Run, note: str) -> None:
    """Ends the benchmark unless the sample is valid and complete."""
    if sample.stat().st_size > LARGEST_CHECKED_FILE:
        check = measure(ROOT / "build/bench/check_large_sample", model, sample)
    else:
        check = measure(FAULTLINE, "check", model, sample, *part.goal(), "--json")
    counts = json.loads(check.output)
    print(f"{model.name:28}{tool:12}{counts['size']:7}{run.wall:9.2f}{run.cpu:9.2f}{run.mebibytes:7.0f}"
          f"{counts['covered']:14}  {note}", flush=True)


def as_dimacs(model: Path, scratch: Path) -> tuple[Path, list[str]]:
    """The model as the peers read it, and the names of its variables."""
    dimacs = scratch / "model.cnf"  # SamplingCA needs this extension
    if model.suffix == ".dimacs":
        shutil.copyfile(model, dimacs)
    else:
        measure(FAULTLINE, "convert", model, "-o", dimacs)
    comments = (line.split(maxsplit=2) for line in dimacs.read_text().splitlines() if line.startswith("c "))
    names = {int(words[1]): words[2] for words in comments if len(words) == 3 and words[1].isdigit()}
    return dimacs, [names[number] for number in sorted(names)]


def as_sample(table: Path, names: list[str]) -> Path:
    sample = table.with_suffix(".csv")
    with sample.open("w", newline="") as file:
        csv.writer(file).writerows([names, *(line.split()[:len(names)] for line in table.read_text().splitlines())])
    return sample


def race_on_triples(arguments: argparse.Namespace, model: Path, part: Part, pairs: Path, names: list[str]) -> None:
    """ScalableCA extends a pairwise sample, and stops by itself. Our two threads then get half of its time each."""
    theirs, ours = pairs.with_name("triples.txt"), pairs.with_name("sample.csv")
    run = measure(arguments.scalableca, "-input_cnf_path", pairs.with_name("model.cnf"), "-init_2wiseCA_file_path",
                  pairs, "-output_testcase_path", theirs, "-seed", arguments.seed)
    report("ScalableCA", model, as_sample(theirs, names), part, run, "after SamplingCA")
    run = measure(FAULTLINE, "sample", model, *part.goal(), "--time", f"{run.cpu / 2:.2f}", "-o", ours)
    report("faultline", model, ours, part, run, "in that time")


def run_peers(arguments: argparse.Namespace, model: Path, part: Part, ours: Run, scratch: Path) -> None:
    """SamplingCA makes a first sample, and CAmpactor shrinks that. Neither runs its formula simplifier."""
    dimacs, names = as_dimacs(model, scratch)
    first = scratch / "first.txt"
    run = measure(arguments.samplingca, "-input_cnf_path", dimacs, "-output_testcase_path", first,
                  "-seed", arguments.seed, "-use_formula_simplification", "0")
    if part.strength == 3:
        race_on_triples(arguments, model, part, first, names)
    elif part.seconds == 0:
        report("SamplingCA", model, as_sample(first, names), part, run, f"{run.cpu / ours.cpu:.1f} times our CPU")
    elif arguments.campactor:
        shrunk = scratch / "shrunk.txt"
        run = measure(arguments.campactor, "-i", dimacs, "--init_PCA_path", first, "-o", shrunk,
                      "--seed", arguments.seed, "--nosimplcnf")
        report("CAmpactor", model, as_sample(shrunk, names), part, run, "after SamplingCA")


def run_part(arguments: argparse.Namespace, part: Part, scratch: Path) -> None:
    options = [*part.goal(), "--time", str(part.seconds), "--seed", arguments.seed]
    print(f"\nfaultline sample {' '.join(options)}")
    print(f"{'model':28}{'tool':12}{'rows':>7}{'wall s':>9}{'CPU s':>9}{'MiB':>7}{'interactions':>14}")
    for name in part.models:
        model = arguments.models / name
        sample = scratch / "sample.csv"
        run = measure(FAULTLINE, "sample", model, *options, "-o", sample, "--json")
        report("faultline", model, sample, part, run, f"lower bound {json.loads(run.output)['lower_bound']}")
        has_peer = arguments.samplingca if part.strength == 2 else arguments.scalableca
        if has_peer and name in SMALL and part.cover == "all":
            run_peers(arguments, model, part, run, scratch)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("parts", nargs="+", choices=list(PARTS))
    parser.add_argument("--models", type=Path, default=ROOT.parent / "shared/models", help="the public models' folder")
    parser.add_argument("--samplingca", type=Path, help="SamplingCA's binary")
    parser.add_argument("--campactor", type=Path, help="CAmpactor's binary; needs --samplingca too")
    parser.add_argument("--scalableca", type=Path, help="ScalableCA's binary; needs --samplingca too")
    parser.add_argument("--seed", default="1")
    arguments = parser.parse_args()
    with tempfile.TemporaryDirectory() as scratch:
        for name in arguments.parts:
            run_part(arguments, PARTS[name], Path(scratch))


if __name__ == "__main__":
    main()
