#include "runtime/core/internal/specialiser.h"

#include "runtime/core/disk_cache.h"
#include "runtime/core/internal/activity.h"
#include "runtime/core/internal/support.h"
#include "runtime/core/log.h"

#include <bit>
#include <cstring>
#include <set>

namespace culantro::core {
namespace {

/// The notes say which facts were hot in earlier runs, so that a run has those builds at once.
constexpr std::string_view kNotesShelf = "hot";
constexpr size_t kMostCandidates = 8;
constexpr size_t kMostBuilds = 16;
constexpr uint64_t kHotLaunches = 4;
constexpr uint64_t kHotGpuThreads = 1 << 24;
constexpr uint64_t kHotGpuNanoseconds = 20'000'000;
/// A CPU device loses a core to the compiler meanwhile.
constexpr uint64_t kHotCpuThreads = 1 << 26;
constexpr uint64_t kHotCpuNanoseconds = 1'000'000'000;

std::vector<Facts> readNotes(const std::string& key) {
  const std::string bytes = readCache(kNotesShelf, key).value_or("");
  std::vector<Facts> notes(std::min(bytes.size() / sizeof(Facts), kMostBuilds));
  for (size_t index = 0; index < notes.size(); ++index)
    std::memcpy(&notes[index], &bytes[index * sizeof(Facts)], sizeof(Facts));
  return notes;
}

void addToNotes(const std::string& key, const Facts& facts) {
  std::vector<Facts> notes = readNotes(key);
  std::erase(notes, facts);
  notes.insert(notes.begin(), facts);
  writeCache(kNotesShelf, key,
             {reinterpret_cast<const char*>(notes.data()), notes.size() * sizeof(Facts)});
}

} // namespace

Specialisation::Specialisation(const FactList& list, const Facts& facts, std::string notesKey,
                               bool isFromNotes)
    : facts(facts), macro_(list.macro(facts)), knowsApart_(list.knowsApart(facts)),
      notesKey_(std::move(notesKey)), isFromNotes_(isFromNotes) {}

ProgramSource Specialisation::sourceFor(const Kernel& kernel, const Hardware& hardware,
                                        Recipe recipe, const Dim3& group) const {
  // Given a fixed group, NVIDIA's compiler drops the cap on registers that lets minBlocks fit.
  constexpr uint64_t kThreadsWithAllRegisters = 256;
  const bool capsRegisters =
      hardware.ptxArchitecture != 0 && kernel.manifest.minBlocks > 1 &&
      uint64_t{kernel.manifest.minBlocks} * kernel.manifest.maxThreads > kThreadsWithAllRegisters;
  if (FactList::knowsBlock(facts) && !capsRegisters &&
      !hardware.quirks.has(Quirk::FixedGroupIsSlower)) {
    recipe.fixedGroup = true;
    recipe.group = group;
  }
  const image::Image& image = kernel.image();
  return {macro_ + image.source(kernel.manifest.forms[recipe.form]),
          buildOptions(hardware, image, kernel.manifest, recipe),
          readableName(kernel.manifest.name) + ", specialised" +
              (knowsApart_ ? " for pointers that lie apart" : "")};
}

void Specialisation::adopt(ClKernel kernel, const Recipe& recipe) {
  variant_.recipe = recipe;
  variant_.kernel = std::move(kernel);
  state_ = State::Ready;
}

void Specialisation::build(Context& context, const ProgramSource& source, const Recipe& recipe) {
  try {
    adopt(buildKernel(context, source), recipe);
  } catch (const Error& error) {
    log(Topic::Builds, std::string(error.what()) + "; the general build stays in use");
    return;
  }
  if (context.hardware.specialise == Specialise::Hot) addToNotes(notesKey_, facts);
}

void Specialisation::obtain(const Kernel& kernel, Context& context, const Plan& plan) {
  if (State wanted = State::Wanted; !state_.compare_exchange_strong(wanted, State::Unavailable))
    return;
  Recipe recipe = plan.recipe;
  // An integer cannot be `restrict`.
  if (knowsApart_ && recipe.pointers == Pointers::RealAsIntegers &&
      context.hardware.quirks.has(Quirk::ReachesUndeclaredSlabs))
    recipe.pointers = Pointers::RealAsOffsets;
  ProgramSource source = sourceFor(kernel, context.hardware, recipe, plan.group);
  if (context.hardware.specialise == Specialise::Always) {
    build(context, source, recipe);
  } else if (ClKernel cached = isFromNotes_ ? loadKernel(context, source) : ClKernel()) {
    adopt(std::move(cached), recipe);
  } else {
    context.backgroundBuilder.add([self = shared_from_this(), &context, source = std::move(source),
                                   recipe] { self->build(context, source, recipe); });
  }
}

Specialiser::Specialiser(const Hardware& hardware, const image::Form& form, const Recipe& recipe,
                         const ProgramSource& general)
    : list_(form, hardware.ptxArchitecture != 0 && recipe.pointers != Pointers::Virtual),
      notesKey_(hardware.identity + hexadecimal(hashOf(general.options + general.text))),
      hotLaunches_(kHotLaunches),
      hotThreads_(hardware.properties.isCpu ? kHotCpuThreads : kHotGpuThreads),
      hotNanoseconds_(hardware.properties.isCpu ? kHotCpuNanoseconds : kHotGpuNanoseconds),
      steady_((uint64_t{1} << list_.size()) - 1), buildsLeft_(kMostBuilds) {
  if (!hardware.eventTimes) hotNanoseconds_ = 0;
  if (hardware.specialise == Specialise::Never || hardware.quirks.has(Quirk::MishandlesConstants))
    steady_ = 0;
  // Resuming leads past the tests that guard a loop. Constants can then leave one that is never
  // entered and never ends.
  if (hardware.quirks.has(Quirk::MishandlesEndlessLoops) && form.kind == image::FormKind::Resumable)
    steady_ = 0;
  if (hardware.specialise == Specialise::Always) hotLaunches_ = hotThreads_ = 0;
  if (hardware.specialise != Specialise::Hot) return;
  // Such a driver cannot build on one thread while another launches.
  if (hardware.quirks.has(Quirk::RunsOnlyWhenAwaited)) steady_ = 0;
  for (const Facts& facts : readNotes(notesKey_))
    if ((facts.known & ~steady_) == 0) add(facts, true);
}

Specialisation* Specialiser::add(const Facts& facts, bool isFromNotes) {
  // Those that know most are tried first.
  const auto place = std::ranges::find_if(specialisations_, [&](const auto& other) {
    return std::popcount(other->facts.known) < std::popcount(facts.known);
  });
  return specialisations_
      .insert(place, std::make_shared<Specialisation>(list_, facts, notesKey_, isFromNotes))
      ->get();
}

void Specialiser::forgetMostVariedFact() {
  size_t mostVaried = 0;
  for (size_t place = 0, mostValues = 0; place < list_.size(); ++place) {
    std::set<uint64_t> values;
    for (const Candidate& candidate : candidates_) values.insert(candidate.facts.values[place]);
    if (values.size() < mostValues) continue;
    mostValues = values.size();
    mostVaried = place;
  }
  steady_ &= ~(uint64_t{1} << mostVaried);
  for (Candidate& old : std::exchange(candidates_, {})) {
    old.facts.forget(mostVaried);
    const auto same = std::ranges::find(candidates_, old.facts, &Candidate::facts);
    if (same == candidates_.end()) {
      candidates_.push_back(old);
    } else {
      same->launches += old.launches;
      same->threads += old.threads;
    }
  }
}

Specialiser::Candidate& Specialiser::candidateForLaunch() {
  for (;;) {
    for (Candidate& candidate : candidates_)
      if (candidate.facts.holdFor(launch_)) return candidate;
    if (candidates_.size() < kMostCandidates) break;
    forgetMostVariedFact();
  }
  Candidate& added = candidates_.emplace_back(launch_);
  for (size_t place = 0; place < list_.size(); ++place)
    if ((steady_ >> place & 1) == 0) added.facts.forget(place);
  return added;
}

bool Specialiser::isHot(Candidate& candidate) {
  if (candidate.launches < hotLaunches_) return false;
  if (candidate.threads >= hotThreads_) return true;
  if (hotNanoseconds_ == 0 || candidate.launches % kHotLaunches != 0) return false;
  // A few threads may work long. The first launches are not timed, since they may include a build.
  if (candidate.sample && hasEnded(candidate.sample)) {
    candidate.nanosecondsEach = std::max<uint64_t>(durationOf(candidate.sample), 1);
    candidate.sample = {};
  }
  if (candidate.nanosecondsEach == 0 && !candidate.sample) sample_ = &candidate.sample;
  return candidate.launches * candidate.nanosecondsEach >= hotNanoseconds_;
}

Specialisation* Specialiser::choose(const LaunchShape& shape, std::string_view parameters,
                                    uintptr_t variables) {
  sample_ = nullptr;
  if (steady_ == 0 && specialisations_.empty()) return nullptr;
  list_.read(shape, parameters, variables, launch_);
  for (const auto& specialisation : specialisations_)
    if (specialisation->facts.holdFor(launch_)) return specialisation.get();
  if (steady_ == 0) return nullptr;

  Candidate& candidate = candidateForLaunch();
  ++candidate.launches;
  candidate.threads += shape.grid.volume() * shape.block.volume();
  if (steady_ == 0 || !isHot(candidate)) return nullptr;
  if (--buildsLeft_ == 0) steady_ = 0;
  return add(candidate.facts, false);
}

} // namespace culantro::core
