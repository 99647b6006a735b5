"""Writes the random expressions of a generated kernel, from test/generated/operations.h."""

import random
from collections.abc import Callable
from dataclasses import dataclass, replace

INTEGERS = ("u8", "i8", "u16", "i16", "u32", "i32", "u32", "i32", "u64", "i64")
REALS = ("float", "float", "double")
OPERATIONS = ("plus", "minus", "times", "over", "modulo", "left", "right", "rotated", "least")
FIELDS = ("tag", "small", "wide", "low", "high")
# What a specialised build has as constants. `ways` is from 1 to 5.
ARGUMENTS = {"ways": "u32", "number": "i32", "wide": "u64"}
ROWS = ("thread / 32", "thread / 32", "threadIdx.x / 32", "threadIdx.y")
EDGES = (0, 1, 2, 3, 7, 31, 32, 127, 128, 255, 0x7FFF, 0x8000, 2**31 - 1, 2**31, 2**63, 2**64 - 1)


@dataclass(frozen=True)
class Place:
    """What is allowed where a statement stands."""

    depth: int = 0
    block_is_together: bool = False
    mask: str = ""  # Names the lanes that are here, if that is known.
    may_jump: bool = False  # Inside a loop that no other thread waits for.
    counters: tuple[str, ...] = ()

    def inside(self, together: bool = False, mask: str = "", counter: str = "") -> "Place":
        counters = (*self.counters, counter) if counter else self.counters
        return replace(
            self, depth=self.depth + 1, block_is_together=together, mask=mask, counters=counters
        )


