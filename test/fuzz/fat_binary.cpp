#include "runtime/api/fat_binary.h"

#include "test/fuzz/support.h"

using namespace culantro::fatbin;

void fuzz(std::string_view input) {
  try {
    const bool hasPtx = bestPtx(input, 61).has_value();
    require(bestPtx(input, 120).has_value() == hasPtx, "any PTX suits any device");
    require(claimedSize(input) <= input.size(), "what is accepted lies within the input");
  } catch (const FormatError&) {
  }
}
