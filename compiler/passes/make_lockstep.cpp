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
#include "compiler/passes/control_flow.h"
#include "compiler/passes/liveness.h"
#include "compiler/passes/passes.h"
#include "compiler/passes/support.h"
#include "compiler/passes/sync_operations.h"
#include "compiler/passes/uniformity.h"

#include <llvm/Transforms/Utils/Local.h>
#include <llvm/Transforms/Utils/PromoteMemToReg.h>

#include <algorithm>
#include <map>

using namespace llvm;

namespace culantro {
namespace {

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
      return divergent_.contains(block) ||
             (!flow_.loops.getLoopFor(block) &&
              !flow_.postDominators.dominates(block, &kernel_.getEntryBlock()));
    };
    if (none_of(calls, maySkip)) {
      for (const SyncCall& sync : calls) callLockstep(sync, builder_.getTrue());
      return;
    }
    for (const SyncCall& sync : calls) {
      syncIn_[sync.call->getParent()] = sync;
      for (const Loop* loop = flow_.loops.getLoopFor(sync.call->getParent()); loop;
           loop = loop->getParentLoop())
        syncLoops_.insert(loop);
    }
    spillEverything();
    layOut();
    for (BasicBlock* block : blocks_) redirectEdges(block);
    shareSlots();
    DominatorTree dominators(kernel_);
    PromoteMemToReg(spills_, dominators);
  }

