"""Writes random CUDA kernels with no undefined behaviour and no race, from test/generated's parts.

A thread writes only its own words of private, shared and global memory. It reads a neighbour's only
between two meetings. A warp operation's mask always comes from a vote of the lanes that get there.
"""

from dataclasses import replace
from math import prod

from .expression_generator import ARGUMENTS, FIELDS, INTEGERS, REALS, ExpressionGenerator, Place

SHUFFLED = ("u32", "i32", "u64", "float", "double")
# How a ladder of shuffles joins two values. Sums of 32 tame reals are finite and never denormal.
INTEGER_JOINS = (
    *("plus({}, {})", "plus({}, {})", "plus({}, {})", "minus({}, {})"),
    *("least({}, {})", "most({}, {})", "{} ^ {}", "{} | {}"),
)
REAL_JOINS = ("{} + {}", "{} + {}", "{} - {}", "fmax({}, {})", "fmin({}, {})", "most({}, {})")

SHAPES = (
    *((32,), (48,), (64,), (64,), (96,), (128,), (128,), (320,), (320,)),
    *((32, 2), (64, 2), (16, 4), (8, 6), (32, 2, 2), (12, 4, 2)),
)

IN_ONE_ROW = "  const u32 thread = threadIdx.x, threads = blockDim.x;"
IN_ROWS = """\
  const u32 thread = (threadIdx.z * blockDim.y + threadIdx.y) * blockDim.x + threadIdx.x;
  const u32 threads = blockDim.x * blockDim.y * blockDim.z;"""
OPENING = """\
  __shared__ uint4 tileQuads[kMostThreads * kOwnWords / 4];
  __shared__ u32 sharedTotal;
  const u32 place = blockIdx.x * threads + thread;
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
  u32 live = ~0u >> (32 - least(threads - thread / 32 * 32, 32u));
"""


