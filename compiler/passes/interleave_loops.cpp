// PoCL runs one work-item after another. A loop in which the threads stride over an array together
// then walks memory once for each of them, and is not vectorised. So the rounds in which the whole
// block takes part go first, with barriers, which puts the loop over the work-items inside.
//
//                                         if (runs_rounds())
//                                           for (; first + blockDim.x - 1 < n; first += stride) {
//   for (i = first + threadIdx.x;    =>       f(begin_round(first) + threadIdx.x);
//        i < n; i += stride)                  end_round();
//     f(i);                                 }
//                                         for (i = first + threadIdx.x; i < n; i += stride) f(i);
#include "compiler/passes/control_flow.h"
#include "compiler/passes/passes.h"
#include "compiler/passes/support.h"
#include "compiler/passes/uniformity.h"

#include <llvm/Analysis/CFG.h>
#include <llvm/Analysis/ValueTracking.h>
#include <llvm/Transforms/Utils/Cloning.h>

using namespace llvm;

namespace culantro {
namespace {

/// Each loop is copied, and PoCL's build time grows steeply with barriers.
constexpr size_t kMostStridedLoops = 4;
constexpr size_t kLongestStridedLoop = 256;

/// `left < limit` or `left <= limit`.
struct UpperBound {
  CmpInst::Predicate predicate;
  Value* left;
  Value* limit;
};

/// What holds when `branch` goes to `target`.
std::optional<UpperBound> boundOnEdge(const Instruction* branch, const BasicBlock* target) {
  const auto* choice = dyn_cast<BranchInst>(branch);
  const auto* test =
      choice && choice->isConditional() ? dyn_cast<ICmpInst>(choice->getCondition()) : nullptr;
  if (!test || test->isEquality()) return std::nullopt;
  const CmpInst::Predicate predicate =
      choice->getSuccessor(0) == target ? test->getPredicate() : test->getInversePredicate();
  if (ICmpInst::isLT(predicate) || ICmpInst::isLE(predicate))
    return UpperBound{predicate, test->getOperand(0), test->getOperand(1)};
  return UpperBound{CmpInst::getSwappedPredicate(predicate), test->getOperand(1),
                    test->getOperand(0)};
}

/// `if (start < limit) do ... while ((index += stride) < limit);`, with nothing else in the `if`.
struct StridedLoop {
  const Loop* loop;
  BasicBlock* guard;
  BasicBlock* join;
  PHINode* index;
  Value* stride;
  /// On the start.
  UpperBound bound;
  /// From the start down to threadIdx.x; each adds a uniform value to the next, or widens it.
  SmallVector<Instruction*> startSteps;
};

SmallVector<Instruction*> stepsFromThread(Value* value, const Uniformity& uniformity) {
  SmallVector<Instruction*> steps;
  while (auto* step = dyn_cast<Instruction>(value)) {
    steps.push_back(step);
    if (builtinName(step) == "thread_index_x") return steps;
    const auto* bits = dyn_cast<PossiblyDisjointInst>(step);
    const bool adds = step->getOpcode() == Instruction::Add || (bits && bits->isDisjoint());
    if (!adds && !isa<ZExtInst, SExtInst>(step)) break;
    const unsigned side = adds && uniformity.varies(step->getOperand(1)) ? 1 : 0;
    if (adds && uniformity.varies(step->getOperand(1 - side))) break;
    value = step->getOperand(side);
  }
  return {};
}

bool isWorthCopying(const Loop& loop) {
  size_t length = 0;
  for (const BasicBlock* block : loop.blocks()) {
    length += block->size();
    for (const Instruction& instruction : *block)
      if (const auto* call = dyn_cast<CallInst>(&instruction); call && call->mayReadOrWriteMemory())
        return false;
  }
  return loop.isInnermost() && length <= kLongestStridedLoop;
}

std::optional<StridedLoop> asStridedLoop(const Loop& loop, const ControlFlow& flow,
                                         const Uniformity& uniformity) {
  BasicBlock* before = loop.getLoopPreheader();
  BasicBlock* latch = loop.getLoopLatch();
  BasicBlock* after = loop.getExitBlock();
  if (!before || !after || loop.getExitingBlock() != latch || !isWorthCopying(loop))
    return std::nullopt;
  BasicBlock* guard = before->getSinglePredecessor();
  BasicBlock* join = after->getSingleSuccessor();
  const auto canMoveUp = [](const Instruction& step) {
    return step.isTerminator() || (!step.mayReadOrWriteMemory() && !isa<PHINode>(step) &&
                                   isSafeToSpeculativelyExecute(&step));
  };
  if (!guard || !join || !is_contained(successors(guard), join) || !all_of(*before, canMoveUp) ||
      !after->getFirstNonPHIIt()->isTerminator() ||
      !flow.postDominators.dominates(guard, flow.order.front()))
    return std::nullopt;

  const auto onEntry = boundOnEdge(guard->getTerminator(), before);
  const auto onRepeat = boundOnEdge(latch->getTerminator(), loop.getHeader());
  if (!onEntry || !onRepeat || onEntry->predicate != onRepeat->predicate ||
      onEntry->limit != onRepeat->limit || uniformity.varies(onEntry->limit))
    return std::nullopt;
  PHINode* index = nullptr;
  Value* start = nullptr;
  Value* stride = nullptr;
  auto* next = dyn_cast<BinaryOperator>(onRepeat->left);
  if (!next || next->getOpcode() != Instruction::Add ||
      !matchSimpleRecurrence(next, index, start, stride) ||
      index->getParent() != loop.getHeader() || start != onEntry->left ||
      !loop.isLoopInvariant(stride) || uniformity.varies(stride))
    return std::nullopt;
  SmallVector<Instruction*> steps = stepsFromThread(start, uniformity);
  if (steps.empty()) return std::nullopt;
  return StridedLoop{&loop, guard, join, index, stride, *onEntry, std::move(steps)};
}

class Interleaver {
public:
  explicit Interleaver(const StridedLoop& strided)
      : strided_(strided), loop_(*strided.loop), before_(loop_.getLoopPreheader()),
        type_(strided.index->getType()), builder_(type_->getContext()) {}

