// What nvidia-smi can be asked about a device.
#pragma once

#include <nvml.h>

#include <optional>
#include <string>
#include <string_view>
#include <vector>

namespace culantro::smi {

/// Nothing where OpenCL cannot know.
using Value = std::optional<std::string>;

struct Field {
  std::string_view name;
  std::string_view alias;
  std::string_view unit;
  /// Null if no device has a value.
  Value (*read)(nvmlDevice_t) = nullptr;

  [[nodiscard]] Value of(nvmlDevice_t device, bool withUnit = true) const;
};

/// By its name or alias, in any case. The result may refer to `name`.
std::optional<Field> findField(std::string_view name);
/// The text of --help-query-gpu.
std::string describeFields();

std::string driverVersion();
std::string cudaVersion();
unsigned deviceCount();
/// The local time in strftime's format.
std::string now(const char* format);

} // namespace culantro::smi
