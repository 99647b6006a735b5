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
#include "compiler/passes/passes.h"
#include "compiler/passes/support.h"
#include "compiler/passes/value_roles.h"

#include <llvm/ADT/SetVector.h>
#include <llvm/IR/ReplaceConstant.h>

using namespace llvm;

namespace culantro {
namespace {

/// Each round can dissolve the local variables that hold pointers to the next round's.
constexpr unsigned kMostRounds = 8;
/// Bounds the recursion. A longer chain of sums is cut by a cast.
constexpr unsigned kLongestChain = 2000;

/// A cast of a variable's address is folded into a constant, where it cannot be replaced.
Function& withConstantCastsExposed(Function& function) {
  SetVector<Constant*> expressions;
  for (Instruction& instruction : instructions(function))
    for (Value* operand : instruction.operands())
      if (auto* expression = dyn_cast<ConstantExpr>(operand)) expressions.insert(expression);
  SmallVector<Constant*> casts;
  for (size_t next = 0; next < expressions.size(); ++next) {
    auto* inner = dyn_cast<ConstantExpr>(expressions[next]->getOperand(0));
    if (inner && Operator::getOpcode(expressions[next]) == Instruction::IntToPtr)
      casts.push_back(expressions[next]);
    if (inner) expressions.insert(inner);
  }
  if (!casts.empty())
    convertUsersOfConstantsToInstructions(casts, &function, /*RemoveDeadConstants=*/false,
                                          /*IncludeSelf=*/true);
  return function;
}

class PointerRecovery {
public:
  explicit PointerRecovery(Function& function)
      : function_(withConstantCastsExposed(function)), roles_(function), b_(function.getContext()) {
  }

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

/// Whether all that is done with the pointers made from `parameter` is to load unchanging memory.
bool readsOnlyUnchanging(Argument& parameter) {
  SetVector<Value*> derived;
  for (User* user : parameter.users())
    if (isa<IntToPtrInst>(user)) derived.insert(user);
  for (size_t next = 0; next < derived.size(); ++next) {
    for (User* user : derived[next]->users()) {
      if (isa<GetElementPtrInst, PHINode, SelectInst, AddrSpaceCastInst>(user))
        derived.insert(user);
      else if (!isa<ICmpInst, PtrToIntInst>(user) &&
               !cast<Instruction>(user)->hasMetadata(kUnchangingMetadata))
        return false;
    }
  }
  return !derived.empty();
}

/// ld.global.nc is what remains of a `const __restrict__` parameter, and what a device's compiler
/// needs to know to use its read-only cache again.
void findRestrict(Function& function) {
  for (Argument& parameter : function.args()) {
    // An earlier verdict may not have seen all the accesses.
    function.removeParamAttr(parameter.getArgNo(), kUnchangingMetadata);
    if (readsOnlyUnchanging(parameter))
      parameter.addAttr(Attribute::get(function.getContext(), kUnchangingMetadata));
  }
}

} // namespace

Error recoverPointers(Translation& translation) {
  if (!translation.module.getModuleFlag(kFromPtxFlag)) return Error::success();
  for (Function& function : translation.module) {
    if (function.isDeclaration()) continue;
    for (unsigned round = 0; round < kMostRounds && PointerRecovery(function).run(); ++round)
      translation.llvmPasses.run(function, "adce,sroa,early-cse");
    if (isKernel(function)) findRestrict(function);
  }
  return Error::success();
}

} // namespace culantro
