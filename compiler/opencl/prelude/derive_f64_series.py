#!/usr/bin/env python3
"""Writes f64_series.cl, the constants and polynomials of the software doubles. Needs mpmath."""

from collections.abc import Callable
from dataclasses import dataclass
from pathlib import Path

import mpmath as mp  # type: ignore[import-untyped,import-not-found,unused-ignore]

mp.mp.prec = 400
TOLERANCE = mp.ldexp(1, -61)
HALF = mp.mpf(1) / 2
STEPS_PER_LINE = 3

HEADER = """\
// Written by derive_f64_series.py; do not edit.
//
// A series takes t * 2^64, with |t| at most a half, and is evaluated in fixed point.

//: soft_horner
#if !CULANTRO_FP64
static long soft_horner(long p, long t, long a, long b, long c) {
  return mul_hi(mul_hi(mul_hi(p, t) + a, t) + b, t) + c;
}
#endif
"""


@dataclass
class Series:
    name: str
    meaning: str
    function: Callable[[mp.mpf], mp.mpf]
    low: mp.mpf
    high: mp.mpf


def of_root(function: Callable[[mp.mpf], mp.mpf]) -> Callable[[mp.mpf], mp.mpf]:
    return lambda t: function(mp.sqrt(t))


def scaled_erfc(t: mp.mpf) -> mp.mpf:
    x = 4 * (1 + 2 * t) / (1 - 2 * t)
    return (1 + 2 * x) * mp.exp(x * x) * mp.erfc(x)


def stirling(t: mp.mpf) -> mp.mpf:
    return mp.loggamma(1 / t) + (1 / t - HALF) * mp.log(t) + 1 / t


SERIES = [
    Series("exp2", "2^t", lambda t: 2**t, -HALF, HALF),
    Series("expm1", "(e^t - 1) / t", lambda t: mp.expm1(t) / t, -HALF, HALF),
    Series(
        "atanh",
        "(atanh(x) - x) / x^3, t = x^2",
        of_root(lambda x: (mp.atanh(x) - x) / x**3),
        0,
        0.0295,
    ),
    Series("sin", "sin(x pi / 2) / x, t = x^2", of_root(lambda x: mp.sinpi(x / 2) / x), 0, 0.25),
    Series("cos", "cos(x pi / 2), t = x^2", of_root(lambda x: mp.cospi(x / 2)), 0, 0.25),
    Series("atan", "atan(x) / x, t = x^2", of_root(lambda x: mp.atan(x) / x), 0, 0.1716),
    Series(
        "erf", "erf(x) / x, t = x^2 / 2", lambda t: mp.erf(mp.sqrt(2 * t)) / mp.sqrt(2 * t), 0, HALF
    ),
    Series("erfc", "(1 + 2x) exp(x^2) erfc(x), t = (x - 4) / (2x + 8)", scaled_erfc, -HALF, 0.375),
    Series("lgamma", "log(gamma(2 + t)) / t", lambda t: mp.loggamma(2 + t) / t, -HALF, HALF),
    Series("stirling", "log(gamma(x)) - (x - 1/2) log(x) + x, t = 1 / x", stirling, 0, 0.4),
]


def fit(series: Series) -> list[mp.mpf]:
    """The shortest Chebyshev interpolant within the tolerance, highest power first."""
    low, high = mp.mpf(series.low), mp.mpf(series.high)
    samples = [low + (high - low) * (i + HALF / 7) / 200 for i in range(200)]
    exact = [series.function(t) for t in samples]
    for count in range(4, 40):
        # The shift keeps every node off the removable singularity at 0.
        nodes = [
            (low + high + (high - low) * mp.cospi((i + HALF) / count)) / 2 + mp.ldexp(1, -100)
            for i in range(count)
        ]
        powers = mp.matrix([[t**k for k in reversed(range(count))] for t in nodes])
        coefficients = list(mp.lu_solve(powers, [series.function(t) for t in nodes]))
        errors = (mp.polyval(coefficients, t) - y for t, y in zip(samples, exact, strict=True))
        if max(map(abs, errors)) < TOLERANCE:
            return coefficients
    raise ArithmeticError(f"the series for {series.name} does not converge")


def literal(value: mp.mpf) -> str:
    number = int(mp.nint(value))
    return f"{number:#x}L" if number else "0"


def series_part(series: Series) -> str:
    coefficients = fit(series)
    ends = (mp.mpf(series.low), mp.mpf(series.high))
    partial_sums = [
        mp.polyval(coefficients[: i + 1], t) for i in range(len(coefficients)) for t in ends
    ]
    largest = max(map(abs, coefficients + partial_sums))
    fraction_bits = 62 - int(mp.floor(mp.log(largest * 1.05, 2)))
    padded = [mp.mpf(0)] * (-len(coefficients) % STEPS_PER_LINE) + coefficients
    literals = [literal(mp.ldexp(c, fraction_bits)) for c in padded]
    name = f"soft_{series.name}_series"
    lines = [f"// {series.meaning}", f"static Soft {name}(long t) {{", "  long p = 0;"]
    for i in range(0, len(literals), STEPS_PER_LINE):
        lines.append(f"  p = soft_horner(p, t, {', '.join(literals[i : i + STEPS_PER_LINE])});")
    lines += [f"  return soft_normalise((ulong)p, {63 - fraction_bits}, 0);", "}"]
    return part(name, lines)


def part(name: str, lines: list[str]) -> str:
    return "\n".join(["", f"//: {name}", "#if !CULANTRO_FP64", *lines, "#endif", ""])


def rounded(value: mp.mpf) -> tuple[int, int]:
    """A Soft's digits and exponent."""
    exponent = int(mp.floor(mp.log(abs(value), 2)))
    return int(mp.nint(mp.ldexp(abs(value), 63 - exponent))), exponent


def constant_parts() -> str:
    log2_e = 1 / mp.log(2)
    constants = {
        "LOG2_E": log2_e,
        "LOG2_E_ERROR": log2_e / mp.ldexp(rounded(log2_e)[0], -63) - 1,
        "LOG2_10": mp.log(10, 2),
        "LN_2": mp.log(2),
        "LOG10_2": mp.log10(2),
        "SQRT_2": mp.sqrt(2),
        "ONE_THIRD": mp.mpf(1) / 3,
        "PI": +mp.pi,
        "2_OVER_PI": 2 / mp.pi,
        "TAN_PI_8": mp.tan(mp.pi / 8),
    }
    text = "\n"
    for name, value in constants.items():
        digits, exponent = rounded(value)
        text += f"//: SOFT_{name}\n"
        text += f"#define SOFT_{name} soft_make({digits:#x}UL, {exponent}, {int(value < 0)})\n"
    return text


def two_over_pi_part() -> str:
    count = 20
    with mp.workprec(64 * count):
        bits = int(mp.ldexp(2 / mp.pi, 64 * (count - 2)))
    words = [f"{bits >> 64 * i & (2**64 - 1):#018x}UL," for i in reversed(range(count))]
    rows = ["    " + " ".join(words[i : i + 4]) for i in range(0, count, 4)]
    head = ["// The point follows the second word.", "__constant ulong soft_2_over_pi[] = {"]
    return part("soft_2_over_pi", [*head, *rows, "};"])


def main() -> None:
    text = HEADER + constant_parts() + two_over_pi_part() + "".join(map(series_part, SERIES))
    Path(__file__).with_name("f64_series.cl").write_text(text)


if __name__ == "__main__":
    main()
