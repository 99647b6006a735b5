// A CUDA program never meets a device that is older than its own code. Libraries rely on that: the
// host chooses tile sizes by the compute capability, and the kernels by __CUDA_ARCH__.
#pragma once

#include <cstdint>

namespace culantro::core {

/// Only takes a note, so static constructors may call it. Devices that are found later report at
/// least this image's architecture.
void noteEmbeddedImage(const void* image) noexcept;
/// The highest one noted, as __CUDA_ARCH__, or 0.
uint32_t embeddedArchitecture();

} // namespace culantro::core
