"""A histogram in shared memory, with atomics, as a Numba kernel."""

from typing import Any

import numpy
from numba import cuda, int32

BINS = 64


def count(values: Any, counts: Any) -> None:
    local = cuda.shared.array(BINS, int32)
    local[cuda.threadIdx.x] = 0
    cuda.syncthreads()
    for index in range(cuda.grid(1), values.size, cuda.gridsize(1)):
        cuda.atomic.add(local, values[index] % BINS, 1)
    cuda.syncthreads()
    cuda.atomic.add(counts, cuda.threadIdx.x, local[cuda.threadIdx.x])


samples = numpy.random.default_rng(1).integers(0, 1000, 10_000)
result = cuda.to_device(numpy.zeros(BINS, numpy.int32))
cuda.jit(count)[8, BINS](cuda.to_device(samples), result)
assert (result.copy_to_host() == numpy.bincount(samples % BINS)).all()
print("PASS")
