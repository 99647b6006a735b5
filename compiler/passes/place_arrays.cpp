#include "compiler/passes/place_arrays.h"

#include "compiler/passes/support.h"

#include <llvm/ADT/SetVector.h>
#include <llvm/IR/ReplaceConstant.h>

using namespace llvm;

namespace culantro {
namespace {

constexpr uint64_t kMostStaticSharedBytes = uint64_t{48} << 10;
constexpr uint64_t kMostPrivateBytes = uint64_t{512} << 10;
/// Programs cast arrays to vector types, and CUDA happens to align them well enough for that.
constexpr Align kArrayAlignment = Align::Constant<16>();

Align alignmentFor(uint64_t size, Align declared) {
  return std::max(declared, size >= kArrayAlignment.value() ? kArrayAlignment : Align(4));
}

void expandConstantExpressions(Function& kernel) {
  SetVector<Constant*> expressions;
  for (Instruction& instruction : instructions(kernel))
    for (Value* operand : instruction.operands())
      if (auto* constant = dyn_cast<Constant>(operand);
          constant && (isa<ConstantExpr>(constant) || constant->containsConstantExpression()))
        expressions.insert(constant);
  if (expressions.empty()) return;
  // Dead constants must stay: one of these may use another, and would be freed before its turn.
  convertUsersOfConstantsToInstructions(expressions.getArrayRef(), &kernel,
                                        /*RemoveDeadConstants=*/false, /*IncludeSelf=*/true);
  expandConstantExpressions(kernel);
}

/// "tile" for a variable of that name in any function.
std::string shortName(const GlobalVariable& variable) {
  const std::string name = readableName(variable);
  return name.substr(name.rfind(':') + 1);
}

Error declareShared(Function& kernel) {
  MapVector<GlobalVariable*, SmallVector<Use*>> uses;
  for (Instruction& instruction : instructions(kernel))
    for (Use& use : instruction.operands())
      if (auto* variable = dyn_cast<GlobalVariable>(use)) uses[variable].push_back(&use);

  const DataLayout& layout = kernel.getDataLayout();
  const auto declare = [&](GlobalVariable* variable, const SharedArray& array) {
    Value* marker = sharedArray(kernel, array, shortName(*variable));
    for (Use* use : uses[variable]) use->set(marker);
  };
  uint64_t end = 0;
  for (GlobalVariable* variable : make_first_range(uses)) {
    if (variable->isDeclaration()) continue;
    const uint64_t size =
        alignTo(std::max<uint64_t>(layout.getTypeAllocSize(variable->getValueType()), 1), 4);
    const Align alignment = alignmentFor(size, layout.getPreferredAlign(variable));
    const uint64_t offset = alignTo(end, alignment);
    end = offset + size;
    // Our padding must not count against the program.
    if (end > kMostStaticSharedBytes + uses.size() * kArrayAlignment.value())
      return refuse(kernel, "kernel '" + readableName(kernel) + "' needs " + Twine(end) +
                                " bytes of static shared memory with '" + shortName(*variable) +
                                "'; the limit is " + Twine(kMostStaticSharedBytes));
    declare(variable, {static_cast<uint32_t>(offset), static_cast<uint32_t>(size),
                       static_cast<uint32_t>(alignment.value())});
  }
  Align dynamicAlignment = kArrayAlignment;
  for (GlobalVariable* variable : make_first_range(uses))
    if (variable->isDeclaration())
      dynamicAlignment = std::max(dynamicAlignment, variable->getAlign().valueOrOne());
  end = alignTo(end, dynamicAlignment);
  // All extern arrays start where the static ones end; a size of 0 marks them.
  for (GlobalVariable* variable : make_first_range(uses))
    if (variable->isDeclaration()) declare(variable, {static_cast<uint32_t>(end), 0});
  kernel.addFnAttr(kStaticSharedAttribute, std::to_string(end));
  return Error::success();
}

Error declarePrivate(Function& kernel) {
  for (AllocaInst* array : collect<AllocaInst>(kernel)) {
    const uint64_t size =
        alignTo(std::max<uint64_t>(*array->getAllocationSize(kernel.getDataLayout()), 1), 4);
    if (size > kMostPrivateBytes && !array->hasMetadata(kStackMetadata))
      return refuse(kernel, "the local variable '" + array->getName() + "' of kernel '" +
                                readableName(kernel) + "' takes " + Twine(size) +
                                " bytes; the limit is " + Twine(kMostPrivateBytes));
    IRBuilder<> builder(array);
    array->setAllocatedType(ArrayType::get(builder.getInt8Ty(), size));
    array->setOperand(0, builder.getInt32(1));
    array->setAlignment(alignmentFor(size, array->getAlign()));
  }
  return Error::success();
}

uint64_t privateSize(const Value* array) {
  if (const auto argument = asKernelArgument(array)) return alignTo(argument->source.size, 8);
  return cast<AllocaInst>(array)->getAllocatedType()->getArrayNumElements();
}

} // namespace

Error declareArrays(Function& kernel) {
  expandConstantExpressions(kernel);
  return joinErrors(declareShared(kernel), declarePrivate(kernel));
}

uint64_t ArrayPlacement::offsetOf(Value* array) {
  if (const std::optional<SharedArray> shared = asSharedArray(array)) return shared->offset;
  const auto append = [&](Value* next) {
    const auto* slot = dyn_cast<AllocaInst>(next);
    const uint64_t offset = alignTo(frameBytes_, slot ? slot->getAlign() : Align(8));
    privateOffsets_[next] = offset;
    frameBytes_ = offset + privateSize(next);
  };
  if (privateOffsets_.contains(array)) return privateOffsets_[array];
  // The stack has no fixed size, so everything else must be placed before it.
  if (const auto* stack = dyn_cast<AllocaInst>(array); stack && stack->hasMetadata(kStackMetadata))
    for (Instruction& other : kernel_.getEntryBlock())
      if (&other != stack && &other != frame_ && !privateOffsets_.contains(&other) &&
          (isa<AllocaInst>(other) ||
           (asKernelArgument(&other) && other.getType() == stack->getType())))
        append(&other);
  append(array);
  return privateOffsets_[array];
}

Value* ArrayPlacement::arena() {
  if (!arena_)
    arena_ = kernelArgument(kernel_, {{image::ArgumentKind::Shared}},
                            PointerType::get(kernel_.getContext(), kSharedSpace), "shared");
  return arena_;
}

Value* ArrayPlacement::frame() {
  if (!frame_) frame_ = entryAlloca(kernel_, Type::getInt8Ty(kernel_.getContext()), "frame");
  return frame_;
}

void ArrayPlacement::finish() {
  finishShared();
  finishPrivate();
}

void ArrayPlacement::finishShared() {
  const bool merged = arena_ != nullptr;
  kernel_.addFnAttr(kArenaAttribute,
                    merged ? kernel_.getFnAttribute(kStaticSharedAttribute).getValueAsString()
                           : "0");
  for (CallInst* marker : collect<CallInst>(kernel_)) {
    const std::optional<SharedArray> array = asSharedArray(marker);
    if (!array || (!merged && array->size != 0)) continue;
    IRBuilder<> builder(cast<Instruction>(arena())->getNextNode());
    replace(marker,
            builder.CreateInBoundsPtrAdd(arena(), builder.getInt64(merged ? array->offset : 0)));
  }
}

void ArrayPlacement::finishPrivate() {
  if (!frame_) return;
  frame_->setAllocatedType(
      ArrayType::get(frame_->getAllocatedType(), std::max<uint64_t>(frameBytes_, 4)));
  frame_->setAlignment(Align(8));
  if (frame_ != &kernel_.getEntryBlock().front())
    frame_->moveBefore(kernel_.getEntryBlock(), kernel_.getEntryBlock().begin());
  for (const auto& [array, offset] : privateOffsets_) {
    IRBuilder<> builder(cast<Instruction>(array)->getNextNode());
    Value* place = builder.CreateInBoundsPtrAdd(frame_, builder.getInt64(offset));
    array->replaceAllUsesWith(place);
    if (auto* slot = dyn_cast<AllocaInst>(array)) {
      frame_->setAlignment(std::max(frame_->getAlign(), slot->getAlign()));
      if (MDNode* stack = slot->getMetadata(kStackMetadata))
        frame_->setMetadata(kStackMetadata, stack);
      replace(slot, place);
      continue;
    }
    const uint64_t size = asKernelArgument(array)->source.size;
    const uint64_t width = MinAlign(size, 8);
    for (uint64_t word = 0; word < size; word += width) {
      Value* source = builder.CreateInBoundsPtrAdd(array, builder.getInt64(word));
      builder.CreateStore(builder.CreateLoad(builder.getIntNTy(width * 8), source),
                          builder.CreateInBoundsPtrAdd(place, builder.getInt64(word)));
    }
  }
}

} // namespace culantro
