// Calls that take a list of operations.
#pragma once

#include "runtime/core/memory.h"

#include <driver_types.h>
#include <vector>

namespace culantro::api {

/// A batch gives settings for runs of its operations. For each operation, the index of its run.
std::vector<size_t> runOfEach(size_t count, const size_t* runStarts, size_t runCount);

struct BatchedCopy {
  core::Copy copy;
  cudaMemcpySrcAccessOrder order;
};

void copyBatch(const std::vector<BatchedCopy>& copies, cudaStream_t stream);

struct LinearBatch {
  void* const* to;
  const void* const* from;
  const size_t* bytes;
  size_t count;
  const cudaMemcpyAttributes* attributes;
  const size_t* attributeStarts;
  size_t attributeCount;
};

void copyBatch(const LinearBatch& batch, cudaStream_t stream);

} // namespace culantro::api
