// A module that was loaded as PTX. Loading reads only its outline; the compiler gets one kernel at
// a time, with the functions that it reaches.
#pragma once

#include "compiler/ptx/text/program.h"

#include <mutex>

namespace culantro::core {

/// Every method throws BuildFailed, with the line, for PTX that it cannot take.
class PtxModule {
public:
  explicit PtxModule(std::string_view text);

  /// The variables, and the kernels' names.
  [[nodiscard]] image::Image outline() const;
  [[nodiscard]] std::string_view kernelName(size_t index) const;
  [[nodiscard]] bool hasManagedVariables() const;
  void checkLinked() const;

  /// An image of that one kernel, from the cache if it is there.
  image::Image translate(size_t index);

private:
  std::string text_;
  std::mutex mutex_; ///< Guards the making of excerpts.
  std::optional<ptx::Program> program_;
};

} // namespace culantro::core
