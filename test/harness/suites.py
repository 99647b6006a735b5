"""Runs the unit tests through CTest and the lit tests through lit, and counts their results."""

import json
import re
import subprocess
from pathlib import Path
from xml.etree import ElementTree

from .devices import Configuration
from .tally import Tally

LIT_OUTCOMES = {"PASS": "passed", "XFAIL": "known", "UNSUPPORTED": "skipped"}


def run_for_report(command: list[str], report: Path, name: str, tally: Tally) -> str | None:
    """Runs a test tool on PoCL and returns the report that it wrote."""
    report.unlink(missing_ok=True)
    launcher = Configuration("pocl").launcher()
    run = subprocess.run(launcher + command, capture_output=True, text=True, check=False)
    if report.exists():
        return report.read_text(errors="replace")
    tally.record("failed", name, 0, run.stdout + run.stderr)
    return None


def run_unit_tests(build: Path, jobs: int, tally: Tally) -> None:
    report = build / "test" / "ctest.xml"
    command = ["ctest", "--test-dir", str(build), f"-j{jobs}", "--timeout", "600"]
    command += ["--test-output-size-passed", "1000000", "--output-junit", str(report)]
    if not (text := run_for_report(command, report, "unit", tally)):
        return
    for test in ElementTree.fromstring(text).iter("testcase"):
        name, seconds = f"unit/{test.get('name')}", float(test.get("time", 0))
        output = test.findtext("system-out", "")
        if test.get("status") != "run":
            tally.record("failed", name, seconds, output)
            continue
        cases = re.findall(r"^\[ +(OK|SKIPPED) +\] (\S+) \((\d+) ms\)", output, re.MULTILINE)
        for status, case, milliseconds in cases:
            outcome = "passed" if status == "OK" else "skipped"
            tally.record(outcome, f"{name}/{case}", int(milliseconds) / 1000)
        if not cases:
            tally.record("failed", name, seconds, f"it ran no test\n{output}")


def run_lit_tests(build: Path, paths: list[Path], jobs: int, tally: Tally) -> None:
    report = build / "test" / "lit.json"
    command = [str(build / "bin" / "lit"), f"-j{jobs}", "-o", str(report), *map(str, paths)]
    if not (text := run_for_report(command, report, "lit", tally)):
        return
    for test in json.loads(text)["tests"]:
        outcome = LIT_OUTCOMES.get(test["code"], "failed")
        name = "lit/" + test["name"].partition(" :: ")[2]
        tally.record(outcome, name, test["elapsed"] or 0, test["output"] * (outcome == "failed"))
