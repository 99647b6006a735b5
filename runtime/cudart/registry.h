// The kernels and variables that a program's modules registered, by their host addresses.
#pragma once

#include "runtime/core/module.h"

namespace culantro::cudart {

/// `kernel` is a registered host stub, or already a handle from a library.
core::KernelHandle findKernel(const void* kernel);
/// The inverse of findKernel.
const void* stubOf(core::KernelHandle kernel);
/// On the current device.
core::DeviceVariable findSymbol(const void* symbol);

} // namespace culantro::cudart
