"""Writes random CUDA kernels with no undefined behaviour and no race, from test/generated's parts.

A thread writes only its own words of private, shared and global memory. It reads a neighbour's only
between two meetings. A warp operation's mask always comes from a vote of the lanes that get there.
"""

import random
from collections.abc import Callable
from dataclasses import dataclass, replace

INTEGERS = ("u8", "i8", "u16", "i16", "u32", "i32", "u32", "i32", "u64", "i64")
REALS = ("float", "float", "double")
SHUFFLED = ("u32", "i32", "u64", "float", "double")
OPERATIONS = ("plus", "minus", "times", "over", "modulo", "left", "right", "rotated", "least")
FIELDS = ("tag", "small", "wide", "low", "high")
EDGES = (0, 1, 2, 3, 7, 31, 32, 127, 128, 255, 0x7FFF, 0x8000, 2**31 - 1, 2**31, 2**63, 2**64 - 1)

OPENING = """\
  __shared__ uint4 tileQuads[kMostThreads * kOwnWords / 4];
  __shared__ u32 sharedTotal;
  const u32 thread = threadIdx.x, place = blockIdx.x * blockDim.x + thread;
  const int lane = thread % 32;
  u32* const tile = reinterpret_cast<u32*>(tileQuads);
  alignas(16) u32 local[kOwnWords];
  u32* const spaces[3] = {local, tile + thread * kOwnWords, memory.own + place * kOwnWords};
  for (int i = 0; i < kOwnWords; ++i)
    local[i] = spaces[1][i] = memory.input[(place * 7 + i) % kInputWords];
  if (thread == 0) sharedTotal = 0;
  u32* pointer = spaces[2];
  memory.links[place] = pointer;
  Record record = memory.record, other = {};
  u64 hash = 0;
  u32 live = ~0u >> (32 - least(blockDim.x - thread / 32 * 32, 32u));
"""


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


