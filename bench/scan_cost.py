#!/usr/bin/env python3
"""Measures scans and hunts of Debian's sources in clean builds.

A clean build is the processor time of one configure and build of the default configuration from nothing, by the
project's own commands. It is measured beside each case, with no compiler cache.
"""

import argparse
import json
import os
import re
import shlex
import shutil
import subprocess
import tempfile
import tomllib
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from pathlib import Path

from timing import measure

ROOT = Path(__file__).resolve().parent.parent
FAULTLINE = os.environ.get("FAULTLINE", str(ROOT / "build/faultline"))
MBEDTLS_BUILD = """\
for unit in "$FAULTLINE_SOURCE"/source/library/*.c; do
  cc -O2 -fPIC $FAULTLINE_DEFINES -DMBEDTLS_CONFIG_FILE='"mbedtls/check_config.h"' \\
    -I"$FAULTLINE_SOURCE/source/include" -c "$unit" || failed=1
done
test -z "$failed" && cc -shared -Wl,--no-undefined -o libmbedtls.so ./*.o
"""


def cmake_build(project: Path, more: Sequence[str] = ()) -> str:
    build = tomllib.loads((project / "faultline.toml").read_text())["build"]
    source = project / build.get("source", ".")
    configure = ["cmake", "-G", "Ninja", "-S", str(source), "-B", ".", *build.get("arguments", []), *more]
    return shlex.join(configure) + " && { ninja -k0 || true; }"


def from_recipe(recipe: Path) -> Callable[[Path, Path], str]:
    def set_up(source: Path, project: Path) -> str:
        shutil.copytree(recipe, project)
        shutil.copytree(source, project / "source", symlinks=True)
        return cmake_build(project)

    return set_up


def clean_build_of(source: Path, project: Path) -> str:
    """The project's own commands, for what `init` has found. Tests are built where `init` has turned them on."""
    settings = tomllib.loads((project / "faultline.toml").read_text())
    build = settings["build"]
    tests = settings.get("test", {})
    if build["system"] == "cmake":
        needs = tests.get("needs", [])
        return cmake_build(project, [f"-D{need.lstrip('!')}={'OFF' if need[0] == '!' else 'ON'}" for need in needs])
    # Meson spells "off" in two ways.
    off = " ".join(f"-D{pin[1:]}=$off" for pin in settings["options"]["pin"] if pin[0] == "!" and "=" not in pin)
    commands = {"kconfig": "make defconfig && make",
                "autoconf": "{ test -f configure || autoreconf -i; } && ./configure && make",
                "meson": f"for off in false disabled; do meson setup tree {off} && break; done && ninja -C tree",
                "cargo": "cargo build" + ("" if "*" in tests.get("skip", []) else " && cargo test --no-run")}
    folder = shlex.quote(build.get("source", "."))
    return f"cp -a {shlex.quote(str(source))}/. . && cd {folder} && {commands.get(build['system'], 'make')}"


def from_init(source: Path, project: Path) -> str:
    shutil.copytree(source, project, symlinks=True)
    measure(FAULTLINE, "init", project)
    return clean_build_of(source, project)


def mbedtls_rules(checks: str, options: list[str]) -> list[str]:
    """The conditions of check_config.h's errors that only test macros, as constraints. Other macros are undefined."""
    checks = checks.replace("\\\n", " ")
    rules = []
    for condition in re.findall(r"^#if (.*)\n#error", checks, re.M):
        names = re.findall(r"defined *\(? *(\w+)", condition)
        if re.sub(r"defined *\(? *\w+|[\s()!&|]", "", condition) or not set(names) & set(options):
            continue
        condition = re.sub(r"defined *(?:\( *(\w+) *\)|(\w+))",
                           lambda test: name if (name := test[1] or test[2]) in options else "(!MbedTLS)", condition)
        rules.append("!(" + " ".join(condition.replace("&&", "&").replace("||", "|").split()) + ")")
    return rules


