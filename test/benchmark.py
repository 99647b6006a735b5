#!/usr/bin/env python3
"""Times the benchmarks on Culantro and, where there is an NVIDIA GPU, on CUDA in the same run."""

import argparse
import os
import statistics
import sys
import tempfile
from collections.abc import Iterable
from concurrent.futures import ThreadPoolExecutor
from dataclasses import dataclass, field
from pathlib import Path

from harness.devices import TEST_DIR, Configuration, execute, usable_cores
from harness.packing import PACKED_DIR, pack, packed_library_path
from harness.programs import PROGRAMS_DIR, Program

BENCH_DIR = TEST_DIR / "bench"
BY_HAND_DIR = BENCH_DIR / "by_hand"
BY_HAND_GROUPS = ("ml", "warp")
TIMEOUT_SECONDS = 900


@dataclass
class Timings:
    device: str = "no device"
    microseconds: dict[str, float] = field(default_factory=dict)
    error: str = ""


def find_nvidia_tool(name: str) -> Path | None:
    """Passes over our own tool of that name."""
    found = (Path(folder, name) for folder in [*os.get_exec_path(), "/usr/local/cuda/bin"])
    return next((p for p in found if p.exists() and not p.with_name("culantro").exists()), None)


def find_nvidia_compiler() -> Path | None:
    """NVIDIA's nvcc, if it is installed and has a GPU to run on."""
    lister = find_nvidia_tool("nvidia-smi")
    has_gpu = lister and execute([str(lister), "-L"], 60).returncode == 0
    return find_nvidia_tool("nvcc") if has_gpu else None


def compile_groups(
    compiler: list[str], groups: list[Path], folder: Path, by_hand: bool = False
) -> None:
    def build(output: Path, inputs: list[Path], flags: Iterable[str]) -> Path:
        command = [*compiler, "-std=c++17", "-O3", f"-I{BENCH_DIR}", f"-I{PROGRAMS_DIR}"]
        run = execute([*command, *map(str, inputs), "-o", str(output), *flags], TIMEOUT_SECONDS)
        if run.returncode:
            sys.exit(f"{compiler[0]} failed on {output.name}:\n{run.stdout}{run.stderr}")
        return output

    main_source = BENCH_DIR / "main.cpp"
    sources = [main_source, *(source for group in groups for source in sorted(group.glob("*.cu")))]
    flags = {source: Program(source).directive("FLAGS") for source in sources}
    (folder / "by_hand" if by_hand else folder).mkdir(parents=True, exist_ok=True)
    with tempfile.TemporaryDirectory() as scratch, ThreadPoolExecutor(usable_cores()) as pool:
        objects = {s: Path(scratch, f"{s.parent.name}-{s.stem}.o") for s in sources}
        list(pool.map(lambda s: build(objects[s], [s], ["-c", *flags[s]]), sources))
        for group in groups:
            parts = [s for s in sources if s == main_source or s.parent == group]
            link_flags = dict.fromkeys(flag for part in parts for flag in flags[part])
            build(folder / group.name, [objects[part] for part in parts], link_flags)
            if by_hand:
                inputs = [*(objects[part] for part in parts), BY_HAND_DIR / "runtime.cpp"]
                build(folder / "by_hand" / group.name, inputs, ["-cudart=none", "-lOpenCL"])


def run_group(command: list[str]) -> Timings:
    run = execute(command, TIMEOUT_SECONDS)
    timings = Timings()
    for line in run.stdout.splitlines():
        kind, _, rest = line.partition(" ")
        if kind == "device":
            timings.device = rest
        elif kind == "time":
            name, value = rest.split()
            timings.microseconds[name] = float(value)
    if run.returncode:
        last_lines = "\n".join(run.stdout.splitlines()[-2:])
        timings.error = f"exit {run.returncode}\n{last_lines}\n{run.stderr}"
    return timings


