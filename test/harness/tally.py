"""Counts results and prints each as it arrives."""

import textwrap
import threading
from collections import Counter

MAX_DETAIL_LINES = 40


class Tally:
    def __init__(self, verbose: bool) -> None:
        self.counts: Counter[str] = Counter()
        self._milliseconds: Counter[str] = Counter()
        self.failures: list[str] = []
        self._verbose = verbose
        self._lock = threading.Lock()

    def record(self, outcome: str, name: str, seconds: float, detail: str = "") -> None:
        """`outcome` is passed, failed, known or skipped; `name` starts with the suite's folder."""
        with self._lock:
            self.counts[outcome] += 1
            self._milliseconds["/".join(name.split("/")[:2])] += round(seconds * 1000)
            if outcome == "failed":
                self.failures.append(name)
            if outcome == "passed" and not self._verbose:
                return
            print(f"{outcome.upper():7} {name} ({seconds:.1f} s)")
            lines = detail.strip().splitlines()
            if len(lines) > MAX_DETAIL_LINES and not self._verbose:
                half = MAX_DETAIL_LINES // 2
                lines = [*lines[:half], "...", *lines[-half:]]
            if lines:
                print(textwrap.indent("\n".join(lines), "    "), flush=True)

    def print_summary(self) -> None:
        slowest = self._milliseconds.most_common(20)
        print("Seconds:", ", ".join(f"{name} {time / 1000:.0f}" for name, time in slowest))
        for name in self.failures:
            print("Failed:", name)
        if self.counts["known"] or self.counts["skipped"]:
            print(f"{self.counts['known']} known failures, {self.counts['skipped']} skipped")
        print(f"{self.counts['passed']} passed, {self.counts['failed']} failed")