  void run() {
    BasicBlock* guard = strided_.guard;
    guard->splice(guard->getTerminator()->getIterator(), before_, before_->begin(),
                  before_->getTerminator()->getIterator());
    rest_ = guard->splitBasicBlock(guard->getTerminator(), "rest");
    ahead_ = addBlock("ahead");
    round_ = addBlock("round");
    again_ = addBlock("again");
    behind_ = addBlock("behind");
    guard->getTerminator()->eraseFromParent();
    builder_.SetInsertPoint(guard);
    builder_.CreateCondBr(
        builder_.CreateIsNotNull(callBuiltin(builder_, "runs_rounds", builder_.getInt32Ty(), {})),
        ahead_, rest_);
    Value* covered = addRounds();
    resumeAfterRounds(covered);
  }

private:
  BasicBlock* addBlock(StringRef name) {
    return BasicBlock::Create(type_->getContext(), name, rest_->getParent(), rest_);
  }

  void endRound() {
    callBuiltin(builder_, "end_round", builder_.getVoidTy(), {}, Effect::Synchronises);
  }

  Value* startOfThread(Value* thread) {
    const Instruction* replaced = strided_.startSteps.back();
    for (const Instruction* step : drop_begin(reverse(strided_.startSteps))) {
      Instruction* copy = builder_.Insert(step->clone(), "start");
      for (Use& operand : copy->operands())
        if (operand == replaced) operand.set(thread);
      replaced = step;
      thread = copy;
    }
    return thread;
  }

  Value* isFullRound(Value* first, Value* span) {
    const CmpInst::Predicate predicate = strided_.bound.predicate;
    Value* last = builder_.CreateAdd(first, span, "last");
    return builder_.CreateAnd(
        builder_.CreateICmp(CmpInst::getNonStrictPredicate(predicate), first, last),
        builder_.CreateICmp(predicate, last, strided_.bound.limit));
  }

  /// Returns how far the rounds have moved each thread's index.
  Value* addRounds() {
    builder_.SetInsertPoint(ahead_);
    endRound();
    Type* word = builder_.getInt32Ty();
    Value* lastThread =
        builder_.CreateSub(callBuiltin(builder_, "block_size_x", word, {}), builder_.getInt32(1));
    Value* span = builder_.CreateZExt(lastThread, type_, "span");
    Value* origin = startOfThread(builder_.getInt32(0));
    // A sum may wrap within the block before it is widened.
    Value* inOrder =
        builder_.CreateICmpEQ(builder_.CreateAdd(origin, span), startOfThread(lastThread));
    builder_.CreateCondBr(builder_.CreateAnd(inOrder, isFullRound(origin, span)), round_, behind_);

    builder_.SetInsertPoint(round_);
    PHINode* first = builder_.CreatePHI(type_, 2, "first");
    Value* shared = builder_.CreateTrunc(
        callBuiltin(builder_, "begin_round", builder_.getInt64Ty(),
                    {builder_.CreateZExt(first, builder_.getInt64Ty())}, Effect::Synchronises),
        type_);
    Value* thread = builder_.CreateZExt(
        callBuiltin(builder_, "thread_in_round", word, {}, Effect::Memory), type_);
    copyBody(builder_.CreateAdd(shared, thread, "index", false,
                                CmpInst::isSigned(strided_.bound.predicate)));

    builder_.SetInsertPoint(again_);
    endRound();
    Value* next = builder_.CreateAdd(first, strided_.stride, "next");
    builder_.CreateCondBr(isFullRound(next, span), round_, behind_);
    first->addIncoming(origin, ahead_);
    first->addIncoming(next, again_);

    builder_.SetInsertPoint(behind_);
    Value* reached = phiAt(behind_, origin, next);
    endRound();
    Value* covered = builder_.CreateSub(reached, origin, "covered");
    builder_.CreateBr(rest_);
    return covered;
  }

