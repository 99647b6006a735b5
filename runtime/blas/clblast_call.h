// One call of CLBlast's GEMM, on an OpenCL queue.
#pragma once

#include "runtime/blas/product.h"
#include "runtime/blas/tuning.h"

namespace culantro::blas {

/// CLBlast writes C only in its last command, so after this our own kernels can still do the work.
struct ClblastRefusal : core::Error {
  explicit ClblastRefusal(const std::string& message)
      : Error(core::Status::LaunchFailed, message) {}
};

/// Whether CLBlast's interface and its 32-bit indices can express the product.
bool clblastCanTake(const Product& product);

/// Room for padded copies of all three matrices, which CLBlast would else allocate in each call.
size_t clblastWorkspaceBytes(const Product& product);

/// Throws ClblastRefusal, except in a graph, where it comes at the replay.
void enqueueClblast(Stream stream, const Product& product, const ClblastParameters& parameters,
                    void* workspace);

} // namespace culantro::blas
