"""Configures lit. Run the build folder's bin/lit, which passes the parameters used here."""

import os
import shutil
import subprocess
from pathlib import Path

import lit.formats

build = Path(lit_config.params["build"])
toolkit = build / "toolkit"
tests = Path(__file__).resolve().parent.parent

config.name = "Culantro"
config.test_format = lit.formats.ShTest(execute_external=True)
config.suffixes = [".ll", ".cu", ".ptx", ".test"]
config.excludes = ["Inputs"]
config.test_source_root = str(tests / "lit")
config.test_exec_root = str(build / "test/lit")

# Our tools come first, so a bare `nvcc` is never NVIDIA's.
folders = [toolkit / "bin", build / "bin", lit_config.params["llvm_tools"], os.environ["PATH"]]
config.environment["PATH"] = os.pathsep.join(map(str, folders))
config.environment["HOME"] = str(Path.home())
config.environment["CULANTRO_CACHE_DIR"] = str(build / "test/cache")
for name in ("OCL_ICD_VENDORS", "XDG_CACHE_HOME", "PYTHONPATH"):
    if name in os.environ:
        config.environment[name] = os.environ[name]

config.substitutions += [
    ("%nvcc", str(toolkit / "bin/nvcc")),
    ("%culantro-opt", str(build / "bin/culantro-opt")),
    ("%culantro", str(toolkit / "bin/culantro")),
    ("%toolkit", str(toolkit)),
    ("%on-device", str(tests / "on-device")),
    ("%root", str(tests.parent)),
]

nvidia_toolkit = Path("/usr/local/cuda")
if (nvidia_toolkit / "include/cuda_runtime.h").exists():
    config.available_features.add("nvidia-toolkit")
    config.substitutions.append(("%nvidia", str(nvidia_toolkit)))

if shutil.which("ocloc"):
    config.available_features.add("ocloc")
if any(Path("/usr/lib").glob("*/amdgcn/bitcode/ockl.bc")):
    config.available_features.add("rocm-device-libs")

probe = ["python3", "-c", "import pynvml, cuda.bindings.nvrtc"]
if subprocess.run(probe, env=config.environment, capture_output=True, check=False).returncode == 0:
    config.available_features.add("nvidia-python")
for package in ("cupy", "numba_cuda"):
    probe = ["python3", "-c", f"import importlib.util as u; exit(not u.find_spec('{package}'))"]
    if subprocess.run(probe, env=config.environment, check=False).returncode == 0:
        config.available_features.add(package)
