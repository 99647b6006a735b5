// What `culantro tune` measured on one device, and its file. docs/tuning.md gives the format.
#pragma once

#include "runtime/core/device.h"

#include <map>
#include <optional>

namespace culantro::blas {

using ClblastParameters = std::map<std::string, size_t>;

/// For the products of one type.
struct TypeTuning {
  /// GFLOP/s, by the name of each of our kernels that ran and gave the right result.
  std::map<std::string, double> speeds;
  /// CLBlast takes the products with no side shorter than this; 0 for none.
  size_t clblastFrom = 0;
  /// For its Xgemm kernel; empty for CLBlast's own choice.
  ClblastParameters clblastParameters;
  bool operator==(const TypeTuning&) const = default;
};

/// By the type's letter.
using Tuning = std::map<char, TypeTuning>;

std::string formatTuning(const Tuning& tuning, const core::DeviceProperties& device);
/// Throws InvalidValue, with the reason.
Tuning parseTuning(const std::string& text);

/// Empty if there is no cache folder.
std::string tuningPath(const core::DeviceProperties& device);
/// Empty if the device has not been tuned. A file that cannot be used is reported.
Tuning loadTuning(const core::DeviceProperties& device);

} // namespace culantro::blas
