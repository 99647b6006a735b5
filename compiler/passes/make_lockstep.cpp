// The lockstep form. Warp operations go through local memory and barriers, and OpenCL demands that
// every work-item reaches every barrier. So no thread may branch around one; it goes along idly.
//
//   if (i >= n) return;            active = i < n;
//   x = shuffle(x);          =>    t = lockstep_shuffle(active, x);
//   out[i] = x;                    if (active) out[i] = t;
//
// The blocks are laid out in one line, in an order that only loops go against. The line is cut into
// segments at *meetings*: the operations, and both ends of each loop that holds one. Edges inside a
// segment stay. An edge that would jump a meeting instead notes its target in `next` and goes to
// the meeting; each segment starts with a switch that picks up the threads which are due there. A
// loop goes round again while any thread of the block wants to.
//
// Operations with only a little arithmetic between them, such as a ladder of shuffles, share one
// meeting, and idle threads do that arithmetic too.
#include "compiler/passes/control_flow.h"
#include "compiler/passes/liveness.h"
#include "compiler/passes/passes.h"
#include "compiler/passes/support.h"
#include "compiler/passes/sync_analysis.h"
#include "compiler/passes/sync_operations.h"
#include "compiler/passes/uniformity.h"

#include <llvm/ADT/MapVector.h>
#include <llvm/Analysis/ValueTracking.h>
#include <llvm/Transforms/Utils/PromoteMemToReg.h>

#include <map>

using namespace llvm;

namespace culantro {
namespace {

constexpr unsigned kMostIdleSteps = 16;

/// The last operation that can share a meeting with `first`.
Instruction* endOfMeeting(Instruction* first) {
  Instruction* last = first;
  unsigned steps = 0;
  for (Instruction* next = first->getNextNode(); next; next = next->getNextNode()) {
    if (asSync(next)) {
      last = next;
      steps = 0;
    } else if (++steps > kMostIdleSteps || next->mayReadOrWriteMemory() ||
               !isSafeToSpeculativelyExecute(next)) {
      break;
    }
  }
  return last;
}

/// Gives each meeting's code a block of its own.
void isolateMeetings(Function& kernel) {
  SmallVector<std::pair<SyncCall, Instruction*>> meetings;
  for (const SyncCall& sync : syncCalls(kernel)) {
    const Instruction* last = meetings.empty() ? nullptr : meetings.back().second;
    if (!last || last->getParent() != sync.call->getParent() || last->comesBefore(sync.call))
      meetings.emplace_back(sync, endOfMeeting(sync.call));
  }
  // From the end, since a split takes time for all that it moves.
  for (const auto& [first, last] : reverse(meetings)) {
    last->getParent()->splitBasicBlock(last->getNextNode(), "met");
    last->getParent()->splitBasicBlock(first.call, syncName(first.kind));
  }
}

/// Idle threads have no operands, and the optimiser must not conclude that there are none of those.
void allowAnyOperands(Instruction& instruction) {
  instruction.dropUBImplyingAttrsAndMetadata();
  const auto* call = dyn_cast<CallInst>(&instruction);
  if (Function* callee = call ? call->getCalledFunction() : nullptr)
    for (Argument& parameter : callee->args()) parameter.removeAttr(Attribute::NoUndef);
}

/// Replaces the call by one that idle threads make too.
void callLockstep(const SyncCall& sync, Value* active) {
  if (sync.kind == Sync::SyncBlock) return;
  IRBuilder<> builder(sync.call);
  Value* result = nullptr;
  if (sync.kind == Sync::SyncWarp || sync.kind == Sync::Converge) {
    result = callBuiltin(builder, syncName(Sync::SyncBlock), builder.getVoidTy(), {},
                         Effect::Synchronises);
  } else {
    SmallVector<Value*> operands = {builder.CreateZExt(active, builder.getInt32Ty())};
    append_range(operands, sync.call->args());
    result = callBuiltin(builder, "lockstep_" + syncName(sync.kind), sync.call->getType(), operands,
                         Effect::Synchronises);
  }
  replace(sync.call, result);
}

/// Whether paths meet between the loop's last operation and the end of `block`.
bool followsJoin(const BasicBlock* block, const Loop& loop) {
  for (; block; block = block->getSinglePredecessor())
    if (block == loop.getHeader() ||
        any_of(*block, [](const Instruction& instruction) { return asSync(&instruction); }))
      return false;
  return true;
}

/// PoCL 3 folds an empty latch into the branches before it, and takes their back edges for two
/// loops. It ends each with a barrier, so all work-items go the way of one. A latch that holds the
/// barrier from the start stays whole.
void guardLatches(const ControlFlow& flow) {
  const DenseSet<const Loop*> meetingLoops = loopsThatMeet(flow);
  for (const Loop* loop : flow.loops.getLoopsInPreorder()) {
    BasicBlock* latch = loop->getLoopLatch();
    if (!meetingLoops.contains(loop) || loop->isLoopExiting(latch) || !followsJoin(latch, *loop))
      continue;
    IRBuilder<> builder(latch->getTerminator());
    callBuiltin(builder, "guard_latch", builder.getVoidTy(), {}, Effect::Synchronises);
  }
}

/// Unrolling a loop that may be skipped, or left in mid-round, puts its barriers under an `if`.
/// PoCL may know a count that we do not, above all in a specialised build.
void hideTripCounts(const ControlFlow& flow) {
  const DenseSet<const Loop*> meetingLoops = loopsThatMeet(flow);
  for (const Loop* loop : flow.loops.getLoopsInPreorder()) {
    const bool maySkip = loop->isOutermost() &&
                         !flow.postDominators.dominates(loop->getHeader(), flow.order.front());
    if (!meetingLoops.contains(loop) ||
        (!maySkip && loop->getExitingBlock() == loop->getLoopLatch()))
      continue;
    SmallVector<BasicBlock*> exiting;
    loop->getExitingBlocks(exiting);
    for (BasicBlock* block : exiting) {
      IRBuilder<> builder(block->getTerminator());
      Use& test = block->getTerminator()->getOperandUse(0);
      Value* zero =
          callBuiltin(builder, "zero_for_trip_count", builder.getInt32Ty(), {}, Effect::Memory);
      test.set(builder.CreateXor(test, test->getType()->isIntegerTy(1)
                                           ? builder.CreateIsNotNull(zero)
                                           : builder.CreateZExtOrTrunc(zero, test->getType())));
    }
  }
}

class Lineariser {
public:
  explicit Lineariser(Function& kernel)
      : kernel_(kernel), flow_(kernel), builder_(kernel.getContext()),
        divergent_(Uniformity(flow_, Among::BlockProven).divergentBlocks()) {}

