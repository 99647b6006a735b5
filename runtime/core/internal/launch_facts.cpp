#include "runtime/core/internal/launch_facts.h"

#include "runtime/core/internal/address_space.h"

#include <bit>
#include <cstring>

namespace culantro::core {
namespace {

using image::ArgumentKind;

/// The block's x, y and z, which come first in every list, then the grid's.
constexpr std::array kBlockIndices{-4, -5, -6};
constexpr std::array kGridIndices{-1, -2, -3};
/// If a form can use this fact, it follows the block's.
constexpr size_t kApartPlace = kBlockIndices.size();
constexpr size_t kMostPointers = 32;

uint64_t alignmentOf(uint64_t address) { return address % 16 == 0 ? 16 : 1; }

} // namespace

bool Facts::holdFor(const Facts& launch) const {
  for (uint64_t rest = known; rest != 0; rest &= rest - 1)
    if (values[std::countr_zero(rest)] != launch.values[std::countr_zero(rest)]) return false;
  return true;
}

void Facts::forget(size_t place) {
  known &= ~(uint64_t{1} << place);
  values[place] = 0;
}

FactList::FactList(const image::Form& form, bool withAlignments) {
  for (const int index : kBlockIndices) facts_.push_back({index});
  for (const image::Argument& argument : form.arguments)
    if (argument.use != image::PointerUse::Unstated) pointers_.push_back(argument);
  if (pointers_.size() > kMostPointers) pointers_.clear();
  if (!pointers_.empty()) facts_.push_back({std::nullopt});
  const auto add = [&](auto isWanted) {
    for (int index = 0; const image::Argument& argument : form.arguments) {
      if (argument.specialisable != 0 && isWanted(argument)) facts_.push_back({index, argument});
      ++index;
    }
  };
  if (std::ranges::any_of(form.arguments, [](const image::Argument& argument) {
        return argument.kind == ArgumentKind::Geometry && argument.specialisable != 0;
      }))
    for (const int index : kGridIndices) facts_.push_back({index});
  add([](const image::Argument& argument) {
    return argument.kind == ArgumentKind::Value && argument.size <= sizeof(uint64_t);
  });
  add([&](const image::Argument& argument) {
    return withAlignments &&
           (argument.kind == ArgumentKind::Pointer || argument.kind == ArgumentKind::Variables);
  });
  facts_.resize(std::min(facts_.size(), Facts::kMost));
}

/// A pointer into the middle of an allocation proves nothing: it may be another array's, moved so
/// that indices start at 1, and frameworks cut all their tensors from a few allocations.
bool FactList::lieApart(std::string_view parameters, uintptr_t variables) const {
  std::array<uintptr_t, kMostPointers> addresses{};
  std::array<bool, kMostPointers> isWritten{};
  size_t count = 0;
  for (const image::Argument& pointer : pointers_) {
    uintptr_t address = variables;
    if (pointer.kind == ArgumentKind::Pointer)
      std::memcpy(&address, &parameters[pointer.offset], sizeof address);
    if (address == 0) continue;
    isWritten[count] = pointer.use != image::PointerUse::OnlyRead;
    for (size_t other = 0; other < count; ++other)
      if (addresses[other] == address && (isWritten[other] || isWritten[count])) return false;
    addresses[count++] = address;
  }
  return addressSpace().areUnambiguousStarts({addresses.data(), count});
}

void FactList::read(const LaunchShape& shape, std::string_view parameters, uintptr_t variables,
                    Facts& into) const {
  const std::array sizes{shape.grid.x,  shape.grid.y,  shape.grid.z,
                         shape.block.x, shape.block.y, shape.block.z};
  into.known = (uint64_t{1} << facts_.size()) - 1;
  for (size_t place = 0; const auto& [index, argument] : facts_) {
    uint64_t& value = into.values[place++];
    if (!index) {
      value = lieApart(parameters, variables) ? 1 : 0;
    } else if (*index < 0) {
      value = sizes[-1 - *index];
    } else if (argument.kind == ArgumentKind::Variables) {
      value = alignmentOf(variables);
    } else {
      const bool isPointer = argument.kind == ArgumentKind::Pointer;
      value = 0;
      std::memcpy(&value, &parameters[argument.offset], isPointer ? sizeof value : argument.size);
      if (isPointer) value = alignmentOf(value);
    }
  }
}

std::string FactList::macro(const Facts& facts) const {
  std::string text = knowsApart(facts) ? "#define CULANTRO_APART 1\n" : "";
  text += "#define CULANTRO_KNOWN(index, otherwise) (";
  for (size_t place = 0; place < facts_.size(); ++place)
    if (const std::optional<int> index = facts_[place].index; index && facts.knows(place))
      text += "(index) == " + std::to_string(*index) + " ? " + std::to_string(facts.values[place]) +
              "UL : ";
  return text + "(otherwise))\n";
}

bool FactList::knowsBlock(const Facts& facts) {
  return facts.knows(0) && facts.knows(1) && facts.knows(2);
}

bool FactList::knowsApart(const Facts& facts) const {
  return !pointers_.empty() && facts.knows(kApartPlace) && facts.values[kApartPlace] != 0;
}

} // namespace culantro::core
