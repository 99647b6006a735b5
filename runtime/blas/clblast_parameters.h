// The parameters of CLBlast's Xgemm kernel that we search, and the rules that bind them.
#pragma once

#include "runtime/blas/tuning.h"

#include <vector>

namespace culantro::blas {

/// Middling tiles, which any device can run.
ClblastParameters startingParameters();
/// CLBlast does not check this, and computes wrong results without it.
bool areValid(const ClblastParameters& parameters);
/// The valid sets that differ from this one by a step of one choice.
std::vector<ClblastParameters> neighboursOf(const ClblastParameters& parameters);

} // namespace culantro::blas
