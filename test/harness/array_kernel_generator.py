"""Writes random kernels in the shapes of ML code: loops in which threads share out some arrays.

`a` and `b` are written and `c` is read, and a launch may give one array for two of them. So only an
element's owner touches it, and owners change only at a barrier. `x` and `picks` are never written.
"""

from collections.abc import Callable
from dataclasses import replace

from .expression_generator import INTEGERS, REALS, ExpressionGenerator, Place

ELEMENTS = ("float", "float", "float", "double", "u32", "i32", "u8", "i16", "u64")
INDICES = ("int", "int", "int", "u32", "i64", "u64")
# Who shares a row: the whole grid, a block, or the threads that have one threadIdx.y.
TEAMS = ("grid", "grid", "block", "block", "block", "line")
# How a team deals out a row's elements.
DEALS = ("singly", "singly", "singly", "backwards", "in fours")
STRAIGHT_SHAPES = ((64, 1), (128, 1), (256, 1), (16, 8), (8, 16), (4, 32), (2, 32), (1, 64))
OWNED = ("a[i]", "b[i]", "c[i]")


class ArrayKernelGenerator(ExpressionGenerator):
    header = "run_array_kernel.h"
    stored_real = "scale"

    def __init__(self, seed: int) -> None:
        super().__init__(seed)
        self.element, self.counter = self.random.choice(ELEMENTS), self.random.choice(INDICES)
        self.team, self.deal = self.random.choice(TEAMS), self.random.choice(DEALS)
        widths = (32, 64, 24) if self.team == "line" else (32, 64, 96, 128, 256, 48, 100)
        self.shape = (self.random.choice(widths), 3 if self.team == "line" else 1)
        self.may_alias = self.chance(0.8)
        self.uses_quads = False
        self.has_fixed_sizes, self.is_straight = seed % 4 == 1, seed % 4 == 3
        if self.is_straight:
            self.shape = self.random.choice(STRAIGHT_SHAPES)

    def call(self) -> str:
        freedoms = f"{{{self.may_alias}, {not self.uses_quads}}}".lower()
        block = ", ".join(map(str, self.shape))
        return f"runArrayKernel({self.seed}, {self.name}, {{{block}, 1}}, {freedoms});"

    def source(self) -> str:
        promise = "" if self.may_alias else "__restrict__ "
        parameters = (
            f"T* {promise}as, T* {promise}bs, const T* {promise}cs, "
            f"const T* {'__restrict__ ' * self.chance(0.3)}x, const u32* picks, u32* totals, "
            f"u64* hashes, {self.counter} count, {self.counter} width, i32 number"
        ).replace("T*", f"{self.element}*")
        lines = [
            f"using T = {self.element}; using Index = {self.counter};",
            "const u32 thread = threadIdx.y * blockDim.x + threadIdx.x;",
            "const int lane = thread % 32; const float scale = tame(float(number)); u64 hash = 0;",
            *(
                f"{kind} {name} = {self.converted(kind, f'picks[thread + {index}]')};"
                for index, (name, kind) in enumerate(self.variables.items())
            ),
            self.fixed_sizes() if self.has_fixed_sizes else "",
            self.straight_line() if self.is_straight else self.over_rows(),
            "hashes[blockIdx.x * kMostThreads + thread] ^= hash;",
        ]
        return f"__global__ void {self.name}({parameters}) {{\n  " + "\n  ".join(lines) + "\n}\n"

    def fixed_sizes(self) -> str:
        """As in a template."""
        count = self.random.choice((31, 64, 128, 256, 257, 512, 700))
        return f"count = {count}; width = {self.random.randint(1, 9)};"

    def straight_line(self) -> str:
        """A few elements for each thread and no branch, which a CPU's compiler can vectorise."""
        each, threads = self.random.choice((1, 1, 2, 2, 3, 4, 8)), self.shape[0] * self.shape[1]
        own = self.random.choice(("thread", "thread", "threadIdx.x * blockDim.y + threadIdx.y"))
        written = ["as[first + {}]", "bs[first + {}]"]
        first = f"(blockIdx.x * Index({threads}) + own) * {each}"
        lines = [f"const Index own = {own}, first = {first};"]
        if self.chance(0.3):
            written += [f"tile[own * {each} + {{}}]", f"tile[own * {each} + width % {each}]"]
            lines.append(f"__shared__ T tile[{threads * each}];")
            lines += [f"{written[2].format(k)} = x[first + {k}];" for k in range(each)]
        read = [*written, *written, "cs[first + {}]", "x[first + {}]"]
        for _ in range(self.random.randint(2, 4)):
            target, left, right = self.random.choice(written), *self.random.sample(read, 2)
            shift = self.random.choice((0, 0, 1))
            for k in range(each):
                value = self.combined(left.format(k), right.format((k + shift) % each))
                lines.append(f"{target.format(k)} = {value};")
            lines += ["__syncthreads();"] * self.chance(0.1)
        return " ".join(lines)

    def over_rows(self) -> str:
        phases = "\n    ".join(self.phase() for _ in range(self.random.randint(1, 3)))
        start = "+ row * ((count + 3) / 4 * 4)"
        body = f"T* a = as {start}; T* b = bs {start}; const T* c = cs {start};\n    {phases}"
        if self.team == "block" and self.chance(0.25):
            return f"for (Index row = blockIdx.x; row < width % 5; row += gridDim.x) {{ {body} }}"
        row = {"grid": "0", "block": "blockIdx.x", "line": "blockIdx.x * blockDim.y + threadIdx.y"}
        guard = "if (row < width) " * self.chance(0.2)
        return f"const Index row = {row[self.team]}; {guard}{{ {body} }}"

    def phase(self) -> str:
        if self.team != "block" or self.chance(0.3):
            return self.loop(self.work)
        self.deal = self.random.choice(DEALS)
        meeting = self.one_of(self.reduction, self.reduction, self.look_around, lambda: "")
        return f"__syncthreads(); {meeting} {self.loop(self.work)}"

    def loop(self, work: Callable[[Place], str]) -> str:
        whole = self.team == "grid"
        first = "blockIdx.x * blockDim.x + " * whole + "threadIdx.x"
        stride = "gridDim.x * " * whole + "blockDim.x"
        if not whole and self.chance(0.3):
            stride = str(self.shape[0])
        unroll = f'_Pragma("unroll {self.random.choice((1, 2, 4))}") ' * self.chance(0.15)
        place = Place(may_jump=True, counters=("i",))
        if self.deal == "in fours":
            return f"for (Index q = {first}; q < count / 4; q += {stride}) {self.four(work, place)}"
        if self.deal == "backwards":
            test = f"int i = int(count) - 1 - int({first}); i >= 0; i -= {stride}"
            return f"{unroll}for ({test}) {{ {work(place)} }}"
        test = self.random.choice(("i < count", "i < count", "i <= count - 1", "count > i"))
        return self.one_of(
            *[lambda: f"{unroll}for (Index i = {first}; {test}; i += {stride}) {{ {work(place)} }}"]
            * 4,
            lambda: (
                f"{{ const Index i = {first}; "
                f"if ({test}) {{ {work(replace(place, may_jump=False))} }} }}"
            ),
            lambda: (
                f"for (const T* p = a + ({first}); p < a + count; p += {stride}) "
                f"{{ const Index i = p - a; {work(place)} }}"
            ),
        )

    def four(self, work: Callable[[Place], str], place: Place) -> str:
        each = f"for (int k = 0; k < 4; ++k) {{ const Index i = q * 4 + k; {work(place)} "
        if work != self.work or self.chance(0.3):
            return f"{each}}}"
        self.uses_quads = True
        value = self.converted(self.element, self.combined("quad.values[k]", "other.values[k]"))
        return (
            "{ auto quad = reinterpret_cast<const Quad<T>*>(c)[q]; "
            "const auto other = reinterpret_cast<const Quad<T>*>(x)[q]; "
            f"{each}quad.values[k] = {value}; }} "
            f"reinterpret_cast<Quad<T>*>({self.random.choice('ab')})[q] = quad; }}"
        )

    def combined(self, left: str, right: str, kind: str = "") -> str:
        kind = kind or self.element
        if kind in REALS:
            return f"tame({kind}({left} {self.random.choice('+-*')} {right}))"
        join = self.random.choice(("plus", "plus", "minus", "times", "most"))
        return f"{join}<{kind}>({left}, {right})"

    def work(self, place: Place) -> str:
        return " ".join(self.statement(place) for _ in range(self.random.randint(1, 4)))

    def statement(self, place: Place) -> str:
        target = self.random.choice(("a[i]", "b[i]"))
        name, kind = self.variable(INTEGERS + REALS)

        def element(where: Place = place) -> str:
            return self.one_of(
                lambda: self.converted(self.element, self.value(where, self.element, 1)),
                lambda: self.combined(self.read(where), self.read(where)),
            )

        def inner_loop() -> str:
            step = f"step{place.depth}"
            inner = replace(place.inside(counter=step), may_jump=True)
            rounds = self.random.choice(("width", "width", "3", "Index(i % 4)"))
            body = self.one_of(
                lambda: f"{target} = {self.combined(target, element(inner))};",
                lambda: self.statement(inner) + " " + self.statement(inner),
            )
            return f"for (Index {step} = 0; {step} < {rounds}; ++{step}) {{ {body} }}"

        def window() -> str:
            inner = place.inside(counter="tap")
            return (
                f"{{ T taps[5]; for (int tap = 0; tap < 5; ++tap) taps[tap] = {element(inner)}; "
                f"for (int tap = 1; tap < 5; ++tap) "
                f"taps[tap] = {self.combined('taps[tap]', 'taps[tap - 1]')}; "
                f"{target} = taps[{self.random.choice(('4', 'width % 5', 'i % 5'))}]; }}"
            )

        def total() -> str:
            more = self.converted(kind, self.value(place, kind, 1))
            return f"{name} = {self.combined(name, more, kind)}; {self.mixed(name, kind)}"

        makers = [lambda: f"{target} = {element()};"] * 6 + [total] * 3
        makers += [lambda: f"atomicAdd(totals + i % kTotals, {self.integer(place, 'u32', 1)});"]
        if place.depth < 2:
            makers += [lambda: f"if {self.condition(place)} {{ {self.statement(place.inside())} }}"]
            makers += [inner_loop, inner_loop] + [window] * self.chance(0.5)
        if place.may_jump and self.chance(0.5):
            jump = self.random.choice(("break", "continue"))
            makers += [lambda: f"if {self.condition(place)} {jump};"]
        return self.random.choice(makers)()

    def look_around(self) -> str:
        """Reads what other threads wrote."""

        def work(_: Place) -> str:
            other = self.random.choice(("count - 1 - i", "(i + 1) % count", "picks[i] % count"))
            return self.mixed(f"{self.random.choice('abc')}[{other}]", self.element)

        return f"{self.loop(work)} __syncthreads();"

    def reduction(self) -> str:
        name, kind = self.variable(("u32", "i32", "u64", "float", "double"))
        width = self.shape[0]
        if width % 32 or self.chance(0.5):
            joined = self.combined("parts[thread]", "parts[thread + d]", kind)
            steps = (
                f"parts[thread] = {name}; __syncthreads(); for (u32 d = 128; d > 0; d /= 2) {{ "
                f"if (thread < d && thread + d < blockDim.x) parts[thread] = {joined}; "
                f"__syncthreads(); }} {name} = parts[0];"
            )
        else:
            joined = self.combined(name, f"__shfl_xor_sync(~0u, {name}, d)", kind)
            steps = (
                f"for (int d = 16; d > 0; d /= 2) {name} = {joined}; "
                f"if (lane == 0) parts[thread / 32] = {name}; __syncthreads(); "
                f"for (u32 warp = 0; warp < blockDim.x / 32; ++warp) "
                f"{name} = {self.combined(name, 'parts[warp]', kind)};"
            )
        return f"{{ __shared__ {kind} parts[{width}]; {steps} {self.mixed(name, kind)} }}"

    def read(self, place: Place) -> str:
        near = self.random.choice(place.counters)
        indices = ["i", "i + 1", "i / width", "i % width", f"i * 3 + {near}"]
        indices += [f"{near} * width % count", f"i / width * width + {near}"]
        index = self.random.choice([*indices, "count - 1 - i", "picks[i] % count"])
        return self.random.choice((*OWNED, *OWNED, f"x[{index}]", f"__ldg(x + ({index}))"))

    def loads(self, place: Place, depth: int) -> list[Callable[[], str]]:
        whole = "i32" if self.element in REALS else ""
        return [lambda: f"{whole}({self.read(place)})"] * 4

    def leaf(self, place: Place) -> str:
        plain = ("thread", "count", "width", "number", str(self.random.randint(-9, 99)))
        return self.one_of(
            lambda: self.variable(INTEGERS)[0],
            lambda: self.random.choice((*plain, *place.counters)),
            *self.loads(place, 0)[:1],
        )
