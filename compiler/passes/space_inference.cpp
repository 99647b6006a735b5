// A pointer's space follows from where it was made, through arithmetic, selects and phis. A pointer
// made from an integer is harder: it is global unless the address of shared or private memory can
// have reached that integer. So the same sets are kept for numbers, and for the contents of each
// memory space, and all grow together until nothing changes.
//
// A number whose set lacks InGlobal is a whole address in shared or private memory. It stays one
// when an ordinary number is added or its low bits are changed. Any other arithmetic may have taken
// it apart, and the result may be anything.
#include "compiler/passes/space_inference.h"

#include "compiler/passes/support.h"

#include <llvm/Analysis/ValueTracking.h>

using namespace llvm;

namespace culantro {
namespace {

constexpr Spaces kOrdinary = InGlobal;

bool isWholeAddress(Spaces spaces) { return spaces == InShared || spaces == InPrivate; }

Spaces ofBinary(const BinaryOperator& operation, Spaces left, Spaces right) {
  const Instruction::BinaryOps opcode = operation.getOpcode();
  if (opcode == Instruction::Sub && isWholeAddress(left) && left == right) return kOrdinary;
  if (opcode == Instruction::Add && left == kOrdinary) std::swap(left, right);
  if (isWholeAddress(left) && right == kOrdinary) {
    if (opcode == Instruction::Add || opcode == Instruction::Sub) return left;
    if (const auto* bits = dyn_cast<ConstantInt>(operation.getOperand(1))) {
      const bool isLow = bits->getValue().isIntN(32);
      if (opcode == Instruction::And && isLow) return kOrdinary;
      if (opcode == Instruction::And ? (~bits->getValue()).isIntN(32)
                                     : operation.isBitwiseLogicOp() && isLow)
        return left;
    }
  }
  return left | right | kOrdinary;
}

} // namespace

SpaceInference::SpaceInference(Function& kernel) {
  const SmallVector<Instruction*, 0> code = inDominanceOrder(kernel);
  for (bool changed = true; changed;) {
    changed = false;
    for (const Instruction* instruction : code) {
      changed |= noteStore(*instruction);
      if (instruction->getType()->isVoidTy()) continue;
      const Spaces old = known_.lookup(instruction);
      const Spaces now = old | (instruction->getType()->isPointerTy() ? ofPointer(*instruction)
                                                                      : ofNumber(*instruction));
      known_[instruction] = now;
      changed |= now != old;
    }
  }
}

Spaces SpaceInference::of(const Value* value) const {
  if (isa<Instruction>(value)) return known_.lookup(value);
  if (isa<UndefValue>(value)) return 0;
  if (isa<ConstantPointerNull>(value)) return MayBeNull;
  return kOrdinary;
}

Spaces SpaceInference::ofPointer(const Instruction& pointer) const {
  if (isa<AllocaInst>(pointer)) return InPrivate;
  if (const auto* choice = dyn_cast<SelectInst>(&pointer))
    return of(choice->getTrueValue()) | of(choice->getFalseValue());
  if (const auto* phi = dyn_cast<PHINode>(&pointer)) {
    Spaces all = 0;
    for (const Value* incoming : phi->incoming_values()) all |= of(incoming);
    return all;
  }
  if (const auto* step = dyn_cast<GetElementPtrInst>(&pointer)) {
    const Spaces base = of(step->getPointerOperand());
    if (!(base & MayBeNull) || step->isInBounds()) return base;
    // Null plus an offset is one way to write a cast from an integer.
    Spaces all = base | InGlobal;
    for (const Value* index : step->indices()) all |= of(index);
    return all;
  }
  const unsigned space = pointer.getType()->getPointerAddressSpace();
  if (isa<IntToPtrInst>(pointer) && space == kSharedSpace) return InShared;
  if (isa<IntToPtrInst>(pointer) && space == kGlobalSpace) return InGlobal;
  if (!isa<CallInst>(pointer)) return of(pointer.getOperand(0));
  if (space == kSharedSpace || builtinName(&pointer) == "shared_pointer") return InShared;
  return space == kPrivateSpace ? InPrivate : InGlobal;
}

Spaces SpaceInference::ofNumber(const Instruction& number) const {
  if (number.getType()->isIntegerTy(1)) return kOrdinary;
  if (isa<LoadInst, AtomicRMWInst, AtomicCmpXchgInst>(number))
    return storedIn(number.getOperand(0));
  if (isa<PtrToIntInst, TruncInst>(number)) {
    const Spaces source = of(number.getOperand(0));
    if (source == 0) return 0;
    if (isWholeAddress(source)) return number.getType()->isIntegerTy(64) ? source : kOrdinary;
    return (source & ~Spaces{MayBeNull}) | kOrdinary;
  }
  if (const auto* operation = dyn_cast<BinaryOperator>(&number)) {
    const auto operand = [&](unsigned index) {
      const Spaces spaces = of(operation->getOperand(index));
      return spaces == 0 ? kOrdinary : spaces;
    };
    return ofBinary(*operation, operand(0), operand(1));
  }
  const bool passesOn = isa<PHINode, SelectInst, FreezeInst>(number);
  Spaces all = passesOn ? 0 : kOrdinary;
  for (const Value* operand : drop_begin(number.operands(), isa<SelectInst>(number) ? 1 : 0))
    if (!operand->getType()->isPointerTy()) all |= of(operand);
  return all;
}

Spaces SpaceInference::storedIn(const Value* pointer) const {
  Spaces all = kOrdinary;
  // A struct parameter's bytes come from the host.
  if (of(pointer) == InPrivate && asKernelArgument(getUnderlyingObject(pointer))) return all;
  for (const auto [space, contents] : zip(kMemorySpaces, stored_))
    if (of(pointer) & space) all |= contents;
  return all;
}

bool SpaceInference::noteStore(const Instruction& instruction) {
  const Value* pointer = nullptr;
  const Value* value = nullptr;
  if (const auto* store = dyn_cast<StoreInst>(&instruction)) {
    pointer = store->getPointerOperand();
    value = store->getValueOperand();
  } else if (isa<AtomicRMWInst, AtomicCmpXchgInst>(instruction)) {
    pointer = instruction.getOperand(0);
    value = instruction.getOperand(instruction.getNumOperands() - 1);
  } else {
    return false;
  }
  // The host only formats what printf stores.
  if (const auto argument = asKernelArgument(getUnderlyingObject(pointer));
      argument && argument->source.kind == image::ArgumentKind::Messages)
    return false;
  bool changed = false;
  for (const auto [space, contents] : zip(kMemorySpaces, stored_)) {
    if (!(of(pointer) & space) || (of(value) & ~contents) == 0) continue;
    contents |= of(value);
    changed = true;
  }
  return changed;
}

} // namespace culantro
