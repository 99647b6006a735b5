// A private array that is indexed only by short counted loops can live in registers once they are
// unrolled. NVIDIA's compiler goes far for that, and kernels rely on it. A CPU is better off with
// the array, which it vectorises along. So the loops are marked, and each device does its own.
#include "compiler/passes/passes.h"
#include "compiler/passes/support.h"
#include "compiler/passes/sync_operations.h"

#include <llvm/ADT/SetVector.h>
#include <llvm/Analysis/AssumptionCache.h>
#include <llvm/Analysis/LoopInfo.h>
#include <llvm/Analysis/ScalarEvolutionExpressions.h>
#include <llvm/Analysis/TargetLibraryInfo.h>
#include <llvm/IR/Dominators.h>
#include <llvm/Transforms/Utils/LoopUtils.h>

using namespace llvm;

namespace culantro {
namespace {

constexpr uint64_t kMostRegisterBytes = 768;
constexpr uint64_t kMostUnrolledInstructions = 4096;

using LoopSet = SetVector<const Loop*>;

class UnrollHints {
public:
  explicit UnrollHints(Function& kernel)
      : libraryFacts_(Triple(kernel.getParent()->getTargetTriple())), library_(libraryFacts_),
        assumptions_(kernel), dominators_(kernel), loops_(dominators_),
        evolution_(kernel, library_, assumptions_, dominators_, loops_) {}

  void consider(AllocaInst& array) {
    LoopSet wanted;
    if (fixedBytes(array) > kMostRegisterBytes || !findIndexingLoops(array, array, wanted) ||
        !all_of(wanted, [&](const Loop* loop) { return isWorthUnrolling(*loop, wanted); }))
      return;
    for (const Loop* loop : wanted)
      addStringMetadataToLoop(loops_.getLoopFor(loop->getHeader()), kUnrollOnGpuHint.data(), 1);
  }

private:
  /// False if an access has an index that unrolling would not make constant.
  bool findIndexingLoops(Value& pointer, AllocaInst& array, LoopSet& found) {
    for (User* user : pointer.users()) {
      if (isa<GetElementPtrInst>(user)) {
        if (!findIndexingLoops(*user, array, found)) return false;
      } else if (getLoadStorePointerOperand(user) != &pointer) {
        return false;
      }
    }
    return !SCEVExprContains(evolution_.getSCEV(&pointer), [&](const SCEV* part) {
      if (const auto* counter = dyn_cast<SCEVAddRecExpr>(part)) found.insert(counter->getLoop());
      const auto* unknown = dyn_cast<SCEVUnknown>(part);
      return unknown && unknown->getValue() != &array;
    });
  }

  uint64_t unrolledSize(const Loop& loop, const LoopSet& wanted) {
    uint64_t size = 0;
    for (const BasicBlock* block : loop.blocks())
      if (loops_.getLoopFor(block) == &loop) size += block->size();
    for (const Loop* inner : loop) size += unrolledSize(*inner, wanted);
    const uint64_t rounds =
        wanted.contains(&loop) ? evolution_.getSmallConstantTripCount(&loop) : 1;
    return std::min(size * rounds, kMostUnrolledInstructions + 1);
  }

  bool isWorthUnrolling(const Loop& loop, const LoopSet& wanted) {
    const auto synchronises = [](const BasicBlock* block) {
      return any_of(*block, [](const Instruction& step) { return asSync(&step).has_value(); });
    };
    return evolution_.getSmallConstantTripCount(&loop) != 0 &&
           hasUnrollTransformation(&loop) != TM_SuppressedByUser &&
           none_of(loop.blocks(), synchronises) &&
           unrolledSize(loop, wanted) <= kMostUnrolledInstructions;
  }

  TargetLibraryInfoImpl libraryFacts_;
  TargetLibraryInfo library_;
  AssumptionCache assumptions_;
  DominatorTree dominators_;
  LoopInfo loops_;
  ScalarEvolution evolution_;
};

} // namespace

Error hintUnrolling(Function& function) {
  const auto arrays = collect<AllocaInst>(function);
  if (arrays.empty()) return Error::success();
  UnrollHints hints(function);
  for (AllocaInst* array : arrays) hints.consider(*array);
  return Error::success();
}

} // namespace culantro
