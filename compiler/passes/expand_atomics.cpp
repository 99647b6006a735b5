// Rewrites atomics in terms of the few that OpenCL or the prelude has: relaxed, on 32 or 64 bits.
// Orderings become fences, atomic loads and stores become volatile ones, and every other operation
// becomes a compare-and-swap loop, on the surrounding word when it is narrower than one.
#include "compiler/passes/passes.h"
#include "compiler/passes/support.h"

#include <llvm/Transforms/Utils/LowerAtomic.h>

using namespace llvm;

namespace culantro {
namespace {

void fence(IRBuilderBase& builder, SyncScope::ID scope) {
  if (scope == SyncScope::SingleThread) return;
  const bool forBlock = scope == builder.getContext().getOrInsertSyncScopeID("block");
  callBuiltin(builder, forBlock ? "fence_block" : "fence_device", builder.getVoidTy(), {},
              Effect::Memory);
}

void addFences(Instruction* atomic, AtomicOrdering ordering, SyncScope::ID scope) {
  IRBuilder<> builder(atomic);
  if (isReleaseOrStronger(ordering)) fence(builder, scope);
  builder.SetInsertPoint(atomic->getNextNode());
  if (isAcquireOrStronger(ordering)) fence(builder, scope);
}

bool isDirect(AtomicRMWInst::BinOp operation, const Type* type) {
  using Op = AtomicRMWInst;
  if (type->isFloatTy() || type->isDoubleTy()) return operation == Op::FAdd;
  if (type->isIntegerTy(64)) return operation == Op::Add;
  return type->isIntegerTy(32) &&
         is_contained({Op::Xchg, Op::Add, Op::Sub, Op::And, Op::Or, Op::Xor, Op::Max, Op::Min,
                       Op::UMax, Op::UMin, Op::UIncWrap, Op::UDecWrap},
                      operation);
}

/// Atomically replaces the `type` at `pointer` by `update(old)`, and returns the old value.
Value* swapLoop(Instruction* atomic, Value* pointer, Type* type,
                function_ref<Value*(IRBuilderBase&, Value*)> update) {
  IRBuilder<> builder(atomic);
  IntegerType* bits = builder.getIntNTy(atomic->getDataLayout().getTypeSizeInBits(type));
  IntegerType* word = bits->getBitWidth() < 32 ? builder.getInt32Ty() : bits;
  Value* shift = ConstantInt::get(word, 0);
  if (word != bits) {
    Value* within = builder.CreateAnd(builder.CreatePtrToInt(pointer, builder.getInt64Ty()), 3);
    pointer = builder.CreatePtrAdd(pointer, builder.CreateNeg(within));
    shift = builder.CreateShl(builder.CreateTrunc(within, word), 3);
  }
  Value* first = builder.CreateLoad(word, pointer, true);
  BasicBlock* before = atomic->getParent();
  BasicBlock* after = before->splitBasicBlock(atomic, "swapped");
  auto* loop = BasicBlock::Create(atomic->getContext(), "swap", before->getParent(), after);
  before->getTerminator()->setSuccessor(0, loop);

  builder.SetInsertPoint(loop);
  PHINode* expected = builder.CreatePHI(word, 2, "expected");
  Value* oldBits = builder.CreateTrunc(builder.CreateLShr(expected, shift), bits);
  Value* old = builder.CreateBitOrPointerCast(oldBits, type);
  Value* desired = builder.CreateBitOrPointerCast(update(builder, old), bits);
  if (word != bits) {
    Value* change = builder.CreateZExt(builder.CreateXor(oldBits, desired), word);
    desired = builder.CreateXor(expected, builder.CreateShl(change, shift));
  }
  Value* seen = builder.CreateExtractValue(
      builder.CreateAtomicCmpXchg(pointer, expected, desired, MaybeAlign(),
                                  AtomicOrdering::Monotonic, AtomicOrdering::Monotonic),
      0);
  expected->addIncoming(first, before);
  expected->addIncoming(seen, loop);
  builder.CreateCondBr(builder.CreateICmpEQ(seen, expected), after, loop);
  return old;
}

void expand(AtomicRMWInst* atomic) {
  addFences(atomic, atomic->getOrdering(), atomic->getSyncScopeID());
  Type* type = atomic->getType();
  Value* operand = atomic->getValOperand();
  const AtomicRMWInst::BinOp operation = atomic->getOperation();
  if (isDirect(operation, type)) return;
  IRBuilder<> builder(atomic);
  if (operation == AtomicRMWInst::Xchg && type->isFloatTy()) {
    Value* old = builder.CreateAtomicRMW(operation, atomic->getPointerOperand(),
                                         builder.CreateBitCast(operand, builder.getInt32Ty()),
                                         MaybeAlign(), AtomicOrdering::Monotonic);
    replace(atomic, builder.CreateBitCast(old, type));
    return;
  }
  replace(atomic, swapLoop(atomic, atomic->getPointerOperand(), type,
                           [&](IRBuilderBase& inner, Value* old) {
                             return buildAtomicRMWValue(operation, inner, old, operand);
                           }));
}

void expand(AtomicCmpXchgInst* atomic) {
  addFences(atomic, atomic->getMergedOrdering(), atomic->getSyncScopeID());
  Value* expected = atomic->getCompareOperand();
  Value* desired = atomic->getNewValOperand();
  Type* type = expected->getType();
  if (type->isIntegerTy(32) || type->isIntegerTy(64)) return;
  Value* old =
      swapLoop(atomic, atomic->getPointerOperand(), type, [&](IRBuilderBase& inner, Value* seen) {
        return inner.CreateSelect(inner.CreateICmpEQ(seen, expected), desired, seen);
      });
  IRBuilder<> builder(atomic);
  Value* pair = builder.CreateInsertValue(PoisonValue::get(atomic->getType()), old, 0);
  replace(atomic, builder.CreateInsertValue(pair, builder.CreateICmpEQ(old, expected), 1));
}

template <class Access>
void makeVolatile(Access* access) {
  addFences(access, access->getOrdering(), access->getSyncScopeID());
  access->setAtomic(AtomicOrdering::NotAtomic);
  access->setVolatile(true);
}

Type* accessedType(Instruction* atomic) {
  if (isa<LoadInst, StoreInst>(atomic)) return getLoadStoreType(atomic);
  return atomic->getOperand(1)->getType();
}

} // namespace

Error expandAtomics(Function& function) {
  for (Instruction* instruction : collect(function)) {
    if (!instruction->isAtomic()) continue;
    if (const auto* barrier = dyn_cast<FenceInst>(instruction)) {
      IRBuilder<> builder(instruction);
      fence(builder, barrier->getSyncScopeID());
      instruction->eraseFromParent();
    } else if (storeBytes(*function.getParent(), accessedType(instruction)) > 8) {
      return refuse(*instruction, "atomic operations on more than 64 bits are not supported");
    } else if (auto* update = dyn_cast<AtomicRMWInst>(instruction)) {
      expand(update);
    } else if (auto* swap = dyn_cast<AtomicCmpXchgInst>(instruction)) {
      expand(swap);
    } else if (auto* load = dyn_cast<LoadInst>(instruction)) {
      makeVolatile(load);
    } else {
      makeVolatile(cast<StoreInst>(instruction));
    }
  }
  return Error::success();
}

} // namespace culantro