def print_table(group: str, columns: dict[str, Timings]) -> None:
    """A ratio is the yardstick's time over ours, so more is better."""
    yardstick = next(iter(columns))
    base = columns[yardstick].microseconds if yardstick != "ours" else {}
    ratios = {
        title: {name: base[name] / t for name, t in timings.microseconds.items() if name in base}
        for title, timings in columns.items()
        if base and title != yardstick
    }

    def print_row(first: str, cells: list[str]) -> None:
        print(f"{first:32}" + "".join(f"{cell:>16}" for cell in cells))

    def cell(value: float | None, digits: int) -> str:
        return "-" if value is None else f"{value:.{digits}f}"

    print("\n" + "; ".join(f"{title}: {timings.device}" for title, timings in columns.items()))
    print_row(group, [f"{title} µs" for title in columns] + [f"{title} ratio" for title in ratios])
    for name in dict.fromkeys(name for t in columns.values() for name in t.microseconds):
        times = [cell(timings.microseconds.get(name), 1) for timings in columns.values()]
        print_row(name, times + [cell(column.get(name), 2) for column in ratios.values()])
    if ratios:
        means = [
            statistics.geometric_mean(column.values()) if len(column) == len(base) else None
            for column in ratios.values()
        ]
        print_row("geometric mean", [""] * len(columns) + [cell(mean, 2) for mean in means])
    for title, timings in columns.items():
        if timings.error:
            print(f"FAILED on {title}: {timings.error}")


def main() -> int:
    all_groups = sorted({source.parent.name for source in BENCH_DIR.glob("*/*.cu")})
    parser = argparse.ArgumentParser(description=__doc__)
    add = parser.add_argument
    add("groups", nargs="*", metavar="GROUP", help=f"any of {', '.join(all_groups)}")
    add("--only", action="append", default=[], metavar="NAME", help="run just this benchmark")
    add("--size", choices=("full", "small"), help="by default, full only beside CUDA")
    add("--by-hand", action="store_true", help="compare with hand-written OpenCL, not CUDA")
    add("--build", type=Path, default=TEST_DIR.parent / "build", help="the build folder")
    add("--pack", type=Path, metavar="FOLDER", help="compile our side to run on another machine")
    options = parser.parse_args()
    if unknown := set(options.groups) - set(all_groups):
        parser.error(f"there is no group {unknown.pop()}")
    if options.by_hand and not set(options.groups) <= set(BY_HAND_GROUPS):
        parser.error(f"only {' and '.join(BY_HAND_GROUPS)} are also written by hand")
    usual_groups = BY_HAND_GROUPS if options.by_hand else all_groups
    groups = [BENCH_DIR / name for name in options.groups or usual_groups]

    toolkit = options.build / "toolkit"
    if options.pack:
        compile_groups([str(toolkit / "bin/nvcc")], groups, options.pack / "compiled/bench")
        pack(toolkit, options.pack)
        return 0
    if PACKED_DIR.exists():
        ours, environment = PACKED_DIR / "bench", [f"LD_LIBRARY_PATH={packed_library_path()}"]
        groups = [group for group in groups if (ours / group.name).exists()]
    else:
        ours, environment = options.build / "test/bench", []
        compile_groups([str(toolkit / "bin/nvcc")], groups, ours, options.by_hand)

    def our_side(*settings: str) -> tuple[list[str], Path]:
        return [*Configuration("system", settings).launcher(), *environment], ours

    sides = {"ours": our_side(), "general": our_side("general"), "portable": our_side("portable")}
    failed = False
    with tempfile.TemporaryDirectory() as theirs:
        nvidia = None if options.by_hand else find_nvidia_compiler()
        if options.by_hand:
            # Linux may leave all of PoCL's threads on one core for the whole of a short run.
            os.environ.setdefault("POCL_AFFINITY", "1")
            sides = {
                "by hand": (Configuration("system").launcher(), ours / "by_hand"),
                "ours": our_side(),
                "special": our_side("specialised"),
                "portable": our_side("portable"),
            }
        elif nvidia:
            compile_groups([str(nvidia), "-arch=native"], groups, Path(theirs))
            sides = {"cuda": ([], Path(theirs)), **sides}
        else:
            print("There is no NVIDIA GPU with nvcc here, so these are our times alone.")
        arguments = [options.size or ("full" if nvidia else "small"), *options.only]
        for group in groups:
            # Two runs, since a short one may not leave all its hot kernels' builds in the cache.
            for launcher, folder in 2 * [sides["ours"], sides["portable"]] if nvidia else []:
                run_group([*launcher, str(folder / group.name), *arguments])
            columns = {
                title: run_group([*launcher, str(folder / group.name), *arguments])
                for title, (launcher, folder) in sides.items()
            }
            print_table(f"{group.name} ({arguments[0]})", columns)
            failed |= any(timings.error for timings in columns.values())
    return int(failed)


if __name__ == "__main__":
    sys.exit(main())
