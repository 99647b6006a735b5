// Unrolling makes many addresses that differ by a constant, and the optimiser hoists each out of
// its loop. They then fill a GPU's registers, are saved for every thread at each barrier on a CPU,
// and no longer look adjacent. This pass gives them one pointer, made where they are used.
//
//   a = &tile[i]; b = &tile[i + 1];
//   loop { barrier; *a; *b; }        =>    loop { barrier; p = &tile[i]; p[0]; p[1]; }
#include "compiler/passes/passes.h"
#include "compiler/passes/support.h"

#include <llvm/ADT/MapVector.h>
#include <llvm/Analysis/ValueTracking.h>
#include <llvm/IR/Dominators.h>
#include <llvm/IR/PatternMatch.h>
#include <llvm/Support/KnownBits.h>

#include <map>

using namespace llvm;

namespace culantro {
namespace {

/// `scale` times an integer that is first widened to 64 bits.
struct AddressTerm {
  Value* value;
  bool isSigned;
  uint64_t scale;
  auto operator<=>(const AddressTerm&) const = default;
};

struct VariablePart {
  Value* base = nullptr;
  SmallVector<AddressTerm, 2> terms;
  /// Only a step that is not in bounds can turn a null base into a real address.
  bool isInBounds = true;
};

struct GroupedAccess {
  Use* pointer;
  int64_t offset;
};

/// The optimiser writes (x & ~7) + 7 as x | 7. Returns the masked value, if it is at hand.
Value* maskedSibling(Value* sum, Value* x, const APInt& low, const DominatorTree& dominators) {
  using namespace PatternMatch;
  const auto* place = dyn_cast<Instruction>(sum);
  if (!place || isa<Constant>(x)) return nullptr;
  const APInt zeros = computeKnownBits(x, place->getDataLayout()).Zero;
  for (User* user : x->users()) {
    const APInt* mask = nullptr;
    if (match(user, m_And(m_Specific(x), m_APInt(mask))) && !mask->intersects(low) &&
        (*mask | low | zeros).isAllOnes() && dominators.dominates(user, place))
      return user;
  }
  return nullptr;
}

/// Moves the constants that are added to the term into `offset`, where that cannot wrap.
void peelConstants(AddressTerm& term, uint64_t& offset, const DominatorTree& dominators) {
  using namespace PatternMatch;
  for (;;) {
    const bool isWide = term.value->getType()->isIntegerTy(64);
    Value* x = nullptr;
    const APInt* constant = nullptr;
    if (isWide && match(term.value, m_ZExtOrSExt(m_Value(x))) && isLegalInteger(x->getType())) {
      term.isSigned = match(term.value, m_SExtLike(m_Value()));
      term.value = x;
      continue;
    }
    const auto anyAdd = m_Add(m_Value(x), m_APInt(constant));
    const bool adds =
        match(term.value, m_DisjointOr(m_Value(x), m_APInt(constant))) ||
        (isWide          ? match(term.value, anyAdd)
         : term.isSigned ? match(term.value, m_NSWAdd(m_Value(x), m_APInt(constant)))
                         : match(term.value, m_NUWAdd(m_Value(x), m_APInt(constant))));
    if (!adds) {
      if (!match(term.value, m_Or(m_Value(x), m_APInt(constant)))) return;
      x = maskedSibling(term.value, x, *constant, dominators);
      if (!x) return;
    }
    offset += term.scale * (term.isSigned ? constant->getSExtValue() : constant->getZExtValue());
    term.value = x;
  }
}

VariablePart splitAddress(Value* pointer, uint64_t& offset, const DominatorTree& dominators) {
  // Bounds the work on a pointer that is stepped through a long unrolled loop.
  constexpr size_t kMostTerms = 4;
  const DataLayout& layout = dominators.getRoot()->getDataLayout();
  VariablePart part{pointer};
  while (auto* step = dyn_cast<GEPOperator>(part.base)) {
    if (layout.getIndexTypeSizeInBits(step->getType()) != 64) break;
    OffsetTerms indices;
    APInt constant(64, 0);
    if (!step->collectOffset(layout, 64, indices, constant)) break;
    if (part.terms.size() + indices.size() > kMostTerms) break;
    offset += constant.getZExtValue();
    for (const auto& [index, scale] : indices)
      peelConstants(part.terms.emplace_back(index, true, scale.getZExtValue()), offset, dominators);
    part.base = step->getPointerOperand();
    part.isInBounds &= step->isInBounds();
  }
  for (AddressTerm& term : part.terms) term.isSigned |= isKnownNonNegative(term.value, layout);
  return part;
}

/// LLVM does not see a shared array's alignment through the cast to a generic pointer.
void raiseAlignment(Instruction& access, const VariablePart& part, uint64_t offset) {
  const DataLayout& layout = access.getDataLayout();
  Align known =
      commonAlignment(part.base->stripPointerCasts()->getPointerAlignment(layout), offset);
  if (known <= getLoadStoreAlignment(&access)) return;
  for (const AddressTerm& term : part.terms) {
    const unsigned zeros = computeKnownBits(term.value, layout).countMinTrailingZeros();
    known = commonAlignment(known, term.scale << std::min(zeros, 8U));
  }
  known = std::max(known, getLoadStoreAlignment(&access));
  if (auto* load = dyn_cast<LoadInst>(&access))
    load->setAlignment(known);
  else
    cast<StoreInst>(access).setAlignment(known);
}

void shareOnePointer(const VariablePart& part, ArrayRef<GroupedAccess> accesses,
                     const DominatorTree& dominators) {
  auto* place = cast<Instruction>(accesses.front().pointer->getUser());
  for (const GroupedAccess& access : accesses)
    place =
        dominators.findNearestCommonDominator(place, cast<Instruction>(access.pointer->getUser()));
  // An access that is certain to happen is within its array; failing that, p[0] beats p[-1].
  const auto doubt = [&](const GroupedAccess& access) {
    return std::pair(access.pointer->getUser() != place,
                     APInt(64, access.offset).abs().getZExtValue());
  };
  int64_t anchor = std::ranges::min(accesses, {}, doubt).offset;
  IRBuilder<> builder(place);
  Value* shared = part.base;
  const auto step = [&](Value* bytes, const Twine& name) {
    return builder.CreateGEP(builder.getInt8Ty(), shared, bytes, name, part.isInBounds);
  };
  // With one addition, no pointer on the way lies outside its array.
  Value* bytes = nullptr;
  for (const AddressTerm& term : reverse(part.terms)) {
    Value* scaled = builder.CreateIntCast(term.value, builder.getInt64Ty(), term.isSigned);
    if (term.scale != 1) scaled = builder.CreateNSWMul(scaled, builder.getInt64(term.scale));
    bytes = bytes ? builder.CreateNSWAdd(bytes, scaled) : scaled;
  }
  if (bytes) {
    if (anchor != 0) bytes = builder.CreateNSWAdd(bytes, builder.getInt64(anchor));
    shared = step(bytes, "first");
  } else {
    anchor = 0;
  }
  for (const GroupedAccess& access : accesses) {
    builder.SetInsertPoint(cast<Instruction>(access.pointer->getUser()));
    access.pointer->set(
        access.offset == anchor ? shared : step(builder.getInt64(access.offset - anchor), ""));
  }
}

} // namespace

Error groupAddresses(Function& function) {
  const DominatorTree dominators(function);
  std::map<std::pair<Value*, std::vector<AddressTerm>>, size_t> indices;
  SmallVector<std::pair<VariablePart, SmallVector<GroupedAccess>>, 0> groups;
  for (Instruction& access : instructions(function)) {
    if (!isa<LoadInst, StoreInst>(access) || !dominators.isReachableFromEntry(access.getParent()))
      continue;
    Use& pointer = access.getOperandUse(isa<LoadInst>(access) ? 0 : 1);
    uint64_t offset = 0;
    VariablePart part = splitAddress(pointer, offset, dominators);
    raiseAlignment(access, part, offset);
    std::vector<AddressTerm> sorted(part.terms.begin(), part.terms.end());
    std::ranges::sort(sorted);
    const auto [entry, isNew] = indices.try_emplace({part.base, std::move(sorted)}, groups.size());
    if (isNew) groups.emplace_back().first = part;
    groups[entry->second].first.isInBounds &= part.isInBounds;
    groups[entry->second].second.push_back({&pointer, static_cast<int64_t>(offset)});
  }
  for (const auto& [part, accesses] : groups)
    if (any_of(accesses, [&](const auto& other) { return other.offset != accesses[0].offset; }))
      shareOnePointer(part, accesses, dominators);
  return Error::success();
}

} // namespace culantro
