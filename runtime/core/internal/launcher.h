#pragma once

#include "runtime/core/internal/module_state.h"

namespace culantro::core {

/// Throws what CUDA returns for a launch that cannot be made.
void checkLaunch(const Kernel& kernel, const LaunchShape& shape, Context& context);
/// Checks the launch, builds what it needs and enqueues it.
void enqueueLaunch(const Kernel& kernel, const LaunchShape& shape, std::string_view parameters,
                   Stream& stream);

int maxThreadsPerBlock(const image::Kernel& kernel, const DeviceProperties& properties);

} // namespace culantro::core
