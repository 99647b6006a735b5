// Replaces every struct or array value by its scalars, so that the printer needs no struct types.
//
//   %p = load {i32, float}, ptr %a    =>    %p.0 = load i32, ptr %a
//   %x = extractvalue %p, 1                 %x = load float, ptr (%a + 4)
#include "compiler/passes/passes.h"
#include "compiler/passes/support.h"

using namespace llvm;

namespace culantro {
namespace {

struct Leaf {
  Type* type;
  uint64_t offset;
};

unsigned memberCount(Type* type) {
  return type->isStructTy() ? type->getStructNumElements() : type->getArrayNumElements();
}

class Splitter {
public:
  explicit Splitter(Function& function) : function_(function), builder_(function.getContext()) {}

  void run() {
    for (Instruction* instruction : inDominanceOrder(function_)) {
      builder_.SetInsertPoint(instruction);
      if (split(instruction)) dead_.push_back(instruction);
    }
    for (Instruction* instruction : dead_)
      if (auto* phi = dyn_cast<PHINode>(instruction)) completePhi(phi);
    eraseAll(dead_);
  }

private:
  using Parts = SmallVector<Value*, 2>;

  SmallVector<Leaf> leaves(Type* type, uint64_t offset = 0) const {
    if (!type->isAggregateType()) return {{type, offset}};
    const DataLayout& layout = function_.getDataLayout();
    SmallVector<Leaf> found;
    for (unsigned index = 0; index < memberCount(type); ++index) {
      Type* member = ExtractValueInst::getIndexedType(type, index);
      auto* record = dyn_cast<StructType>(type);
      const uint64_t within = record ? layout.getStructLayout(record)->getElementOffset(index)
                                     : index * layout.getTypeAllocSize(member);
      found.append(leaves(member, offset + within));
    }
    return found;
  }

  /// The position among all leaves at which a member's leaves start.
  size_t firstLeaf(Type* type, ArrayRef<unsigned> path) const {
    size_t position = 0;
    for (const unsigned step : path) {
      for (unsigned index = 0; index < step; ++index)
        position += leaves(ExtractValueInst::getIndexedType(type, index)).size();
      type = ExtractValueInst::getIndexedType(type, step);
    }
    return position;
  }

  Parts partsOf(Value* value) {
    if (!value->getType()->isAggregateType()) return {value};
    if (const auto known = parts_.find(value); known != parts_.end()) return known->second;
    Parts parts;
    for (unsigned index = 0; index < memberCount(value->getType()); ++index)
      parts.append(partsOf(builder_.CreateExtractValue(value, index)));
    return parts;
  }

  Value* addressOf(Instruction* access, const Leaf& leaf) {
    return builder_.CreateInBoundsPtrAdd(getLoadStorePointerOperand(access),
                                         builder_.getInt64(leaf.offset));
  }

  static Align alignmentOf(Instruction* access, const Leaf& leaf) {
    return commonAlignment(getLoadStoreAlignment(access), leaf.offset);
  }

  bool splitExtract(ExtractValueInst* extract) {
    Value* whole = extract->getAggregateOperand();
    // A compare-and-swap's pair stays until lower-atomics.
    if (!parts_.contains(whole) && !isa<Constant>(whole)) return false;
    const Parts all = partsOf(whole);
    const ArrayRef<Value*> member = ArrayRef(all).slice(
        firstLeaf(whole->getType(), extract->getIndices()), leaves(extract->getType()).size());
    if (extract->getType()->isAggregateType())
      parts_[extract] = Parts(member);
    else
      extract->replaceAllUsesWith(member.front());
    return true;
  }

  bool split(Instruction* instruction) {
    if (auto* extract = dyn_cast<ExtractValueInst>(instruction)) return splitExtract(extract);
    if (auto* store = dyn_cast<StoreInst>(instruction)) {
      Value* value = store->getValueOperand();
      if (!value->getType()->isAggregateType()) return false;
      for (const auto [leaf, part] : zip(leaves(value->getType()), partsOf(value)))
        builder_.CreateAlignedStore(part, addressOf(store, leaf), alignmentOf(store, leaf),
                                    store->isVolatile());
      return true;
    }
    Type* type = instruction->getType();
    if (!type->isAggregateType()) return false;
    Parts parts;
    if (auto* load = dyn_cast<LoadInst>(instruction)) {
      for (const Leaf& leaf : leaves(type))
        parts.push_back(builder_.CreateAlignedLoad(leaf.type, addressOf(load, leaf),
                                                   alignmentOf(load, leaf), load->isVolatile()));
    } else if (auto* insert = dyn_cast<InsertValueInst>(instruction)) {
      parts = partsOf(insert->getAggregateOperand());
      copy(partsOf(insert->getInsertedValueOperand()),
           parts.begin() + firstLeaf(type, insert->getIndices()));
    } else if (auto* select = dyn_cast<SelectInst>(instruction)) {
      for (const auto [yes, no] :
           zip(partsOf(select->getTrueValue()), partsOf(select->getFalseValue())))
        parts.push_back(builder_.CreateSelect(select->getCondition(), yes, no));
    } else if (isa<FreezeInst>(instruction)) {
      for (Value* part : partsOf(instruction->getOperand(0)))
        parts.push_back(builder_.CreateFreeze(part));
    } else if (isa<PHINode>(instruction)) {
      for (const Leaf& leaf : leaves(type)) parts.push_back(builder_.CreatePHI(leaf.type, 2));
    } else {
      return false;
    }
    parts_[instruction] = parts;
    return true;
  }

  void completePhi(PHINode* phi) {
    const Parts parts = parts_[phi];
    for (const auto [value, block] : zip(phi->incoming_values(), phi->blocks())) {
      builder_.SetInsertPoint(block->getTerminator());
      for (const auto [part, incoming] : zip(parts, partsOf(value)))
        cast<PHINode>(part)->addIncoming(incoming, block);
    }
  }

  Function& function_;
  IRBuilder<> builder_;
  DenseMap<Value*, Parts> parts_;
  SmallVector<Instruction*> dead_;
};

} // namespace

Error splitAggregates(Function& function) {
  Splitter(function).run();
  return Error::success();
}

} // namespace culantro
