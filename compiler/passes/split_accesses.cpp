// OpenCL C can load and store only whole, naturally aligned types. Other accesses, from packed
// structs, bit-fields and small memcpys, become several. Pointers are stored as their addresses.
#include "compiler/passes/passes.h"
#include "compiler/passes/support.h"

using namespace llvm;

namespace culantro {
namespace {

bool isDirect(Instruction* access) {
  Type* type = getLoadStoreType(access);
  return (isLegalInteger(type) || type->isFloatingPointTy()) &&
         getLoadStoreAlignment(access) >= storeBytes(*access->getModule(), type);
}

void split(Instruction* access) {
  IRBuilder<> builder(access);
  Type* type = getLoadStoreType(access);
  const uint64_t bytes = storeBytes(*access->getModule(), type);
  IntegerType* exact = builder.getIntNTy(access->getDataLayout().getTypeSizeInBits(type));
  IntegerType* whole = builder.getIntNTy(bytes * 8);
  auto* store = dyn_cast<StoreInst>(access);
  Value* value = store ? builder.CreateZExt(
                             builder.CreateBitOrPointerCast(store->getValueOperand(), exact), whole)
                       : nullptr;

  for (uint64_t offset = 0; offset < bytes;) {
    const Align alignment = commonAlignment(getLoadStoreAlignment(access), offset);
    const uint64_t width = std::min({alignment.value(), bit_floor(bytes - offset), uint64_t{8}});
    IntegerType* piece = builder.getIntNTy(width * 8);
    Value* address = getLoadStorePointerOperand(access);
    if (offset != 0) address = builder.CreateInBoundsPtrAdd(address, builder.getInt64(offset));
    if (store) {
      Value* shifted = offset == 0 ? value : builder.CreateLShr(value, offset * 8);
      builder.CreateAlignedStore(builder.CreateTrunc(shifted, piece), address, alignment,
                                 access->isVolatile());
    } else {
      Value* part = builder.CreateZExt(
          builder.CreateAlignedLoad(piece, address, alignment, access->isVolatile()), whole);
      value = offset == 0 ? part : builder.CreateOr(value, builder.CreateShl(part, offset * 8));
    }
    offset += width;
  }
  if (store)
    store->eraseFromParent();
  else
    replace(access, builder.CreateBitOrPointerCast(builder.CreateTrunc(value, exact), type));
}

} // namespace

Error splitAccesses(Function& function) {
  for (Instruction* access : collect(function))
    if (isa<LoadInst, StoreInst>(access) && !getLoadStoreType(access)->isVectorTy() &&
        !isDirect(access))
      split(access);
  return Error::success();
}

} // namespace culantro
