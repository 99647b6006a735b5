#pragma once

#include <cuda_runtime_api.h>

constexpr int kBins = 256;

/// Adds to `counts[b]` how often the byte `b` occurs. Both pointers are to memory that the device
/// can reach.
cudaError_t addHistogram(const unsigned char* bytes, size_t size, unsigned* counts);
