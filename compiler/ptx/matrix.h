// What mma and wmma share.
//
// Their fragments are built of tiles with eight lines of four words. Lane 4 * line + word holds a
// tile's word; a line is a row of A, C and D, and a column of B. A lane's `group` is its line and
// `member` its word.
#pragma once

#include "compiler/ptx/site.h"
#include "compiler/ptx/special_registers.h"

namespace culantro::ptx {

struct Lane {
  explicit Lane(Builder& builder)
      : index(laneIndex(builder)), group(index >> 2), member(index & 3) {}
  Value index;
  Value group;
  Value member;
};

Value fromLane(const Value& value, const Value& lane);
void syncWarp(Builder& builder);
void requireWholeWarp(Site& site);
/// A word's elements, in the type in which they are multiplied.
Values unpack(const Value& word, Type element);
/// `sum` plus the products. `bitwise` is "and" or "xor" for words of single bits, and else empty.
Value addProducts(Value sum, const Values& row, const Values& column, const std::string& bitwise);
/// Runs `step` for the members 0 to 3, each of which adds to `sums`. With `asLoop` it is emitted
/// once: compiled kernels have hundreds of products, and every shuffle costs a device's compiler
/// dearly.
void forEachMember(Values& sums, bool asLoop, const std::function<void(const Value&)>& step);
/// Operand 3 and operand 0. Halves are widened, and come two to a register.
Values readAccumulators(Site& site, Type type, unsigned count);
void writeAccumulators(Site& site, Type type, const Values& values);

} // namespace culantro::ptx
