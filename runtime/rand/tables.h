// The tables behind Sobol's sequence and the Poisson distribution.
#pragma once

#include <vector>

namespace culantro::random {

/// The direction vectors of every dimension, and one scrambling constant for each.
template <typename Word>
struct SobolTables {
  std::vector<Word> vectors;
  std::vector<Word> constants;
};

unsigned sobolDimensions();
/// For unsigned and unsigned long long; made on first use.
template <typename Word>
SobolTables<Word>& sobolTables(bool scrambled);

inline constexpr double kLargestPoissonMean = 400000;
/// The words of a curandDiscreteDistribution_st and its thresholds.
std::vector<unsigned> poissonTable(double mean);

} // namespace culantro::random
