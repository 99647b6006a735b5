#!/usr/bin/env python3
"""Compares generated kernels on our toolkit with a model of CUDA that the host compiler builds."""

import argparse
import sys
import tempfile
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

from harness.devices import TEST_DIR, Configuration, execute, usable_cores
from harness.kernel_generator import program_for

BATCH = 10
TIMEOUT_SECONDS = 1800
COMMON_FLAGS = ["-std=c++17", "-w", f"-I{TEST_DIR / 'generated'}"]
# The sanitiser proves that the kernels are well defined. A uint4 may be copied over words.
MODEL_COMPILER = ["g++", "-x", "c++", "-ffp-contract=off", "-fno-strict-aliasing"]
MODEL_COMPILER += ["-fsanitize=undefined", "-fno-sanitize-recover"]
UNOPTIMISED = ["-Ofc", "max"]


def parse_options() -> argparse.Namespace:
    parser = argparse.ArgumentParser(description=__doc__)
    add = parser.add_argument
    add("first", type=int, help="the first seed")
    add("count", type=int, help="how many kernels")
    add("--on", action="append", type=Configuration.parse, help="such as pocl+portable+resumable")
    add("--unoptimised", action="store_true", help="also translate without LLVM's optimiser")
    add("--nvcc", type=Path, default=TEST_DIR.parent / "build/toolkit/bin/nvcc")
    add("--keep", type=Path, metavar="FOLDER", help="leave the sources and programs there")
    add("-j", "--jobs", type=int, default=usable_cores())
    return parser.parse_args()


def build(compiler: list[str], source: Path, program: Path) -> str:
    run = execute([*compiler, *COMMON_FLAGS, str(source), "-o", str(program)], TIMEOUT_SECONDS)
    if run.returncode:
        sys.exit(f"{compiler[0]} failed on {source.name}:\n{run.stderr[:2000]}")
    return str(program)


def check_batch(seeds: range, folder: Path, options: argparse.Namespace) -> set[int]:
    """Returns the seeds whose kernels went wrong somewhere."""
    source = folder / f"from{seeds.start}.cu"
    source.write_text(program_for(seeds))
    model = execute([build(MODEL_COMPILER, source, source.with_suffix(".model"))], TIMEOUT_SECONDS)
    if model.returncode:
        sys.exit(f"the model failed on {source.name}:\n{model.stdout}{model.stderr}")
    wrong = set()
    for flags in [[], UNOPTIMISED] if options.unoptimised else [[]]:
        compiler = [str(options.nvcc), "-fmad=false", *flags]
        program = build(compiler, source, source.with_suffix(".plain" if flags else ""))
        for configuration in options.on or [Configuration("pocl")]:
            run = execute([*configuration.launcher(), program], TIMEOUT_SECONDS)
            faulted = configuration.report_in(run.stderr)
            lines = zip(seeds, model.stdout.splitlines(), strict=True)
            here = [seed for seed, line in lines if faulted or line not in run.stdout]
            if here:
                print(f"WRONG on {configuration}", *flags, here, run.stderr[:500], flush=True)
            wrong.update(here)
    return wrong


def main() -> int:
    options = parse_options()
    end = options.first + options.count
    batches = [range(start, min(start + BATCH, end)) for start in range(options.first, end, BATCH)]
    with tempfile.TemporaryDirectory() as scratch, ThreadPoolExecutor(options.jobs) as pool:
        folder = options.keep or Path(scratch)
        folder.mkdir(parents=True, exist_ok=True)
        wrong = sum(map(len, pool.map(lambda seeds: check_batch(seeds, folder, options), batches)))
    print(f"{options.count - wrong} kernels agree, {wrong} differ")
    return int(wrong > 0)


if __name__ == "__main__":
    sys.exit(main())
