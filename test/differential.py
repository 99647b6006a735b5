#!/usr/bin/env python3
"""Compares generated kernels on our toolkit with a model of CUDA that the host compiler builds.

In a folder that --pack wrote, it takes no seeds and compares with NVIDIA's nvcc instead.
"""

import argparse
import shutil
import sys
import tempfile
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

from harness.array_kernel_generator import ArrayKernelGenerator
from harness.comparison import MODEL_COMPILER, Digests, build, compare, expected_digests
from harness.devices import PACKED_MATRIX, TEST_DIR, Configuration, usable_cores
from harness.kernel_generator import KernelGenerator
from harness.packing import PACKED_DIR, pack, packed_library_path
from harness.programs import AS_PTX_FLAGS

UNOPTIMISED = ["-Ofc", "max"]
# What --spread gives to successive batches: more settings, and whether to skip the optimiser.
SPREAD = (
    ((), False),
    (("portable",), False),
    (("resumable",), False),
    ((), True),
    (("specialised",), False),
    (("portable", "resumable"), True),
)


def parse_options() -> argparse.Namespace:
    parser = argparse.ArgumentParser(description=__doc__)
    add = parser.add_argument
    add("first", type=int, nargs="?", default=0, help="the first seed")
    add("count", type=int, nargs="?", default=0, help="how many kernels")
    add("--arrays", action="store_true", help="write loops over arrays, as ML kernels are")
    add("--source", type=Path, action="append", default=[], help="a program that was kept")
    add("--on", action="append", type=Configuration.parse, help="such as pocl+portable+resumable")
    add("--unoptimised", action="store_true", help="translate without LLVM's optimiser")
    add("--spread", action="store_true", help="vary the form, memory model and optimiser by batch")
    add("--batch", type=int, default=50, help="kernels in each program")
    add("--build", type=Path, default=TEST_DIR.parent / "build", help="the build folder")
    add("--nvcc", type=Path, help="another compiler, such as NVIDIA's")
    add("--as-ptx", action="store_true", help="run what NVIDIA's --nvcc builds on our libraries")
    add("--keep", type=Path, metavar="FOLDER", help="leave the sources and programs there")
    add("--pack", type=Path, metavar="FOLDER", help="compile programs to run on another machine")
    add("-j", "--jobs", type=int, default=usable_cores())
    options = parser.parse_args()
    if not (options.count > 0 or options.source or PACKED_DIR.exists()):
        parser.error("give a first seed and a count, or --source")
    if options.as_ptx and not options.nvcc:
        parser.error("--as-ptx needs --nvcc")
    options.nvcc = options.nvcc or options.build / "toolkit/bin/nvcc"
    return options


def program_for(seeds: range, family: type[KernelGenerator | ArrayKernelGenerator]) -> str:
    """A program that prints a line for each seed's kernel."""
    kernels = [family(seed) for seed in seeds]
    sources = [kernel.source() for kernel in kernels]
    calls = "".join(f"  {kernel.call()}\n" for kernel in kernels)
    return "\n".join([f'#include "{family.header}"\n', *sources, f"int main() {{\n{calls}}}\n"])


def write_sources(options: argparse.Namespace, folder: Path) -> list[Path]:
    sources = [Path(shutil.copy(path, folder / f"kept-{path.name}")) for path in options.source]
    family = ArrayKernelGenerator if options.arrays else KernelGenerator
    end = options.first + options.count
    for start in range(options.first, end, options.batch):
        seeds = range(start, min(start + options.batch, end))
        sources.append(folder / f"{seeds[0]}-{seeds[-1]}.cu")
        sources[-1].write_text(program_for(seeds, family))
    return sources


def check(command: list[str], expected: Digests, matrix: list[Configuration]) -> dict[int, bool]:
    """Prints a line for each configuration, and returns whether each seed agreed on all."""
    agrees = dict.fromkeys(expected, True)
    for configuration in matrix:
        verdict = compare(command, configuration, expected)
        lines = [f"{Path(command[-1]).name} on {configuration}: {verdict}"]
        for seed, log in verdict.wrong.items():
            agrees[seed] = False
            lines += [f"    {seed}: {line}" for line in log[:600].splitlines()]
        print("\n".join(lines) + "\n", end="", flush=True)
    return agrees


def check_source(source: Path, turn: int, options: argparse.Namespace) -> dict[int, bool]:
    """When packing, only compiles."""
    settings, unoptimised = SPREAD[turn % len(SPREAD)] if options.spread else ((), False)
    unoptimised |= options.unoptimised
    compiler = [str(options.nvcc), "-fmad=false", *UNOPTIMISED * unoptimised]
    compiler += AS_PTX_FLAGS * options.as_ptx
    program = build(compiler, source, source.with_suffix(".unoptimised" * unoptimised))
    if options.pack:
        return {}
    expected = expected_digests(MODEL_COMPILER, source, source.with_suffix(".model"))
    bases = options.on or [Configuration("pocl")]
    matrix = [Configuration(base.device, base.settings + settings) for base in bases]
    wrapper = [str(options.build / "toolkit/bin/culantro"), "run"] * options.as_ptx
    return check([*wrapper, str(program)], expected, matrix)


def check_packed(program: Path, folder: Path, options: argparse.Namespace) -> dict[int, bool]:
    nvidia = ["nvcc", "-arch=native", "-fmad=false"]
    expected = expected_digests(nvidia, program.with_suffix(".cu"), folder / program.name)
    command = [f"LD_LIBRARY_PATH={packed_library_path()}", str(program)]
    return check(command, expected, options.on or PACKED_MATRIX)


def main() -> int:
    options = parse_options()
    with tempfile.TemporaryDirectory() as scratch, ThreadPoolExecutor(options.jobs) as pool:
        folder = options.pack / "compiled/generated" if options.pack else options.keep
        folder = (folder or Path(scratch)).resolve()
        folder.mkdir(parents=True, exist_ok=True)
        if PACKED_DIR.exists():
            programs = sorted(p for p in PACKED_DIR.glob("generated/*") if p.suffix != ".cu")
            jobs = [pool.submit(check_packed, program, folder, options) for program in programs]
        else:
            sources = enumerate(write_sources(options, folder), options.first // options.batch)
            jobs = [pool.submit(check_source, source, turn, options) for turn, source in sources]
        agreed = [agrees for job in jobs for agrees in job.result().values()]
    if options.pack:
        pack(options.nvcc.resolve().parent.parent, options.pack)
        return 0
    print(f"{sum(agreed)} kernels agree, {agreed.count(False)} differ")
    return 0 if agreed and all(agreed) else 1


if __name__ == "__main__":
    sys.exit(main())
