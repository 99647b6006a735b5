"""Compares CuPy with NumPy. Arguments choose among the checks; the default is all of them."""

import sys
from collections.abc import Callable
from typing import Any

import cupy
import numpy

SEED = numpy.random.default_rng(1)
A = SEED.standard_normal((37, 53)).astype(numpy.float32)
B = SEED.standard_normal((53, 29)).astype(numpy.float32)
ROWS = SEED.integers(0, 37, 20)

# Each takes the module, and A and B as that module's arrays.
EXPRESSIONS: dict[str, Callable[[Any, Any, Any], Any]] = {
    "arange": lambda xp, a, b: xp.arange(3, 40, 4),
    "ones": lambda xp, a, b: xp.ones((3, 5)),
    "eye": lambda xp, a, b: xp.eye(4, dtype=xp.float32),
    "linspace": lambda xp, a, b: xp.linspace(0, 1, 11),
    "broadcast": lambda xp, a, b: a * a[0] + 2,
    "tanh": lambda xp, a, b: xp.tanh(a),
    "where": lambda xp, a, b: xp.where(a > 0, a, 0),
    "half": lambda xp, a, b: a.astype(xp.float16) * a.astype(xp.float16),
    "complex": lambda xp, a, b: xp.exp(a * 1j),
    "sum_axis": lambda xp, a, b: a.sum(axis=0),
    "argmax_axis": lambda xp, a, b: a.argmax(axis=1),
    "variance": lambda xp, a, b: a.var(axis=0),
    "sum": lambda xp, a, b: a.sum(),
    "max": lambda xp, a, b: a.max(),
    "cumsum": lambda xp, a, b: xp.cumsum(a[0]),
    "slice": lambda xp, a, b: a[::-2, 3:40:5].T.copy(),
    "take": lambda xp, a, b: a[xp.asarray(ROWS)],
    "mask": lambda xp, a, b: a[a > 0],
    "concatenate": lambda xp, a, b: xp.concatenate([a, b.T]),
    "sort": lambda xp, a, b: xp.sort(a.ravel()),
    "matmul": lambda xp, a, b: a @ b,
    "batched_matmul": lambda xp, a, b: a[:36].reshape(4, 9, 53) @ b,
}


def check_moments(sample: Any, mean: float, deviation: float) -> None:
    values = sample.get()
    assert abs(values.mean() - mean) < 0.02 and abs(values.std() - deviation) < 0.02


def check_random() -> None:
    cupy.random.seed(1)
    check_moments(cupy.random.rand(50_000), 0.5, 12**-0.5)
    check_moments(cupy.random.standard_normal(50_000, dtype=cupy.float32), 0, 1)
    assert set(cupy.random.randint(0, 5, 500).tolist()) == set(range(5))


def check_generator() -> None:
    generator = cupy.random.Generator(cupy.random.Philox4x3210(1, size=1024))
    check_moments(generator.standard_normal(50_000), 0, 1)


def check_raw_kernel() -> None:
    source = """
    extern "C" __global__ void rowSums(const float* in, float* out, int columns) {
      float sum = 0;
      for (int i = threadIdx.x; i < columns; i += 32) sum += in[blockIdx.x * columns + i];
      for (int step = 16; step > 0; step /= 2) sum += __shfl_down_sync(~0u, sum, step);
      if (threadIdx.x == 0) out[blockIdx.x] = sum;
    }"""
    sums = cupy.empty(len(A), cupy.float32)
    arguments = (cupy.asarray(A), sums, numpy.int32(A.shape[1]))
    cupy.RawKernel(source, "rowSums")((len(A),), (32,), arguments)
    numpy.testing.assert_allclose(sums.get(), A.sum(axis=1), atol=1e-4)


def check_expression(expression: Callable[[Any, Any, Any], Any]) -> None:
    found = expression(cupy, cupy.asarray(A), cupy.asarray(B)).get()
    numpy.testing.assert_allclose(found, expression(numpy, A, B), rtol=1e-5, atol=1e-4)


OTHERS = {"random": check_random, "generator": check_generator, "raw_kernel": check_raw_kernel}

for name in sys.argv[1:] or [*EXPRESSIONS, *OTHERS]:
    if name in OTHERS:
        OTHERS[name]()
    else:
        check_expression(EXPRESSIONS[name])
    print(name, flush=True)
print("PASS")
