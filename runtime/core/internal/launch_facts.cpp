#include "runtime/core/internal/launch_facts.h"

#include <bit>
#include <cstring>

namespace culantro::core {
namespace {

using image::ArgumentKind;

/// The block's x, y and z, which come first in every list, then the grid's.
constexpr std::array kBlockIndices{-4, -5, -6};
constexpr std::array kGridIndices{-1, -2, -3};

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

void FactList::read(const LaunchShape& shape, std::string_view parameters, uintptr_t variables,
                    Facts& into) const {
  const std::array sizes{shape.grid.x,  shape.grid.y,  shape.grid.z,
                         shape.block.x, shape.block.y, shape.block.z};
  into.known = (uint64_t{1} << facts_.size()) - 1;
  for (size_t place = 0; const auto& [index, argument] : facts_) {
    uint64_t& value = into.values[place++];
    if (index < 0) {
      value = sizes[-1 - index];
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
  std::string text = "#define CULANTRO_KNOWN(index, otherwise) (";
  for (size_t place = 0; place < facts_.size(); ++place)
    if (facts.knows(place))
      text += "(index) == " + std::to_string(facts_[place].index) + " ? " +
              std::to_string(facts.values[place]) + "UL : ";
  return text + "(otherwise))\n";
}

bool FactList::knowsBlock(const Facts& facts) {
  return facts.knows(0) && facts.knows(1) && facts.knows(2);
}

} // namespace culantro::core
