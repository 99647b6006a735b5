// Turns NVVM's intrinsics into our builtins, and tells the optimiser what each builtin may do.
// Clang must assume that any device function synchronises, which would pin every call in place.
#include "compiler/passes/passes.h"
#include "compiler/passes/support.h"
#include "compiler/passes/sync_operations.h"

#include <llvm/IR/MDBuilder.h>

#include <array>

using namespace llvm;

namespace culantro {
namespace {

struct IndexRegister {
  StringLiteral nvvm;
  StringLiteral builtin;
  uint32_t lowest;
  std::array<uint32_t, 3> highest;
};

constexpr std::array<IndexRegister, 4> kIndexRegisters = {{
    {"tid.", "thread_index_", 0, {1023, 1023, 63}},
    {"ntid.", "block_size_", 1, {1024, 1024, 64}},
    {"ctaid.", "block_index_", 0, {0x7fff'fffe, 65534, 65534}},
    {"nctaid.", "grid_size_", 1, {0x7fff'ffff, 65535, 65535}},
}};

constexpr std::array<std::pair<StringLiteral, Sync>, 4> kShuffles = {{
    {"shfl.sync.idx.", Sync::ShuffleIndex},
    {"shfl.sync.up.", Sync::ShuffleUp},
    {"shfl.sync.down.", Sync::ShuffleDown},
    {"shfl.sync.bfly.", Sync::ShuffleXor},
}};

void limit(CallInst* call, uint32_t lowest, uint32_t highest) {
  call->setMetadata(LLVMContext::MD_range,
                    MDBuilder(call->getContext())
                        .createRange(APInt(32, lowest), APInt(32, uint64_t{highest} + 1)));
}

Value* readRegister(IRBuilderBase& builder, StringRef name) {
  Type* word = builder.getInt32Ty();
  if (name == "warpsize") return builder.getInt32(32);
  if (name == "laneid") return callBuiltin(builder, "lane", word, {});
  for (const IndexRegister& known : kIndexRegisters) {
    StringRef axis = name;
    if (!axis.consume_front(known.nvvm) || axis == "w") continue;
    CallInst* read = callBuiltin(builder, known.builtin + axis, word, {});
    read->setName(known.builtin + axis);
    limit(read, known.lowest, known.highest.at(axis[0] - 'x'));
    return read;
  }
  return nullptr;
}

CallInst* synchronise(IRBuilderBase& builder, Sync kind, Type* result, ArrayRef<Value*> operands) {
  return callBuiltin(builder, syncName(kind), result, operands, Effect::Synchronises);
}

/// __syncthreads_count, _and and _or, under their old and new intrinsic names.
Value* reduceOverBlock(IRBuilderBase& builder, StringRef name, CallInst& call) {
  Value* predicate = builder.CreateIsNotNull(call.getArgOperand(call.arg_size() - 1));
  const bool isAnd = name.contains(".and");
  Type* word = builder.getInt32Ty();
  Value* count =
      synchronise(builder, Sync::SyncCount, word,
                  {builder.CreateZExt(isAnd ? builder.CreateNot(predicate) : predicate, word)});
  if (name.contains(".popc")) return count;
  return builder.CreateZExt(isAnd ? builder.CreateIsNull(count) : builder.CreateIsNotNull(count),
                            call.getType());
}

Value* adopt(CallInst& call, StringRef name) {
  IRBuilder<> builder(&call);
  Type* word = builder.getInt32Ty();
  Type* nothing = builder.getVoidTy();
  if (name.consume_front("read.ptx.sreg.")) return readRegister(builder, name);
  if (name == "barrier0" || (name.starts_with("barrier.cta.sync") && name.ends_with(".all")))
    return synchronise(builder, Sync::SyncBlock, nothing, {});
  if (name.starts_with("barrier0.") ||
      (name.starts_with("barrier.cta.red") && name.ends_with(".all")))
    return reduceOverBlock(builder, name, call);
  if (name == "bar.warp.sync")
    return synchronise(builder, Sync::SyncWarp, nothing, {call.getArgOperand(0)});
  if (name == "activemask") return synchronise(builder, Sync::ActiveMask, word, {});
  if (name == "vote.ballot.sync")
    return synchronise(builder, Sync::Ballot, word,
                       {call.getArgOperand(0), builder.CreateZExt(call.getArgOperand(1), word)});
  if (name.starts_with("membar."))
    return callBuiltin(builder, name == "membar.cta" ? "fence_block" : "fence_device", nothing, {},
                       Effect::Memory);
  for (const auto& [prefix, kind] : kShuffles) {
    if (!name.starts_with(prefix) || call.getType()->isStructTy()) continue;
    SmallVector<Value*> operands(call.args());
    operands[1] = builder.CreateBitCast(operands[1], word);
    return builder.CreateBitCast(synchronise(builder, kind, word, operands), call.getType());
  }
  return nullptr;
}

void describeToOptimiser(Function& builtin, StringRef name) {
  const std::optional<Sync> kind = syncNamed(name);
  if (kind) {
    builtin.setConvergent();
    if (!ordersMemory(*kind)) builtin.setOnlyAccessesInaccessibleMemory();
  } else {
    builtin.setNotConvergent();
    if (builtin.doesNotAccessMemory()) builtin.setSpeculatable();
  }
  if (name != "exit") builtin.setWillReturn();
  for (User* user : builtin.users()) {
    auto* call = dyn_cast<CallInst>(user);
    if (!call) continue;
    if (!kind) call->setNotConvergent();
    // Merged into one call after a branch, two calls would meet lanes that they did not before.
    if (kind) call->setCannotMerge();
    if (name == "lane") limit(call, 0, 31);
  }
}

} // namespace

Error adoptBuiltins(Translation& translation) {
  for (Function& function : translation.module) {
    for (CallInst* call : collect<CallInst>(function)) {
      const Function* callee = call->getCalledFunction();
      StringRef name = callee ? callee->getName() : StringRef();
      if (!name.consume_front("llvm.nvvm.")) continue;
      // The others are refused later, if they prove to be reachable.
      if (Value* replacement = adopt(*call, name)) replace(call, replacement);
    }
  }
  for (Function& function : translation.module)
    if (StringRef name = function.getName();
        function.isDeclaration() && name.consume_front(kBuiltinPrefix))
      describeToOptimiser(function, name);
  return Error::success();
}

} // namespace culantro
