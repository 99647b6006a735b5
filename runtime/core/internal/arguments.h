// Gives a built kernel its arguments, as docs/image-format.md lays them out.
#pragma once

#include "runtime/core/internal/built_kernel.h"
#include "runtime/core/internal/stream_state.h"

namespace culantro::core {

struct ArgumentSources {
  const image::Kernel& manifest;
  const BuiltKernel& built;
  const Plan& plan;
  const LaunchShape& shape;
  std::string_view parameters;
  Windows& windows;
};

/// How many blocks are sure to run at once.
inline uint64_t residentBlocks(const DeviceProperties& device) {
  return device.cooperativeLaunch ? device.multiprocessors : 1;
}

/// The size of a work-group's part of the buffer that stands in for shared memory.
uint32_t sharedSliceBytes(const image::Kernel& manifest, const LaunchShape& shape);

/// Begins `call`, with the arguments that the variant does not have already. It has none until the
/// caller sets its windowsVersion. `firstBlock` is for a folded launch.
void writeArguments(KernelCall& call, Variant& variant, const ArgumentSources& sources,
                    Submission& submission, uint64_t firstBlock);

} // namespace culantro::core
