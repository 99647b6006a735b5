#!/usr/bin/env python3
"""Prints include/culantro/device/fitted_polynomials.h, before clang-format. Needs mpmath."""

from collections.abc import Callable
from typing import Any

import mpmath

Real = Any
mpmath.mp.dps = 60


def scaled_erfcx(q: Real) -> Real:
    x = 3 * (1 + q) / (1 - q)
    return (1 + 2 * x) * mpmath.hyperu(0.5, 0.5, x * x) / mpmath.sqrt(mpmath.pi) - 1


def erfinv_ratio(w: Real) -> Real:
    x = mpmath.sqrt(-mpmath.expm1(-w))
    log_complement = -w - mpmath.log1p(x)
    root = mpmath.findroot(lambda z: mpmath.log(mpmath.erfc(z)) - log_complement, mpmath.sqrt(w))
    return root / x


def erfinv_tail(centre: float) -> Callable[[Real], Real]:
    return lambda t: erfinv_ratio((t + centre) ** -2) - 1 / (t + centre)


def sinpi_rest(t: Real) -> Real:
    root = mpmath.sqrt(t)
    return (mpmath.sinpi(root) / root - mpmath.pi) / t


def cospi_rest(t: Real) -> Real:
    return (mpmath.cospi(mpmath.sqrt(t)) - 1) / t


FITS: list[tuple[str, str, Callable[[Real], Real], float, float]] = [
    ("sinpiRest", "(sinpi(x) / x - pi) / t, for t = x^2 up to 1/16.", sinpi_rest, 0, 0.0625),
    ("cospiRest", "(cospi(x) - 1) / t, likewise.", cospi_rest, 0, 0.0625),
    ("scaledErfcx", "(1 + 2x) erfcx(x) - 1, for t = (x - 3) / (x + 3).", scaled_erfcx, -1, 1),
    ("erfinvCentre", "erfinv(x) / x, for t = w = -log(1 - x^2) up to 4.", erfinv_ratio, 0, 4),
    (
        "erfinvNearTail",
        "erfinv(x) / x - sqrt(w), for t = 1 / sqrt(w) - 0.375 and w from 4 to 25.",
        erfinv_tail(0.375),
        -0.175,
        0.125,
    ),
    (
        "erfinvFarTail",
        "The same for t = 1 / sqrt(w) - 0.125 and w from 25 to 750.",
        erfinv_tail(0.125),
        -0.0885,
        0.075,
    ),
]


def fit(function: Callable[[Real], Real], low: float, high: float, error: float) -> list[Real]:
    """The Chebyshev series cut where its tail is below `error`, as powers from the lowest."""
    count = 48
    angles = [mpmath.pi * (i + 0.5) / count for i in range(count)]
    values = [function(low + (high - low) * (1 + mpmath.cos(angle)) / 2) for angle in angles]
    series = [
        2 * mpmath.fdot(values, [mpmath.cos(k * angle) for angle in angles]) / count
        for k in range(count)
    ]
    series[0] /= 2
    terms = next(n for n in range(count) if sum(abs(c) for c in series[n:]) < error)

    def cut(t: Real) -> Real:
        u = (2 * t - low - high) / (high - low)
        return mpmath.fdot(series[:terms], [mpmath.chebyt(k, u) for k in range(terms)])

    return list(reversed(mpmath.chebyfit(cut, [low, high], terms)))


def main() -> None:
    print('// Made by tools/fit_polynomials.py.\n#pragma once\n\n#include "float_parts.h"\n')
    print("namespace __culantro {")
    for name, meaning, function, low, high in FITS:
        print(f"\n/// {meaning}")
        for real, error, digits, suffix in (("float", 1e-8, 8, "f"), ("double", 2e-17, 16, "")):
            numbers = (f"{float(c):.{digits}e}{suffix}" for c in fit(function, low, high, error))
            print(f"__CULANTRO_HOST_DEVICE {real} {name}({real} t) {{")
            print(f"  return polynomial(t, {', '.join(numbers)});\n}}")
    print("\n} // namespace __culantro")


if __name__ == "__main__":
    main()
