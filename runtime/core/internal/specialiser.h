// Builds a hot kernel again, with the facts that its launches keep repeating as constants.
#pragma once

#include "runtime/core/internal/launch_facts.h"
#include "runtime/core/internal/module_state.h"
#include "runtime/core/internal/program.h"
#include "runtime/core/internal/time_trial.h"
#include "runtime/core/internal/variant.h"

namespace culantro::core {

/// A build that serves only the launches for which its facts hold.
class Specialisation : public std::enable_shared_from_this<Specialisation> {
public:
  /// `notesKey` names the cache's list of the kernel's specialisations.
  Specialisation(const FactList& list, const Facts& facts, std::string notesKey, bool isFromNotes);

  /// Whether a launch should call obtain.
  [[nodiscard]] bool isWanted() const { return state_ == State::Wanted; }
  /// Loads the build from the cache or has it made. Call it without the context's mutex.
  void obtain(const Kernel& kernel, Context& context, const Plan& plan);
  /// Null until then, and if that failed.
  Variant* ready() { return state_ == State::Ready ? &variant_ : nullptr; }
  /// For one that the driver will not launch.
  void discard() { state_ = State::Unavailable; }

  const Facts facts;
  TimeTrial trial; ///< Guarded by the context's mutex.

private:
  enum class State : uint8_t { Wanted, Unavailable, Ready };

  [[nodiscard]] ProgramSource sourceFor(const Kernel& kernel, const Hardware& hardware,
                                        Recipe recipe, const Dim3& group) const;
  void adopt(ClKernel kernel, const Recipe& recipe);
  void build(Context& context, const ProgramSource& source, const Recipe& recipe);

  const std::string macro_;
  const bool knowsApart_;
  const std::string notesKey_;
  const bool isFromNotes_;
  std::atomic<State> state_{State::Wanted};
  Variant variant_;
};

/// Watches the launches of one general build. Guarded by the context's mutex.
class Specialiser {
public:
  Specialiser(const Hardware& hardware, const image::Form& form, const Recipe& recipe,
              const ProgramSource& general);

  /// Counts the launch, and returns the specialisation that fits it, if there is one.
  Specialisation* choose(const LaunchShape& shape, std::string_view parameters,
                         uintptr_t variables);
  /// Where the launch just counted is to leave its event, if it is one of the few that are timed.
  [[nodiscard]] ClEvent* sample() const { return sample_; }

private:
  struct Candidate {
    Facts facts;
    uint64_t launches = 0;
    uint64_t threads = 0;
    uint64_t nanosecondsEach = 0;
    ClEvent sample;
  };

  Candidate& candidateForLaunch();
  void forgetMostVariedFact();
  bool isHot(Candidate& candidate);
  Specialisation* add(const Facts& facts, bool isFromNotes);

  FactList list_;
  std::string notesKey_;
  uint64_t hotLaunches_;
  uint64_t hotThreads_;
  uint64_t hotNanoseconds_; ///< 0 if the device has no clock.
  /// The facts that have not proved to keep changing, as bits; 0 once there is nothing to gain.
  uint64_t steady_;
  size_t buildsLeft_;
  Facts launch_;
  ClEvent* sample_ = nullptr;
  std::vector<Candidate> candidates_;
  std::vector<std::shared_ptr<Specialisation>> specialisations_;
};

} // namespace culantro::core
