// The runtime API's descriptions of a copy, which calls and graph nodes share.
#pragma once

#include "runtime/core/memory.h"

#include <driver_types.h>

namespace culantro::cudart {

core::Copy linearCopy(void* to, const void* from, size_t bytes, cudaMemcpyKind kind);
core::Copy copyToSymbol(const void* symbol, const void* from, size_t bytes, size_t offset,
                        cudaMemcpyKind kind);
core::Copy copyFromSymbol(void* to, const void* symbol, size_t bytes, size_t offset,
                          cudaMemcpyKind kind);
core::Copy volumeCopy(const cudaMemcpy3DParms* params);

} // namespace culantro::cudart
