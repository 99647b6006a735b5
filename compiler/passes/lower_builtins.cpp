// Lowers the builtins that need the whole kernel in view, drops hints that OpenCL C cannot carry,
// and refuses every call that nothing defines.
#include "compiler/passes/passes.h"
#include "compiler/passes/support.h"

#include <llvm/IR/InlineAsm.h>
#include <llvm/IR/IntrinsicInst.h>
#include <llvm/Transforms/Utils/Local.h>

using namespace llvm;

namespace culantro {
namespace {

/// What one reading advances a clock that the device does not have.
constexpr uint64_t kTicksPerReading = 1024;

class BuiltinLowering {
public:
  explicit BuiltinLowering(Function& kernel) : kernel_(kernel), builder_(kernel.getContext()) {}

  Error lower(CallInst* call) {
    builder_.SetInsertPoint(call);
    if (call->isInlineAsm()) return refuse(*call, "this inline assembly is not supported");
    const Function& callee = *cast<Function>(call->getCalledOperand());
    const StringRef builtin = builtinName(call);
    if (callee.isIntrinsic())
      dropHint(call, callee.getIntrinsicID());
    else if (!builtin.empty())
      lowerBuiltin(call, builtin);
    else if (callee.getName() == "malloc")
      replace(call, allocate(call->getArgOperand(0)));
    else if (callee.getName() == "free")
      replace(call, release(call->getArgOperand(0)));
    else if (callee.getName() == "cudaGetParameterBuffer" || callee.getName() == "cudaLaunchDevice")
      return refuse(*call, "a kernel cannot launch a kernel: dynamic parallelism is not supported");
    else if (!asKernelArgument(call))
      return refuse(*call, "undefined device function '" + readableName(callee) +
                               "'; one from another file needs -rdc=true");
    return Error::success();
  }

private:
  static void dropHint(CallInst* call, Intrinsic::ID id) {
    switch (id) {
    case Intrinsic::expect:
    case Intrinsic::expect_with_probability:
    case Intrinsic::launder_invariant_group:
    case Intrinsic::strip_invariant_group:
    case Intrinsic::arithmetic_fence:
    case Intrinsic::canonicalize: replace(call, call->getArgOperand(0)); break;
    case Intrinsic::assume:
    case Intrinsic::donothing:
    case Intrinsic::experimental_noalias_scope_decl:
    case Intrinsic::invariant_start:
    case Intrinsic::invariant_end:
    case Intrinsic::lifetime_start:
    case Intrinsic::lifetime_end:
    case Intrinsic::prefetch:
    case Intrinsic::sideeffect:
    case Intrinsic::stacksave:
    case Intrinsic::stackrestore: eraseAll({call}); break;
    default: break;
    }
  }

  void lowerBuiltin(CallInst* call, StringRef name) {
    if (name == "exit") {
      call->getParent()->splitBasicBlock(call);
      Instruction* branch = call->getParent()->getSinglePredecessor()->getTerminator();
      builder_.SetInsertPoint(branch);
      builder_.CreateRetVoid();
      eraseAll({branch, call});
    } else if (name == "clock") {
      replace(call, readClock());
    } else if (name == "dynamic_shared_bytes") {
      replace(call, argument(image::ArgumentKind::DynamicSharedBytes, call->getType(), name));
    } else if (name == "grid_barrier") {
      replace(call, argument(image::ArgumentKind::GridBarrierAddress, call->getType(), name));
    }
  }

  Value* argument(image::ArgumentKind kind, Type* type, const Twine& name) {
    return kernelArgument(kernel_, {{kind}}, type, name);
  }

  Value* heapAddress() {
    return argument(image::ArgumentKind::HeapAddress, builder_.getInt64Ty(), "heap");
  }

  Value* heap() { return builder_.CreateIntToPtr(heapAddress(), builder_.getPtrTy()); }

  Value* allocate(Value* size) {
    Value* address = callBuiltin(builder_, "heap_allocate", builder_.getInt64Ty(),
                                 {heap(), heapAddress(), size}, Effect::Memory);
    return builder_.CreateIntToPtr(address, builder_.getPtrTy());
  }

  Value* release(Value* pointer) {
    Value* address = builder_.CreatePtrToInt(pointer, builder_.getInt64Ty());
    return callBuiltin(builder_, "heap_free", builder_.getVoidTy(),
                       {heap(), heapAddress(), address}, Effect::Memory);
  }

  Value* readClock() {
    Type* type = builder_.getInt64Ty();
    if (!ticks_) {
      ticks_ = entryAlloca(kernel_, type, "ticks");
      IRBuilder<>(ticks_->getNextNode()).CreateStore(builder_.getInt64(0), ticks_);
    }
    Value* now =
        builder_.CreateAdd(builder_.CreateLoad(type, ticks_), builder_.getInt64(kTicksPerReading));
    builder_.CreateStore(now, ticks_);
    return callBuiltin(builder_, "read_clock", type, {now}, Effect::Memory);
  }

  Function& kernel_;
  IRBuilder<> builder_;
  AllocaInst* ticks_ = nullptr;
};

} // namespace

Error lowerBuiltins(Function& function) {
  BuiltinLowering lowering(function);
  Error errors = Error::success();
  for (CallInst* call : collect<CallInst>(function))
    errors = joinErrors(std::move(errors), lowering.lower(call));
  for (AllocaInst* array : collect<AllocaInst>(function)) {
    if (!isa<ConstantInt>(array->getArraySize()))
      errors =
          joinErrors(std::move(errors),
                     refuse(*array, "alloca of a size known only at run time is not supported"));
    else if (array != &function.getEntryBlock().front())
      array->moveBefore(function.getEntryBlock(), function.getEntryBlock().begin());
  }
  removeUnreachableBlocks(function);
  return errors;
}

} // namespace culantro
