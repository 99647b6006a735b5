#!/usr/bin/env python3
"""Checks the named files, or all: clang-format, clang-tidy, ruff, mypy and shellcheck."""

import hashlib
import json
import os
import re
import shlex
import subprocess
import sys
from collections.abc import Sequence
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

ROOT = Path(__file__).resolve().parent.parent
BUILD = ROOT / (f"build-llvm{os.environ['LLVM']}" if os.environ.get("LLVM") else "build")
CACHE = Path(os.environ.get("XDG_CACHE_HOME", Path.home() / ".cache")) / "culantro-lint"
CXX_SUFFIXES = {".c", ".cpp", ".cu", ".cuh", ".h", ".hpp"}
LIT_TESTS = ROOT / "test/lit"


def check(command: Sequence[str | Path], files: Sequence[Path]) -> bool:
    if not files:
        return True
    run = subprocess.run([*command, *files], cwd=ROOT, capture_output=True, text=True, check=False)
    if run.returncode:
        print(run.stdout + run.stderr, end="", flush=True)
    return run.returncode == 0


def project_files() -> list[Path]:
    listing = ["git", "ls-files", "--cached", "--others", "--exclude-standard"]
    names = subprocess.check_output(listing, cwd=ROOT, text=True).splitlines()
    return [ROOT / name for name in names if (ROOT / name).is_file()]


def is_shell_script(path: Path) -> bool:
    return re.match(rb"#!.*\b(ba)?sh\n", path.read_bytes()) is not None


def tidy_key(source: Path, command: str) -> str:
    """Covers all that a verdict depends on: the tool, its settings and the text that it sees."""
    arguments = shlex.split(command)
    arguments = [*arguments[: arguments.index("-o")], "-E", "-frewrite-includes", str(source)]
    queries = [arguments, ["clang-tidy-22", "--version"]]
    texts = [subprocess.run(q, cwd=BUILD, capture_output=True, check=False).stdout for q in queries]
    settings = [folder / ".clang-tidy" for folder in source.parents]
    texts += [path.read_bytes() for path in settings if path.exists()]
    everything = b"\0".join([command.encode(), *texts])
    return hashlib.sha256(everything.replace(bytes(ROOT), b"")).hexdigest()


def tidy(source: Path, command: str) -> bool:
    verdict = CACHE / tidy_key(source, command)
    if not verdict.exists() and check(["clang-tidy-22", "--quiet", "-p", BUILD], [source]):
        verdict.touch()
    return verdict.exists()


def parts_of(unit: Path) -> list[Path]:
    """The sources that one compile command covers, which are several in a unity build."""
    if unit.parent.name != "Unity":
        return [unit]
    lines = unit.read_text().splitlines()
    return [Path(line.split('"')[1]) for line in lines if line.startswith("#include")]


def check_cxx(files: list[Path]) -> bool:
    # Reformatting would break the checks that lit tests keep in their comments.
    formatted = [path for path in files if not path.is_relative_to(LIT_TESTS)]
    results = [check(["clang-format-22", "--dry-run", "--Werror"], formatted)]
    database = json.loads((BUILD / "compile_commands.json").read_text())
    commands = {Path(entry["file"]): entry["command"] for entry in database}
    sources = [unit for unit in commands if not set(files).isdisjoint(parts_of(unit))]
    with ThreadPoolExecutor(int(os.environ.get("JOBS", len(os.sched_getaffinity(0))))) as pool:
        results += pool.map(lambda source: tidy(source, commands[source]), sources)
    return all(results)


def python_tools() -> Path:
    """Installs ruff and mypy in an environment of their own, once, and returns its bin folder."""
    requirements = ROOT / "tools/requirements.txt"
    home = CACHE / f"python-{hashlib.sha256(requirements.read_bytes()).hexdigest()[:12]}"
    if not (home / "bin/mypy").exists():
        subprocess.run([sys.executable, "-m", "venv", home], check=True)
        install = ["install", "--quiet", "--disable-pip-version-check", "-r", str(requirements)]
        subprocess.run([home / "bin/pip", *install], check=True)
    return home / "bin"


def check_python(files: list[Path]) -> bool:
    if not files:
        return True
    tools = python_tools()
    results = [check([tools / "ruff", "check"], files)]
    results += [check([tools / "ruff", "format", "--diff"], files)]
    # Scripts in different folders may share a name, which one run of mypy does not allow.
    typed = [path for path in files if not path.is_relative_to(LIT_TESTS)]
    for folder in {path.parent for path in typed}:
        results += [check([tools / "mypy"], [path for path in typed if path.parent == folder])]
    return all(results)


def main() -> int:
    files = sorted({Path(name).resolve() for name in sys.argv[1:]}) or project_files()
    if missing := [str(path) for path in files if not path.is_file()]:
        sys.exit(f"lint: no such file: {' '.join(missing)}")
    CACHE.mkdir(parents=True, exist_ok=True)
    results = [
        check(["shellcheck"], list(filter(is_shell_script, files))),
        check_python([path for path in files if path.suffix == ".py"]),
        check_cxx([path for path in files if path.suffix in CXX_SUFFIXES]),
    ]
    print(f"Lint {'passed' if all(results) else 'FAILED'} on {len(files)} files")
    return 0 if all(results) else 1


if __name__ == "__main__":
    sys.exit(main())
