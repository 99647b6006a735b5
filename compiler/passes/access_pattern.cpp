#include "compiler/passes/access_pattern.h"

#include "compiler/passes/support.h"

#include <llvm/IR/GetElementPtrTypeIterator.h>

using namespace llvm;

namespace culantro {
namespace {

constexpr unsigned kMostSteps = 64;

/// Whether it grows by one with threadIdx.x.
bool isColumn(const Value* value) {
  return is_contained({"thread_index_x", "thread_in_round", "linear_thread", "lane"},
                      builtinName(value));
}

bool isArray(const Value* base) { return isa<AllocaInst>(base) || asSharedArray(base); }

bool isRestrict(const Value* base) {
  const std::optional<KernelArgument> argument = asKernelArgument(base);
  return argument && argument->isRestrict;
}

bool areOtherObjects(const Value* first, const Value* second) {
  if (isArray(first) && isArray(second)) return true;
  return asKernelArgument(first) && asKernelArgument(second) &&
         (isRestrict(first) || isRestrict(second));
}

/// Takes an address apart. Sums may wrap at 32 bits, which brings no two small offsets together.
class AddressReader {
public:
  AddressReader(const DataLayout& layout, AccessPattern& into) : layout_(layout), into_(into) {}

  void add(const Value* value, uint64_t factor) {
    if (const auto* number = dyn_cast<ConstantInt>(value)) {
      into_.offset += factor * number->getSExtValue();
    } else if (const auto* step = dyn_cast<Instruction>(value);
               step && ++steps_ <= kMostSteps && addOperands(*step, factor)) {
      return;
    } else if (value->getType()->isPointerTy()) {
      into_.base = value;
    } else {
      into_.terms[value] += factor;
    }
  }

private:
  bool addOperands(const Instruction& step, uint64_t factor) {
    if (const auto* address = dyn_cast<GetElementPtrInst>(&step)) return addIndices(*address);
    if (builtinName(&step) == "afresh") {
      add(step.getOperand(1), factor);
      return true;
    }
    if (!isa<BinaryOperator, ZExtInst, SExtInst, TruncInst>(step) ||
        step.getType()->getScalarSizeInBits() < 32 ||
        step.getOperand(0)->getType()->getScalarSizeInBits() < 32)
      return false;
    const auto* number = dyn_cast<ConstantInt>(step.getOperand(step.getNumOperands() - 1));
    const auto* bits = dyn_cast<PossiblyDisjointInst>(&step);
    const unsigned opcode = bits && bits->isDisjoint() ? Instruction::Add : step.getOpcode();
    if (opcode == Instruction::Add || opcode == Instruction::Sub)
      add(step.getOperand(1), opcode == Instruction::Add ? factor : -factor);
    else if (opcode == Instruction::Mul && number)
      factor *= number->getSExtValue();
    else if (opcode == Instruction::Shl && number && number->getValue().ult(32))
      factor <<= number->getZExtValue();
    else if (!step.isCast())
      return false;
    add(step.getOperand(0), factor);
    return true;
  }

  bool addIndices(const GetElementPtrInst& address) {
    for (auto index = gep_type_begin(address); index != gep_type_end(address); ++index)
      if (index.isStruct()) return false;
    add(address.getPointerOperand(), 1);
    for (auto index = gep_type_begin(address); index != gep_type_end(address); ++index)
      add(index.getOperand(), index.getSequentialElementStride(layout_));
    return true;
  }

  const DataLayout& layout_;
  AccessPattern& into_;
  unsigned steps_ = 0;
};

} // namespace

bool AccessPattern::mayOverlap(const AccessPattern& other, bool inLaterRound) const {
  if (base->getType() != other.base->getType()) return false;
  if (base != other.base) return !areOtherObjects(base, other.base);
  if (inLaterRound || terms != other.terms) return true;
  return static_cast<uint32_t>(other.offset - offset) < size ||
         static_cast<uint32_t>(offset - other.offset) < other.size;
}

AccessPatterns::AccessPatterns(const Function& kernel) {
  SmallVector<const Value*> pending;
  for (const Instruction& instruction : instructions(kernel))
    if (isColumn(&instruction)) pending.push_back(&instruction);
  while (!pending.empty())
    if (const Value* value = pending.pop_back_val(); followColumn_.insert(value).second)
      append_range(pending, value->users());
}

std::optional<AccessPattern> AccessPatterns::of(const Instruction& instruction) const {
  const Value* address = getLoadStorePointerOperand(&instruction);
  if (!address) return std::nullopt;
  const Module& module = *instruction.getModule();
  Type* type = getLoadStoreType(&instruction);
  AccessPattern pattern{.base = address, .size = storeBytes(module, type)};
  AddressReader(module.getDataLayout(), pattern).add(address, 1);
  if (followColumn_.contains(pattern.base) ||
      address->getType()->getPointerAddressSpace() == kPrivateSpace)
    return pattern;
  uint64_t bytes = 0;
  for (const auto& [term, factor] : pattern.terms) {
    if (isColumn(term))
      bytes += factor;
    else if (followColumn_.contains(term))
      return pattern;
  }
  const auto element = static_cast<int64_t>(storeBytes(module, type->getScalarType()));
  if (static_cast<int64_t>(bytes) % element == 0)
    pattern.stride = static_cast<int64_t>(bytes) / element;
  return pattern;
}

} // namespace culantro
