// PoCL tells LLVM's vectoriser that work-items are independent, and it then looks for no
// dependences at all. It joins accesses that have a stride of 2 to 8 into one wide access, and so
// moves a load above, or a store below, an access of the same thread to the same place:
//
//   a[2 * i] = x; b[2 * i] = y; use(a[2 * i]); a[2 * i + 1] = z;
//
// So where a store is followed by an access that may overlap it, the work-items are kept scalar. If
// both have a stride of 1, that is needed only in a block so narrow that its rows become the
// stride.
#include "compiler/passes/access_pattern.h"
#include "compiler/passes/control_flow.h"
#include "compiler/passes/passes.h"
#include "compiler/passes/support.h"
#include "compiler/passes/sync_operations.h"
#include "compiler/passes/uniformity.h"

#include <llvm/ADT/MapVector.h>

using namespace llvm;

namespace culantro {
namespace {

/// Beyond this many accesses and blocks from a store, the worst is assumed.
constexpr unsigned kLongestSearch = 512;

enum class Risk : uint8_t { None, InNarrowBlocks, Always };

bool isBarrierCall(const Instruction& instruction) {
  const auto* call = dyn_cast<CallInst>(&instruction);
  const StringRef name = builtinName(&instruction);
  return call && call->isConvergent() &&
         (name.starts_with("lockstep_") || name.ends_with("_round") || name == "guard_latch" ||
          asSync(call) == Sync::SyncBlock);
}

class AccessOrderer {
public:
  explicit AccessOrderer(Function& kernel) : flow_(kernel), patterns_(kernel) {
    for (Instruction& instruction : instructions(kernel)) {
      if (isBarrierCall(instruction)) {
        hasBarriers_ = true;
        events_[instruction.getParent()].push_back({&instruction, std::nullopt});
      } else if (auto pattern = patterns_.of(instruction); pattern && mayBeJoined(*pattern)) {
        events_[instruction.getParent()].push_back({&instruction, std::move(pattern)});
      }
    }
  }

  void run() {
    if (hasBarriers_) divergent_ = Uniformity(flow_, Among::BlockProven).divergentBlocks();
    MapVector<Instruction*, Risk> risks;
    for (BasicBlock* block : flow_.order) {
      Instruction* place = placeFor(block);
      for (ArrayRef<Event> rest = eventsIn(block); !rest.empty(); rest = rest.drop_front()) {
        const Event& event = rest.front();
        if (!event.access) place = event.instruction->getNextNode();
        if (!isa<StoreInst>(event.instruction) || risks.lookup(place) == Risk::Always) continue;
        risks[place] = std::max(risks.lookup(place), riskAfter(event, rest.drop_front()));
      }
    }
    for (const auto& [place, risk] : risks) {
      if (risk == Risk::None) continue;
      IRBuilder<> builder(place);
      callBuiltin(builder, risk == Risk::Always ? "stay_scalar" : "stay_scalar_if_narrow",
                  builder.getVoidTy(), {}, Effect::Memory);
    }
  }

private:
  struct Event {
    Instruction* instruction;
    /// Nothing for a barrier.
    std::optional<AccessPattern> access;
  };

  /// PoCL lays the work-items' private arrays side by side, so an array's length is its stride.
  static bool mayBeJoined(const AccessPattern& access) {
    constexpr uint64_t kWidestStride = 8 * sizeof(uint64_t);
    const auto* array = dyn_cast<AllocaInst>(access.base);
    return !array || fixedBytes(*array) <= kWidestStride;
  }

  [[nodiscard]] ArrayRef<Event> eventsIn(const BasicBlock* block) const {
    const auto found = events_.find(block);
    return found == events_.end() ? ArrayRef<Event>() : found->second;
  }

  /// A place that is in the same loop over the work-items as `block`'s start. The mark would keep
  /// values out of registers, so it leaves loops, unless PoCL may give them barriers.
  Instruction* placeFor(BasicBlock* block) const {
    Instruction* place = &*block->getFirstInsertionPt();
    for (const Loop* loop = flow_.loops.getLoopFor(block); loop; loop = loop->getParentLoop()) {
      if (!loop->getLoopPreheader() || (hasBarriers_ && !partsThreads(*loop))) break;
      place = loop->getLoopPreheader()->getTerminator();
    }
    return place;
  }

  [[nodiscard]] bool partsThreads(const Loop& loop) const {
    return divergent_.contains(loop.getHeader()) &&
           all_of(loop.blocks(), [&](const BasicBlock* block) {
             return all_of(eventsIn(block), [](const Event& event) { return event.access; });
           });
  }

  Risk riskAfter(const Event& store, ArrayRef<Event> restOfBlock) const {
    Risk risk = Risk::None;
    unsigned steps = 0;
    // Each block, and whether a loop has started over on the way.
    SmallSetVector<std::pair<const BasicBlock*, int>, 16> reached;
    const auto visit = [&](const BasicBlock* block, ArrayRef<Event> events, bool inLaterRound) {
      for (const Event& event : events) {
        if (!event.access || ++steps > kLongestSearch) return;
        if (!store.access->mayOverlap(*event.access, inLaterRound)) continue;
        const bool isLoad = isa<LoadInst>(event.instruction);
        const bool inLine =
            store.access->hasUnitStride() &&
            (event.access->hasUnitStride() || (isLoad && event.access->stride == 0));
        risk = std::max(risk, inLine ? Risk::InNarrowBlocks : Risk::Always);
      }
      for (const BasicBlock* next : successors(block))
        reached.insert({next, inLaterRound || flow_.isBackEdge(block, next)});
    };
    visit(store.instruction->getParent(), restOfBlock, false);
    for (size_t next = 0; next < reached.size() && ++steps <= kLongestSearch; ++next) {
      const auto [block, inLaterRound] = reached[next];
      visit(block, eventsIn(block), inLaterRound != 0);
    }
    return steps > kLongestSearch ? Risk::Always : risk;
  }

  ControlFlow flow_;
  AccessPatterns patterns_;
  DenseMap<const BasicBlock*, SmallVector<Event, 0>> events_;
  DenseSet<BasicBlock*> divergent_;
  bool hasBarriers_ = false;
};

} // namespace

Error orderAccesses(Function& function) {
  AccessOrderer(function).run();
  return Error::success();
}

} // namespace culantro
