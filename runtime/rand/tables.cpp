#include "runtime/rand/tables.h"

#include <boost/random/detail/sobol_table.hpp>
#include <curand_kernel.h>

#include <algorithm>
#include <array>
#include <bit>
#include <cmath>

namespace culantro::random {
namespace {

using JoeKuo = boost::random::detail::qrng_tables::sobol;
using Vectors = std::array<unsigned long long, 64>;

Vectors directionVectors(unsigned dimension) {
  Vectors vectors;
  const unsigned polynomial = dimension == 0 ? 0 : JoeKuo::polynomial(dimension - 1);
  const int degree = dimension == 0 ? 64 : std::bit_width(polynomial) - 1;
  for (int i = 0; i < 64; i++) {
    if (i < degree) {
      vectors[i] = (dimension == 0 ? 1ULL : JoeKuo::minit(dimension - 1, i)) << (63 - i);
      continue;
    }
    vectors[i] = vectors[i - degree] >> degree;
    for (int back = 1; back <= degree; back++)
      if (polynomial >> (degree - back) & 1) vectors[i] ^= vectors[i - back];
  }
  return vectors;
}

/// Matousek's scrambling: each digit is added to a random choice of the less significant ones, and
/// the returned constant to all.
unsigned long long scramble(Vectors& vectors, unsigned dimension) {
  const auto randomWord = [&](unsigned index) {
    const uint4 words = curand_Philox4x32_10({index, dimension, 0, 0}, {0, 0});
    return static_cast<unsigned long long>(words.x) << 32 | words.y;
  };
  Vectors result = vectors;
  for (int bit = 1; bit < 64; bit++) {
    const unsigned long long lower = randomWord(bit) >> (64 - bit);
    for (int i = 0; i < 64; i++) result[i] ^= lower * (vectors[i] >> bit & 1);
  }
  vectors = result;
  return randomWord(0);
}

template <typename Word>
SobolTables<Word>* makeSobolTables(bool scrambled) {
  constexpr int kBits = 8 * sizeof(Word);
  auto* tables = new SobolTables<Word>;
  for (unsigned dimension = 0; dimension < sobolDimensions(); dimension++) {
    Vectors vectors = directionVectors(dimension);
    tables->constants.push_back(scrambled ? scramble(vectors, dimension) >> (64 - kBits) : 0);
    for (int i = 0; i < kBits; i++) tables->vectors.push_back(vectors[i] >> (64 - kBits));
  }
  return tables;
}

} // namespace

unsigned sobolDimensions() { return JoeKuo::max_dimension; }

template <typename Word>
SobolTables<Word>& sobolTables(bool scrambled) {
  if (scrambled) {
    static auto* const tables = makeSobolTables<Word>(true);
    return *tables;
  }
  static auto* const tables = makeSobolTables<Word>(false);
  return *tables;
}
template SobolTables<unsigned>& sobolTables(bool);
template SobolTables<unsigned long long>& sobolTables(bool);

std::vector<unsigned> poissonTable(double mean) {
  // Beyond this, no outcome has a chance of 2^-32.
  const double reach = 7 * std::sqrt(mean) + 12;
  const auto first = static_cast<unsigned>(std::max(mean - reach, 0.0));
  std::vector<double> sums{1};
  double mass = 1;
  for (unsigned outcome = first + 1; outcome < mean + reach; outcome++) {
    mass *= mean / outcome;
    sums.push_back(sums.back() + mass);
  }
  std::vector<unsigned> table{first, 0};
  for (const double sum : sums)
    if (const double threshold = std::round(sum / sums.back() * 0x1p32); threshold < 0x1p32)
      table.push_back(static_cast<unsigned>(threshold));
  table[1] = table.size() - 2;
  return table;
}

} // namespace culantro::random
