#include "compiler/ptx/matrix.h"

#include "compiler/ptx/instructions.h"
#include "compiler/ptx/reals.h"

#include <llvm/IR/IRBuilder.h>

namespace culantro::ptx {

Value fromLane(const Value& value, const Value& lane) {
  if (value.type().bits == 64)
    return pack({fromLane(value.field(kU32, 0), lane), fromLane(value.field(kU32, 1), lane)})
        .as(value.type());
  Builder& builder = value.builder();
  return builder.call("shuffle_index", kU32,
                      {builder.u32(-1), value.asUnsigned(), lane, builder.u32(31)});
}

void syncWarp(Builder& builder) { builder.call("sync_warp", {builder.u32(-1)}); }

void requireWholeWarp(Site& site) {
  site.require("sync");
  site.require("aligned");
}

Values unpack(const Value& word, Type element) {
  if (element.kind == Type::Kind::TensorFloat) return {(word & 0xffffe000).as(kF32)};
  if (element.bits == 1) return {word};
  Values elements;
  for (unsigned i = 0; i < word.type().bits / element.bits; ++i) {
    // Fields narrower than a byte are cut out by shifts, since the IR has no such types.
    const unsigned above = word.type().bits - ((i + 1) * element.bits);
    const Type whole = element.isSigned() ? kS32 : kU32;
    if (element.bits >= 8 && element.isReal()) {
      elements.push_back(widen(word.field(element, i)));
    } else {
      const Value bits = word.as(whole) << above >> (32 - element.bits);
      elements.push_back(element.isReal() ? widenE2m1(bits) : bits.as(kS32));
    }
  }
  return elements;
}

Value addProducts(Value sum, const Values& row, const Values& column, const std::string& bitwise) {
  for (size_t k = 0; k < row.size(); ++k) {
    if (!bitwise.empty())
      sum = sum + intrinsic("ctpop", {combine(bitwise, row[k], column[k])});
    else
      sum = sum.type().isReal() ? intrinsic("fma", {row[k], column[k], sum})
                                : sum + (row[k] * column[k]);
  }
  return sum;
}

void forEachMember(Values& sums, bool asLoop, const std::function<void(const Value&)>& step) {
  Builder& builder = sums.front().builder();
  if (!asLoop) {
    for (unsigned member = 0; member < 4; ++member) step(builder.u32(member));
    return;
  }
  const Variable member = builder.variable(kU32);
  builder.write(member, builder.u32(0));
  std::vector<Variable> kept;
  for (const Value& sum : sums) builder.write(kept.emplace_back(builder.variable(sum.type())), sum);
  llvm::BasicBlock* latch = nullptr;
  builder.repeatUntil([&] {
    for (size_t i = 0; i < sums.size(); ++i) sums[i] = builder.read(kept[i]);
    const Value current = builder.read(member);
    step(current);
    for (size_t i = 0; i < sums.size(); ++i) builder.write(kept[i], sums[i]);
    builder.write(member, current + 1);
    latch = builder.ir().GetInsertBlock();
    return current == 3;
  });
  llvm::LLVMContext& context = latch->getContext();
  llvm::MDNode* loop = llvm::MDNode::getDistinct(
      context, {nullptr, llvm::MDNode::get(
                             context, llvm::MDString::get(context, "llvm.loop.unroll.disable"))});
  loop->replaceOperandWith(0, loop);
  latch->getTerminator()->setMetadata(llvm::LLVMContext::MD_loop, loop);
}

Values readAccumulators(Site& site, Type type, unsigned count) {
  if (type != kF16) return site.readVector(3, type, count);
  Values values;
  for (const Value& word : site.readVector(3, kU32, count / 2))
    for (const Value& value : unpack(word, kF16)) values.push_back(value);
  return values;
}

void writeAccumulators(Site& site, Type type, const Values& values) {
  Values words;
  for (size_t i = 0; i < values.size() && type == kF16; i += 2)
    words.push_back(pack({narrow(values[i], kF16, "rn"), narrow(values[i + 1], kF16, "rn")}));
  site.writeVector(0, type == kF16 ? words : values);
}

} // namespace culantro::ptx
