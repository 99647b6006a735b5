#!/usr/bin/env python3
"""Runs libFuzzer targets from their seeds. `./dev fuzz` builds them first."""

import argparse
import contextlib
import os
import re
import signal
import struct
import subprocess
import sys
import tempfile
from pathlib import Path

TESTS = Path(__file__).resolve().parent.parent
PTX = b".version 8.0\n.target sm_75\n\0"


def stored_zstandard(content: bytes) -> bytes:
    """A frame of one uncompressed block, which changes to its bytes do not spoil."""
    header = b"\x28\xb5\x2f\xfd\xa0" + struct.pack("<I", len(content))
    return header + (len(content) << 3 | 1).to_bytes(3, "little") + content


def small_image() -> bytes:
    def field(tag: int, payload: bytes) -> bytes:
        return struct.pack("<II", tag, len(payload)) + payload

    form = field(8, bytes(4)) + field(9, stored_zstandard(b"body"))
    kernel = field(1, b"k") + field(9, form)
    fields = field(1, struct.pack("<I", 610)) + field(3, kernel) + field(4, b"prelude")
    return b"CULANTRO" + struct.pack("<IIQ", 1, 0, 24 + len(fields)) + fields


def fat_binary() -> bytes:
    lz4_literals = bytes([0xF0, len(PTX) - 15]) + PTX
    entries = b""
    for target, flags, code in [
        (50, 0x2000, lz4_literals),
        (75, 0, PTX),
        (90, 0x8000, stored_zstandard(PTX)),
    ]:
        sizes = struct.pack("<HHIQI", 1, 0x101, 64, len(code), len(code))
        entries += sizes + struct.pack("<8xI8xQ8xQ", target, flags, len(PTX)) + code
    return b"\x50\xed\x55\xba" + struct.pack("<HHQ", 1, 16, len(entries)) + entries


def command_lines() -> list[bytes]:
    table = (TESTS.parent / "compiler/driver/option_table.cpp").read_bytes()
    names = re.findall(rb'^  \{"([\w-]+)"', table, re.MULTILINE)
    typical = (
        b"-gencode arch=compute_70,code=[sm_70,compute_70] -Xcompiler '-DA=\"b c\",-g' @g a.cu"
    )
    return [typical, b"-arch=sm_80 -code=sm_86 -optf g,h", *(b"--%s true a.o" % n for n in names)]


def seeds() -> dict[str, list[bytes]]:
    return {
        "image": [small_image(), *map(Path.read_bytes, TESTS.glob("programs/drv/stored/*.fatbin"))],
        "fat_binary": [fat_binary()],
        "cache": [stored_zstandard(b"0.1.0\n3\nkeyvalue")],
        "command_line": command_lines(),
        "ptx": [(TESTS / "fuzz/seed.ptx").read_bytes()],
    }


def processor_seconds(process: subprocess.Popen[bytes]) -> float:
    fields = Path(f"/proc/{process.pid}/stat").read_text().rpartition(")")[2].split()
    return (int(fields[11]) + int(fields[12])) / os.sysconf("SC_CLK_TCK")


def runs_clean(command: list[str], seconds: int) -> bool:
    """libFuzzer's own limit goes by the wall clock, of which a busy machine gives it little."""
    with tempfile.TemporaryDirectory() as folder, subprocess.Popen(command, cwd=folder) as fuzzer:
        while fuzzer.poll() is None:
            if processor_seconds(fuzzer) >= seconds:
                fuzzer.send_signal(signal.SIGUSR1)
            with contextlib.suppress(subprocess.TimeoutExpired):
                fuzzer.wait(1)
    return fuzzer.returncode == 0


def main() -> int:
    all_seeds = seeds()
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("targets", nargs="*", help=f"by default all of: {' '.join(all_seeds)}")
    parser.add_argument("--seconds", type=int, default=600, help="of CPU time for each target")
    parser.add_argument("--build", type=Path, default=TESTS.parent / "build-fuzz")
    options = parser.parse_args()
    if unknown := set(options.targets) - set(all_seeds):
        parser.error(f"no such target: {' '.join(unknown)}")
    build = options.build.resolve()
    failures = 0
    for target in options.targets or all_seeds:
        corpus = build / "corpus" / target
        corpus.mkdir(parents=True, exist_ok=True)
        for index, seed in enumerate(all_seeds[target]):
            (corpus / f"seed-{index}").write_bytes(seed)
        command = [str(build / f"bin/fuzz_{target}"), str(corpus), "-verbosity=0", "-print_funcs=0"]
        command += [f"-artifact_prefix={corpus}-"]
        # A small input must be refused quickly, and without a large allocation.
        command += ["-timeout=20", "-malloc_limit_mb=512", "-print_final_stats=1"]
        print(f"Fuzzing {target}", flush=True)
        failures += not runs_clean(command, options.seconds)
    return 1 if failures else 0


if __name__ == "__main__":
    sys.exit(main())