  void run() {
    const SmallVector<SyncCall> calls = syncCalls(kernel_);
    const auto maySkip = [&](const SyncCall& sync) {
      const BasicBlock* block = sync.call->getParent();
      // Skipping it together would be legal. But after a barrier under an `if`, PoCL can send all
      // work-items the way of the first at a later branch.
      return divergent_.contains(block) || isConditional(flow_, block);
    };
    if (none_of(calls, maySkip)) {
      guardLatches(flow_);
      hideTripCounts(flow_);
      for (const SyncCall& sync : calls) callLockstep(sync, builder_.getTrue());
      return;
    }
    for (const SyncCall& sync : calls) syncsIn_[sync.call->getParent()].push_back(sync);
    next_ = entryAlloca(kernel_, builder_.getInt32Ty(), "next");
    layOut();
    for (BasicBlock* block : flow_.order) redirectEdges(block);
    for (const auto& [phi, handed] : handedTo_) completePhi(*phi, handed);
    DominatorTree dominators(kernel_);
    for (BasicBlock* block : flow_.order) carryValues(block, dominators);
    PromoteMemToReg({next_}, dominators);
  }

private:
  struct Segment {
    SwitchInst* start;
    /// Every thread comes to it, from `start` or by a detour.
    BasicBlock* meeting;
    /// If the segment starts a loop, the first one after that.
    size_t loopEnd = 0;
  };
  /// For one phi, by segment, the value that a thread takes along from each detour.
  using Handed = std::map<size_t, SmallDenseMap<const BasicBlock*, Value*, 2>>;

  BasicBlock* addBlock(const Twine& name) {
    builder_.SetInsertPoint(BasicBlock::Create(kernel_.getContext(), name, &kernel_));
    return builder_.GetInsertBlock();
  }

  ConstantInt* numberOf(const BasicBlock* block) {
    return builder_.getInt32(flow_.position.lookup(block));
  }

  Value* isDueAt(const BasicBlock* block) {
    return builder_.CreateICmpEQ(builder_.CreateLoad(builder_.getInt32Ty(), next_), numberOf(block),
                                 "active");
  }

