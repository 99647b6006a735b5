// PoCL runs the code between two barriers as a loop over the work-items, and keeps each value that
// crosses a barrier in an array. An index that comes out of such an array has no known stride, so
// the loop is not vectorised; and every address that can be hoisted over a barrier gets an array.
//
// So what an address takes from the thread's index is computed again after each meeting, from an
// index that PoCL reads anew. `afresh` picks that copy there, and the original on other devices.
//
//   row = threadIdx.y * 16;         row = threadIdx.y * 16;
//   __syncthreads();          =>    __syncthreads();
//   tile[row + k]                   tile[afresh(thread_index_afresh(1) * 16, row) + k]
#include "compiler/passes/control_flow.h"
#include "compiler/passes/passes.h"
#include "compiler/passes/support.h"
#include "compiler/passes/sync_operations.h"

#include <llvm/ADT/SetVector.h>
#include <llvm/Analysis/ValueTracking.h>
#include <llvm/IR/IntrinsicInst.h>

using namespace llvm;

namespace culantro {
namespace {

constexpr unsigned kMostRepeatedSteps = 24;

/// The prelude's number for the thread's index that `value` reads.
std::optional<uint32_t> threadAxis(const Value* value) {
  StringRef name = builtinName(value);
  if (name == "lane") return 3;
  if (name.consume_front("thread_index_") && name.size() == 1) return name[0] - 'x';
  return std::nullopt;
}

bool isIndexArithmetic(const Instruction& instruction) {
  const Type* type = instruction.getType();
  return (type->isPointerTy() || isLegalInteger(type)) &&
         isa<BinaryOperator, CastInst, GetElementPtrInst, FreezeInst, MinMaxIntrinsic>(
             instruction) &&
         isSafeToSpeculativelyExecute(&instruction);
}

class IndexRefresher {
public:
  explicit IndexRefresher(Function& kernel) : flow_(kernel), builder_(kernel.getContext()) {}

  void run() {
    const SmallVector<Instruction*, 0> accesses = survey();
    SetVector<Use*> pending;
    for (Instruction* access : accesses)
      pending.insert(&access->getOperandUse(isa<LoadInst>(access) ? 0 : 1));
    for (size_t next = 0; next < pending.size(); ++next) {
      Use& use = *pending[next];
      auto* value = dyn_cast<Instruction>(use.get());
      if (!value || !steps_.contains(value)) continue;
      Instruction* stretch = stretchOf_.at(cast<Instruction>(use.getUser()));
      if (stretchOf_.at(value) == stretch) {
        for (Use& operand : value->operands()) pending.insert(&operand);
      } else if (steps_.at(value) <= kMostRepeatedSteps) {
        use.set(refreshed(value, stretch));
      }
    }
  }

private:
  /// Finds the stretches and what is computed from the thread's index. Returns the accesses.
  SmallVector<Instruction*, 0> survey() {
    const DenseSet<const Loop*> meetingLoops = loopsThatMeet(flow_);
    SmallVector<Instruction*, 0> accesses;
    for (BasicBlock* block : flow_.order) {
      Instruction* stretch = stretchOnEntry(*block, meetingLoops);
      for (Instruction& instruction : *block) {
        stretchOf_[&instruction] = stretch;
        if (asSync(&instruction)) stretch = instruction.getNextNode();
        if (isa<LoadInst, StoreInst>(instruction)) accesses.push_back(&instruction);
        unsigned steps = 0;
        if (isIndexArithmetic(instruction))
          for (const Value* operand : instruction.operands()) steps += steps_.lookup(operand);
        if (steps != 0 || threadAxis(&instruction))
          steps_[&instruction] = std::min(steps, kMostRepeatedSteps) + 1;
      }
    }
    return accesses;
  }

  Instruction* stretchOnEntry(BasicBlock& block, const DenseSet<const Loop*>& meetingLoops) const {
    SmallPtrSet<Instruction*, 2> before;
    for (const BasicBlock* from : predecessors(&block))
      if (!flow_.isBackEdge(from, &block)) before.insert(stretchOf_.at(from->getTerminator()));
    const bool followsMeeting =
        flow_.loops.isLoopHeader(&block) && meetingLoops.contains(flow_.loops.getLoopFor(&block));
    return before.size() == 1 && !followsMeeting ? *before.begin() : &*block.getFirstInsertionPt();
  }

  CallInst* callHint(StringRef name, Type* result, ArrayRef<Value*> arguments) {
    CallInst* call = callBuiltin(builder_, name, result, arguments);
    markBranchless(*call);
    return call;
  }

  Value* refreshed(Instruction* value, Instruction* stretch) {
    if (Value* known = choices_.lookup({value, stretch})) return known;
    builder_.SetInsertPoint(stretch);
    Value* choice = callHint("afresh", value->getType(), {repeat(value, stretch), value});
    choice->setName(value->getName());
    return choices_[{value, stretch}] = choice;
  }

  Value* repeat(Value* value, Instruction* stretch) {
    // An operand may have been refreshed for an earlier stretch.
    if (builtinName(value) == "afresh") value = cast<CallInst>(value)->getArgOperand(1);
    if (!steps_.contains(value)) return value;
    if (Value* known = copies_.lookup({value, stretch})) return known;
    Instruction* copy = nullptr;
    if (const std::optional<uint32_t> axis = threadAxis(value)) {
      // The second operand only keeps the readings apart.
      copy = callHint("thread_index_afresh", value->getType(),
                      {builder_.getInt32(*axis), builder_.getInt32(copies_.size())});
    } else {
      copy = cast<Instruction>(value)->clone();
      for (Use& operand : copy->operands()) operand.set(repeat(operand, stretch));
      builder_.Insert(copy);
    }
    copy->setName("again");
    return copies_[{value, stretch}] = copy;
  }

  ControlFlow flow_;
  IRBuilder<> builder_;
  /// A stretch is code without a meeting, and is named by its first instruction, which dominates
  /// it.
  DenseMap<const Instruction*, Instruction*> stretchOf_;
  /// For each value that is computed from the thread's index, the steps that this takes.
  DenseMap<const Value*, unsigned> steps_;
  DenseMap<std::pair<Value*, Instruction*>, Value*> copies_;
  DenseMap<std::pair<Value*, Instruction*>, Value*> choices_;
};

} // namespace

Error refreshIndices(Function& function) {
  IndexRefresher(function).run();
  return Error::success();
}

} // namespace culantro