class KernelGenerator(ExpressionGenerator):
    header = "run_kernel.h"

    def __init__(self, seed: int) -> None:
        super().__init__(seed)
        self.shape = self.random.choice(SHAPES)
        # Drivers take long over many meetings, and kernels with none take another path.
        self.meetings_left = self.random.choice((0, 2, 4, 8))
        self.meets = self.meetings_left > 0
        self.has_exits = self.chance(0.6)
        # Where no thread can miss a barrier alone, the compiler may keep the control flow.
        self.has_only_barriers = self.meetings_left == 8 and self.chance(0.5)
        self.has_exits &= not self.has_only_barriers
        self.names_used = 0

    def call(self) -> str:
        return f"runKernel({self.seed}, {self.name}, {', '.join(map(str, self.shape))});"

    def source(self) -> str:
        arguments = ", ".join(f"{kind} {name}" for name, kind in ARGUMENTS.items())
        lines = [f"__global__ void {self.name}(Memory memory, {arguments}) {{"]
        lines += [IN_ROWS if len(self.shape) > 1 else IN_ONE_ROW, OPENING]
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

    def block(self, place: Place) -> str:
        return (
            "{ " + " ".join(self.statement(place) for _ in range(self.random.randint(1, 3))) + " }"
        )

    def statement(self, place: Place) -> str:
        makers = [self.assignment] * 3 + [self.memory_statement] * 2
        if place.depth < 3:
            makers += [self.lone_control]
        if place.mask and self.meetings_left > 0 and not self.has_only_barriers:
            makers += [self.warp_operation] * 3 + [self.whole_warp_ladder] * 2
            makers += [self.warp_control] * (2 * (place.depth < 3))
        if place.block_is_together and self.meetings_left > 0:
            together = [self.barrier] * 2 + [self.block_control] * (2 * (place.depth < 3))
            together += [self.block_jump] * bool(place.counters)
            makers += together * (3 if self.has_only_barriers else 1)
        if place.may_jump and not place.mask:
            makers += [self.jump]
        if self.has_exits and (place.block_is_together or not self.meets):
            makers += [self.early_return]
        return self.random.choice(makers)(place)

    def assignment(self, place: Place) -> str:
        name, kind = self.variable(INTEGERS + REALS)
        return f"{name} = {self.value(place, kind)}; {self.mixed(name, kind)}"

    def memory_statement(self, place: Place) -> str:
        def quad() -> str:
            return f"reinterpret_cast<uint4*>(spaces[{self.index(place, 3)}])"

        def exchange() -> str:
            target = f"auto& target = {self.own_memory(place)};"
            return f"{{ {target} const u32 old = target; target = {word}; mix(hash, old); }}"

        word = self.integer(place, "u32", 2)
        atomic, total = self.random.choice((("Add", 0), ("Xor", 1), ("Max", 2)))
        return self.one_of(
            lambda: f"{self.own_memory(place)} = {word};",
            exchange,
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
        rounds = self.random.choice(("3", "memory.count", "ways", self.index(place, 4)))

        def loop() -> str:
            spare = self.fresh("spare")
            # Two values that change places each round must be copied at once.
            swap = f"{{ const u32 old = v7; v7 = {spare}; {spare} = old; }} mix(hash, v7); "
            return (
                f"{{ u32 {spare} = lane; "
                f"for (int {counter} = 0, end = {rounds}; {counter} < end; ++{counter}) "
                f"{{ {swap * self.chance(0.5)}{self.block(looping)} }} }}"
            )

        return self.one_of(
            lambda: f"if {self.condition(place)} {self.block(inner)}",
            lambda: f"if {self.condition(place)} {self.block(inner)} else {self.block(inner)}",
            loop,
            lambda: self.switch(self.index(place, self.random.randint(3, 6)), inner),
        )

    def switch(self, selector: str, inner: Place) -> str:
        labels = [f"case {number}" for number in range(self.random.randint(2, 4))]
        labels += ["default"] * self.chance(0.3)
        cases = [f"{label}: {self.block(inner)} {'break;' * self.chance(0.7)}" for label in labels]
        return f"switch ({selector}) {{ {' '.join(cases)} }}"

    def early_return(self, place: Place) -> str:
        leaves = f"({self.condition(place)} && thread % 5 < {self.random.choice((1, 2, 5))})"
        vote = "live = __ballot_sync(live, !leaves); " * self.meets
        ending = "memory.hashes[place] = hash;" if place.depth else self.ending()
        return f"{{ const bool leaves = {leaves}; {vote}if (leaves) {{ {ending} return; }} }}"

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

        def from_both_branches() -> str:
            """Since Volta, shuffles in different places pair up."""
            return (
                f"{{ const int from = {source}; if {self.condition(place)} "
                f"v7 = __shfl_sync({mask}, v7, from); "
                f"else mix(hash, __shfl_sync({mask}, u32(hash), from)); }}"
            )

        source = f"laneAmong({mask}, {self.integer(place, 'u32', 1)})"
        vote = self.random.choice(("ballot", "any", "all"))
        neighbour = f"tile[(thread / 32 * 32 + {source}) * kOwnWords + {self.index(place, 8)}]"
        if self.chance(0.05):
            return from_both_branches()
        return self.one_of(
            lambda: f"{name} = __shfl_sync({mask}, {name}, {source});",
            lambda: f"{name} = {shuffled('xor', f'lane ^ {step}', str(step))};",
            ladder,
            lambda: f"mix(hash, __{vote}_sync({mask}, {self.condition(place)}));",
            lambda: f"__syncwarp({mask}); mix(hash, {neighbour}); __syncwarp({mask});",
        )

    def ladder_step(self, name: str, kind: str, how: str, width: int) -> str:
        join = self.random.choice(REAL_JOINS if kind in REALS else INTEGER_JOINS)
        joined = join.format(*self.random.sample((name, "received"), 2))
        guard = f"if (lane % {width} >= d) " * (how == "up")
        received = f"const {kind} received = __shfl_{how}_sync(~0u, {name}, d, {width});"
        return f"{{ {received} {guard}{name} = {joined}; }}"

    def whole_warp_ladder(self, place: Place) -> str:
        """A reduction or scan of one or two values, as people write them."""
        self.meetings_left -= 2
        how = self.random.choice(("xor", "down", "up"))
        width = self.random.choice((32, 32, 32, 16, 4))
        rising = how == "up" or self.chance(0.25)
        steps = f"d = 1; d < {width}; d *= 2" if rising else f"d = {width // 2}; d > 0; d /= 2"
        first_lane_only = f"if (lane % {width} == 0) " * (how == "down" and self.chance(0.5))
        before, body, after = "", "", ""
        for _ in range(self.random.choice((1, 1, 1, 2))):
            name, kind = self.fresh("total"), self.random.choice(SHUFFLED)
            start = self.converted(kind, self.value(place, kind, 1))
            before += f"{kind} {name} = {start}; "
            body += self.ladder_step(name, kind, how, width)
            if self.chance(0.25):
                after += f"{name} = __shfl_sync(~0u, {name}, {(width - 1) * rising}, {width}); "
            after += f"{first_lane_only}{self.mixed(name, kind)} "
        all_here = place.block_is_together and prod(self.shape) % 32 == 0 and not self.has_exits
        guard = "" if all_here else f"if ({place.mask} == ~0u) "
        return f"{guard}{{ {before}for (int {steps}) {{ {body} }} {after}}}"

    def warp_control(self, place: Place) -> str:
        self.meetings_left -= 1
        mask, counter = self.fresh("lanes"), self.fresh("n")
        inner = place.inside(mask=mask)
        if self.chance(0.6):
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
        if not self.has_exits and self.chance(0.3):
            return f"mix(hash, __syncthreads_count({self.condition(place)}));"
        if self.chance(0.1):
            return self.tiled_loop(place)
        word = f"tile[{self.integer(place, 'u32', 1)} % (threads * kOwnWords)]"
        return f"__syncthreads(); mix(hash, {word}); __syncthreads();"

    def tiled_loop(self, place: Place) -> str:
        """Many values that go round a loop with barriers, as in a matrix product."""
        kind, join = self.random.choice((("float", "{} + {} * 0.3f"), ("u32", "{} * 3 + {}")))
        start, before, body, after = self.value(place, kind, 1), "", "", ""
        for index in range(self.random.randint(16, 19)):
            name = self.fresh("sum")
            word = f"tile[(thread + step * 5 + {index}) % (threads * kOwnWords)]"
            before += f"{kind} {name} = start + {index}; "
            body += f"{name} = {join.format(name, f'{kind}({word})')}; "
            after += f"{self.mixed(name, kind)} "
        return (
            f"{{ const {kind} start = {start}; {before}for (int step = 0; step < memory.count; "
            f"++step) {{ __syncthreads(); {body}__syncthreads(); }} {after}}}"
        )

    def uniform_number(self, place: Place) -> str:
        """From 0 to 3, and the same for the whole block."""
        changing = f"int({' + '.join(('blockIdx.x', 'memory.count', *place.counters))}) % 4"
        loaded = changing if self.has_only_barriers else "int(blockIdx.x + memory.input[9] % 2)"
        return self.random.choice(("memory.count", "int(ways % 4)", changing, loaded))

    def block_jump(self, place: Place) -> str:
        jump = self.random.choice(("break", "continue"))
        return f"if ({self.uniform_number(place)} == 1) {jump};"

    def block_control(self, place: Place) -> str:
        counter = self.fresh("n")
        uniform = self.uniform_number(place)
        inner = place.inside(True, place.mask)
        if self.chance(0.1):
            return self.switch(uniform, inner)
        if self.chance(0.45):
            return f"if ({uniform} > 1) {self.block(inner)} else {self.block(inner)}"
        body = self.block(place.inside(True, place.mask, counter))
        return f"for (int {counter} = 0; {counter} < {uniform}; ++{counter}) {body}"
