// The native form: the kernel as it is, on the device's own shuffles and barriers.
#include "compiler/passes/passes.h"
#include "compiler/passes/support.h"
#include "compiler/passes/sync_operations.h"

using namespace llvm;

namespace culantro {

Error makeNative(Function& function) {
  for (const auto& [call, kind] : syncCalls(function)) {
    // The hardware keeps lanes in step as well as CUDA's does.
    if (kind == Sync::Converge) {
      call->eraseFromParent();
      continue;
    }
    if (kind == Sync::SyncBlock) continue;
    IRBuilder<> builder(call);
    replace(call, callBuiltin(builder, "native_" + syncName(kind), call->getType(),
                              SmallVector<Value*>(call->args()), Effect::Synchronises));
  }
  return Error::success();
}

} // namespace culantro
