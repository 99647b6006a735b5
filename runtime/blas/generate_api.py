"""Turns routines.txt into cuBLAS's declarations and entry points.

Usage: generate_api.py SOURCE_FOLDER HEADER_FOLDER BUILD_FOLDER
"""

import re
import sys
from collections.abc import Iterator
from dataclasses import dataclass
from pathlib import Path

# Letter: C type, cudaDataType, and the letter of its real part.
PRECISIONS = {
    "S": ("float", "CUDA_R_32F", "S"),
    "D": ("double", "CUDA_R_64F", "D"),
    "C": ("cuComplex", "CUDA_C_32F", "S"),
    "Z": ("cuDoubleComplex", "CUDA_C_64F", "D"),
    "H": ("__half", "CUDA_R_16F", "H"),
    "T": ("__nv_bfloat16", "CUDA_R_16BF", "T"),
    "-": ("", "", "-"),
}
# The legacy API takes these as characters.
OPTIONS = {
    "Op": "cublasOperation_t",
    "Fill": "cublasFillMode_t",
    "Side": "cublasSideMode_t",
    "Diag": "cublasDiagType_t",
}
# The legacy API takes these by value, where they are inputs.
SCALARS = ("alpha", "beta", "c", "s")
NOTICE = "/* Generated from Culantro's list of cuBLAS routines. */\n"


def replace_words(text: str, words: dict[str, str]) -> str:
    return re.sub(r"\w+", lambda match: words.get(match[0], match[0]), text)


@dataclass(frozen=True)
class Routine:
    precision: str
    pattern: str
    flags: list[str]
    parameters: list[str]
    body: str

    @property
    def name(self) -> str:
        own, real = self.precision, PRECISIONS[self.precision][2]
        return "cublas" + self.pattern.format(P=own, p=own.lower(), R=real, r=real.lower())

    @property
    def symbol(self) -> str:
        return self.name + ("_v2" if "v2" in self.flags else "")

    def spell(self, text: str, size: str = "int") -> str:
        element, _, real = PRECISIONS[self.precision]
        types = {"T": element, "R": PRECISIONS[real][0], "W": "float", "I": size}
        return replace_words(text, types | OPTIONS | {"Type": "cudaDataType"})

    def widths(self) -> Iterator[tuple[str, str]]:
        yield "", "int"
        if "64" in self.flags:
            yield "_64", "int64_t"

    def signatures(self) -> Iterator[str]:
        for suffix, size in self.widths():
            parameters = self.spell(", ".join(self.parameters), size)
            yield f"cublasStatus_t {self.symbol}{suffix}(cublasHandle_t handle, {parameters})"

    def declarations(self) -> str:
        text = "".join(f"{signature};\n" for signature in self.signatures())
        return f"#ifdef __cplusplus\n{text}#endif\n" if self.precision in "HT" else text

    def renames(self) -> str:
        return "".join(f"#define {self.name}{s} {self.symbol}{s}\n" for s, _ in self.widths())

    def definitions(self) -> str:
        _, own, real = PRECISIONS[self.precision]
        body = replace_words(self.body, {"t": own, "r": PRECISIONS[real][1], "w": "CUDA_R_32F"})
        call = f"enter(__func__, handle, [&](Handle& h) {{{body}\n  }})"
        return "".join(f"{signature} {{\n  return {call};\n}}\n" for signature in self.signatures())

    def legacy(self) -> tuple[str, str]:
        """The legacy signature, and the body that forwards to the current routine."""
        result, parameters, arguments = "void", [], []
        for parameter in self.parameters:
            kind, name = parameter.rsplit(" ", 1)
            if name == "result":
                result = kind.removesuffix("*")
                arguments.append("&result")
            elif kind in OPTIONS:
                parameters.append(f"char {name}")
                arguments.append(f"legacy{kind}({name})")
            elif name in SCALARS and kind.startswith("const "):
                parameters.append(f"{kind.removeprefix('const ').removesuffix('*')} {name}")
                arguments.append(f"&{name}")
            else:
                parameters.append(parameter)
                arguments.append(name)
        body = f"  recordLegacy({self.symbol}(legacyHandle(), {', '.join(arguments)}));\n"
        if result != "void":
            body = f"  {self.spell(result)} result{{}};\n{body}  return result;\n"
        return self.spell(f"{result} {self.name}({', '.join(parameters)})"), body


def parse(text: str) -> Iterator[Routine]:
    text = re.sub(r"^(#.*)?\n", "", text, flags=re.MULTILINE)
    for heads, rest in re.findall(r"((?:^\S.*\n)+)((?:^ .*\n)+)", text, flags=re.MULTILINE):
        listed, body = rest.strip().removeprefix("(").split(")", 1)
        parameters = [" ".join(parameter.split()) for parameter in listed.split(",")]
        for head in heads.splitlines():
            precisions, pattern, *flags = head.split()
            for precision in precisions:
                yield Routine(precision, pattern, flags, parameters, body)


def function_list(routines: list[Routine], others: str) -> list[str]:
    """The list for ApiLibrary.cmake. `others` ends with the rest of the legacy API."""
    return [
        "# Routines\n",
        *(f"yes {r.symbol}{suffix}\n" for r in routines for suffix, _ in r.widths()),
        others,
        *(f"yes {routine.name}\n" for routine in routines if "legacy" in routine.flags),
    ]


def main(source: Path, headers: Path, build: Path) -> None:
    routines = list(parse((source / "routines.txt").read_text()))
    legacy = [routine.legacy() for routine in routines if "legacy" in routine.flags]
    files = {
        headers / "cublas_routines.h": [routine.declarations() for routine in routines],
        headers / "cublas_v2_names.h": [r.renames() for r in routines if "v2" in r.flags],
        headers / "cublas_legacy_routines.h": [f"{signature};\n" for signature, _ in legacy],
        build / "entry_points.cpp": [
            '#include "runtime/blas/legacy.h"\n#include "runtime/blas/routines.h"\n',
            "using namespace culantro::blas;\n",
            *(routine.definitions() for routine in routines),
            *(f"{signature} {{\n{body}}}\n" for signature, body in legacy),
        ],
    }
    texts = {path: NOTICE + "".join(parts) for path, parts in files.items()}
    others = (source / "functions.txt").read_text()
    texts[build / "functions.txt"] = "".join(function_list(routines, others))
    for path, text in texts.items():
        if not path.exists() or path.read_text() != text:
            path.parent.mkdir(parents=True, exist_ok=True)
            path.write_text(text)


if __name__ == "__main__":
    main(*map(Path, sys.argv[1:]))
