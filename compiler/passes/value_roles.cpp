#include "compiler/passes/value_roles.h"

#include "compiler/passes/parameter_block.h"
#include "compiler/passes/support.h"

#include <llvm/Analysis/SimplifyQuery.h>
#include <llvm/Analysis/ValueTracking.h>
#include <llvm/IR/PatternMatch.h>

using namespace llvm;

namespace culantro {
namespace {

Roles sumOf(Role a, Role b) {
  if (a < b) std::swap(a, b);
  if (b & kOffsets) return a;
  if (a & kPointers) return b & kPointers ? IsTangled : a;
  return a == IsTangled ? IsTangled : IsUnknown;
}

Roles differenceOf(Role a, Role b) {
  if (b & kOffsets) return a == IsZero ? IsOffset : a;
  return IsTangled;
}

Roles forAllPairs(Roles left, Roles right, Roles (*combine)(Role, Role)) {
  Roles all = 0;
  for (unsigned a = 1; a <= left; a *= 2)
    for (unsigned b = 1; b <= right; b *= 2)
      if ((left & a) && (right & b)) all |= combine(static_cast<Role>(a), static_cast<Role>(b));
  return all;
}

bool isSharedPointer(const Value* pointer) {
  const Value* origin = getUnderlyingObject(pointer);
  return origin->getType()->getPointerAddressSpace() == kSharedSpace ||
         builtinName(origin) == "shared_pointer";
}

Roles narrowed(const Operator& operation) {
  return operation.getType()->isIntegerTy(32) ? IsSharedAddress : IsTangled;
}

bool isSmall(const Value* value) {
  const auto* mask = dyn_cast<ConstantInt>(value);
  return mask && mask->getValue().isIntN(mask->getBitWidth() == 64 ? 36 : 12);
}

bool isParameterField(const LoadInst& load) {
  const Value* origin = getUnderlyingObject(load.getPointerOperand());
  const auto* parameter = dyn_cast<Argument>(origin);
  return parameter && isByValue(*parameter);
}

} // namespace

bool isSum(const Operator& operation) {
  const auto* either = dyn_cast<PossiblyDisjointInst>(&operation);
  return operation.getOpcode() == Instruction::Add ||
         (either &&
          (either->isDisjoint() || haveNoCommonBitsSet(either->getOperand(0), either->getOperand(1),
                                                       SimplifyQuery(either->getDataLayout()))));
}

bool keepsHighBits(const Operator& logic) {
  const auto* mask = dyn_cast<ConstantInt>(logic.getOperand(1));
  return mask &&
         (logic.getOpcode() == Instruction::And ? ~mask->getValue() : mask->getValue()).isIntN(16);
}

RoleAnalysis::RoleAnalysis(Function& function) : isKernel_(isKernel(function)) {
  const SmallVector<Instruction*, 0> code = inDominanceOrder(function);
  for (bool changed = true; changed;) {
    changed = false;
    for (const Instruction* instruction : code) {
      if (!instruction->getType()->isIntegerTy()) continue;
      const Roles now = compute(*cast<Operator>(instruction));
      Roles& known = known_[instruction];
      changed |= !isWithin(now, known);
      known |= now;
    }
  }
}

Roles RoleAnalysis::of(const Value* value) const {
  if (isa<Instruction>(value)) return known_.lookup(value);
  if (const auto* expression = dyn_cast<ConstantExpr>(value))
    return compute(*cast<Operator>(expression));
  if (const auto* number = dyn_cast<ConstantInt>(value)) {
    if (number->isZero()) return IsZero;
    return number->getValue().isSignedIntN(36) ? IsOffset : IsUnknown;
  }
  if (isa<UndefValue>(value)) return IsZero;
  if (!value->getType()->isIntegerTy(64)) return isKernel_ ? IsOffset : IsUnknown;
  return isKernel_ ? IsParameter : IsUnknown;
}

Roles RoleAnalysis::compute(const Operator& operation) const {
  const auto operand = [&](unsigned index) { return of(operation.getOperand(index)); };
  const bool isWide = operation.getType()->isIntegerTy(64);
  switch (operation.getOpcode()) {
  case Instruction::PtrToInt:
    if (isWide) return IsAddress;
    return isSharedPointer(operation.getOperand(0)) ? narrowed(operation) : IsTangled;
  case Instruction::Trunc: return ofTruncation(operation);
  case Instruction::ZExt:
  case Instruction::SExt: return (operand(0) & IsSharedAddress) ? operand(0) : Roles{IsOffset};
  case Instruction::Add: return forAllPairs(operand(0), operand(1), sumOf);
  case Instruction::Sub: return forAllPairs(operand(0), operand(1), differenceOf);
  case Instruction::Mul:
  case Instruction::Shl: return ofProduct(operation);
  case Instruction::And:
    if (keepsHighBits(operation)) return operand(0);
    return isSmall(operation.getOperand(0)) || isSmall(operation.getOperand(1))
               ? IsOffset
               : ofMixture(operation);
  case Instruction::Or:
    if (isSum(operation)) return forAllPairs(operand(0), operand(1), sumOf);
    [[fallthrough]];
  case Instruction::Xor: return keepsHighBits(operation) ? operand(0) : ofMixture(operation);
  case Instruction::Select: return operand(1) | operand(2);
  case Instruction::Freeze: return operand(0);
  case Instruction::PHI: {
    Roles all = 0;
    for (const Value* incoming : operation.operands()) all |= of(incoming);
    return all;
  }
  case Instruction::Load:
    return isWide && isKernel_ && isParameterField(*cast<LoadInst>(&operation)) ? IsParameter
                                                                                : IsUnknown;
  default: return ofMixture(operation) | IsUnknown;
  }
}

Roles RoleAnalysis::ofTruncation(const Operator& truncation) const {
  const Value* source = truncation.getOperand(0);
  if (const auto* cast = dyn_cast<PtrToIntOperator>(source);
      cast && isSharedPointer(cast->getPointerOperand()))
    return narrowed(truncation);
  const Roles roles = of(source);
  return (roles & kNumbers) | (roles & IsSharedAddress ? narrowed(truncation) : 0) |
         (roles & (IsAddress | IsTangled) ? IsTangled : 0);
}

/// `(a >> 4) << 4` puts an address together again, and `high << 32` is half of one.
Roles RoleAnalysis::ofProduct(const Operator& product) const {
  using namespace PatternMatch;
  const APInt* amount = nullptr;
  const bool isLarge = product.getType()->isIntegerTy(64) &&
                       match(&product, m_Shl(m_Value(), m_APInt(amount))) && amount->uge(32);
  Roles roles = isLarge ? IsUnknown : IsOffset;
  for (const Value* factor : product.operands()) {
    if (of(factor) & kPointers) roles |= IsTangled;
    const auto* quotient = dyn_cast<BinaryOperator>(factor);
    if (quotient && is_contained({Instruction::LShr, Instruction::UDiv}, quotient->getOpcode()) &&
        !isWithin(of(quotient->getOperand(0)), kOffsets))
      roles |= of(quotient) & IsTangled ? IsTangled : IsUnknown;
  }
  return roles;
}

Roles RoleAnalysis::ofMixture(const Operator& operation) const {
  Roles all = 0;
  for (const Value* operand : operation.operands())
    if (operand->getType()->isIntegerTy()) all |= of(operand);
  if (isWithin(all, kOffsets)) return IsOffset;
  return all & kPointers || (all & IsTangled && !isa<AShrOperator>(operation)) ? IsTangled
                                                                               : IsUnknown;
}

} // namespace culantro
