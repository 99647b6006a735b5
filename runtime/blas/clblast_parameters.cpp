#include "runtime/blas/clblast_parameters.h"

#include <algorithm>

namespace culantro::blas {
namespace {

/// Parameters that move together, and their values in order.
struct Choice {
  std::vector<std::string> names;
  std::vector<size_t> values;
  size_t start;
};

const std::vector<Choice>& choices() {
  // Those that matter most come first.
  static const std::vector<Choice> all{
      {{"MWG"}, {16, 32, 64, 128}, 64},
      {{"NWG"}, {16, 32, 64, 128}, 64},
      {{"VWM"}, {1, 2, 4, 8}, 4},
      {{"VWN"}, {1, 2, 4, 8}, 4},
      {{"SA", "SB"}, {0, 1}, 1},
      {{"MDIMC", "MDIMA"}, {4, 8, 16, 32}, 8},
      {{"NDIMC", "NDIMB"}, {4, 8, 16, 32}, 8},
      {{"STRM"}, {0, 1}, 0},
      {{"STRN"}, {0, 1}, 0},
      {{"KWG"}, {8, 16, 32}, 16},
      {{"KWI"}, {1, 2, 8}, 2},
      {{"GEMMK"}, {0}, 0},
      {{"KREG"}, {1}, 1},
  };
  return all;
}

} // namespace

ClblastParameters startingParameters() {
  ClblastParameters parameters;
  for (const Choice& choice : choices())
    for (const std::string& name : choice.names) parameters[name] = choice.start;
  return parameters;
}

bool areValid(const ClblastParameters& parameters) {
  if (parameters.size() != startingParameters().size()) return false;
  for (const Choice& choice : choices())
    for (const std::string& name : choice.names)
      if (!parameters.contains(name) || parameters.at(name) != parameters.at(choice.names[0]) ||
          std::ranges::count(choice.values, parameters.at(name)) == 0)
        return false;
  const auto of = [&](const char* name) { return parameters.at(name); };
  return of("MWG") % (of("MDIMC") * of("VWM")) == 0 && of("NWG") % (of("NDIMC") * of("VWN")) == 0 &&
         of("KWG") % of("MDIMC") == 0 && of("KWG") % of("NDIMC") == 0 && of("KWG") % of("KWI") == 0;
}

std::vector<ClblastParameters> neighboursOf(const ClblastParameters& parameters) {
  std::vector<ClblastParameters> found;
  for (const Choice& choice : choices()) {
    const auto place =
        std::ranges::find(choice.values, parameters.at(choice.names[0])) - choice.values.begin();
    for (const auto next : {place + 1, place - 1}) {
      if (next < 0 || next >= std::ssize(choice.values)) continue;
      ClblastParameters neighbour = parameters;
      for (const std::string& name : choice.names) neighbour[name] = choice.values[next];
      if (areValid(neighbour)) found.push_back(std::move(neighbour));
    }
  }
  return found;
}

} // namespace culantro::blas
