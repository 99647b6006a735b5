// How a step of the compiler driver gives up.
#pragma once

#include <stdexcept>

namespace culantro::driver {

/// A mistake in the command line or the environment, which `main` prints.
struct Fatal : std::runtime_error {
  using std::runtime_error::runtime_error;
};

/// A step has failed and has already said why.
struct Failed {
  int status = 1;
};

} // namespace culantro::driver
