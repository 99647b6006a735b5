#include "runtime/api/batches.h"

#include "runtime/api/checks.h"
#include "runtime/core/stream.h"

#include <algorithm>

namespace culantro::api {

std::vector<size_t> runOfEach(size_t count, const size_t* runStarts, size_t runCount) {
  const std::span starts = listOf(runStarts, runCount);
  requireValue(!starts.empty() && starts.front() == 0 && starts.back() < count &&
                   std::ranges::is_sorted(starts),
               "the runs of a batch start at 0, ascend, and lie within it");
  std::vector<size_t> runs;
  for (size_t run = 0; run < runCount; ++run)
    runs.resize(run + 1 < runCount ? starts[run + 1] : count, run);
  return runs;
}

void copyBatch(const std::vector<BatchedCopy>& copies, cudaStream_t stream) {
  bool wait = false;
  for (const auto& [copy, order] : copies) {
    core::copyAsync(copy, stream);
    // Pageable memory has been read by now.
    wait |= order == cudaMemcpySrcAccessOrderDuringApiCall && core::findAllocation(copy.source);
  }
  if (wait) core::synchronizeStream(stream);
}

void copyBatch(const LinearBatch& batch, cudaStream_t stream) {
  std::vector<BatchedCopy> copies;
  for (size_t i = 0; i < batch.count; ++i)
    copies.push_back({{nonNull(batch.to)[i], nonNull(batch.from)[i], nonNull(batch.bytes)[i]},
                      cudaMemcpySrcAccessOrderStream});
  if (batch.count > 0 && batch.attributeCount > 0) {
    const auto runs = runOfEach(batch.count, batch.attributeStarts, batch.attributeCount);
    for (size_t i = 0; i < batch.count; ++i)
      copies[i].order = nonNull(batch.attributes)[runs[i]].srcAccessOrder;
  }
  copyBatch(copies, stream);
}

} // namespace culantro::api
