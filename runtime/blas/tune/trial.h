#pragma once

#include "runtime/blas/gemm_plan.h"

#include <vector>

namespace culantro::blas {

/// A square product of seeded matrices on the current device, which can be timed under any tuning.
class Trial {
public:
  /// The type is float or double.
  Trial(Type type, Index side);

  /// GFLOP/s. Throws if the product fails or its result is wrong.
  [[nodiscard]] double speedWith(const GemmDevice& device) const;
  [[nodiscard]] double seconds(double speed) const;

  const Type type;
  const Index side;

private:
  void upload(const std::vector<double>& values, const Temporary& to) const;
  void checkResult() const;

  std::vector<double> hostA_;
  std::vector<double> hostB_;
  Temporary a_;
  Temporary b_;
  Temporary c_;
};

} // namespace culantro::blas
