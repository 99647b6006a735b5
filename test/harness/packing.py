"""A folder that carries compiled tests, the harness and our libraries to another machine."""

import os
import shutil
import subprocess
from pathlib import Path

from .devices import TEST_DIR

# Present only in a folder that --pack wrote.
PACKED_DIR = TEST_DIR / "compiled"


def pack(toolkit: Path, folder: Path) -> None:
    """Adds the harness and our libraries to the programs compiled in `folder`/compiled."""
    unwanted = shutil.ignore_patterns("__pycache__", "*.a", "lit", "unit")
    shutil.copytree(TEST_DIR, folder, ignore=unwanted, dirs_exist_ok=True)
    shutil.rmtree(folder / "lib64", ignore_errors=True)
    shutil.copytree(toolkit / "lib64", folder / "lib64", ignore=unwanted, symlinks=True)
    if executables := [path for path in folder.glob("compiled/*/*") if os.access(path, os.X_OK)]:
        subprocess.run(["strip", *executables], check=True)


def packed_library_path() -> str:
    return ":".join(filter(None, [str(TEST_DIR / "lib64"), os.environ.get("LD_LIBRARY_PATH")]))
