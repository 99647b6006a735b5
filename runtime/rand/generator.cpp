#include "runtime/rand/generator.h"

#include "runtime/core/device.h"
#include "runtime/core/library.h"
#include "runtime/rand/tables.h"

#include <cstring>

extern "C" const char culantroRandomImage[];

namespace culantro::random {
namespace {

constexpr unsigned kLanes = 4096, kMrgLanes = 81920;
/// Bounds a thread's loop, since some drivers end long ones.
constexpr Count kRoundsPerLaunch = 2048;

/// A kernel, and the function that each of its threads runs.
struct Step {
  const char* name;
  void (*function)(const FillArguments&, Count);
};

#define STEP(name, function) {#name, function},
constexpr Step kSeeders[] = {CULANTRO_RAND_SEEDERS(STEP)};
constexpr Step kFillers[] = {CULANTRO_RAND_FILLERS(STEP)};
#undef STEP
constexpr size_t kKinds = static_cast<size_t>(Kind::Poisson) + 1;

void run(const Step& step, const FillArguments& arguments, Count threads, bool onHost,
         core::StreamHandle stream) {
  if (onHost) {
    for (Count thread = 0; thread < threads; thread++) step.function(arguments, thread);
    return;
  }
  static const core::ModuleHandle module = core::registerModule(culantroRandomImage);
  const auto blocks = static_cast<uint32_t>((threads + kThreads - 1) / kThreads);
  core::launchWith(core::findKernel(module, step.name), {{blocks}, {kThreads}}, stream, arguments);
}

Engine engineOf(curandRngType_t type) {
  switch (type) {
  case CURAND_RNG_PSEUDO_DEFAULT:
  case CURAND_RNG_PSEUDO_XORWOW: return Engine::Xorwow;
  case CURAND_RNG_PSEUDO_MRG32K3A: return Engine::Mrg;
  case CURAND_RNG_PSEUDO_PHILOX4_32_10: return Engine::Philox;
  case CURAND_RNG_QUASI_DEFAULT:
  case CURAND_RNG_QUASI_SOBOL32:
  case CURAND_RNG_QUASI_SOBOL64:
  case CURAND_RNG_QUASI_SCRAMBLED_SOBOL32:
  case CURAND_RNG_QUASI_SCRAMBLED_SOBOL64: return Engine::Sobol;
  case CURAND_RNG_PSEUDO_MTGP32:
  case CURAND_RNG_PSEUDO_MT19937: return Engine::Twister;
  default: throw Refusal(CURAND_STATUS_TYPE_ERROR, "unknown type of generator");
  }
}

} // namespace

std::vector<unsigned> checkedPoissonTable(double mean) {
  require(mean > 0 && mean <= kLargestPoissonMean, CURAND_STATUS_OUT_OF_RANGE,
          "the mean must be above 0 and at most 400000");
  return poissonTable(mean);
}

Generator::Generator(curandRngType_t type, bool onHost)
    : engine_(engineOf(type)), onHost_(onHost),
      wide_(type == CURAND_RNG_QUASI_SOBOL64 || type == CURAND_RNG_QUASI_SCRAMBLED_SOBOL64),
      scrambled_(type == CURAND_RNG_QUASI_SCRAMBLED_SOBOL32 ||
                 type == CURAND_RNG_QUASI_SCRAMBLED_SOBOL64),
      mtgp_(type == CURAND_RNG_PSEUDO_MTGP32) {
  if (hasStates()) setOrdering(CURAND_ORDERING_PSEUDO_DEFAULT);
  if (!onHost) core::openDevice(core::currentDevice());
}

Generator::~Generator() {
  core::guarded("curandDestroyGenerator", [&] { freeTables(); });
}

// As in NVIDIA's generators, a new seed does not rewind. Philox then goes on from its offset plus
// the number of groups that it has used. A Twister starts afresh.
void Generator::setSeed(Count seed) {
  require(engine_ != Engine::Sobol, CURAND_STATUS_TYPE_ERROR, "Sobol's sequence has no seed");
  if (seed == seed_) return;
  seed_ = seed;
  if (engine_ == Engine::Twister) position_ = 0;
  setOffset(engine_ == Engine::Philox ? offset_ + position_ / 4 - offset_ / 4 : position_);
}

void Generator::setOffset(Count offset) {
  require(engine_ != Engine::Twister || offset == 0, CURAND_STATUS_TYPE_ERROR,
          "a Mersenne Twister cannot skip ahead");
  position_ = offset_ = offset;
  prepared_ = prepared_ && !hasStates();
}

void Generator::setOrdering(curandOrdering_t ordering) {
  // Orderings that leave the layout to the library get the default one.
  const bool known =
      engine_ == Engine::Sobol
          ? ordering == CURAND_ORDERING_QUASI_DEFAULT
          : ordering == CURAND_ORDERING_PSEUDO_BEST || ordering == CURAND_ORDERING_PSEUDO_DEFAULT ||
                ordering == CURAND_ORDERING_PSEUDO_LEGACY ||
                (ordering == CURAND_ORDERING_PSEUDO_DYNAMIC && !onHost_) ||
                (ordering == CURAND_ORDERING_PSEUDO_SEEDED && engine_ == Engine::Xorwow);
  require(known, CURAND_STATUS_OUT_OF_RANGE, "this generator has no such ordering");
  if (!hasStates()) return;
  unsigned lanes = engine_ == Engine::Philox ? kPhiloxLanes : kLanes;
  if (engine_ == Engine::Mrg && ordering != CURAND_ORDERING_PSEUDO_LEGACY) lanes = kMrgLanes;
  prepared_ = prepared_ && lanes == lanes_;
  lanes_ = lanes;
}

void Generator::setDimensions(unsigned dimensions) {
  require(engine_ == Engine::Sobol, CURAND_STATUS_TYPE_ERROR,
          "only Sobol's sequence has dimensions");
  require(dimensions >= 1 && dimensions <= sobolDimensions(), CURAND_STATUS_OUT_OF_RANGE,
          "there are no direction vectors for so many dimensions");
  lanes_ = dimensions;
  prepared_ = false;
}

void Generator::prepare() {
  if (prepared_) return;
  if (hasStates()) {
    static_assert(sizeof(curandStateXORWOW_t) == sizeof(curandStateMRG32k3a_t));
    size_t stateBytes = engine_ == Engine::Philox ? sizeof(Count) : sizeof(curandStateXORWOW_t);
    if (engine_ == Engine::Twister) stateBytes = Twister::kMostWords * sizeof(unsigned);
    allocateTables(lanes_ * stateBytes);
    run(kSeeders[static_cast<size_t>(engine_)], completed({}), lanes_, onHost_, stream_);
  } else {
    const SobolTables<Count>& all = sobolTables<Count>(scrambled_);
    std::vector<Count> words;
    for (size_t dimension = 0; dimension < lanes_; dimension++) {
      const Count* vectors = all.vectors.data() + dimension * 64;
      words.insert(words.end(), vectors, vectors + 64);
      words.push_back(all.constants[dimension]);
    }
    allocateTables(words.size() * sizeof(Count));
    upload(tables_, words.data(), tableBytes_);
  }
  prepared_ = true;
}

void Generator::generateBits(void* output, size_t count, bool wide) {
  require(wide == wide_, CURAND_STATUS_TYPE_ERROR, "the generator's numbers have another width");
  generate(Kind::Bits, {.output = output, .count = count});
}

void Generator::generate(Kind kind, FillArguments arguments) {
  const Count perItem = hasStates() && engine_ != Engine::Philox && isNormal(kind) ? 2 : 1;
  require(arguments.count % (engine_ == Engine::Sobol ? lanes_ : perItem) == 0,
          CURAND_STATUS_LENGTH_NOT_MULTIPLE,
          "the count is odd, or not a multiple of the dimensions");
  if (arguments.count == 0) return;
  const bool eightBytes =
      kind == Kind::UniformDouble || kind == Kind::NormalDouble || (kind == Kind::Bits && wide_);
  const size_t bytes = eightBytes ? 8 : 4;
  require(arguments.output && arguments.count < Count{1} << 38, CURAND_STATUS_OUT_OF_RANGE,
          "the output is null or overruns its allocation");
  if (!onHost_) core::checkRange(stream_, {arguments.output, arguments.count * bytes, true});
  prepare();

  const Step& step = kFillers[static_cast<size_t>(engine_) * kKinds + static_cast<size_t>(kind)];
  for (Count left = arguments.count / perItem; left > 0; left -= arguments.count) {
    // The host goes round by round, to write adjacent numbers.
    arguments.count =
        hasStates() ? std::min(left, lanes_ * (onHost_ ? 4 : kRoundsPerLaunch)) : left;
    const Count turns =
        engine_ == Engine::Philox ? (position_ % 4 + arguments.count + 3) / 4 : arguments.count;
    const Count threads = hasStates() ? std::min<Count>(turns, lanes_) : turns;
    run(step, completed(arguments), threads, onHost_, stream_);
    position_ += engine_ == Engine::Sobol ? arguments.count / lanes_ : arguments.count;
    arguments.output = static_cast<char*>(arguments.output) + arguments.count * perItem * bytes;
  }
}

void Generator::generatePoisson(unsigned* output, size_t count, double mean) {
  std::vector<unsigned> table = checkedPoissonTable(mean);
  std::optional<core::Scratch> copy;
  void* distribution = table.data();
  if (!onHost_) {
    distribution = copy.emplace(table.size() * sizeof(unsigned), stream_).get();
    upload(distribution, table.data(), table.size() * sizeof(unsigned));
  }
  generate(Kind::Poisson, {.output = output,
                           .count = count,
                           .poisson = static_cast<curandDiscreteDistribution_t>(distribution)});
}

FillArguments Generator::completed(FillArguments arguments) const {
  arguments.position = position_;
  arguments.seed = seed_;
  arguments.tables = tables_;
  arguments.lanes = lanes_;
  arguments.wide = wide_;
  arguments.mtgp = mtgp_;
  arguments.meanFloat = static_cast<float>(arguments.mean);
  arguments.deviationFloat = static_cast<float>(arguments.deviation);
  return arguments;
}

void Generator::allocateTables(size_t bytes) {
  if (bytes == tableBytes_) return;
  freeTables();
  tables_ = onHost_ ? ::operator new(bytes) : core::allocateDevice(bytes);
  tableBytes_ = bytes;
  if (!onHost_) allocationId_ = core::findAllocation(tables_).value().id;
}

void Generator::freeTables() {
  if (onHost_)
    ::operator delete(tables_);
  else if (const auto found = core::findAllocation(tables_); found && found->id == allocationId_)
    core::freeDevice(tables_);
  tables_ = nullptr;
  tableBytes_ = 0;
}

void Generator::upload(void* to, const void* from, size_t bytes) const {
  if (onHost_)
    std::memcpy(to, from, bytes);
  else
    core::copyAsync({.destination = to, .source = from, .width = bytes}, stream_);
}

} // namespace culantro::random