class ExpressionGenerator:
    stored_real = "record.real"

    def __init__(self, seed: int) -> None:
        self.seed, self.name = seed, f"kernel{seed}"
        self.random = random.Random(seed)
        types = self.random.sample(INTEGERS, 5) + self.random.sample(REALS, 2) + ["u32"]
        self.variables = {f"v{index}": kind for index, kind in enumerate(types)}

    def chance(self, probability: float) -> bool:
        return self.random.random() < probability

    def one_of(self, *makers: Callable[[], str]) -> str:
        return self.random.choice(makers)()

    def variable(self, kinds: tuple[str, ...]) -> tuple[str, str]:
        return self.random.choice([item for item in self.variables.items() if item[1] in kinds])

    @staticmethod
    def converted(kind: str, value: str) -> str:
        return f"tame({kind}({value}))" if kind in REALS else f"{kind}({value})"

    @staticmethod
    def bits(value: str, kind: str) -> str:
        punned = {"float": "punned<u32>", "double": "punned<u64>"}
        return f"{punned.get(kind, 'u64')}({value})"

    def mixed(self, value: str, kind: str) -> str:
        return f"mix(hash, {self.bits(value, kind)});"

    def index(self, place: Place, count: int) -> str:
        return self.one_of(
            lambda: str(self.random.randrange(count)),
            lambda: f"{self.integer(place, 'u32', 1)} % {count}",
            lambda: f"({self.random.choice((*place.counters, 'lane'))} + 1) % {count}",
            lambda: f"{self.integer(place, 'u32', 1)} % ways % {count}",
        )

    def own_memory(self, place: Place) -> str:
        """An lvalue: a word of this thread's, or a byte of one."""
        base = self.random.choice(("local", "spaces[1]", "spaces[2]", "pointer", "pointer"))
        return self.one_of(
            lambda: f"{base}[{self.index(place, 4)}]",
            lambda: f"({base} + 3)[-int({self.index(place, 4)})]",
            lambda: f"reinterpret_cast<u8*>({base})[{self.index(place, 16)}]",
        )

    def leaf(self, place: Place) -> str:
        return self.one_of(
            lambda: self.variable(INTEGERS)[0],
            lambda: self.variable(INTEGERS)[0],
            lambda: f"{self.random.choice(EDGES)}ull",
            lambda: str(self.random.randint(-9, 99)),
            lambda: self.random.choice(("thread", "lane", "memory.count", *place.counters)),
            lambda: self.random.choice(list(ARGUMENTS)),
            lambda: f"{self.random.choice(('record', 'other'))}.{self.random.choice(FIELDS)}",
        )

    def loads(self, place: Place, depth: int) -> list[Callable[[], str]]:
        def word() -> str:
            return self.integer(place, "u32", depth - 1)

        return [
            lambda: f"memory.input[{word()} % kInputWords]",
            lambda: f"memory.record.list[{word()} % 3]",
            # Not with brackets, which g++ 12 miscompiles here under UBSan.
            lambda: f"*(({self.condition(place, 0)} ? kPrimes : memory.input) + {word()} % 8)",
            lambda: self.own_memory(place) if depth > 1 else self.leaf(place),
        ]

    def integer(self, place: Place, kind: str, depth: int = 3) -> str:
        def same() -> str:
            return self.integer(place, kind, depth - 1)

        def word() -> str:
            return self.integer(place, "u32", depth - 1)

        if depth <= 0:
            return f"static_cast<{kind}>({self.leaf(place)})"
        real = self.random.choice(REALS)
        value = self.one_of(
            lambda: f"{self.random.choice(OPERATIONS)}({same()}, {same()})",
            lambda: f"{self.random.choice(OPERATIONS)}({same()}, {same()})",
            lambda: f"{self.random.choice(('most', 'productTop'))}({same()}, {same()})",
            lambda: f"{same()} {self.random.choice('&|^')} {same()}",
            lambda: f"{self.condition(place, depth - 1)} ? {same()} : {same()}",
            lambda: self.integer(place, self.random.choice(INTEGERS), depth - 1),
            lambda: f"{self.random.choice(('__popc', '__clz', '__ffs'))}({word()})",
            lambda: f"i32({self.real(place, real, depth - 1)})",
            lambda: self.bits(self.real(place, real, depth - 1), real),
            *self.loads(place, depth),
            lambda: self.leaf(place),
        )
        return f"static_cast<{kind}>({value})"

    def real(self, place: Place, kind: str, depth: int = 3) -> str:
        def same() -> str:
            return self.real(place, kind, depth - 1)

        suffix = "f" * (kind == "float")
        if depth <= 0:
            leaves = (self.variable(REALS)[0], self.stored_real, "0.3")
            return f"{kind}({self.random.choice(leaves)})"
        value = self.one_of(
            lambda: f"{same()} {self.random.choice('+-*/')} {same()}",
            lambda: f"{same()} {self.random.choice('+-*/')} {same()}",
            lambda: f"fma{suffix}({same()}, {same()}, {same()})",
            lambda: f"sqrt{suffix}(fabs{suffix}({same()}))",
            lambda: f"{self.random.choice(('floor', 'ceil', 'rint', 'trunc'))}{suffix}({same()})",
            lambda: f"{self.random.choice(('fmin', 'fmax'))}{suffix}({same()}, {same()})",
            lambda: self.integer(place, self.random.choice(INTEGERS), depth - 1),
            lambda: self.real(place, self.random.choice(REALS), depth - 1),
        )
        return self.converted(kind, value)

    def value(self, place: Place, kind: str, depth: int = 3) -> str:
        return (self.real if kind in REALS else self.integer)(place, kind, depth)

    def condition(self, place: Place, depth: int = 1) -> str:
        kind = self.random.choice(INTEGERS + REALS)
        test = self.random.choice(("<", "<=", ">", "!="))
        return self.one_of(
            lambda: f"({self.value(place, kind, depth)} {test} {self.value(place, kind, depth)})",
            lambda: f"({self.integer(place, 'u32', depth)} % 3 != 0)",
            lambda: f"(lane {test} {self.random.randrange(32)})",
            lambda: f"({self.random.choice(ROWS)} % 2 == {self.random.randrange(2)})",
        )
