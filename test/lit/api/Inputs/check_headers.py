"""Checks the host API headers against our libraries, or against NVIDIA's headers.

    check_headers.py exports TOOLKIT            every declared function is exported
    check_headers.py compare TOOLKIT REFERENCE  every constant, layout and signature is the same

Nothing is run: Clang lists what our headers declare, and works out each fact as a constant.
"""

import json
import re
import subprocess
import sys
from collections.abc import Iterator
from pathlib import Path
from typing import Any

Node = dict[str, Any]  # Of Clang's syntax tree.

HEADERS = [
    "cuda_runtime.h",
    "cuda_profiler_api.h",
    "cuda.h",
    "cudaProfiler.h",
    "cudaTypedefs.h",
    "cuComplex.h",
    "nvrtc.h",
    "nvml.h",
    "nvtx3/nvToolsExt.h",
    "cublas_v2.h",
    "cublasLt.h",
    "cublasXt.h",
    "curand.h",
    "cudnn.h",
    "cufftXt.h",
    "cusparse.h",
    "cusolverDn.h",
    "cusolverSp.h",
    "nccl.h",
    "nvJitLink.h",
]
# These give some of the same names other meanings.
OTHER_PROLOGUES = [
    "#include <cublas.h>\n",
    "#define CUDA_API_PER_THREAD_DEFAULT_STREAM\n"
    "#include <cuda.h>\n#include <cuda_runtime_api.h>\n",
]
API_NAME = re.compile(
    r"cu|CU|nv|NV|nccl|NCCL|dim3|libraryProp|MAJOR_|MINOR_|PATCH_|[a-z]+[1-4](_\d+a)?$"
)
# Fields that CUDA 13 dropped take part of this one. A library's patch level is not its ABI.
# NVIDIA's ncclGroupStart and ncclGroupEnd have no prototype in C, and its nvJitLink
# functions are inline wrappers.
EXEMPT = re.compile(
    r"cudaDeviceProp\*\)0\)->reserved|^CU(BLAS|RAND|DNN|FFT|SPARSE|SOLVER)_(VER|MINOR|PATCH)"
    r"|^ncclGroup|^nvJitLink[A-Z]"
)


def clang(folder: Path, source: str, *flags: str) -> subprocess.CompletedProcess[str]:
    command = ["clang", "-x", "c", "-w", "-fno-builtin", f"-I{folder}", *flags, "-"]
    return subprocess.run(command, input=source, text=True, capture_output=True, check=False)


def includes(*folders: Path) -> str:
    shared = [name for name in HEADERS if all((folder / name).exists() for folder in folders)]
    return "".join(f"#include <{name}>\n" for name in shared)


def children(node: Node, kind: str) -> list[Node]:
    return [child for child in node.get("inner", []) if child["kind"] == kind]


def field_paths(record: Node) -> Iterator[str]:
    """Each field's name, and a dotted path to each field of an unnamed structure inside."""
    unnamed = {}
    for child in record.get("inner", []):
        if child["kind"] == "RecordDecl":
            unnamed = child
        elif child["kind"] == "FieldDecl":
            name = child.get("name")
            if name:
                yield name
            if re.search(r"\((unnamed|anonymous)", child["type"]["qualType"]):
                yield from (f"{name}.{path}" if name else path for path in field_paths(unnamed))


def layout_facts(type_name: str, record: Node) -> Iterator[str]:
    yield f"sizeof({type_name})"
    yield f"_Alignof({type_name})"
    for path in field_paths(record):
        yield f"__builtin_offsetof({type_name}, {path})"
        yield f"sizeof((({type_name}*)0)->{path})"


