"""The device configurations that a program can run on."""

import os
import subprocess
from dataclasses import dataclass
from pathlib import Path

TEST_DIR = Path(__file__).resolve().parent.parent
DEVICES = ("pocl", "oclgrind", "rusticl", "pocl7", "intel", "system")
SETTINGS = {
    "portable": ("CULANTRO_PROFILE", "portable"),
    "specialised": ("CULANTRO_SPECIALISE", "always"),
    "general": ("CULANTRO_SPECIALISE", "never"),
    "relayed": ("CULANTRO_RELAY", "always"),
    "native": ("CULANTRO_FORM", "native"),
    "lockstep": ("CULANTRO_FORM", "lockstep"),
    "resumable": ("CULANTRO_FORM", "resumable"),
}
# Oclgrind reports these and carries on, so the exit status does not show them.
OCLGRIND_REPORTS = ("\tKernel: ", "divergence detected", "Invalid ", "OCLGRIND FATAL")


@dataclass(frozen=True)
class Configuration:
    """A device and our settings for it, written like `pocl+portable+resumable`."""

    device: str
    settings: tuple[str, ...] = ()

    @staticmethod
    def parse(text: str) -> "Configuration":
        device, *settings = text.split("+")
        if device not in DEVICES or not SETTINGS.keys() >= set(settings):
            raise ValueError(f"{text} is not one of {DEVICES} plus any of {tuple(SETTINGS)}")
        return Configuration(device, tuple(settings))

    def __str__(self) -> str:
        return "+".join((self.device, *self.settings))

    def matches(self, names: list[str]) -> bool:
        """Whether one of `names`, such as `pocl`, `portable` or `pocl+portable`, covers this."""
        return any({self.device, *self.settings} >= set(name.split("+")) for name in names)

    def launcher(self) -> list[str]:
        assignments = ["=".join(SETTINGS[setting]) for setting in self.settings]
        return [str(TEST_DIR / "on-device"), self.device, "env", *assignments]

    def report_in(self, stderr: str) -> bool:
        """Whether a run told of a fault that its results need not show."""
        # Even if a slower form took over, or the program did not check its launch.
        if "failed to build" in stderr:
            return True
        return self.device == "oclgrind" and any(text in stderr for text in OCLGRIND_REPORTS)


DEFAULT_MATRIX = [Configuration.parse(c) for c in ("pocl", "pocl+portable", "oclgrind", "rusticl")]
FULL_MATRIX = [*DEFAULT_MATRIX, Configuration("pocl7"), Configuration("intel")]
PACKED_MATRIX = [Configuration("system"), Configuration("system", ("portable",))]


def execute(command: list[str], seconds: int) -> subprocess.CompletedProcess[str]:
    """Runs a command and captures its output. One that overruns ends with status 124."""
    return subprocess.run(
        ["timeout", "--kill-after=5", str(seconds), *command],
        capture_output=True,
        text=True,
        errors="replace",
        stdin=subprocess.DEVNULL,
        check=False,
    )


def usable_cores() -> int:
    return len(os.sched_getaffinity(0))
