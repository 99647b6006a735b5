// PoCL keeps each value that crosses a barrier in arrays of its own, with an element per work-item.
// A thread's 64 sums then lie a power of two apart, and evict each other from the cache.
//
// So where a loop with meetings carries many values, they also go side by side into a private
// array. `recall` reads that on PoCL; on other devices it is its last operand, and `keep` is
// nothing.
//
//   sum = 0;                         keep(kept, 8, 0);
//   loop { barrier; sum += x; }  =>  loop { barrier; sum = recall(kept, 8, sum) + x;
//                                           keep(kept, 8, sum); }
#include "compiler/passes/control_flow.h"
#include "compiler/passes/liveness.h"
#include "compiler/passes/passes.h"
#include "compiler/passes/support.h"
#include "compiler/passes/uniformity.h"

#include <llvm/ADT/SetVector.h>

using namespace llvm;

namespace culantro {
namespace {

constexpr size_t kFewestWorthPacking = 16;

/// The value for the next round, if it is computed exactly once in each.
Instruction* nextValue(PHINode& phi, const Loop& loop, const ControlFlow& flow) {
  auto* next = dyn_cast<Instruction>(phi.getIncomingValueForBlock(loop.getLoopLatch()));
  if (!next || flow.loops.getLoopFor(next->getParent()) != &loop) return nullptr;
  return isa<PHINode>(next) && next->getParent() == loop.getHeader() ? nullptr : next;
}

class Packer {
public:
  Packer(const ControlFlow& flow, const Uniformity& uniformity, const Loop& loop)
      : flow_(flow), uniformity_(uniformity), loop_(loop),
        builder_(loop.getHeader()->getContext()) {}

  void packAll(Type* type) {
    SmallVector<std::pair<PHINode*, Instruction*>> carried;
    // Read from private memory, a counter would no longer be known to be the same for all threads.
    for (PHINode& phi : loop_.getHeader()->phis())
      if (Instruction* next = nextValue(phi, loop_, flow_);
          next && phi.getType() == type && uniformity_.varies(&phi))
        carried.emplace_back(&phi, next);
    if (carried.size() < kFewestWorthPacking) return;
    Function& kernel = *loop_.getHeader()->getParent();
    const uint64_t size = storeBytes(*kernel.getParent(), type);
    array_ =
        entryAlloca(kernel, ArrayType::get(builder_.getInt8Ty(), size * carried.size()), "kept");
    array_->setAlignment(Align(32));
    offset_ = 0;
    for (const auto& [phi, next] : carried) {
      pack(*phi, *next);
      offset_ += size;
    }
  }

private:
  CallInst* callAt(Instruction* place, StringRef name, Type* result, Value* value) {
    builder_.SetInsertPoint(place);
    CallInst* call = callBuiltin(builder_, name, result,
                                 {array_, builder_.getInt32(offset_), value}, Effect::Memory);
    call->setOnlyAccessesArgMemory();
    return call;
  }

  void recallAt(Instruction* place, PHINode& phi) {
    CallInst* recalled = callAt(place, "recall", phi.getType(), &phi);
    markBranchless(*recalled);
    recalled->setName(phi.getName());
    phi.replaceUsesWithIf(recalled, [&](const Use& use) { return use.getUser() != recalled; });
  }

  void pack(PHINode& phi, Instruction& next) {
    Type* nothing = builder_.getVoidTy();
    BasicBlock* before = loop_.getLoopPreheader();
    callAt(before->getTerminator(), "keep", nothing, phi.getIncomingValueForBlock(before));
    Instruction* firstNeed = callAt(&**next.getInsertionPointAfterDef(), "keep", nothing, &next);
    for (const Use& use : phi.uses())
      firstNeed = flow_.dominators.findNearestCommonDominator(firstNeed, placeOf(use));
    recallAt(firstNeed, phi);
    for (User* user : SmallSetVector<User*, 4>(next.user_begin(), next.user_end()))
      if (auto* last = dyn_cast<PHINode>(user);
          last && !loop_.contains(last) && all_equal(last->incoming_values()))
        recallAt(&*last->getParent()->getFirstInsertionPt(), *last);
  }

  const ControlFlow& flow_;
  const Uniformity& uniformity_;
  const Loop& loop_;
  IRBuilder<> builder_;
  AllocaInst* array_ = nullptr;
  uint32_t offset_ = 0;
};

} // namespace

Error packAccumulators(Function& function) {
  const ControlFlow flow(function);
  const DenseSet<const Loop*> meetingLoops = loopsThatMeet(flow);
  if (meetingLoops.empty()) return Error::success();
  const Uniformity uniformity(flow, Among::BlockProven);
  IRBuilder<> types(function.getContext());
  for (const Loop* loop : flow.loops.getLoopsInPreorder())
    if (meetingLoops.contains(loop))
      for (Type* type : {types.getFloatTy(), types.getDoubleTy(), cast<Type>(types.getInt32Ty())})
        Packer(flow, uniformity, *loop).packAll(type);
  return Error::success();
}

} // namespace culantro
