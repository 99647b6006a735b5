// The Clang command lines for the two sides of a CUDA source.
#pragma once

#include "compiler/driver/options.h"

namespace culantro::driver {

/// Clang's flags, without the source. It asks the host compiler where its C++ library is.
class ClangArguments {
public:
  explicit ClangArguments(const Options& options);

  [[nodiscard]] Words device() const;
  [[nodiscard]] Words host() const;
  /// For an object that holds only code that we generate.
  static Words generated();

private:
  [[nodiscard]] Words common() const;
  [[nodiscard]] Words finish(Words arguments) const;

  const Options& options_;
  Words installation_;
};

} // namespace culantro::driver
