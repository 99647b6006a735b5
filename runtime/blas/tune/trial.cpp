#include "runtime/blas/tune/trial.h"

#include "runtime/core/stream.h"

#include <algorithm>
#include <chrono>
#include <limits>
#include <random>

namespace culantro::blas {
namespace {

/// Whole numbers keep every sum exact, in whatever order it is taken.
std::vector<double> smallIntegers(Index count, unsigned seed) {
  std::minstd_rand generator(seed);
  std::vector<double> values(count);
  for (double& value : values) value = static_cast<double>(generator() % 9) - 4;
  return values;
}

} // namespace

Trial::Trial(Type type, Index side)
    : type(type), side(side), hostA_(smallIntegers(side * side, 1)),
      hostB_(smallIntegers(side * side, 2)), a_(nullptr, type, side, side),
      b_(nullptr, type, side, side), c_(nullptr, type, side, side) {
  upload(hostA_, a_);
  upload(hostB_, b_);
}

void Trial::upload(const std::vector<double>& values, const Temporary& to) const {
  const std::vector<float> floats(values.begin(), values.end());
  const void* source = type == CUDA_R_32F ? static_cast<const void*>(floats.data()) : values.data();
  core::copy({to.view().matrix.data, source, values.size() * sizeOf(type)});
}

/// Compares C x with A (B x), which any wrong element upsets.
void Trial::checkResult() const {
  std::vector<double> c(side * side);
  std::vector<float> floats(type == CUDA_R_32F ? c.size() : 0);
  void* target = floats.empty() ? static_cast<void*>(c.data()) : floats.data();
  core::copy({target, c_.view().matrix.data, c.size() * sizeOf(type)});
  std::ranges::copy(floats, c.begin());

  const auto times = [&](const std::vector<double>& matrix, const std::vector<double>& vector) {
    std::vector<double> result(side);
    for (Index column = 0; column < side; ++column)
      for (Index row = 0; row < side; ++row)
        result[row] += matrix[(column * side) + row] * vector[column];
    return result;
  };
  std::vector<double> x = smallIntegers(side, 3);
  for (double& element : x) element += 5;
  core::require(times(c, x) == times(hostA_, times(hostB_, x)), core::Status::Unknown,
                "its result is wrong");
}

double Trial::seconds(double speed) const {
  const auto length = static_cast<double>(side);
  return 2e-9 * length * length * length / speed;
}

double Trial::speedWith(const GemmDevice& device) const {
  const Product product = productInto(constant(1), a_.view(), b_.view(), constant(0), c_.view());
  const auto time = [&](int repeats) {
    const auto start = std::chrono::steady_clock::now();
    for (int index = 0; index < repeats; ++index) multiplyOn(nullptr, device, product);
    core::synchronizeStream(nullptr);
    return std::chrono::duration<double>(std::chrono::steady_clock::now() - start).count() /
           repeats;
  };
  upload(hostA_, c_); // So that an earlier trial's result cannot pass for this one's.
  time(1);
  checkResult();

  constexpr double kBatchSeconds = 0.02;
  constexpr int kBatches = 3;
  double best = time(1);
  const int repeats = std::clamp(static_cast<int>(kBatchSeconds / best), 1, 100);
  for (int batch = 0; batch < kBatches; ++batch) best = std::min(best, time(repeats));
  return seconds(1) / best;
}

} // namespace culantro::blas