def declared(folder: Path, prologue: str) -> tuple[list[str], list[str]]:
    """The constant expressions that describe the headers' ABI, and their functions' names."""
    dump = clang(folder, prologue, "-fsyntax-only", "-Xclang", "-ast-dump=json")
    if dump.returncode:
        sys.exit(dump.stderr)
    facts, functions, record = [], [], {}
    for node in json.loads(dump.stdout)["inner"]:
        kind, name = node["kind"], node.get("name", "")
        if kind == "EnumDecl":
            names = [child["name"] for child in children(node, "EnumConstantDecl")]
            facts += filter(API_NAME.match, names)
        elif kind == "RecordDecl":
            record = node
        if not API_NAME.match(name):
            continue
        if kind == "RecordDecl" and node.get("completeDefinition"):
            facts += layout_facts(f"{node['tagUsed']} {name}", node)
        elif kind == "TypedefDecl":
            # The tag of a structure is not always NVIDIA's, but this name is.
            defines_it = record.get("id", "none") in json.dumps(node)
            is_pointer = "*" in node["type"]["qualType"]
            facts += layout_facts(name, record if defines_it and not is_pointer else {})
        elif kind == "FunctionDecl" and node.get("storageClass") != "static":
            functions += [name] if name.startswith(("cu", "nv", "nccl")) else []
    macros = re.findall(r"^#define (\w+) \S", clang(folder, prologue, "-dM", "-E").stdout, re.M)
    facts += filter(API_NAME.match, macros)
    return sorted(set(facts + functions)), functions


def evaluate(folder: Path, prologue: str, facts: list[str]) -> dict[str, str]:
    """Each fact that compiles, with its value: a number, or a function's symbol and signature."""
    first_line = prologue.count("\n") + 1
    lines = [f"const long long fact{i} = (long long)({fact});" for i, fact in enumerate(facts)]
    errors = clang(folder, prologue + "\n".join(lines), "-fsyntax-only", "-ferror-limit=0").stderr
    for line in re.findall(r"^<stdin>:(\d+):\d+: error", errors, re.M):
        lines[int(line) - first_line] = ""
    result = clang(folder, prologue + "\n".join(lines), "-S", "-emit-llvm", "-o", "-")
    if result.returncode:
        sys.exit(result.stderr)
    code = re.sub(r"%(struct|union)\.\w+| noundef", "", result.stdout)
    signatures = {m[2]: m[1] for m in re.finditer(r"^declare (.*@(\w+)\(.*\))", code, re.M)}
    values = {}
    for index, value in re.findall(r"^@fact(\d+) = .*?constant i64 (.*), align", code, re.M):
        symbol = re.search(r"@([\w.]+)", value)
        values[facts[int(index)]] = signatures.get(symbol[1], "address") if symbol else value
    return values


def compare(toolkit: Path, reference: Path) -> list[str]:
    ours, theirs = toolkit / "include", reference / "include"
    prologues = [includes(ours, theirs), *OTHER_PROLOGUES]
    return [fault for prologue in prologues for fault in differences(ours, theirs, prologue)]


def differences(ours: Path, theirs: Path, prologue: str) -> list[str]:
    facts = [fact for fact in declared(ours, prologue)[0] if not EXEMPT.search(fact)]
    got, wanted = evaluate(ours, prologue, facts), evaluate(theirs, prologue, facts)
    print("Ours alone:", ", ".join(fact for fact in got if fact not in wanted))
    shared = [fact for fact in got if fact in wanted]
    print(f"Compared {len(shared)} facts")
    return [f"{f} is {got[f]}, not {wanted[f]}" for f in shared if got[f] != wanted[f]]


def exports(toolkit: Path) -> list[str]:
    folder = toolkit / "include"
    functions = declared(folder, includes(folder))[1]
    command = ["llvm-nm", "-D", "--defined-only", *(toolkit / "lib64").glob("lib*.so.*")]
    symbols = set(re.findall(r" (\w+)(?:@.*)?$", subprocess.check_output(command, text=True), re.M))
    print(f"Looked for {len(functions)} functions")
    return [f"{name} is declared but not exported" for name in functions if name not in symbols]


if __name__ == "__main__":
    faults = {"compare": compare, "exports": exports}[sys.argv[1]](*map(Path, sys.argv[2:]))
    sys.exit("\n".join(faults) or None)
