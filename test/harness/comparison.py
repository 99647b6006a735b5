"""Builds and runs programs of generated kernels, and compares what each kernel left in memory."""

import re
import sys
from collections import Counter
from dataclasses import dataclass, field
from pathlib import Path

from .devices import TEST_DIR, Configuration, execute

# Each kernel has a shorter limit of its own.
TIMEOUT_SECONDS = 7200
COMMON_FLAGS = ["-std=c++17", "-w", f"-I{TEST_DIR / 'generated'}"]
# The sanitiser proves that the kernels are well defined. A uint4 may be copied over words.
MODEL_COMPILER = ["g++", "-x", "c++", "-ffp-contract=off", "-fno-strict-aliasing"]
MODEL_COMPILER += ["-fsanitize=undefined", "-fno-sanitize-recover"]

Digests = dict[int, str]


@dataclass
class Verdict:
    forms: Counter[str] = field(default_factory=Counter)  # Of the kernels that agree.
    wrong: dict[int, str] = field(default_factory=dict)  # What each wrote on stderr.

    def __str__(self) -> str:
        forms = ", ".join(f"{count} {form}" for form, count in sorted(self.forms.items()))
        wrong = f", WRONG {list(self.wrong)}" if self.wrong else ""
        return f"{self.forms.total()} agree ({forms}){wrong}"


def build(compiler: list[str], source: Path, program: Path) -> Path:
    run = execute([*compiler, *COMMON_FLAGS, str(source), "-o", str(program)], TIMEOUT_SECONDS)
    if run.returncode:
        sys.exit(f"{compiler[0]} failed on {source.name}:\n{run.stderr[:2000]}")
    return program


def digests_in(output: str) -> Digests:
    return {int(seed): text for seed, text in re.findall(r"^(\d+) (.*)", output, re.MULTILINE)}


def expected_digests(compiler: list[str], source: Path, program: Path) -> Digests:
    run = execute([str(build(compiler, source, program))], TIMEOUT_SECONDS)
    if run.returncode or not run.stdout:
        sys.exit(f"{program.name} failed:\n{run.stdout[-500:]}{run.stderr[-500:]}")
    return digests_in(run.stdout)


def compare(command: list[str], configuration: Configuration, expected: Digests) -> Verdict:
    """Runs the program, and again from the next kernel each time that one ends it."""
    verdict, done = Verdict(), -1
    # With a cache, PoCL compiles each kernel a second time to give us a binary.
    settings = ["CULANTRO_LOG=launches,errors", "CULANTRO_CACHE_DIR="]
    while done < max(expected):
        launcher = [*configuration.launcher(), *settings, f"RESUME_AFTER={done}"]
        run = execute([*launcher, *command], TIMEOUT_SECONDS)
        digests = digests_in(run.stdout)
        _, *logs = re.split(r"^== seed (\d+)\n", run.stderr, flags=re.MULTILINE)
        if not logs:
            sys.exit(f"{command[-1]} did not start on {configuration}:\n{run.stderr}")
        for done, log in zip(map(int, logs[::2]), logs[1::2], strict=True):
            form = re.search(r"(\w+) form", log)
            if form and not configuration.report_in(log) and digests.get(done) == expected[done]:
                verdict.forms[form[1]] += 1
            else:
                got = digests.get(done, f"exit {run.returncode}")
                verdict.wrong[done] = f"expected {expected[done]}, got {got}\n{log}"
    return verdict
