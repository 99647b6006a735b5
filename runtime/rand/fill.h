// What one thread of a generating kernel does. Host generators run the same code in a loop, and
// both lay their numbers out as NVIDIA's generators do.
#pragma once

#include "runtime/rand/twister.h"

namespace culantro::random {

using Count = unsigned long long;

inline constexpr unsigned kThreads = 128;
/// Philox deals out groups of four numbers to this many subsequences in turn.
inline constexpr Count kPhiloxLanes = 65536;

enum class Engine : unsigned char { Xorwow, Mrg, Philox, Twister, Sobol };
enum class Kind : unsigned char { Bits, Uniform, UniformDouble, Normal, NormalDouble, Poisson };

struct FillArguments {
  void* output = nullptr;
  Count count = 0;    ///< Of items; but for Philox and Sobol, normals come two to an item.
  Count position = 0; ///< How many items came before.
  Count seed = 0;
  /// One state per lane; or per dimension, 64 direction vectors and the scrambling constant.
  void* tables = nullptr;
  unsigned lanes = 0; ///< Or dimensions.
  curandDiscreteDistribution_t poisson = nullptr;
  double mean = 0;
  double deviation = 1;
  float meanFloat = 0;
  float deviationFloat = 1;
  bool exponentiate = false;
  bool wide = false; ///< Sobol's numbers have 64 bits.
  bool mtgp = false; ///< Which of the Twisters.
};

RANDOM_FUNCTION constexpr bool isNormal(Kind kind) {
  return kind == Kind::Normal || kind == Kind::NormalDouble;
}

RANDOM_FUNCTION float shaped(const FillArguments& arguments, float normal) {
  const float value = arguments.meanFloat + arguments.deviationFloat * normal;
  return arguments.exponentiate ? expf(value) : value;
}

RANDOM_FUNCTION double shaped(const FillArguments& arguments, double normal) {
  const double value = arguments.mean + arguments.deviation * normal;
  return arguments.exponentiate ? exp(value) : value;
}

template <class T>
struct Pair {
  T first, second;
};

template <Kind K, class State>
RANDOM_FUNCTION auto drawOne(const FillArguments& arguments, State* state) {
  if constexpr (K == Kind::Bits)
    return curand(state);
  else if constexpr (K == Kind::Uniform)
    return curand_uniform(state);
  else if constexpr (K == Kind::UniformDouble)
    return curand_uniform_double(state);
  else if constexpr (K == Kind::Poisson)
    return curand_discrete(state, arguments.poisson);
  else {
    const auto both = [&] {
      if constexpr (K == Kind::Normal)
        return curand_normal2(state);
      else
        return curand_normal2_double(state);
    }();
    return Pair<decltype(both.x)>{shaped(arguments, both.x), shaped(arguments, both.y)};
  }
}

template <class T>
RANDOM_FUNCTION void put(const FillArguments& arguments, Count index, T value) {
  static_cast<T*>(arguments.output)[index] = value;
}

RANDOM_FUNCTION Count turnsBefore(Count position, Count lanes, Count lane) {
  return position / lanes + (lane < position % lanes);
}

/// Puts each lane's state where the items before `position` would have left it.
template <class State>
RANDOM_FUNCTION void seedLane(const FillArguments& arguments, Count lane) {
  if (lane >= arguments.lanes) return;
  const Count drawn = turnsBefore(arguments.position, arguments.lanes, lane);
  curand_init(arguments.seed, lane, drawn, static_cast<State*>(arguments.tables) + lane);
}

/// Item n comes from lane n mod lanes.
template <class State, Kind K>
RANDOM_FUNCTION void fillLane(const FillArguments& arguments, Count first) {
  if (first >= arguments.lanes || first >= arguments.count) return;
  State* const kept =
      static_cast<State*>(arguments.tables) + (arguments.position + first) % arguments.lanes;
  State state = *kept;
  for (Count item = first; item < arguments.count; item += arguments.lanes)
    put(arguments, item, drawOne<K>(arguments, &state));
  *kept = state;
}

RANDOM_FUNCTION Twister twisterOf(const FillArguments& arguments, Count lane) {
  return {static_cast<unsigned*>(arguments.tables) + lane, arguments.lanes, arguments.mtgp};
}

RANDOM_FUNCTION void seedTwisterLane(const FillArguments& arguments, Count lane) {
  if (lane < arguments.lanes) twisterOf(arguments, lane).seed(arguments.seed, lane);
}

template <Kind K>
RANDOM_FUNCTION void fillTwister(const FillArguments& arguments, Count first) {
  if (first >= arguments.lanes) return;
  Twister state = twisterOf(arguments, (arguments.position + first) % arguments.lanes);
  for (Count item = first; item < arguments.count; item += arguments.lanes)
    put(arguments, item, drawOne<K>(arguments, &state));
}

/// A Philox lane's state is how many numbers it has used.
RANDOM_FUNCTION void seedPhiloxLane(const FillArguments& arguments, Count lane) {
  static_cast<Count*>(arguments.tables)[lane] =
      4 * turnsBefore(arguments.position / 4, kPhiloxLanes, lane);
}

/// Writes the items from `index` to three after it, as far as they exist. An index before the first
/// has wrapped round, and so is too large as well.
template <Kind K>
RANDOM_FUNCTION void putGroup(const FillArguments& arguments, Count index,
                              curandStatePhilox4_32_10_t state) {
  const auto offer = [&](auto first, auto second) {
    if (index < arguments.count) put(arguments, index, first);
    if (index + 1 < arguments.count) put(arguments, index + 1, second);
  };
  for (int half = 0; half < 2; half++, index += 2) {
    if constexpr (K == Kind::UniformDouble) {
      const double2 both = curand_uniform2_double(&state);
      offer(both.x, both.y);
    } else {
      const auto drawn = drawOne<K>(arguments, &state);
      if constexpr (isNormal(K))
        offer(drawn.first, drawn.second);
      else
        offer(drawn, drawOne<K>(arguments, &state));
    }
  }
}

/// Group n of four items comes from lane n mod lanes, which moves on once the group is used up.
template <Kind K>
RANDOM_FUNCTION void fillPhilox(const FillArguments& arguments, Count first) {
  constexpr Count kWords = K == Kind::UniformDouble || K == Kind::NormalDouble ? 8 : 4;
  const Count lane = (arguments.position / 4 + first) % kPhiloxLanes,
              skipped = arguments.position % 4;
  Count& used = static_cast<Count*>(arguments.tables)[lane];
  for (Count item = first * 4; item < skipped + arguments.count; item += 4 * kPhiloxLanes) {
    curandStatePhilox4_32_10_t state;
    curand_init(arguments.seed, lane, used / 4 * 4, &state);
    putGroup<K>(arguments, item - skipped, state);
    if (item + 4 <= skipped + arguments.count) used += kWords;
  }
}

inline constexpr unsigned kSobolTableWords = 65;

template <Kind K, class Word>
RANDOM_FUNCTION void putPoint(const FillArguments& arguments, Count index, Word point) {
  if constexpr (K == Kind::Bits)
    put(arguments, index, point);
  else if constexpr (K == Kind::Uniform)
    put(arguments, index, _curand_uniform(point));
  else if constexpr (K == Kind::UniformDouble)
    put(arguments, index, _curand_uniform_double(point));
  else if constexpr (K == Kind::Poisson)
    put(arguments, index, __curand_look_up(point, arguments.poisson));
  else if constexpr (K == Kind::Normal)
    put(arguments, index, shaped(arguments, _curand_normal_icdf(point)));
  else
    put(arguments, index, shaped(arguments, _curand_normal_icdf_double(point)));
}

/// The output holds all the points' first coordinates, then all their second ones, and so on.
template <Kind K>
RANDOM_FUNCTION void fillSobol(const FillArguments& arguments, Count index) {
  if (index >= arguments.count) return;
  const Count points = arguments.count / arguments.lanes, n = arguments.position + index % points;
  const Count* table = static_cast<Count*>(arguments.tables) + index / points * kSobolTableWords;
  const Count point = __curand_sobol_point(table, arguments.wide ? n : unsigned(n)) ^ table[64];
  if (arguments.wide)
    putPoint<K>(arguments, index, point);
  else
    putPoint<K>(arguments, index, unsigned(point >> 32));
}

template <Engine E, Kind K>
RANDOM_FUNCTION void fill(const FillArguments& arguments, Count thread) {
  if constexpr (E == Engine::Xorwow)
    fillLane<curandStateXORWOW_t, K>(arguments, thread);
  else if constexpr (E == Engine::Mrg)
    fillLane<curandStateMRG32k3a_t, K>(arguments, thread);
  else if constexpr (E == Engine::Philox)
    fillPhilox<K>(arguments, thread);
  else if constexpr (E == Engine::Twister)
    fillTwister<K>(arguments, thread);
  else
    fillSobol<K>(arguments, thread);
}

// X(name, function) for each kernel, in the order of Engine and then of Kind.
#define CULANTRO_RAND_KINDS(X, engine)                                                             \
  X(fill##engine##Bits, (fill<Engine::engine, Kind::Bits>))                                        \
  X(fill##engine##Uniform, (fill<Engine::engine, Kind::Uniform>))                                  \
  X(fill##engine##UniformDouble, (fill<Engine::engine, Kind::UniformDouble>))                      \
  X(fill##engine##Normal, (fill<Engine::engine, Kind::Normal>))                                    \
  X(fill##engine##NormalDouble, (fill<Engine::engine, Kind::NormalDouble>))                        \
  X(fill##engine##Poisson, (fill<Engine::engine, Kind::Poisson>))
#define CULANTRO_RAND_SEEDERS(X)                                                                   \
  X(seedXorwow, seedLane<curandStateXORWOW_t>)                                                     \
  X(seedMrg, seedLane<curandStateMRG32k3a_t>)                                                      \
  X(seedPhilox, seedPhiloxLane)                                                                    \
  X(seedTwister, seedTwisterLane)
#define CULANTRO_RAND_FILLERS(X)                                                                   \
  CULANTRO_RAND_KINDS(X, Xorwow)                                                                   \
  CULANTRO_RAND_KINDS(X, Mrg)                                                                      \
  CULANTRO_RAND_KINDS(X, Philox)                                                                   \
  CULANTRO_RAND_KINDS(X, Twister)                                                                  \
  CULANTRO_RAND_KINDS(X, Sobol)

} // namespace culantro::random
