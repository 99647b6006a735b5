// OpenCL C forbids recursion, so the recursive functions that a kernel reaches are merged into it
// and run on a stack of our own, in private memory.
//
// A function's frame holds its return point, its parameters, its arrays, and the values that live
// across one of its calls. Every call and return goes through one dispatch block, which keeps the
// control flow reducible:
//
//   call:    check the room; fill in the callee's frame; top += callee's size; go to its entry
//   return:  store the result; next = frame's return point; top -= own size; go to next
//
// The stack's size is a build macro. A thread that runs out of it ends with a fault.
#include "compiler/passes/liveness.h"
#include "compiler/passes/llvm_passes.h"
#include "compiler/passes/passes.h"
#include "compiler/passes/support.h"

#include <llvm/ADT/MapVector.h>
#include <llvm/IR/DebugInfo.h>
#include <llvm/IR/IntrinsicInst.h>
#include <llvm/Transforms/Utils/Cloning.h>

using namespace llvm;

namespace culantro {
namespace {

constexpr uint64_t kFrameAlignment = 16;

SmallVector<CallInst*> callsWithBodies(Function& function) {
  SmallVector<CallInst*> calls;
  for (CallInst* call : collect<CallInst>(function))
    if (const Function* callee = call->getCalledFunction(); callee && !callee->isDeclaration())
      calls.push_back(call);
  return calls;
}

/// Leaves each call last in its block, and nothing but allocas alive across it.
void isolateCalls(Function& function) {
  SmallVector<BasicBlock*> continuations;
  for (CallInst* call : callsWithBodies(function)) {
    BasicBlock* next = call->getParent()->splitBasicBlock(call->getNextNode(), "returned");
    continuations.push_back(next);
    if (call->use_empty()) continue;
    // A stand-in for the result, which linkCall replaces.
    auto* result =
        new FreezeInst(PoisonValue::get(call->getType()), call->getName(), next->begin());
    call->replaceAllUsesWith(result);
  }
  spillValuesLiveInto(function, continuations);
}

/// One recursive function's copy inside the kernel.
struct Routine {
  BasicBlock* entry = nullptr;
  SmallVector<uint64_t> parameterOffsets;
  uint64_t frameBytes = sizeof(uint32_t); ///< Starts with the return point.
  AllocaInst* result = nullptr;
};

class Merger {
public:
  explicit Merger(Function& kernel) : kernel_(kernel), builder_(kernel.getContext()) {}

  Error run() {
    isolateCalls(kernel_);
    addDispatch();
    // Merging a routine brings in its calls, and they may name further routines.
    for (auto calls = callsWithBodies(kernel_); !calls.empty(); calls = callsWithBodies(kernel_)) {
      for (CallInst* call : calls) {
        Function* callee = call->getCalledFunction();
        if (isKernel(*callee) || callee->isVarArg())
          return refuse(*call, "device code cannot call '" + readableName(*callee) + "'");
        if (!routines_.contains(callee)) addRoutine(*callee);
        linkCall(call, routines_[callee]);
      }
    }
    kernel_.addFnAttr(kRecursesAttribute);
    return Error::success();
  }

private:
  void addDispatch() {
    Type* word = builder_.getInt32Ty();
    stack_ = entryAlloca(kernel_, ArrayType::get(builder_.getInt8Ty(), kStackPlaceholder), "stack");
    stack_->setAlignment(Align(kFrameAlignment));
    stack_->setMetadata(kStackMetadata, MDNode::get(kernel_.getContext(), {}));
    top_ = entryAlloca(kernel_, word, "top");
    next_ = entryAlloca(kernel_, word, "next");
    builder_.SetInsertPoint(kernel_.getEntryBlock().getTerminator());
    builder_.CreateStore(builder_.getInt32(0), top_);

    overflow_ = addBlock("overflow");
    endThreadWithFault(builder_, image::Fault::StackOverflow);
    builder_.CreateUnreachable();
    addBlock("dispatch");
    dispatch_ = builder_.CreateSwitch(builder_.CreateLoad(word, next_), overflow_);
  }

  BasicBlock* addBlock(const Twine& name) {
    builder_.SetInsertPoint(BasicBlock::Create(kernel_.getContext(), name, &kernel_));
    return builder_.GetInsertBlock();
  }

  ConstantInt* pointOf(BasicBlock* block) {
    if (ConstantInt* known = dispatch_->findCaseDest(block)) return known;
    ConstantInt* point = builder_.getInt32(dispatch_->getNumCases());
    dispatch_->addCase(point, block);
    return point;
  }

  Value* top() { return builder_.CreateLoad(builder_.getInt32Ty(), top_); }

  /// `offset` counts from the top of the stack.
  Value* stackAt(int64_t offset) {
    return builder_.CreatePtrAdd(
        stack_, builder_.CreateAdd(top(), ConstantInt::getSigned(builder_.getInt32Ty(), offset)));
  }

  void jump(Value* point, int64_t growth) {
    builder_.CreateStore(point, next_);
    builder_.CreateStore(
        builder_.CreateAdd(top(), ConstantInt::getSigned(builder_.getInt32Ty(), growth)), top_);
    builder_.CreateBr(dispatch_->getParent());
  }

