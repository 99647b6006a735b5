// memcpy, memmove and memset become loads and stores: in a row when short, else in a loop. Each
// piece is as wide as the alignment allows.
#include "compiler/passes/passes.h"
#include "compiler/passes/support.h"

#include <llvm/IR/IntrinsicInst.h>
#include <llvm/Transforms/Utils/BasicBlockUtils.h>

using namespace llvm;

namespace culantro {
namespace {

constexpr uint64_t kMostPiecesInARow = 32;

class Expansion {
public:
  explicit Expansion(MemIntrinsic* call)
      : call_(call), transfer_(dyn_cast<MemTransferInst>(call)), builder_(call),
        to_(call->getDestAlign().valueOrOne()),
        from_(transfer_ ? transfer_->getSourceAlign().valueOrOne() : to_) {}

  void run() {
    Value* length = builder_.CreateZExt(call_->getLength(), builder_.getInt64Ty());
    uint64_t width = std::min({to_, from_, Align(8)}).value();
    const auto* known = dyn_cast<ConstantInt>(length);
    if (known && known->getZExtValue() <= width * kMostPiecesInARow) {
      // Two words vectorise together with their neighbours; one long would not.
      expandInARow(known->getZExtValue(), std::min<uint64_t>(width, 4));
    } else {
      while (width > 1 && (!known || known->getZExtValue() % width != 0)) width /= 2;
      expandAsLoop(builder_.CreateUDiv(length, builder_.getInt64(width)), width);
    }
    call_->eraseFromParent();
  }

private:
  Value* fetch(Value* offset, uint64_t width, Align alignment) {
    IntegerType* type = builder_.getIntNTy(width * 8);
    if (transfer_)
      return builder_.CreateAlignedLoad(
          type, builder_.CreateInBoundsPtrAdd(transfer_->getRawSource(), offset), alignment,
          call_->isVolatile());
    return builder_.CreateMul(builder_.CreateZExt(cast<MemSetInst>(call_)->getValue(), type),
                              ConstantInt::get(type, APInt::getSplat(width * 8, APInt(8, 1))));
  }

  void put(Value* piece, Value* offset, Align alignment) {
    builder_.CreateAlignedStore(piece, builder_.CreateInBoundsPtrAdd(call_->getRawDest(), offset),
                                alignment, call_->isVolatile());
  }

  /// Loads come first, which suits memmove and lets both halves be vectorised.
  void expandInARow(uint64_t length, uint64_t width) {
    SmallVector<std::pair<Value*, uint64_t>> pieces;
    for (uint64_t offset = 0; offset < length; offset += width) {
      while (offset + width > length) width /= 2;
      pieces.emplace_back(fetch(builder_.getInt64(offset), width, commonAlignment(from_, offset)),
                          offset);
    }
    for (const auto& [piece, offset] : pieces)
      put(piece, builder_.getInt64(offset), commonAlignment(to_, offset));
  }

  void expandAsLoop(Value* count, uint64_t width) {
    Value* backwards = nullptr;
    if (isa<MemMoveInst>(call_))
      backwards = builder_.CreateICmpUGT(
          builder_.CreatePtrToInt(call_->getRawDest(), builder_.getInt64Ty()),
          builder_.CreatePtrToInt(transfer_->getRawSource(), builder_.getInt64Ty()));
    Instruction* notEmpty =
        SplitBlockAndInsertIfThen(builder_.CreateIsNotNull(count), call_->getIterator(), false);
    auto [body, index] = SplitBlockAndInsertSimpleForLoop(count, positionArgument(notEmpty));
    builder_.SetInsertPoint(body);
    if (backwards)
      index = builder_.CreateSelect(backwards, builder_.CreateAdd(count, builder_.CreateNot(index)),
                                    index);
    Value* offset = builder_.CreateNSWMul(index, builder_.getInt64(width));
    put(fetch(offset, width, Align(width)), offset, Align(width));
  }

  MemIntrinsic* call_;
  MemTransferInst* transfer_;
  IRBuilder<> builder_;
  Align to_;
  Align from_;
};

} // namespace

Error expandMemoryIntrinsics(Function& function) {
  for (MemIntrinsic* call : collect<MemIntrinsic>(function)) Expansion(call).run();
  return Error::success();
}

} // namespace culantro