  void copyBody(Value* index) {
    SmallVector<BasicBlock*> copies;
    for (const BasicBlock* block : loop_.blocks()) {
      copies.push_back(CloneBasicBlock(block, copyOf_, "", rest_->getParent()));
      copyOf_[block] = copies.back();
    }
    remapInstructionsInBlocks(copies, copyOf_);
    builder_.CreateBr(copies.front());
    Instruction* repeat = cast<BasicBlock>(copied(loop_.getLoopLatch()))->getTerminator();
    IRBuilder<>(repeat).CreateBr(again_);
    repeat->eraseFromParent();
    for (PHINode& phi : loop_.getHeader()->phis()) {
      auto* copy = cast<PHINode>(copied(&phi));
      copy->replaceAllUsesWith(&phi == strided_.index
                                   ? index
                                   : phiAt(round_, phi.getIncomingValueForBlock(before_),
                                           copy->getIncomingValueForBlock(
                                               cast<BasicBlock>(copied(loop_.getLoopLatch())))));
      copy->eraseFromParent();
    }
  }

  Value* copied(Value* value) {
    Value* copy = copyOf_.lookup(value);
    return copy ? copy : value;
  }

  Value* phiAt(BasicBlock* block, Value* beforeRounds, Value* afterRound) {
    PHINode* phi =
        PHINode::Create(beforeRounds->getType(), 2, afterRound->getName(), block->begin());
    phi->addIncoming(beforeRounds, block == rest_ ? strided_.guard : ahead_);
    phi->addIncoming(afterRound, block == rest_ ? behind_ : again_);
    return phi;
  }

  /// Gives `phi`, when it is entered from `from`, what the last round made of `inLoop`.
  void handOver(PHINode& phi, BasicBlock* from, Value* inLoop) {
    Value* initial = phi.getIncomingValueForBlock(from);
    phi.setIncomingValueForBlock(from,
                                 phiAt(rest_, initial, phiAt(behind_, initial, copied(inLoop))));
  }

  void resumeAfterRounds(Value* covered) {
    builder_.SetInsertPoint(behind_->getTerminator());
    Value* start = strided_.bound.left;
    start = phiAt(rest_, start, builder_.CreateAdd(start, covered, "start"));
    builder_.SetInsertPoint(rest_->getTerminator());
    builder_.CreateCondBr(
        builder_.CreateICmp(strided_.bound.predicate, start, strided_.bound.limit), before_,
        strided_.join);
    rest_->getTerminator()->eraseFromParent();

    for (PHINode& phi : loop_.getHeader()->phis()) {
      if (&phi == strided_.index)
        phi.setIncomingValueForBlock(before_, start);
      else
        handOver(phi, before_, phi.getIncomingValueForBlock(loop_.getLoopLatch()));
    }
    const BasicBlock* after = loop_.getExitBlock();
    for (PHINode& phi : strided_.join->phis())
      handOver(phi, rest_,
               phi.getIncomingValueForBlock(after)->DoPHITranslation(after, loop_.getLoopLatch()));
  }

  const StridedLoop& strided_;
  const Loop& loop_;
  BasicBlock* before_;
  Type* type_;
  IRBuilder<> builder_;
  ValueToValueMapTy copyOf_;
  BasicBlock* ahead_ = nullptr;
  BasicBlock* round_ = nullptr;
  BasicBlock* again_ = nullptr;
  BasicBlock* behind_ = nullptr;
  BasicBlock* rest_ = nullptr;
};

/// A thread that waits for a lock or a flag relies on the threads before it running to their end.
bool mayWait(const ControlFlow& flow) {
  return any_of(instructions(flow.order.front()->getParent()), [&](const Instruction& step) {
    return flow.loops.getLoopFor(step.getParent()) && !step.use_empty() &&
           (step.isVolatile() || builtinName(&step).starts_with("atomic_"));
  });
}

} // namespace

Error interleaveLoops(Function& function) {
  // Across a barrier, PoCL would keep a private array for every work-item at once.
  if (!collect<AllocaInst>(function).empty()) return Error::success();
  SmallVector<std::pair<const BasicBlock*, const BasicBlock*>> backEdges;
  FindFunctionBackedges(function, backEdges);
  if (backEdges.empty()) return Error::success();
  const ControlFlow flow(function);
  if (!flow.isReducible || mayWait(flow)) return Error::success();
  const Uniformity uniformity(flow, Among::BlockProven);
  SmallVector<StridedLoop, 0> found;
  for (const Loop* loop : flow.loops)
    if (std::optional<StridedLoop> strided = asStridedLoop(*loop, flow, uniformity))
      found.push_back(std::move(*strided));
  if (found.empty() || found.size() > kMostStridedLoops) return Error::success();
  IRBuilder<> builder(&*function.getEntryBlock().getFirstInsertionPt());
  callBuiltin(builder, "open_rounds", builder.getVoidTy(), {}, Effect::Memory);
  for (const StridedLoop& strided : found) Interleaver(strided).run();
  return Error::success();
}

} // namespace culantro
