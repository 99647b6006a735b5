// The resumable form, which is right for any kernel. The kernel becomes one *step*: it picks up
// where the thread last stopped, runs to the next synchronising operation, posts that, and ends.
// The prelude's scheduler runs steps in one uniform loop, which owns the only barriers, and hands
// out the results of the operations whose threads have all arrived.
//
//   a = f();                         switch (resume_point()) {
//   b = shuffle(a);            =>    case 0: a = f(); suspend(SHUFFLE, point 1, a); return;
//   g(a, b);                         case 1: g(a, resumed_result()); }
//
// Values that live across an operation move to allocas. The printer keeps one copy of each alloca
// per thread, so a work-item can run several threads.
#include "compiler/passes/control_flow.h"
#include "compiler/passes/liveness.h"
#include "compiler/passes/passes.h"
#include "compiler/passes/polling.h"
#include "compiler/passes/support.h"
#include "compiler/passes/sync_operations.h"

using namespace llvm;

namespace culantro {
namespace {

/// Follows the numbers of Sync: the thread only lets the others run.
constexpr uint32_t kYield = static_cast<uint32_t>(Sync::SyncCount) + 1;
constexpr StringLiteral kYieldName = "yield";

void addBefore(Instruction* place, StringRef builtin) {
  IRBuilder<> builder(place);
  callBuiltin(builder, builtin, builder.getVoidTy(), {}, Effect::Synchronises);
}

bool isStop(const Instruction& instruction) {
  return asSync(&instruction) || builtinName(&instruction) == kYieldName;
}

/// Lanes without a mask are kept together by running the earliest in the code first. A lane that
/// starts a loop's next round looks early too, so all wait for each other at its end.
///
/// They also do where a round can pass without a stop while another has one. Resuming would enter
/// that cycle in the middle, and PoCL crashes on a loop with two entries in a kernel with barriers.
bool needsStopAtLatch(const Loop& loop, const ControlFlow& flow) {
  bool hasStop = false;
  bool alwaysStops = false;
  for (const BasicBlock* block : loop.blocks()) {
    for (const Instruction& instruction : *block) {
      if (!isStop(instruction)) continue;
      const std::optional<Sync> kind = asSync(&instruction);
      if (kind == Sync::ActiveMask || kind == Sync::Converge) return true;
      hasStop = true;
      alwaysStops |= flow.dominators.dominates(block, loop.getLoopLatch());
    }
  }
  return hasStop && !alwaysStops;
}

void addStops(const ControlFlow& flow) {
  for (const Loop* loop : pollingLoops(flow))
    addBefore(loop->getLoopLatch()->getTerminator(), kYieldName);
  for (BasicBlock* block : flow.order)
    for (const BasicBlock* next : successors(block))
      if (flow.isBackEdge(block, next) && !flow.dominators.dominates(next, block))
        addBefore(block->getTerminator(), syncName(Sync::Converge));
  for (const Loop* loop : flow.loops.getLoopsInPreorder())
    if (needsStopAtLatch(*loop, flow))
      addBefore(loop->getLoopLatch()->getTerminator(), syncName(Sync::Converge));
}

/// The scheduler only gathers a ladder's values. They are joined here, where its shape is constant.
Value* resumedResult(IRBuilderBase& builder, CallInst& call) {
  if (asSync(&call) != Sync::Ladder)
    return callBuiltin(builder, "resumed_result", call.getType(), {}, Effect::Memory);
  return callBuiltin(builder, "resumed_ladder", call.getType(),
                     SmallVector<Value*>(drop_begin(call.args(), 2)), Effect::Memory);
}

void suspend(CallInst* call, uint32_t point) {
  IRBuilder<> builder(call);
  const std::optional<Sync> kind = asSync(call);
  SmallVector<Value*> operands = {builder.getInt32(kind ? static_cast<uint32_t>(*kind) : kYield),
                                  builder.getInt32(point)};
  if (kind == Sync::SyncCount) operands.push_back(builder.getInt32(0));
  append_range(operands, call->args());
  operands.resize(6, builder.getInt32(0));
  callBuiltin(builder, "suspend", builder.getVoidTy(), operands, Effect::Memory);
  builder.CreateRetVoid();
  eraseAll({call->getNextNode(), call});
}

} // namespace

Error makeResumable(Function& function) {
  SmallVector<CallInst*> stops;
  {
    const ControlFlow flow(function);
    addStops(flow);
    for (BasicBlock* block : flow.order)
      for (Instruction& instruction : *block)
        if (isStop(instruction)) stops.push_back(cast<CallInst>(&instruction));
  }

  SmallVector<BasicBlock*> resumptions;
  for (CallInst* call : stops) {
    BasicBlock* resumed = call->getParent()->splitBasicBlock(call->getNextNode(), "resumed");
    resumptions.push_back(resumed);
    IRBuilder<> builder(resumed, resumed->begin());
    if (!call->use_empty()) call->replaceAllUsesWith(resumedResult(builder, *call));
  }
  spillValuesLiveInto(function, resumptions);

  Instruction* start = function.getEntryBlock().getTerminator();
  IRBuilder<> builder(start);
  SwitchInst* choice = builder.CreateSwitch(
      callBuiltin(builder, "resume_point", builder.getInt32Ty(), {}, Effect::Memory),
      start->getSuccessor(0));
  start->eraseFromParent();
  for (const auto [index, call, resumed] : enumerate(stops, resumptions)) {
    choice->addCase(builder.getInt32(index + 1), resumed);
    suspend(call, index + 1);
  }
  return Error::success();
}

} // namespace culantro
