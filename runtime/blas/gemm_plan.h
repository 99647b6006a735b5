// Chooses a GEMM kernel, and how to split k among its blocks, from the shape and the device.
#pragma once

#include "runtime/blas/launch.h"
#include "runtime/blas/product.h"
#include "runtime/blas/tuning.h"

namespace culantro::blas {

/// What the choice needs to know about a device.
struct GemmDevice {
  int ordinal = 0;
  int multiprocessors = 1;
  size_t localBytes = 0;
  bool isCpu = false;
  bool isNvidia = false;
  /// A CPU's vector size, if the SIMD kernels suit it; otherwise 0.
  int vectorBytes = 0;
  /// Whether a thread can keep 128 sums in registers.
  bool manyRegisters = false;
  Tuning tuning;
  /// Nothing may then stand in for the kernel that the tuning asks for.
  bool isBeingTuned = false;

  /// Null if it has not been tuned for this type.
  [[nodiscard]] const TypeTuning* tuningFor(Type type) const;
};
const GemmDevice& gemmDeviceOf(Stream stream);

enum class GemmKind : uint8_t { Tiled, Simd, Skinny };

struct GemmPlan {
  GemmKind kind = GemmKind::Tiled;
  KernelFamily* kernels = nullptr;
  int threads = kThreads;
  int tileRows = 0;
  int tileColumns = 0;
  Index splitDepth = 0;
  Index splits = 1;
};

/// Products with at most this many columns are bound by reading A.
inline constexpr Index kSkinnyColumns = 4;

/// The same arguments always get the same plan, so results repeat bit for bit.
GemmPlan planGemm(const GemmDevice& device, const Product& product);

/// The names of the kernels that a tuning may choose among.
std::vector<std::string> tunableKernels(const GemmDevice& device, Type type);

} // namespace culantro::blas
