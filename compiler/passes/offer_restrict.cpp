// Most kernels lack __restrict__, so the device's compiler must keep every load behind the stores
// before it:
//
//   for (k = 0; k < n; ++k) out[i] += a[k] * b[k];   // stores out[i] each time round
//
// The runtime can see when a launch's pointers are different allocations, and builds a hot kernel
// again with them as `restrict`. This pass finds the kernels in which that is both right and of
// use, and notes which pointers they write through.
#include "compiler/passes/passes.h"
#include "compiler/passes/support.h"
#include "compiler/passes/sync_operations.h"

#include <llvm/Analysis/ValueTracking.h>
#include <llvm/IR/CFG.h>

using namespace llvm;

namespace culantro {
namespace {

class RestrictOffer {
public:
  explicit RestrictOffer(Function& kernel) : kernel_(kernel) {}

  void run() {
    for (Instruction& instruction : instructions(kernel_))
      if (!note(instruction)) return;
    if (!loadFollowsOtherStore()) return;
    MDNode* mark = MDNode::get(kernel_.getContext(), {});
    for (Instruction& marker : kernel_.getEntryBlock()) {
      const Pointers bit = bitOf(marker);
      if (bit == 0) continue;
      marker.setMetadata((written_ & bit) != 0 ? kWrittenMetadata : kOnlyReadMetadata, mark);
      if ((mayBeRestrict() & bit) != 0) marker.setMetadata(kMayBeRestrictMetadata, mark);
    }
  }

private:
  /// A set of the pointer arguments that are not `restrict` yet.
  using Pointers = uint64_t;

  Pointers bitOf(const Value& value) {
    using enum image::ArgumentKind;
    const std::optional<KernelArgument> argument = asKernelArgument(&value);
    if (!argument || argument->isRestrict) return 0;
    const image::Argument& source = argument->source;
    if (source.kind != Pointer && source.kind != Variables) return 0;
    // lower-parameters passes fewer than 64.
    const uint64_t key = source.kind == Pointer ? source.offset : UINT32_MAX;
    return Pointers{1} << numbers_.try_emplace(key, numbers_.size()).first->second;
  }

  /// Nothing if the pointer may come from elsewhere than an argument.
  std::optional<Pointers> originsOf(const Value* pointer) {
    SmallVector<const Value*> origins;
    getUnderlyingObjects(pointer, origins, nullptr, 0);
    Pointers found = 0;
    for (const Value* origin : origins) {
      if (!asKernelArgument(origin) && !isa<UndefValue>(origin)) return std::nullopt;
      found |= bitOf(*origin);
    }
    return found;
  }

  /// False if the instruction rules the offer out. A fence, a volatile access or an atomic whose
  /// result is used may be how a thread learns of what others wrote.
  bool note(Instruction& instruction) {
    if (builtinName(&instruction).starts_with("fence_")) return false;
    if (const std::optional<Sync> kind = asSync(&instruction)) meets_ |= ordersMemory(*kind);
    if (!instruction.mayReadOrWriteMemory()) return true;
    for (const Value* operand : instruction.operand_values()) {
      const auto* type = dyn_cast<PointerType>(operand->getType());
      if (!type || type->getAddressSpace() != kGlobalSpace) continue;
      const std::optional<Pointers> origins = originsOf(operand);
      if (!origins || instruction.isVolatile() || instruction.isAtomic()) return false;
      if (*origins == 0) continue;
      if (!isa<LoadInst>(instruction) && !instruction.use_empty()) return false;
      accesses_[&instruction] |= *origins;
      if (!isa<LoadInst>(instruction)) written_ |= *origins;
    }
    return true;
  }

  /// See relax-restrict.
  [[nodiscard]] Pointers mayBeRestrict() const { return meets_ ? ~written_ : ~Pointers{0}; }

  bool loadFollowsOtherStore() {
    DenseMap<const BasicBlock*, Pointers> storedBefore;
    SmallVector<const BasicBlock*> pending(make_pointer_range(kernel_));
    while (!pending.empty()) {
      const BasicBlock* block = pending.pop_back_val();
      Pointers stored = storedBefore.lookup(block);
      for (const Instruction& instruction : *block) {
        const Pointers accessed = accesses_.lookup(&instruction);
        if (const std::optional<Sync> kind = asSync(&instruction); kind && ordersMemory(*kind))
          stored = 0;
        else if (!isa<LoadInst>(instruction))
          stored |= accessed;
        else if ((stored & ~accessed) != 0 && (accessed & mayBeRestrict()) != 0)
          return true;
      }
      for (const BasicBlock* next : successors(block))
        if (Pointers& known = storedBefore[next]; (stored & ~known) != 0) {
          known |= stored;
          pending.push_back(next);
        }
    }
    return false;
  }

  Function& kernel_;
  DenseMap<uint64_t, unsigned> numbers_;
  DenseMap<const Instruction*, Pointers> accesses_;
  Pointers written_ = 0;
  bool meets_ = false;
};

} // namespace

Error offerRestrict(Function& function) {
  RestrictOffer(function).run();
  return Error::success();
}

} // namespace culantro