  /// Returns the meeting that ends the segment before it.
  BasicBlock* startSegment() {
    BasicBlock* before = segments_.empty() ? nullptr : segments_.back().meeting;
    BasicBlock* meeting = addBlock("meet");
    addBlock("segment");
    Value* due = builder_.CreateLoad(builder_.getInt32Ty(), next_);
    segments_.push_back({builder_.CreateSwitch(due, meeting), meeting});
    if (before) builder_.SetInsertPoint(before);
    return before;
  }

  BasicBlock* currentStart() { return segments_.back().start->getParent(); }

  void meetAt(BasicBlock* block, ArrayRef<SyncCall> calls) {
    BasicBlock* meeting = startSegment();
    Value* active = isDueAt(block);
    for (Instruction& instruction : *block) allowAnyOperands(instruction);
    meeting->splice(meeting->end(), block, block->begin(), block->getTerminator()->getIterator());
    for (const SyncCall& sync : calls) callLockstep(sync, active);
    builder_.CreateCondBr(active, block, currentStart());
  }

  void closeLoop() {
    const auto [loop, first] = openLoops_.pop_back_val();
    segments_[first].loopEnd = segments_.size();
    startSegment();
    Value* again = isDueAt(loop->getHeader());
    if (divergent_.contains(loop->getHeader())) {
      Type* word = builder_.getInt32Ty();
      again = builder_.CreateIsNotNull(callBuiltin(builder_, "lockstep_any", word,
                                                   {builder_.CreateZExt(again, word)},
                                                   Effect::Synchronises));
    } else {
      // Hidden, or it would merge with the next segment's switch. The loop would then have an exit
      // for each way that threads go on, and PoCL 3 puts a barrier on each. The effect keeps two
      // loops from sharing a zero, which the first one's exit would give away.
      Value* zero =
          callBuiltin(builder_, "zero_for_loop_exit", builder_.getInt32Ty(), {}, Effect::Memory);
      again = builder_.CreateICmpNE(builder_.CreateZExt(again, zero->getType()), zero);
    }
    builder_.CreateCondBr(again, segments_[first].start->getParent(), currentStart());
  }

  void layOut() {
    const DenseSet<const Loop*> meetingLoops = loopsThatMeet(flow_);
    startSegment();
    // Nothing is due in the first segment: it is entered at the kernel's start.
    segments_.back().start->getParent()->eraseFromParent();
    for (BasicBlock* block : flow_.order) {
      while (!openLoops_.empty() && !openLoops_.back().first->contains(block)) closeLoop();
      if (const Loop* loop = flow_.loops.getLoopFor(block);
          flow_.loops.isLoopHeader(block) && meetingLoops.contains(loop)) {
        startSegment();
        builder_.CreateBr(currentStart());
        openLoops_.emplace_back(loop, segments_.size() - 1);
      }
      if (const auto calls = syncsIn_.find(block); calls != syncsIn_.end())
        meetAt(block, calls->second);
      segmentOf_[block] = segments_.size() - 1;
    }
    while (!openLoops_.empty()) closeLoop();
    builder_.SetInsertPoint(segments_.back().meeting);
    builder_.CreateRetVoid();
  }

  BasicBlock* detour(const Segment& from, Value* number) {
    BasicBlock* note = addBlock("wait");
    builder_.CreateStore(number, next_);
    builder_.CreateBr(from.meeting);
    return note;
  }

  void redirectEdges(BasicBlock* block) {
    const size_t here = segmentOf_[block];
    Instruction* branch = block->getTerminator();
    if (isa<ReturnInst>(branch)) {
      BasicBlock* finished = detour(segments_[here], builder_.getInt32(flow_.order.size()));
      IRBuilder<>(branch).CreateBr(finished);
      branch->eraseFromParent();
      return;
    }
    for (unsigned index = 0; index < branch->getNumSuccessors(); ++index) {
      BasicBlock* target = branch->getSuccessor(index);
      if (segmentOf_[target] == here) continue;
      BasicBlock* note = detour(segments_[here], numberOf(target));
      branch->setSuccessor(index, note);
      if (!syncsIn_.contains(target)) resumeAt(target, block, note);
    }
  }

