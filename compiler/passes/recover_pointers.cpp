// PTX computes addresses as integers, and a pointer made from an integer is the slow kind: it hides
// its array from the optimiser, and may need a slab search or a branch on its space. This pass
// finds the pointer that an address was computed from, and repeats the arithmetic on that:
//
//   %a = ptrtoint ptr %array to i64             %p = getelementptr i8, ptr %array, i64 %offset
//   %b = add i64 %a, %offset             =>
//   %p = inttoptr i64 %b to ptr
//
// First each integer gets the set of roles that it may play. A sum is then taken apart only where
// one side must be the address and the other cannot be. Anything else stays a cast, which is always
// right. The one thing trusted is that a product, or a number widened from 32 bits, is an offset
// when it is added to a pointer or a parameter.
#include "compiler/passes/llvm_passes.h"
#include "compiler/passes/parameter_block.h"
#include "compiler/passes/passes.h"
#include "compiler/passes/support.h"

#include <llvm/Analysis/SimplifyQuery.h>
#include <llvm/Analysis/ValueTracking.h>
#include <llvm/IR/PatternMatch.h>
#include <llvm/Transforms/Utils/Local.h>

using namespace llvm;

namespace culantro {
namespace {

enum Role : uint8_t {
  IsZero = 1,           ///< A null pointer or an offset.
  IsOffset = 2,         ///< Never an address.
  IsParameter = 4,      ///< A kernel's parameter plus offsets; an address if it is used as one.
  IsUnknown = 8,        ///< Loaded, or a sum of which either side may be the address.
  IsAddress = 16,       ///< A pointer's value plus offsets.
  IsSharedAddress = 32, ///< The low 32 bits of a shared pointer's value, plus offsets.
  IsTangled = 64,       ///< May lead from one array to another, as a difference of pointers does.
};
using Roles = uint8_t;

constexpr Roles kOffsets = IsZero | IsOffset;
constexpr Roles kPointers = IsAddress | IsSharedAddress;
constexpr Roles kNumbers = kOffsets | IsParameter | IsUnknown;

/// Each round can dissolve the local variables that hold pointers to the next round's.
constexpr unsigned kMostRounds = 8;
/// Bounds the recursion. A longer chain of sums is cut by a cast.
constexpr unsigned kLongestChain = 2000;

bool isWithin(Roles roles, Roles allowed) { return (roles & ~allowed) == 0; }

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

bool isSum(const Operator& operation) {
  const auto* either = dyn_cast<PossiblyDisjointInst>(&operation);
  return operation.getOpcode() == Instruction::Add ||
         (either &&
          (either->isDisjoint() || haveNoCommonBitsSet(either->getOperand(0), either->getOperand(1),
                                                       SimplifyQuery(either->getDataLayout()))));
}

/// Whether a logic operation with this constant changes only bits within an alignment.
bool keepsHighBits(const Operator& logic) {
  const auto* mask = dyn_cast<ConstantInt>(logic.getOperand(1));
  return mask &&
         (logic.getOpcode() == Instruction::And ? ~mask->getValue() : mask->getValue()).isIntN(16);
}

class RoleAnalysis {
public:
  explicit RoleAnalysis(Function& function) : isKernel_(isKernel(function)) {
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

  [[nodiscard]] Roles of(const Value* value) const {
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

private:
  [[nodiscard]] Roles compute(const Operator& operation) const {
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

  static Roles narrowed(const Operator& operation) {
    return operation.getType()->isIntegerTy(32) ? IsSharedAddress : IsTangled;
  }

  [[nodiscard]] Roles ofTruncation(const Operator& truncation) const {
    const Value* source = truncation.getOperand(0);
    if (const auto* cast = dyn_cast<PtrToIntOperator>(source);
        cast && isSharedPointer(cast->getPointerOperand()))
      return narrowed(truncation);
    const Roles roles = of(source);
    return (roles & kNumbers) | (roles & IsSharedAddress ? narrowed(truncation) : 0) |
           (roles & (IsAddress | IsTangled) ? IsTangled : 0);
  }

  /// `(a >> 4) << 4` puts an address together again, and `high << 32` is half of one.
  [[nodiscard]] Roles ofProduct(const Operator& product) const {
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

  [[nodiscard]] Roles ofMixture(const Operator& operation) const {
    Roles all = 0;
    for (const Value* operand : operation.operands())
      if (operand->getType()->isIntegerTy()) all |= of(operand);
    if (isWithin(all, kOffsets)) return IsOffset;
    return all & kPointers || (all & IsTangled && !isa<AShrOperator>(operation)) ? IsTangled
                                                                                 : IsUnknown;
  }

  static bool isSmall(const Value* value) {
    const auto* mask = dyn_cast<ConstantInt>(value);
    return mask && mask->getValue().isIntN(mask->getBitWidth() == 64 ? 36 : 12);
  }

  static bool isParameterField(const LoadInst& load) {
    const Value* origin = getUnderlyingObject(load.getPointerOperand());
    const auto* parameter = dyn_cast<Argument>(origin);
    return parameter && isByValue(*parameter);
  }

  bool isKernel_;
  DenseMap<const Value*, Roles> known_;
};

class PointerRecovery {
public:
  explicit PointerRecovery(Function& function)
      : function_(function), roles_(function), b_(function.getContext()) {}

  /// Whether anything was found.
  bool run() {
    SmallVector<std::pair<Instruction*, WeakTrackingVH>> found;
    for (Instruction* cast : collect(function_)) {
      const std::optional<Kind> kind = kindOf(cast);
      if (!kind) continue;
      Value* address = cast->getOperand(0);
      if (!canTakeApart(address, *kind)) continue;
      b_.SetInsertPoint(cast);
      found.emplace_back(cast, b_.CreateAddrSpaceCast(pointerTo(address, *kind), cast->getType()));
    }
    while (!openPhis_.empty()) {
      const auto [old, twin, kind] = openPhis_.pop_back_val();
      for (const auto [value, block] : zip(old->incoming_values(), old->blocks()))
        twin->addIncoming(pointerTo(value, kind), block);
    }
    for (const auto& [cast, pointer] : found) {
      cast->replaceAllUsesWith(pointer);
      cast->eraseFromParent();
    }
    return !found.empty();
  }

private:
  enum Kind : uint8_t { Generic, Global, Shared };

  static std::optional<Kind> kindOf(const Instruction* cast) {
    if (builtinName(cast) == "shared_pointer") return Shared;
    if (!isa<IntToPtrInst>(cast) || !cast->getType()->isPointerTy() ||
        !cast->getOperand(0)->getType()->isIntegerTy(64))
      return std::nullopt;
    return cast->getType()->getPointerAddressSpace() == kGlobalSpace ? Global : Generic;
  }

  /// Whether `address + offset` points where `address` does.
  [[nodiscard]] bool isBase(const Value* address, const Value* offset, Kind kind) const {
    const Roles base = roles_.of(address) & ~IsZero;
    if (base == (kind == Shared ? IsSharedAddress : IsAddress))
      return isWithin(roles_.of(offset), kNumbers);
    return kind != Shared && base != 0 && isWithin(base, IsAddress | IsParameter) &&
           isWithin(roles_.of(offset), kOffsets);
  }

  /// The operand that `operation` moves by an offset, or null.
  [[nodiscard]] Value* baseOf(const Operator& operation, Kind kind) const {
    const unsigned opcode = operation.getOpcode();
    if (!Instruction::isBinaryOp(opcode)) return nullptr;
    Value* left = operation.getOperand(0);
    Value* right = operation.getOperand(1);
    if (isSum(operation) && isBase(right, left, kind)) return right;
    const bool moves = isSum(operation) ||
                       (opcode == Instruction::Sub && isWithin(roles_.of(right), kOffsets)) ||
                       (Instruction::isBitwiseLogicOp(opcode) && keepsHighBits(operation));
    return moves && isBase(left, right, kind) ? left : nullptr;
  }

  [[nodiscard]] bool isLowHalfOfAddress(const Operator& operation) const {
    return operation.getOpcode() == Instruction::Trunc && operation.getType()->isIntegerTy(32) &&
           roles_.of(operation.getOperand(0)) == IsAddress;
  }

  [[nodiscard]] bool canTakeApart(const Value* address, Kind kind) const {
    const auto* operation = dyn_cast<Operator>(address);
    if (!operation) return false;
    const Roles roles = roles_.of(address);
    switch (operation->getOpcode()) {
    case Instruction::PtrToInt: return address->getType()->isIntegerTy(64) || kind == Shared;
    case Instruction::Trunc:
      if (kind == Shared && isLowHalfOfAddress(*operation)) return true;
      [[fallthrough]];
    case Instruction::ZExt:
    case Instruction::SExt: return kind == Shared && (roles & ~IsZero) == IsSharedAddress;
    case Instruction::PHI:
    case Instruction::Select:
    case Instruction::Freeze:
      return roles & (kind == Shared ? IsSharedAddress : IsAddress | IsParameter);
    default: return baseOf(*operation, kind) != nullptr;
    }
  }

  /// A generic pointer, made once, right after its address.
  Value* pointerTo(Value* address, Kind kind, unsigned depth = 0) {
    if (isa<UndefValue>(address)) return UndefValue::get(b_.getPtrTy());
    // What the host passes cannot be shared or local, and one cast serves all its uses.
    if (kind == Global && roles_.of(address) == IsParameter) kind = Generic;
    if (Value* known = pointers_.lookup({address, kind})) return known;
    const IRBuilderBase::InsertPointGuard restore(b_);
    if (auto* instruction = dyn_cast<Instruction>(address))
      b_.SetInsertPoint(*instruction->getInsertionPointAfterDef());
    else
      b_.SetInsertPoint(&function_.getEntryBlock(), function_.getEntryBlock().begin());
    Value* pointer = depth < kLongestChain && canTakeApart(address, kind)
                         ? takeApart(*cast<Operator>(address), kind, depth + 1)
                         : castToPointer(address, kind);
    return pointers_[{address, kind}] = pointer;
  }

  Value* castToPointer(Value* address, Kind kind) {
    if (kind == Shared)
      return callBuiltin(b_, "shared_pointer", b_.getPtrTy(),
                         b_.CreateZExtOrTrunc(address, b_.getInt32Ty()));
    const bool isGlobal = kind == Global && !isa<Constant>(address);
    return b_.CreateAddrSpaceCast(
        b_.CreateIntToPtr(address, b_.getPtrTy(isGlobal ? kGlobalSpace : 0)), b_.getPtrTy());
  }

  Value* takeApart(Operator& address, Kind kind, unsigned depth) {
    const auto from = [&](unsigned index) {
      return pointerTo(address.getOperand(index), kind, depth);
    };
    if (auto* phi = dyn_cast<PHINode>(&address)) {
      PHINode* twin = PHINode::Create(b_.getPtrTy(), phi->getNumIncomingValues(), "",
                                      phi->getParent()->begin());
      openPhis_.push_back({phi, twin, kind});
      return twin;
    }
    if (isa<PtrToIntOperator>(address))
      return b_.CreateAddrSpaceCast(address.getOperand(0), b_.getPtrTy());
    if (address.getOpcode() == Instruction::Select) {
      Value* yes = from(1);
      return b_.CreateSelect(address.getOperand(0), yes, from(2));
    }
    if (isLowHalfOfAddress(address)) return pointerTo(address.getOperand(0), Generic, depth);
    Value* base = baseOf(address, kind);
    if (!base) return from(0);
    Value* pointer = pointerTo(base, kind, depth);
    return b_.CreatePtrAdd(pointer,
                           b_.CreateSExt(offsetFrom(base, address, kind), b_.getInt64Ty()));
  }

  Value* offsetFrom(Value* base, Operator& address, Kind kind) {
    Value* other = address.getOperand(address.getOperand(0) == base ? 1 : 0);
    Value* offset = other;
    if (address.getOpcode() == Instruction::Sub)
      offset = b_.CreateNeg(other);
    else if (!isSum(address))
      offset = b_.CreateSub(&address, base);
    // Only the low half of a shared address counts.
    return kind == Shared ? b_.CreateTrunc(offset, b_.getInt32Ty()) : offset;
  }

  Function& function_;
  RoleAnalysis roles_;
  IRBuilder<> b_;
  DenseMap<std::pair<Value*, unsigned>, Value*> pointers_;
  SmallVector<std::tuple<PHINode*, PHINode*, Kind>> openPhis_;
};

} // namespace

Error recoverPointers(Translation& translation) {
  if (!translation.module.getModuleFlag(kFromPtxFlag)) return Error::success();
  for (Function& function : translation.module) {
    if (function.isDeclaration()) continue;
    for (unsigned round = 0; round < kMostRounds && PointerRecovery(function).run(); ++round)
      translation.llvmPasses.run(function, "adce,sroa,early-cse");
  }
  return Error::success();
}

} // namespace culantro