  /// Moves the parameters of `copy` to allocas, and returns those.
  SmallVector<AllocaInst*> parametersInMemory(Function& copy) {
    SmallVector<AllocaInst*> slots;
    for (Argument& parameter : copy.args()) {
      Type* type = parameter.hasByValAttr() ? parameter.getParamByValType() : parameter.getType();
      AllocaInst* slot = slots.emplace_back(entryAlloca(copy, type, parameter.getName()));
      if (parameter.hasByValAttr()) {
        slot->setAlignment(std::max(slot->getAlign(), parameter.getParamAlign().valueOrOne()));
        parameter.replaceAllUsesWith(slot);
      } else {
        rematerialiseAtUses(&parameter, builder_, [&] { return builder_.CreateLoad(type, slot); });
      }
    }
    return slots;
  }

  void addRoutine(Function& callee) {
    ValueToValueMapTy unused;
    Function& copy = *CloneFunction(&callee, unused);
    stripDebugInfo(copy);
    for (Instruction* instruction : collect(copy)) {
      // These facts held for one activation, and would now be read as holding across all.
      instruction->setMetadata(LLVMContext::MD_alias_scope, nullptr);
      instruction->setMetadata(LLVMContext::MD_noalias, nullptr);
      if (instruction->isLifetimeStartOrEnd()) instruction->eraseFromParent();
    }
    const SmallVector<AllocaInst*> parameters = parametersInMemory(copy);
    // The entry block will not run again after a call, so nothing in it may be relied on.
    for (Instruction* instruction : collect(copy))
      if (asKernelArgument(instruction)) instruction->moveBefore(positionArgument(stack_));
    isolateCalls(copy);

    Routine routine{.entry = &copy.getEntryBlock()};
    MapVector<AllocaInst*, uint64_t> offsets;
    for (AllocaInst* slot : collect<AllocaInst>(copy)) {
      offsets[slot] = alignTo(routine.frameBytes, slot->getAlign());
      routine.frameBytes = offsets[slot] + *slot->getAllocationSize(kernel_.getDataLayout());
    }
    routine.frameBytes = alignTo(routine.frameBytes, kFrameAlignment);
    for (AllocaInst* slot : parameters) routine.parameterOffsets.push_back(offsets[slot]);
    if (!copy.getReturnType()->isVoidTy())
      routine.result = entryAlloca(kernel_, copy.getReturnType(), "result");

    const auto frame = -static_cast<int64_t>(routine.frameBytes);
    for (const auto& [slot, offset] : offsets) {
      const int64_t place = frame + static_cast<int64_t>(offset);
      rematerialiseAtUses(slot, builder_, [&] { return stackAt(place); });
      slot->eraseFromParent();
    }
    for (ReturnInst* exit : collect<ReturnInst>(copy)) {
      builder_.SetInsertPoint(exit);
      if (routine.result) builder_.CreateStore(exit->getReturnValue(), routine.result);
      jump(builder_.CreateLoad(builder_.getInt32Ty(), stackAt(frame)), frame);
      exit->eraseFromParent();
    }
    kernel_.splice(kernel_.end(), &copy);
    copy.eraseFromParent();
    routines_[&callee] = routine;
  }

  void linkCall(CallInst* call, const Routine& routine) {
    BasicBlock* block = call->getParent();
    BasicBlock* continuation = block->getSingleSuccessor();
    if (auto* result = dyn_cast<FreezeInst>(&continuation->front());
        result && isa<PoisonValue>(result->getOperand(0)) && result->getType() == call->getType()) {
      builder_.SetInsertPoint(result);
      replace(result, builder_.CreateLoad(call->getType(), routine.result));
    }

    BasicBlock* push = addBlock("push");
    builder_.CreateStore(pointOf(continuation), stackAt(0));
    for (const auto [index, offset] : enumerate(routine.parameterOffsets)) {
      Value* argument = call->getArgOperand(index);
      Value* slot = stackAt(static_cast<int64_t>(offset));
      if (Type* type = call->getParamByValType(index))
        builder_.CreateMemCpy(slot, Align(1), argument, Align(1),
                              storeBytes(*kernel_.getParent(), type));
      else
        builder_.CreateStore(argument, slot);
    }
    jump(pointOf(routine.entry), static_cast<int64_t>(routine.frameBytes));

    block->getTerminator()->eraseFromParent();
    call->eraseFromParent();
    builder_.SetInsertPoint(block);
    Value* needed = builder_.CreateAdd(top(), builder_.getInt32(routine.frameBytes));
    Value* room = callBuiltin(builder_, "stack_bytes", builder_.getInt32Ty(), {});
    builder_.CreateCondBr(builder_.CreateICmpULE(needed, room), push, overflow_);
  }

  Function& kernel_;
  IRBuilder<> builder_;
  AllocaInst* stack_ = nullptr;
  AllocaInst* top_ = nullptr;
  AllocaInst* next_ = nullptr;
  BasicBlock* overflow_ = nullptr;
  SwitchInst* dispatch_ = nullptr;
  DenseMap<Function*, Routine> routines_;
};

} // namespace

Error lowerRecursion(Translation& translation) {
  SmallVector<Function*> kernels;
  for (Function& function : translation.module)
    if (isKernel(function) && !callsWithBodies(function).empty()) kernels.push_back(&function);
  for (Function* kernel : kernels)
    if (Error error = Merger(*kernel).run()) return error;
  translation.llvmPasses.run(translation.module, "globaldce");
  return Error::success();
}

} // namespace culantro