class KernelGenerator:
    def __init__(self, seed: int) -> None:
        self.random = random.Random(seed)
        self.name = f"kernel{seed}"
        self.threads = self.random.choice((32, 48, 64, 64, 96, 128, 320))
        types = self.random.sample(INTEGERS, 5) + self.random.sample(REALS, 2) + ["u32"]
        self.variables = {f"v{index}": kind for index, kind in enumerate(types)}
        # Drivers take long over many meetings, and kernels with none take another path.
        self.meetings_left = self.random.choice((0, 2, 4, 8))
        self.meets = self.meetings_left > 0
        self.has_exits = False
        self.names_used = 0

    def source(self) -> str:
        lines = [f"__global__ void {self.name}(Memory memory) {{", OPENING]
        for index, (name, kind) in enumerate(self.variables.items()):
            word = f"memory.input[(place * {2 * index + 3} + {index}) % kInputWords]"
            lines.append(f"  {kind} {name} = {self.converted(kind, word)};")
        top = Place(block_is_together=self.meets, mask="live" * self.meets)
        if self.meets:
            lines.append("  __syncthreads();")
        lines += ["  " + self.statement(top) for _ in range(self.random.randint(6, 14))]
        if self.meets:
            lines.append("  __syncthreads();\n  mix(hash, sharedTotal);")
        return "\n".join([*lines, "  " + self.ending(), "}\n"])

    def ending(self) -> str:
        values = [self.bits(name, kind) for name, kind in self.variables.items()]
        values += [f"record.{field}" for field in FIELDS]
        values += ["punned<u32>(record.real)", "other.list[1]", "pointer[0]"]
        arrays = "for (int i = 0; i < kOwnWords; ++i) mix(hash, local[i] + u64(spaces[1][i]) * 3);"
        mixes = " ".join(f"mix(hash, {value});" for value in values)
        return f"{mixes} {arrays} memory.hashes[place] = hash;"

    def fresh(self, stem: str) -> str:
        self.names_used += 1
        return f"{stem}{self.names_used}"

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

    def index(self, place: Place, count: int) -> str:
        return self.one_of(
            lambda: str(self.random.randrange(count)),
            lambda: f"{self.integer(place, 'u32', 1)} % {count}",
            lambda: f"({self.random.choice((*place.counters, 'lane'))} + 1) % {count}",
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
            lambda: f"{self.random.choice(('record', 'other'))}.{self.random.choice(FIELDS)}",
        )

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
            lambda: f"memory.input[{word()} % kInputWords]",
            lambda: f"memory.record.list[{word()} % 3]",
            lambda: self.own_memory(place) if depth > 1 else self.leaf(place),
            lambda: self.leaf(place),
        )
        return f"static_cast<{kind}>({value})"

    def real(self, place: Place, kind: str, depth: int = 3) -> str:
        def same() -> str:
            return self.real(place, kind, depth - 1)

        suffix = "f" * (kind == "float")
        if depth <= 0:
            return f"{kind}({self.random.choice((self.variable(REALS)[0], 'record.real', '0.3'))})"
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
            lambda: f"(thread / 32 % 2 == {self.random.randrange(2)})",
        )

    def block(self, place: Place) -> str:
        return (
            "{ " + " ".join(self.statement(place) for _ in range(self.random.randint(1, 3))) + " }"
        )

    def statement(self, place: Place) -> str:
        makers = [self.assignment] * 3 + [self.memory_statement] * 2
        if place.depth < 3:
            makers += [self.lone_control]
        if place.mask and self.meetings_left > 0:
            makers += [self.warp_operation] * 3 + [self.warp_control] * (2 * (place.depth < 3))
        if place.block_is_together and self.meetings_left > 0:
            makers += [self.barrier] * 2 + [self.block_control] * (2 * (place.depth < 3))
        if place.may_jump and not place.mask:
            makers += [self.jump]
        if place.depth == 0:
            makers += [self.early_return]
        return self.random.choice(makers)(place)

    def assignment(self, place: Place) -> str:
        name, kind = self.variable(INTEGERS + REALS)
        return f"{name} = {self.value(place, kind)}; mix(hash, {self.bits(name, kind)});"

    def memory_statement(self, place: Place) -> str:
        def quad() -> str:
            return f"reinterpret_cast<uint4*>(spaces[{self.index(place, 3)}])"

        word = self.integer(place, "u32", 2)
        atomic, total = self.random.choice((("Add", 0), ("Xor", 1), ("Max", 2)))
        return self.one_of(
            lambda: f"{self.own_memory(place)} = {word};",
            lambda: f"pointer = spaces[{self.index(place, 3)}] + {self.index(place, 5)};",
            lambda: f"memory.links[place] = pointer; pointer = spaces[{self.index(place, 3)}];",
            lambda: "pointer = memory.links[place];",
            lambda: f"mix(hash, pointer == spaces[{self.index(place, 3)}]);",
            lambda: f"{quad()}[0] = {quad()}[1];",
            lambda: f"record.{self.random.choice(FIELDS)} = {word};",
            lambda: f"record.list[{self.index(place, 3)}] = {word}; other = record;",
            lambda: f"record = {self.condition(place)} ? other : memory.record; record.real = 3;",
            lambda: f"atomic{atomic}(memory.totals + {total}, {word});",
            lambda: f"atomicAdd(&sharedTotal, {word});" if self.meets else "++record.tag;",
        )

    def jump(self, place: Place) -> str:
        return f"if {self.condition(place)} {self.random.choice(('break', 'continue'))};"

    def lone_control(self, place: Place) -> str:
        """Control flow inside which threads do not meet."""
        inner, counter = place.inside(), self.fresh("n")
        looping = replace(place.inside(counter=counter), may_jump=True)
        rounds = self.random.choice(("3", "memory.count", f"int({self.index(place, 4)})"))

        def cases() -> str:
            unjumping = replace(inner, may_jump=False)
            ends = self.random.choices(("break;", "break;", ""), k=3)
            return " ".join(f"case {n}: {self.block(unjumping)} {ends[n]}" for n in range(3))

        return self.one_of(
            lambda: f"if {self.condition(place)} {self.block(inner)}",
            lambda: f"if {self.condition(place)} {self.block(inner)} else {self.block(inner)}",
            lambda: (
                f"for (int {counter} = 0, end = {rounds}; {counter} < end; ++{counter}) "
                + self.block(looping)
            ),
            lambda: f"switch ({self.index(place, 4)}) {{ {cases()} }}",
        )

    def early_return(self, place: Place) -> str:
        leaves = f"({self.condition(place)} && thread % 5 < {self.random.choice((1, 2, 5))})"
        vote = "live = __ballot_sync(live, !leaves); " * self.meets
        self.has_exits = True
        return (
            f"{{ const bool leaves = {leaves}; {vote}if (leaves) {{ {self.ending()} return; }} }}"
        )

    def warp_operation(self, place: Place) -> str:
        self.meetings_left -= 1
        name, kind = self.variable(SHUFFLED)
        mask, step = place.mask, self.random.choice((1, 2, 4, 5, 16))

        def shuffled(how: str, source: str, distance: str) -> str:
            received = f"__shfl_{how}_sync({mask}, {name}, {distance})"
            return f"ifAmong({mask}, {source}, {received}, {name})"

        def ladder() -> str:
            how, sign = self.random.choice((("xor", "^"), ("down", "+"), ("up", "-")))
            other = shuffled(how, f"lane {sign} d", "d")
            total = f"tame({name} + {other})" if kind in REALS else f"plus({name}, {other})"
            return f"for (int d = 4; d > 0; d /= 2) {name} = {total};"

        source = f"laneAmong({mask}, {self.integer(place, 'u32', 1)})"
        vote = self.random.choice(("ballot", "any", "all"))
        neighbour = f"tile[(thread / 32 * 32 + {source}) * kOwnWords + {self.index(place, 8)}]"
        return self.one_of(
            lambda: f"{name} = __shfl_sync({mask}, {name}, {source});",
            lambda: f"{name} = {shuffled('xor', f'lane ^ {step}', str(step))};",
            ladder,
            lambda: f"mix(hash, __{vote}_sync({mask}, {self.condition(place)}));",
            lambda: f"__syncwarp({mask}); mix(hash, {neighbour}); __syncwarp({mask});",
        )

    def warp_control(self, place: Place) -> str:
        self.meetings_left -= 1
        mask, counter = self.fresh("lanes"), self.fresh("n")
        inner = place.inside(mask=mask)
        if self.random.random() < 0.6:
            return (
                f"{{ const bool taken = {self.condition(place)}; "
                f"u32 {mask} = __ballot_sync({place.mask}, taken); if (taken) {self.block(inner)} "
                f"else {{ {mask} ^= {place.mask}; {self.block(inner)} }} }}"
            )
        return (
            f"{{ const int end = {self.index(place, 4)}; u32 {mask} = {place.mask}; "
            f"for (int {counter} = 0; {mask} = __ballot_sync({mask}, {counter} < end), "
            f"{counter} < end; ++{counter}) {self.block(place.inside(False, mask, counter))} }}"
        )

    def barrier(self, place: Place) -> str:
        self.meetings_left -= 1
        # What CUDA counts for threads that have exited is not documented.
        if not self.has_exits and self.random.random() < 0.3:
            return f"mix(hash, __syncthreads_count({self.condition(place)}));"
        word = f"tile[{self.integer(place, 'u32', 1)} % (blockDim.x * kOwnWords)]"
        return f"__syncthreads(); mix(hash, {word}); __syncthreads();"

    def block_control(self, place: Place) -> str:
        counter = self.fresh("n")
        uniform = self.random.choice(("memory.count", "int(blockIdx.x + memory.input[9] % 2)"))
        if self.random.random() < 0.5:
            inner = place.inside(True, place.mask)
            return f"if ({uniform} > 1) {self.block(inner)} else {self.block(inner)}"
        body = self.block(place.inside(True, place.mask, counter))
        return f"for (int {counter} = 0; {counter} < {uniform}; ++{counter}) {body}"


def program_for(seeds: range) -> str:
    """A program that prints a line for each seed's kernel."""
    kernels = {seed: KernelGenerator(seed) for seed in seeds}
    runs = [f"  runKernel({seed}, {k.name}, {k.threads});\n" for seed, k in kernels.items()]
    sources = [kernel.source() for kernel in kernels.values()]
    return "\n".join(['#include "run_kernel.h"\n', *sources, f"int main() {{\n{''.join(runs)}}}\n"])
