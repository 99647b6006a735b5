// NVIDIA's container for device code: a list of entries, each the PTX or the machine code of one
// source file for one architecture. Only the PTX is of use here.
#pragma once

#include <cstdint>
#include <optional>
#include <stdexcept>
#include <string>
#include <string_view>

namespace culantro::fatbin {

struct FormatError : std::runtime_error {
  using std::runtime_error::runtime_error;
};

constexpr std::string_view kMagic = "\x50\xED\x55\xBA";
constexpr size_t kHeaderBytes = 16;

/// The size of the whole, as its first kHeaderBytes bytes claim.
uint64_t claimedSize(std::string_view header);

/// The PTX that suits a device of `capability` (75 for 7.5): the newest that such a device could
/// run, or else the oldest. Empty if there is none. Reads nothing outside `bytes`.
std::optional<std::string> bestPtx(std::string_view bytes, int capability);

/// A fat binary whose one entry is `ptx`.
std::string holding(std::string_view ptx);

} // namespace culantro::fatbin
