"""Compiles every form in a listing of kernels with a vendor's offline compiler.

Usage: compile_for.py TARGET LISTING FOLDER. Prints a line for each build that succeeds.
"""

import re
import subprocess
import sys
import sysconfig
from collections.abc import Callable
from pathlib import Path

CLANG = ["clang", "-x", "cl", "-cl-std=CL1.2", "-c"]
DEVICE_LIBRARIES = Path("/usr/lib", sysconfig.get_config_var("MULTIARCH"), "amdgcn/bitcode")

# The memory models, each with other choices that the runtime may make beside it.
VIRTUAL = "POINTERS=0 SLABS=4"
REAL = "POINTERS=1 FOLDED=1 SHARED_IN_GLOBAL=1"
INTEGER = "POINTERS=2 WORK_GROUP_X=64 WORK_GROUP_Y=1 WORK_GROUP_Z=1"
AMD = "WARP=2 FP64=1 INT64_ATOMICS=1 FAST_FMA=1 EXACT_DIVIDE=1"
ARC = "INT64_ATOMICS=1 FAST_FMA=1"


def amd(processor: str) -> Callable[[str, list[str]], list[str]]:
    flags = ["-target", "amdgcn-amd-amdhsa", f"-mcpu={processor}", "-mcode-object-version=4"]
    flags.append(f"--rocm-device-lib-path={DEVICE_LIBRARIES}")
    return lambda source, macros: [*CLANG, *flags, *macros, source, "-o", f"{source}.{processor}.o"]


def intel(source: str, macros: list[str]) -> list[str]:
    # The runtime asks for the later language for Khronos's sub-groups and for a device-wide fence.
    language = "3.0" if "-DCULANTRO_WARP=4" in macros else "1.2"
    options = " ".join([f"-cl-std=CL{language}", *macros])
    return ["ocloc", "compile", "-device", "dg2", "-file", source, "-options", options]


def spir32(source: str, macros: list[str]) -> list[str]:
    flags = ["-target", "spir", "-emit-llvm", "-O0", "-Werror=int-to-pointer-cast"]
    # Only the full header declares Intel's functions.
    flags += ["-Werror=pointer-to-int-cast", "-cl-no-stdinc", "-Xclang", "-finclude-default-header"]
    return [*CLANG, *flags, *macros, source, "-o", f"{source}.bc"]


TARGETS = {
    # Waves of 32 and of 64.
    "amd": [
        (amd("gfx1030"), f"{AMD} {REAL}"),
        (amd("gfx906"), f"{AMD} {VIRTUAL}"),
        (amd("gfx1030"), f"{AMD} {INTEGER}"),
    ],
    "intel": [
        (intel, f"WARP=3 {ARC} {REAL}"),
        (intel, f"WARP=3 {ARC} {VIRTUAL}"),
        (intel, f"WARP=4 {ARC} {INTEGER}"),
    ],
    "spir32": [(spir32, f"WARP=3 {VIRTUAL}"), (spir32, f"WARP=3 FP64=1 FOLDED=1 {VIRTUAL}")],
}


def main() -> None:
    target, listing, folder = sys.argv[1:]
    Path(folder).mkdir(exist_ok=True)
    prelude, *pieces = re.split(
        r"^// ==== (\w+).*?: (\w+) form.*\n", Path(listing).read_text(), flags=re.M
    )
    for kernel, form, body in zip(pieces[::3], pieces[1::3], pieces[2::3], strict=True):
        source = Path(folder, f"{kernel}_{form}.cl")
        source.write_text(prelude + body)
        for command, settings in TARGETS[target]:
            folded = " FOLDED=1" if form == "resumable" else ""
            macros = [f"-DCULANTRO_{setting}" for setting in (settings + folded).split()]
            subprocess.run(command(str(source), macros), check=True, cwd=folder, stdout=sys.stderr)
            print(kernel, form, settings)


main()