def mbedtls(source: Path, project: Path) -> str:
    """The options are those that config.h turns on."""
    shutil.copytree(source, project / "source", symlinks=True)
    headers = source / "include/mbedtls"
    options = re.findall(r"^#define (MBEDTLS_\w+) *$", (headers / "config.h").read_text(), re.M)
    options.remove("MBEDTLS_CONFIG_H")
    rules = mbedtls_rules((headers / "check_config.h").read_text(), options)
    (project / "features.uvl").write_text("features\n\tMbedTLS {abstract}\n\t\toptional\n"
                                          + "".join(f"\t\t\t{option}\n" for option in options)
                                          + "constraints\n" + "".join(f"\t{rule}\n" for rule in rules))
    (project / "faultline.toml").write_text(f"[build]\ncommand = '''\n{MBEDTLS_BUILD}'''\n")
    defines = " ".join("-D" + option for option in options)
    return f"FAULTLINE_SOURCE={shlex.quote(str(project))} FAULTLINE_DEFINES='{defines}'; {MBEDTLS_BUILD}"


@dataclass(frozen=True)
class Case:
    package: str
    command: str
    set_up: Callable[[Path, Path], str]  # makes the project, and returns the command of its clean build


def known_cases(curl_recipe: Path) -> dict[str, Case]:
    libxml2 = from_recipe(ROOT / "examples/libxml2")
    return {"curl": Case("curl", "scan", from_recipe(curl_recipe)),
            "libxml2": Case("libxml2", "scan", libxml2),
            "libxml2-hunt": Case("libxml2", "hunt", libxml2),
            "mbedtls": Case("mbedtls", "scan", mbedtls)}


def run_case(name: str, case: Case, work: Path, jobs: int) -> None:
    source = work / "sources" / case.package
    if not source.exists():
        subprocess.run([ROOT / "scripts/fetch-debian-source", case.package, source], check=True)
    project = work / name.replace(":", "-")
    shutil.rmtree(project, ignore_errors=True)
    build = case.set_up(source, project)
    with tempfile.TemporaryDirectory() as tree:
        clean = measure("env", "-C", tree, "sh", "-c", build).cpu
    # The statuses up to 3 are verdicts.
    run = measure("sh", "-c", '"$@" 2>"$0.log"; test $? -le 3', project,
                  FAULTLINE, case.command, project, "--json", "--jobs", str(jobs))
    result = json.loads(run.output)
    print(f"{name}: {run.cpu / clean:.1f} clean builds of {clean:.1f} s; {result['builds']} builds, of which "
          f"{result['dry_runs']} dry; {result['replays']} replays; own work {result['own_seconds']:.1f} s; "
          f"{run.mebibytes:.0f} MiB; {result['verdict']}; {len({fault['cause'] for fault in result['faults']})} causes")
    for kind in ("faults", "missing_constraints", "unjudged"):
        for finding in result[kind]:
            print(f"  {kind} {finding['cause']}: {' && '.join(finding['interaction'])}"
                  f"{'' if finding['confirmed'] else ' (not confirmed)'}: {finding['signature']}", flush=True)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("cases", nargs="+", metavar="CASE",
                        help="curl, libxml2, libxml2-hunt or mbedtls; or scan:PACKAGE or hunt:PACKAGE, after `init`")
    parser.add_argument("--curl-recipe", type=Path, default=ROOT.parent / "shared/cases/curl")
    parser.add_argument("--work", type=Path, default=ROOT / "build/scan-cost", help="for the sources and the projects")
    parser.add_argument("--jobs", type=int, default=1)
    arguments = parser.parse_args()
    os.environ["CCACHE_DISABLE"] = "1"
    (arguments.work / "sources").mkdir(parents=True, exist_ok=True)
    for name in arguments.cases:
        command, _, package = name.partition(":")
        case = Case(package, command, from_init) if package else known_cases(arguments.curl_recipe)[name]
        run_case(name, case, arguments.work.resolve(), arguments.jobs)


if __name__ == "__main__":
    main()
