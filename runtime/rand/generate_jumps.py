"""Writes the jump polynomials of XORWOW and MRG32k3a as a header.

Usage: generate_jumps.py HEADER
"""

import sys
from collections.abc import Callable
from pathlib import Path
from typing import TypeVar

Polynomial = TypeVar("Polynomial")
Cubic = tuple[int, ...]
WORD = 2**32 - 1
XORSHIFT_BITS = 160
# The modulus, and x^3 in terms of 1, x and x^2.
MRG_RECURRENCES = [(4294967087, (-810728, 1403580, 0)), (4294944443, (-1370589, 0, 527612))]


def xorshift_polynomial() -> int:
    """The characteristic polynomial, from one output bit by Berlekamp and Massey's algorithm."""
    state = [1, 2, 3, 4, 5]
    history, current, previous, length, gap = 0, 1, 1, 0, 1
    for step in range(2 * XORSHIFT_BITS):
        oldest, newest = state[0] ^ state[0] >> 2, state[4]
        state = [*state[1:], (newest ^ newest << 4 ^ oldest ^ oldest << 1) & WORD]
        history = history << 1 | state[4] & 1
        if (history & current).bit_count() % 2:
            corrected = current ^ previous << gap
            if 2 * length <= step:
                previous, length, gap = current, step + 1 - length, 0
            current = corrected
        gap += 1
    assert length == XORSHIFT_BITS
    return int(f"{current:0{length + 1}b}"[::-1], 2)


def jumps(
    x: Polynomial, multiply: Callable[[Polynomial, Polynomial], Polynomial], stride_bits: int
) -> list[Polynomial]:
    """x^(digit * 16^place * 2^stride_bits), for 16 places and the digits from 1 to 15."""
    for _ in range(stride_bits):
        x = multiply(x, x)
    table = []
    for _ in range(16):
        power = x
        for _ in range(15):
            table.append(power)
            power = multiply(power, x)
        x = power
    return table


def xorshift_table(stride_bits: int) -> list[list[int]]:
    modulus = xorshift_polynomial()

    def multiply(a: int, b: int) -> int:
        product = 0
        for bit in reversed(range(XORSHIFT_BITS)):
            product = product << 1 ^ a * (b >> bit & 1)
            product ^= modulus * (product >> XORSHIFT_BITS)
        return product

    return [[p >> 32 * word & WORD for word in range(5)] for p in jumps(2, multiply, stride_bits)]


def recurrence_jumps(modulus: int, cube: Cubic, stride_bits: int) -> list[Cubic]:
    def multiply(a: Cubic, b: Cubic) -> Cubic:
        product: Cubic = (0, 0, 0)
        for factor in reversed(b):
            shifted = (0, *product)
            product = tuple(
                (shifted[i] + shifted[3] * cube[i] + a[i] * factor) % modulus for i in range(3)
            )
        return product

    x: Cubic = (0, 1, 0)
    return jumps(x, multiply, stride_bits)


def mrg_table(stride_bits: int) -> list[list[int]]:
    first, second = (recurrence_jumps(m, cube, stride_bits) for m, cube in MRG_RECURRENCES)
    return [[*a, *b] for a, b in zip(first, second, strict=True)]


def main(header: Path) -> None:
    tables = {
        "xorwow_steps": xorshift_table(0),
        "xorwow_sequences": xorshift_table(67),
        "mrg_steps": mrg_table(0),
        "mrg_subsequences": mrg_table(76),
        "mrg_sequences": mrg_table(127),
    }
    text = "// Generated: the jump polynomials of curand/engines.h.\n#pragma once\n"
    for name, rows in tables.items():
        text += f"\n__CURAND_FUNCTION const unsigned int* __curand_{name}() {{\n"
        text += "  static const unsigned int table[] = {\n"
        text += "".join(f"    {', '.join(map(hex, row))},\n" for row in rows)
        text += "  };\n  return table;\n}\n"
    header.parent.mkdir(parents=True, exist_ok=True)
    header.write_text(text)


if __name__ == "__main__":
    main(Path(sys.argv[1]))
