#!/usr/bin/env python3
"""Prints each function of the math headers that no device code in the preprocessed files calls."""

import re
import sys
from collections.abc import Iterator
from pathlib import Path

MATH_HEADER = re.compile(
    r"/include/(cuda_(fp|bf)\d+|culantro/device/(\w*math|float_intrinsics|float16_\w+))\.h$"
)
TEST_FILE = re.compile("/programs/library/")
INLINE_FUNCTION = re.compile(r"nodebug\)\)[\w\s]*?\b(\w+)\s*\(")
DEVICE_FUNCTION = re.compile(r"__attribute__\(\((?:global|device)\)\)")


def text_from(preprocessed: str, origin: re.Pattern[str]) -> str:
    parts = re.split(r'^# \d+ "(.*)".*$', preprocessed, flags=re.MULTILINE)
    return "".join(parts[i + 1] for i in range(1, len(parts), 2) if origin.search(parts[i]))


def blocks_after(start: re.Pattern[str], text: str) -> Iterator[str]:
    """Each match, up to the brace that closes the next opening one."""
    for match in start.finditer(text):
        depth = 0
        for brace in re.compile("[{}]").finditer(text, match.start()):
            depth += 1 if brace[0] == "{" else -1
            if depth == 0:
                yield text[match.start() : brace.end()]
                break


def main() -> None:
    declared: set[str] = set()
    called: set[str] = set()
    for path in sys.argv[1:]:
        preprocessed = Path(path).read_text()
        headers = text_from(preprocessed, MATH_HEADER)
        for private in list(blocks_after(re.compile(r"namespace __culantro|\bstruct\b"), headers)):
            headers = headers.replace(private, "")
        declared.update(INLINE_FUNCTION.findall(headers))
        for body in blocks_after(DEVICE_FUNCTION, text_from(preprocessed, TEST_FILE)):
            called.update(re.findall(r"(\w+)\s*\(", body))
    declared = {name for name in declared if not name.startswith(("__shfl", "atomic"))}
    print(len(declared), "functions")
    for name in sorted(declared - called):
        print("untested:", name)


if __name__ == "__main__":
    main()
