// What a cuFFT plan is: the sizes, the two layouts and the types.
#pragma once

#include "runtime/core/refusal.h"
#include "runtime/fft/callback.h"
#include "runtime/fft/transform.h"

#include <cufftXt.h>
#include <optional>
#include <stdexcept>
#include <vector>

namespace culantro::fft {

/// A failure for which cuFFT has a status of its own.
using Refusal = core::Refusal<cufftResult>;

inline void require(bool condition, cufftResult status, const char* message) {
  if (!condition) throw Refusal(status, message);
}

struct Layout {
  std::vector<Index> extents; ///< Empty for the basic layout, which ignores the other two.
  Index stride = 1;
  Index distance = 0;
};

struct Types {
  Type input, output;

  bool operator==(const Types&) const = default;
};
Types typesOf(cufftType type);

struct Problem {
  std::vector<Index> sizes;
  Types types;
  Index batch = 1;
  Layout input, output;
};
void check(const Problem& problem);

struct Plan {
  std::optional<Problem> problem;
  core::StreamHandle stream = nullptr;
  Callback load, store;
};
/// The direction counts only between complex arrays.
void execute(const Plan& plan, void* input, void* output, int direction);

} // namespace culantro::fft
