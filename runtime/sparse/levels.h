// The order in which the rows of a triangular matrix can be worked on.
#pragma once

#include "runtime/sparse/launch.h"

namespace culantro::sparse {

class Levels {
public:
  /// Copies the pattern to the host, and so waits for the stream. Entries outside the triangle are
  /// left out.
  Levels(Stream stream, const SparseOperand& matrix, bool lower);

  /// Whether this could be the matrix that was analysed.
  [[nodiscard]] bool fits(const SparseOperand& matrix) const;
  /// Fills in the triangle and the levels.
  void run(Stream stream, KernelFamily& kernels, LevelArguments arguments) const;
  /// The first row whose pivot is missing, or has been zero in a factorisation. Waits.
  [[nodiscard]] std::optional<int> zeroPivot(Stream stream) const;
  void forgetZeroPivots(Stream stream) const;

private:
  Index entries_;
  int firstMissingPivot_;
  std::vector<int> levelStarts_;
  std::optional<Buffer> memory_;
  Triangle triangle_;
};

} // namespace culantro::sparse
