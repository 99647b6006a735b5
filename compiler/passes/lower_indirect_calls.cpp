// OpenCL C has no function pointers. Each function whose address is taken gets a number that stands
// for its address, in vtables too, and a call through a pointer becomes a switch over the functions
// of its type.
//
//   %r = call i32 %f(i32 %x)    =>    switch %f: 16 -> call @add(%x), 32 -> call @subtract(%x),
//                                                default -> fault
#include "compiler/passes/passes.h"
#include "compiler/passes/support.h"

using namespace llvm;

namespace culantro {
namespace {

/// Leaves the low bits clear: a pointer to a member function keeps its "virtual" flag there.
constexpr uint64_t kNumberStep = 16;

uint64_t numberOf(size_t index) { return (index + 1) * kNumberStep; }

void switchOverTargets(CallInst* call, ArrayRef<Function*> targets) {
  Function& function = *call->getFunction();
  BasicBlock* before = call->getParent();
  BasicBlock* after = before->splitBasicBlock(call, "called");
  before->getTerminator()->eraseFromParent();
  IRBuilder<> builder(BasicBlock::Create(call->getContext(), "bad_pointer", &function, after));
  builder.SetCurrentDebugLocation(call->getDebugLoc());
  BasicBlock* unknown = builder.GetInsertBlock();
  endThreadWithFault(builder, image::Fault::BadFunctionPointer);
  builder.CreateUnreachable();

  builder.SetInsertPoint(before);
  SwitchInst* choice = builder.CreateSwitch(
      builder.CreatePtrToInt(call->getCalledOperand(), builder.getInt64Ty()), unknown);
  PHINode* result =
      call->use_empty() ? nullptr : PHINode::Create(call->getType(), 2, "", after->begin());
  for (const auto [index, target] : enumerate(targets)) {
    if (target->isDeclaration() || isKernel(*target) ||
        target->getFunctionType() != call->getFunctionType())
      continue;
    builder.SetInsertPoint(BasicBlock::Create(call->getContext(), "call", &function, after));
    auto* direct = cast<CallInst>(builder.Insert(call->clone()));
    direct->setCalledFunction(target);
    direct->setCallingConv(target->getCallingConv());
    builder.CreateBr(after);
    choice->addCase(builder.getInt64(numberOf(index)), direct->getParent());
    if (result) result->addIncoming(direct, direct->getParent());
  }
  if (result) call->replaceAllUsesWith(result);
  call->eraseFromParent();
}

} // namespace

Error lowerIndirectCalls(Translation& translation) {
  Module& module = translation.module;
  SmallVector<Function*> targets;
  for (Function& function : module)
    if (function.hasAddressTaken()) targets.push_back(&function);

  bool changed = !targets.empty();
  for (const auto [index, target] : enumerate(targets)) {
    Constant* number = ConstantExpr::getIntToPtr(
        ConstantInt::get(Type::getInt64Ty(module.getContext()), numberOf(index)),
        target->getType());
    target->replaceUsesWithIf(number, [&](Use& use) {
      const auto* call = dyn_cast<CallInst>(use.getUser());
      return !call || !call->isCallee(&use) || call->getFunctionType() != target->getFunctionType();
    });
  }
  for (Function& function : module) {
    for (CallInst* call : collect<CallInst>(function)) {
      if (call->isInlineAsm() || isa<Function>(call->getCalledOperand())) continue;
      switchOverTargets(call, targets);
      changed = true;
    }
  }
  if (!changed) return Error::success();
  if (Error error = inlineEverything(translation)) return error;
  return optimise(translation);
}

} // namespace culantro
