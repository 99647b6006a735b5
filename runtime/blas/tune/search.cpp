#include "runtime/blas/tune/search.h"

#include "runtime/blas/clblast_gemm.h"
#include "runtime/blas/clblast_parameters.h"
#include "runtime/blas/tune/trial.h"

#include <algorithm>
#include <chrono>
#include <cstdio>
#include <memory>
#include <set>
#include <utility>

namespace culantro::blas {
namespace {

constexpr Index kShortestSide = 256;
constexpr Index kLongestSide = 4096;
/// A gain must stand clear of the noise, and repay CLBlast's slow first call.
constexpr double kStepGain = 1.02;
constexpr double kClblastGain = 1.1;

class Search {
public:
  explicit Search(Type type) : type_(type), device_(gemmDeviceOf(nullptr)) {
    device_.isBeingTuned = true;
    growTrial();
  }

  void timeOwnKernels() {
    const std::vector<std::string> names = tunableKernels(device_, type_);
    for (size_t done = 0; const std::string& name : names) {
      const std::string label =
          name + " (" + std::to_string(++done) + " of " + std::to_string(names.size()) + ")";
      if (const double speed = report(label, *trial_, {.speeds = {{name, 1}}}); speed > 0)
        result.speeds[name] = speed;
    }
    core::require(!result.speeds.empty(), core::Status::Unknown,
                  "no kernel gave the right result; run `culantro doctor`");
  }

  void searchClblast(double seconds) {
    if (!isClblastTrusted(device_)) {
      std::puts("  CLBlast is left out: before 1.6.3 it gives wrong results on some GPUs");
      return;
    }
    // CLBlast has no way back to its own parameters, so they are dealt with first.
    const double asItComes = report("CLBlast, its own parameters", *trial_, clblastWith({}));
    offerToClblast({});
    if (const auto [best, speed] = climb(seconds); speed > asItComes) offerToClblast(best);
  }

  TypeTuning result;

private:
  static TypeTuning clblastWith(const ClblastParameters& parameters) {
    return {.clblastFrom = 1, .clblastParameters = parameters};
  }

  /// Finds a size that fills the device and yet takes a moment.
  void growTrial() {
    constexpr double kEnoughSeconds = 0.004;
    constexpr size_t kMatricesToFit = 16;
    const size_t memory = core::deviceProperties(device_.ordinal).totalMemory;
    for (Index side = kShortestSide;; side *= 2) {
      trial_ = std::make_unique<Trial>(type_, side);
      if (side == kLongestSide || 4 * side * side * sizeOf(type_) * kMatricesToFit > memory) return;
      const double speed = report("the default", *trial_, {});
      if (speed == 0 || trial_->seconds(speed) > kEnoughSeconds) return;
    }
  }

  /// Returns 0 for a trial that fails.
  double report(const std::string& label, const Trial& trial, const TypeTuning& tuning) {
    std::printf("  %-44s side %4ld: ", label.c_str(), static_cast<long>(trial.side));
    std::fflush(stdout);
    device_.tuning.clear();
    if (tuning != TypeTuning{}) device_.tuning[letterOf(type_)] = tuning;
    try {
      const double speed = trial.speedWith(device_);
      std::printf("%9.1f GFLOP/s\n", speed);
      return speed;
    } catch (const core::Error& error) {
      std::printf("left out, since %s\n", error.what());
      core::synchronizeDevice(device_.ordinal); // Throws if the device is lost.
      return 0;
    }
  }

  /// CLBlast takes over only from a size at which it wins, as it does at every larger one.
  void offerToClblast(const ClblastParameters& parameters) {
    for (Index side = trial_->side; side >= kShortestSide; side /= 2) {
      const Trial trial(type_, side);
      const double ours = report("our best", trial, {.speeds = result.speeds});
      if (report("CLBlast's best", trial, clblastWith(parameters)) < ours * kClblastGain) return;
      result.clblastFrom = side;
      result.clblastParameters = parameters;
    }
  }

  /// Takes each step that gains, until none does or the time is up.
  std::pair<ClblastParameters, double> climb(double seconds) {
    using Clock = std::chrono::steady_clock;
    const auto end = Clock::now() + std::chrono::duration<double>(seconds);
    ClblastParameters best = startingParameters();
    double bestSpeed = report("CLBlast, middling tiles", *trial_, clblastWith(best));
    std::set tried{best};
    for (bool gained = true; std::exchange(gained, false);) {
      for (const ClblastParameters& next : neighboursOf(best)) {
        if (Clock::now() > end || !tried.insert(next).second) continue;
        std::string label = "CLBlast,";
        for (const auto& [name, value] : next)
          if (best.at(name) != value) label += " " + name + "=" + std::to_string(value);
        const double speed = report(label, *trial_, clblastWith(next));
        if (speed <= bestSpeed * kStepGain) continue;
        best = next;
        bestSpeed = speed;
        gained = true;
        break;
      }
    }
    return {best, bestSpeed};
  }

  Type type_;
  GemmDevice device_;
  std::unique_ptr<Trial> trial_;
};

} // namespace

TypeTuning tuneType(Type type, double clblastSeconds) {
  Search search(type);
  search.timeOwnKernels();
  if (clblastSeconds > 0) search.searchClblast(clblastSeconds);
  return search.result;
}

} // namespace culantro::blas
