#!/usr/bin/env python3
"""Runs tests against an existing build. docs/development.md says how to write them."""

import argparse
import os
import sys
from pathlib import Path

from harness.devices import (
    DEFAULT_MATRIX,
    FULL_MATRIX,
    PACKED_MATRIX,
    TEST_DIR,
    Configuration,
    usable_cores,
)
from harness.packing import PACKED_DIR, pack, packed_library_path
from harness.programs import AS_PTX_FLAGS, PROGRAMS_DIR, ProgramRunner, find_programs
from harness.suites import run_lit_tests, run_unit_tests
from harness.tally import Tally

UNIT_DIR = TEST_DIR / "unit"
LIT_DIR = TEST_DIR / "lit"


def parse_options() -> argparse.Namespace:
    parser = argparse.ArgumentParser(description=__doc__)
    add = parser.add_argument
    add("paths", nargs="*", type=Path, help="test/unit, or files and folders of lit or programs")
    add("--on", action="append", type=Configuration.parse, help="such as pocl or system+portable")
    add("--all-devices", action="store_true", help="also run on pocl7 and intel")
    add("--build", type=Path, default=TEST_DIR.parent / "build", help="the build folder")
    add("--nvcc", type=Path, help="another compiler for the programs, such as NVIDIA's")
    add("--as-ptx", action="store_true", help="run what NVIDIA's --nvcc builds on our libraries")
    add("--pack", type=Path, metavar="FOLDER", help="compile programs to run on another machine")
    add("-j", "--jobs", type=int, default=usable_cores())
    add("-v", "--verbose", action="store_true", help="also show what passes, with its output")
    options = parser.parse_args()
    if options.as_ptx and not options.nvcc:
        parser.error("--as-ptx needs --nvcc")
    for path in options.paths:
        if not path.exists():
            parser.error(f"{path} does not exist")
    return options


def make_runner(options: argparse.Namespace, tally: Tally) -> ProgramRunner:
    build = options.build.resolve()
    nvcc = options.nvcc or build / "toolkit/bin/nvcc"
    if options.pack:
        return ProgramRunner(nvcc, options.pack / "compiled", [], tally, packed=True)
    if PACKED_DIR.exists():
        os.environ["LD_LIBRARY_PATH"] = packed_library_path()
        return ProgramRunner(None, PACKED_DIR, options.on or PACKED_MATRIX, tally, packed=True)
    os.environ.setdefault("CULANTRO_CACHE_DIR", str(build / "test/cache"))
    matrix = options.on or (FULL_MATRIX if options.all_devices else DEFAULT_MATRIX)
    if options.as_ptx:
        wrapper = (str(build / "toolkit/bin/culantro"), "run")
        return ProgramRunner(nvcc, build / "test/as-ptx", matrix, tally, AS_PTX_FLAGS, wrapper)
    return ProgramRunner(nvcc, build / "test/programs", matrix, tally)


def main() -> int:
    options = parse_options()
    build = options.build.resolve()
    only_programs = options.pack or options.nvcc or PACKED_DIR.exists()
    everything = [PROGRAMS_DIR] if only_programs else [UNIT_DIR, LIT_DIR, PROGRAMS_DIR]
    paths = [path.resolve() for path in options.paths] or everything
    lit_paths = [path for path in paths if path.is_relative_to(LIT_DIR)]
    unit_paths = [path for path in paths if path.is_relative_to(UNIT_DIR)]
    program_paths = [path for path in paths if path not in lit_paths + unit_paths]

    # glibc then overwrites freed memory, so that a use after free fails every time.
    os.environ.setdefault("MALLOC_PERTURB_", "165")
    tally = Tally(options.verbose)
    runner = make_runner(options, tally)
    if unit_paths:
        run_unit_tests(build, options.jobs, tally)
    if lit_paths:
        run_lit_tests(build, lit_paths, options.jobs, tally)
    runner.run_all([p for path in program_paths for p in find_programs(path)], options.jobs)
    if options.pack:
        pack(build / "toolkit", options.pack)
    tally.print_summary()
    return 0 if tally.counts["passed"] and not tally.counts["failed"] else 1


if __name__ == "__main__":
    sys.exit(main())
