// Removes vector values. LLVM's scalariser does most of it; casts to and from a vector become
// shifts first. A kernel whose vectors OpenCL C can express as they are keeps them.
#include "compiler/passes/llvm_passes.h"
#include "compiler/passes/passes.h"
#include "compiler/passes/support.h"

using namespace llvm;

namespace culantro {
namespace {

void splitCast(BitCastInst* cast) {
  IRBuilder<> builder(cast);
  Value* source = cast->getOperand(0);
  IntegerType* whole = builder.getIntNTy(source->getType()->getPrimitiveSizeInBits());
  Value* bits = nullptr;
  if (auto* from = dyn_cast<FixedVectorType>(source->getType())) {
    const unsigned width = from->getScalarSizeInBits();
    bits = ConstantInt::get(whole, 0);
    for (uint64_t index = 0; index < from->getNumElements(); ++index) {
      Value* element = builder.CreateBitCast(builder.CreateExtractElement(source, index),
                                             builder.getIntNTy(width));
      bits = builder.CreateOr(builder.CreateShl(builder.CreateZExt(element, whole), index * width),
                              bits);
    }
  } else {
    bits = builder.CreateBitCast(source, whole);
  }

  auto* to = dyn_cast<FixedVectorType>(cast->getType());
  Value* result = to ? PoisonValue::get(to) : builder.CreateBitCast(bits, cast->getType());
  for (uint64_t index = 0; to && index < to->getNumElements(); ++index) {
    const unsigned width = to->getScalarSizeInBits();
    Value* element =
        builder.CreateTrunc(builder.CreateLShr(bits, index * width), builder.getIntNTy(width));
    result = builder.CreateInsertElement(
        result, builder.CreateBitCast(element, to->getElementType()), index);
  }
  replace(cast, result);
}

bool isRealVector(const Type* type) {
  const auto* vector = dyn_cast<FixedVectorType>(type);
  return vector &&
         (vector->getElementType()->isFloatTy() || vector->getElementType()->isDoubleTy()) &&
         is_contained({2U, 4U, 8U, 16U}, vector->getNumElements());
}

bool isVectorArithmetic(const Instruction& instruction) {
  return instruction.getType()->isVectorTy() &&
         is_contained<unsigned>(
             {Instruction::FAdd, Instruction::FSub, Instruction::FMul, Instruction::FNeg},
             instruction.getOpcode());
}

bool isPrintable(const Instruction& instruction) {
  SmallVector<Type*> types = {instruction.getType()};
  for (const Value* operand : instruction.operands()) types.push_back(operand->getType());
  erase_if(types, [](const Type* type) { return !type->isVectorTy(); });
  if (types.empty()) return true;
  if (!all_of(types, isRealVector)) return false;
  if (isa<LoadInst, StoreInst>(instruction))
    return getLoadStoreAlignment(&instruction) >= types[0]->getScalarSizeInBits() / 8 &&
           !instruction.isVolatile();
  if (isa<ExtractElementInst, InsertElementInst>(instruction))
    return isa<ConstantInt>(instruction.getOperand(instruction.getNumOperands() - 1));
  return isa<PHINode, SelectInst, FreezeInst, ShuffleVectorInst>(instruction) ||
         isVectorArithmetic(instruction);
}

/// Sums and products of Clang's vectors of reals are written for a CPU's SIMD units, on purpose.
bool keepsVectors(Function& function) {
  return any_of(instructions(function), isVectorArithmetic) &&
         all_of(instructions(function), isPrintable);
}

} // namespace

Error scalarise(Translation& translation) {
  translation.llvmPasses.run(translation.module, "function(lower-constant-intrinsics,sroa)");
  for (Function& function : translation.module) {
    if (function.isDeclaration()) continue;
    // A struct may hold vectors.
    if (Error error = splitAggregates(function)) return error;
    if (keepsVectors(function)) continue;
    for (BitCastInst* cast : collect<BitCastInst>(function))
      if (cast->getSrcTy()->isVectorTy() || cast->getDestTy()->isVectorTy()) splitCast(cast);
    translation.llvmPasses.run(function, "scalarizer<load-store>,instsimplify,dce");
  }
  return Error::success();
}

} // namespace culantro