private:
  struct Segment {
    SwitchInst* start;
    BasicBlock* meeting;
    /// Counts up along the line, but is the same throughout an outermost loop.
    size_t stage = 0;
  };

  void spillEverything() {
    SmallVector<Instruction*> crossing;
    for (Instruction& instruction : instructions(kernel_))
      if (!instruction.getParent()->isEntryBlock() &&
          instruction.isUsedOutsideOfBlock(instruction.getParent()))
        crossing.push_back(&instruction);
    for (Instruction* value : crossing) spills_.push_back(DemoteRegToStack(*value));
    for (PHINode* phi : collect<PHINode>(kernel_))
      if (AllocaInst* slot = DemotePHIToStack(phi)) spills_.push_back(slot);
    next_ = spills_.emplace_back(entryAlloca(kernel_, builder_.getInt32Ty(), "next"));
  }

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
    segments_.push_back(
        {builder_.CreateSwitch(builder_.CreateLoad(builder_.getInt32Ty(), next_), meeting), meeting,
         stageStarts_.size() - (openLoops_.empty() ? 0 : 1)});
    if (openLoops_.empty()) stageStarts_.push_back(before);
    if (before) builder_.SetInsertPoint(before);
    return before;
  }

  BasicBlock* currentStart() { return segments_.back().start->getParent(); }

  void place(BasicBlock* block) {
    segmentOf_[block] = segments_.size() - 1;
    blocks_.push_back(block);
  }

  void meetAt(BasicBlock* block, const SyncCall& sync) {
    BasicBlock* meeting = startSegment();
    Value* active = isDueAt(block);
    // The call moves to the meeting, with the loads of its operands. Its result is stored only by
    // the threads that were due.
    meeting->splice(meeting->end(), block, block->begin(), std::next(sync.call->getIterator()));
    callLockstep(sync, active);
    builder_.CreateCondBr(active, block, currentStart());
    place(block);
  }

  void closeLoop() {
    const auto [loop, start] = openLoops_.pop_back_val();
    startSegment();
    Value* again = isDueAt(loop->getHeader());
    if (divergent_.contains(loop->getHeader())) {
      Type* word = builder_.getInt32Ty();
      again = builder_.CreateIsNotNull(callBuiltin(builder_, "lockstep_any", word,
                                                   {builder_.CreateZExt(again, word)},
                                                   Effect::Synchronises));
    } else {
      // Hidden, or it would merge with the next segment's switch. The loop would then have an exit
      // for each way that threads go on, and PoCL 3 puts a barrier on each.
      Value* zero = callBuiltin(builder_, "unknown_zero", builder_.getInt32Ty(), {});
      again = builder_.CreateICmpNE(builder_.CreateZExt(again, zero->getType()), zero);
    }
    builder_.CreateCondBr(again, start, currentStart());
  }

  void layOut() {
    startSegment();
    // Nothing is due in the first segment: it is entered at the kernel's start.
    segments_.back().start->getParent()->eraseFromParent();
    for (BasicBlock* block : flow_.order) {
      while (!openLoops_.empty() && !openLoops_.back().first->contains(block)) closeLoop();
      if (const Loop* loop = flow_.loops.getLoopFor(block);
          flow_.loops.isLoopHeader(block) && syncLoops_.contains(loop)) {
        startSegment();
        builder_.CreateBr(currentStart());
        openLoops_.emplace_back(loop, currentStart());
      }
      if (const auto sync = syncIn_.find(block); sync != syncIn_.end())
        meetAt(block, sync->second);
      else
        place(block);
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
      branch->setSuccessor(index, detour(segments_[here], numberOf(target)));
      SwitchInst* start = segments_[segmentOf_[target]].start;
      if (!syncIn_.contains(target) && !start->findCaseDest(target))
        start->addCase(numberOf(target), target);
    }
  }

  /// Promoting a slot takes time in proportion to the kernel's length, so values that are used in
  /// different stages take turns in one.
  void shareSlots() {
    DenseMap<const BasicBlock*, size_t> stageOf;
    for (const auto& [block, segment] : segmentOf_) stageOf[block] = segments_[segment].stage;
    for (const Segment& segment : segments_) stageOf[segment.meeting] = segment.stage;
    struct Life {
      AllocaInst* slot;
      size_t first = SIZE_MAX;
      size_t last = 0;
    };
    SmallVector<Life> lives;
    for (AllocaInst* slot : std::exchange(spills_, {next_})) {
      if (slot == next_) continue;
      Life& life = lives.emplace_back(Life{slot});
      for (const User* user : slot->users()) {
        const size_t stage = stageOf.at(cast<Instruction>(user)->getParent());
        life.first = std::min(life.first, stage);
        life.last = std::max(life.last, stage);
      }
    }
    std::ranges::sort(lives, {}, &Life::first);
    DenseMap<Type*, std::multimap<size_t, AllocaInst*>> byLastStage;
    for (auto [slot, first, last] : lives) {
      Type* type = slot->getAllocatedType();
      auto& taken = byLastStage[type];
      // A stage's start may be the latch of the loop before it, so one must lie between.
      if (!taken.empty() && taken.begin()->first + 1 < first && first <= last) {
        AllocaInst* earlier = taken.extract(taken.begin()).mapped();
        slot->replaceAllUsesWith(earlier);
        std::exchange(slot, earlier)->eraseFromParent();
        // Or idle threads would keep the earlier value in a register.
        IRBuilder<>(stageStarts_[first]->getTerminator()).CreateStore(UndefValue::get(type), slot);
      } else {
        spills_.push_back(slot);
      }
      taken.emplace(last, slot);
    }
  }

  Function& kernel_;
  ControlFlow flow_;
  IRBuilder<> builder_;
  DenseSet<BasicBlock*> divergent_;
  DenseMap<BasicBlock*, SyncCall> syncIn_;
  DenseSet<const Loop*> syncLoops_;
  SmallVector<AllocaInst*> spills_;
  AllocaInst* next_ = nullptr;
  SmallVector<Segment> segments_;
  /// The meeting through which every thread enters each stage.
  SmallVector<BasicBlock*> stageStarts_;
  SmallVector<std::pair<const Loop*, BasicBlock*>> openLoops_;
  DenseMap<BasicBlock*, size_t> segmentOf_;
  SmallVector<BasicBlock*> blocks_;
};

} // namespace

Error makeLockstep(Function& function) {
  isolateEntryBlock(function);
  for (const SyncCall& sync : syncCalls(function)) {
    BasicBlock* alone = sync.call->getParent()->splitBasicBlock(sync.call, syncName(sync.kind));
    alone->splitBasicBlock(sync.call->getNextNode(), "met");
  }
  Lineariser(function).run();
  return Error::success();
}

} // namespace culantro