  void resumeAt(BasicBlock* target, const BasicBlock* from, BasicBlock* note) {
    SwitchInst* start = segments_[segmentOf_[target]].start;
    if (!start->findCaseDest(target)) start->addCase(numberOf(target), target);
    for (PHINode& phi : target->phis())
      handedTo_[&phi][segmentOf_[from]][note] = phi.removeIncomingValue(from, false);
  }

  /// A phi in `block` that stands for `model`.
  static PHINode* addPhi(BasicBlock* block, const Value& model,
                         function_ref<Value*(BasicBlock*)> valueFrom) {
    PHINode* phi = PHINode::Create(model.getType(), 2, model.getName(), block->begin());
    for (BasicBlock* from : predecessors(block)) phi->addIncoming(valueFrom(from), from);
    return phi;
  }

  /// What a thread holds for `phi` after the segments from `first` to before `end`, given `held`.
  Value* handOn(const PHINode& phi, const Handed& handed, size_t first, size_t end, Value* held) {
    for (size_t index = first; index < end; ++index) {
      const auto detours = handed.lower_bound(index);
      if (detours == handed.end()) break;
      const Segment& segment = segments_[index];
      if (index != first && detours->first < segment.loopEnd && segment.loopEnd <= end) {
        // A thread that has left the loop keeps it while the others go round.
        PHINode* kept = addPhi(segment.start->getParent(), phi, [&](BasicBlock*) { return held; });
        held = handOn(phi, handed, index, segment.loopEnd, kept);
        index = segment.loopEnd - 1;
        kept->setIncomingValueForBlock(segments_[index].meeting, held);
      } else if (detours->first == index) {
        held = addPhi(segment.meeting, phi, [&](BasicBlock* from) {
          Value* taken = detours->second.lookup(from);
          return taken ? taken : held;
        });
      }
    }
    return held;
  }

  /// A segment that every thread runs on its way to `target`, and not in a loop that it leaves.
  size_t segmentBefore(const BasicBlock* target) {
    const BasicBlock* fork = flow_.dominators.getNode(target)->getIDom()->getBlock();
    for (const Loop* loop = flow_.loops.getLoopFor(fork); loop && !loop->contains(target);
         loop = loop->getParentLoop())
      fork = loop->getLoopPreheader();
    return segmentOf_[fork];
  }

  void completePhi(PHINode& phi, const Handed& handed) {
    const size_t here = segmentOf_[phi.getParent()];
    const Segment& segment = segments_[here];
    BasicBlock* start = segment.start->getParent();
    Value* nothing = PoisonValue::get(phi.getType());
    Value* held = handOn(phi, handed, segmentBefore(phi.getParent()), here, nothing);
    if (handed.rbegin()->first >= here) {
      Value* again = handOn(phi, handed, here, segment.loopEnd, nothing);
      held = addPhi(start, phi, [&](BasicBlock* from) {
        return from == segments_[here - 1].meeting ? held : again;
      });
    }
    phi.addIncoming(held, start);
  }

  /// A value that later segments use gets a phi in the meeting after its own, which dominates them.
  /// Idle threads have none, so they keep nothing from an earlier round.
  void carryValues(BasicBlock* block, const DominatorTree& dominators) {
    for (Instruction& value : *block) {
      SmallVector<Use*> later;
      for (Use& use : value.uses())
        if (!dominators.dominates(block, placeOf(use)->getParent())) later.push_back(&use);
      if (later.empty()) continue;
      Value* nothing = PoisonValue::get(value.getType());
      Value* carried = addPhi(segments_[segmentOf_[block]].meeting, value, [&](BasicBlock* from) {
        return dominators.dominates(block, from) ? &value : nothing;
      });
      for (Use* use : later) use->set(carried);
    }
  }

  Function& kernel_;
  ControlFlow flow_;
  IRBuilder<> builder_;
  DenseSet<BasicBlock*> divergent_;
  DenseMap<BasicBlock*, SmallVector<SyncCall, 1>> syncsIn_;
  AllocaInst* next_ = nullptr;
  SmallVector<Segment> segments_;
  SmallVector<std::pair<const Loop*, size_t>> openLoops_;
  DenseMap<const BasicBlock*, size_t> segmentOf_;
  MapVector<PHINode*, Handed> handedTo_;
};

} // namespace

Error makeLockstep(Function& function) {
  isolateEntryBlock(function);
  isolateMeetings(function);
  Lineariser(function).run();
  return Error::success();
}

} // namespace culantro
