"""Compiles each self-checking program once and runs it on every configuration."""

import re
import shlex
import subprocess
import time
from concurrent.futures import ThreadPoolExecutor
from dataclasses import dataclass
from pathlib import Path

from .devices import TEST_DIR, Configuration, execute
from .tally import Tally

# With these, NVIDIA's nvcc builds a program that our libraries can run.
AS_PTX_FLAGS = ("-cudart", "shared", "-arch=compute_75")
PROGRAMS_DIR = TEST_DIR / "programs"
DIRECTIVE = re.compile(r"// (FLAGS|EXPECT|ENV|ONLY|SKIP|FORMS|NEEDS):(.*)")
TIMEOUT_SECONDS = 600


class Program:
    def __init__(self, source: Path) -> None:
        self.source = source.resolve()
        self.name = f"{self.source.parent.name}/{self.source.stem}"
        self._directives: dict[str, list[str]] = {}
        for path in (self.source.with_name("directives.txt"), self.source):
            lines = path.read_text(errors="replace").splitlines() if path.exists() else []
            for match in filter(None, map(DIRECTIVE.match, lines)):
                text = match[2].strip().replace("%S", str(self.source.parent))
                words = [text] if match[1] == "EXPECT" else shlex.split(text, comments=True)
                self._directives.setdefault(match[1], []).extend(words)

    def directive(self, name: str) -> list[str]:
        return self._directives.get(name, [])

    def configurations(self, matrix: list[Configuration]) -> list[Configuration]:
        forced = [
            Configuration(base.device, (form,))
            for form in self.directive("FORMS")
            for base in matrix
            if not base.settings
        ]
        only = list(map(Configuration.parse, self.directive("ONLY")))
        return [
            configuration
            for configuration in dict.fromkeys(matrix + forced)
            if not configuration.matches(self.directive("SKIP"))
            and (not only or configuration.device == "system" or configuration in only)
        ]


def find_programs(path: Path) -> list[Program]:
    """Sources in a group's subfolders are parts of programs, not programs."""
    pattern = "*/*.cu" if path == PROGRAMS_DIR else "*.cu"
    return [Program(source) for source in (sorted(path.glob(pattern)) if path.is_dir() else [path])]


def known_failure(program: Program, configuration: Configuration) -> str | None:
    for line in (PROGRAMS_DIR / "known_failures.txt").read_text().splitlines():
        if line.strip() and not line.startswith("#"):
            name, where, reason = line.split(maxsplit=2)
            if (name, where) == (program.name, str(configuration)):
                return reason
    return None


def wrong_refusal(program: Program, build: subprocess.CompletedProcess[str], out: Path) -> str:
    """Says what is wrong with how the compiler treated a bad input, if anything."""
    message = build.stdout + build.stderr
    if build.returncode == 0:
        return "it compiled, but must be refused"
    if not 0 < build.returncode < 124 or "Stack dump" in message:
        return "the compiler crashed"
    if out.exists():
        return "an output file was left"
    if not re.search(rf"{re.escape(program.source.name)}[:(]\d+", message):
        return "the message gives no file and line"
    # Clang quotes the source, which has every name in it.
    own_words = re.sub(r"^ *\d* \|.*", "", message, flags=re.MULTILINE)
    missing = [word for word in program.directive("EXPECT") if word not in own_words]
    return f"the message does not name {missing[0]}" if missing else ""


@dataclass
class ProgramRunner:
    nvcc: Path | None  # None when the programs were compiled elsewhere.
    output_dir: Path
    matrix: list[Configuration]
    tally: Tally
    flags: tuple[str, ...] = ()
    wrapper: tuple[str, ...] = ()  # The command that starts each program.
    packed: bool = False  # A packed folder has our libraries, but not our nvcc.

    def run_all(self, programs: list[Program], jobs: int) -> None:
        with ThreadPoolExecutor(jobs) as pool:
            list(pool.map(self._test, programs))

    def _test(self, program: Program) -> None:
        executable = self.output_dir / program.name
        if self.packed and "nvcc" in program.directive("NEEDS"):
            reason = "it needs nvcc as it runs, so a pack leaves it out"
            self.tally.record("skipped", f"programs/{program.name}", 0, reason)
            return
        if self.nvcc and not self._compile(program, executable):
            return
        if executable.exists():
            for configuration in program.configurations(self.matrix):
                self._run(program, executable, configuration)

    def _compile(self, program: Program, executable: Path) -> bool:
        """Returns whether there is something to run."""
        executable.parent.mkdir(parents=True, exist_ok=True)
        executable.unlink(missing_ok=True)
        command = [str(self.nvcc), "-std=c++17", f"-I{PROGRAMS_DIR}", str(program.source)]
        command += ["-o", str(executable), *self.flags, *program.directive("FLAGS")]
        start = time.monotonic()
        build = execute(command, TIMEOUT_SECONDS)
        if program.directive("EXPECT"):
            problem = wrong_refusal(program, build, executable)
        else:
            problem = shlex.join(command) if build.returncode else ""
        self.tally.record(
            "failed" if problem else "passed",
            f"programs/{program.name} compiled",
            time.monotonic() - start,
            f"{problem}\n{build.stdout}{build.stderr}",
        )
        return not problem and not program.directive("EXPECT")

    def _run(self, program: Program, executable: Path, configuration: Configuration) -> None:
        command = [*configuration.launcher(), *program.directive("ENV")]
        command += [*self.wrapper, str(executable)]
        start = time.monotonic()
        run = execute(command, TIMEOUT_SECONDS)
        passed = run.returncode == 0 and run.stdout.splitlines()[-1:] == ["PASS"]
        outcome = "passed" if passed and not configuration.report_in(run.stderr) else "failed"
        detail = f"{shlex.join(command)}: exit {run.returncode}\n{run.stdout}{run.stderr}"
        if reason := known_failure(program, configuration):
            if outcome == "failed":
                outcome, detail = "known", reason
            else:
                outcome, detail = "failed", "it passes now: remove it from known_failures.txt"
        name = f"programs/{program.name} on {configuration}"
        self.tally.record(outcome, name, time.monotonic() - start, detail)
