// A kernel's attributes and occupancy on the current device, and launches with attributes.
#pragma once

#include "runtime/core/module.h"

#include <driver_types.h>

#include <functional>
#include <span>

namespace culantro::api {

cudaFuncAttributes kernelAttributes(core::KernelHandle kernel);
void setKernelAttribute(core::KernelHandle kernel, cudaFuncAttribute attribute, int value);
/// For a cache or bank preference, which OpenCL cannot pass on.
void checkKernelHint(core::KernelHandle kernel, unsigned hint, unsigned largest);
const char* kernelName(core::KernelHandle kernel);
void describeParameter(core::KernelHandle kernel, size_t index, size_t* offset, size_t* bytes);

int activeBlocks(core::KernelHandle kernel, int threads, size_t sharedBytes, unsigned flags);
/// The most dynamic shared memory with which `blocks` blocks fit a multiprocessor.
size_t availableSharedBytes(core::KernelHandle kernel, int blocks, int threads);
/// The largest block size of those that keep most threads active, and the grid that fills the
/// device.
void suggestBlockSize(int* blocks, int* threads, core::KernelHandle kernel,
                      const std::function<size_t(int)>& sharedBytesFor, int threadLimit,
                      unsigned flags);

/// A kernel's arguments: a pointer to each, or a CU_LAUNCH_PARAM list that names them as one block.
struct Arguments {
  void** each = nullptr;
  void** extra = nullptr;
};
std::string packArguments(core::KernelHandle kernel, Arguments arguments);
/// Throws for an attribute that no launch here can have.
void applyAttribute(const cudaLaunchAttribute& attribute, core::LaunchShape& shape);
void launch(core::KernelHandle kernel, core::LaunchShape shape, Arguments arguments,
            cudaStream_t stream, std::span<const cudaLaunchAttribute> attributes = {});

} // namespace culantro::api
