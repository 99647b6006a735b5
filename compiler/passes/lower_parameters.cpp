// Replaces a kernel's CUDA parameters by OpenCL arguments.
//
// A struct is passed field by field, and only the fields that are read. So a pointer inside one is
// as cheap as any other pointer argument, and needs no slab table. A struct that is indexed at run
// time is passed whole as well. OpenCL promises only 1 KiB of arguments; what does not fit is read
// from a copy of the parameter block in device memory.
#include "compiler/passes/liveness.h"
#include "compiler/passes/parameter_block.h"
#include "compiler/passes/passes.h"
#include "compiler/passes/support.h"

#include <llvm/Transforms/Utils/Local.h>

#include <map>

using namespace llvm;

namespace culantro {
namespace {

using image::ArgumentKind;

/// With the hidden arguments, which take at most 128, this makes docs/image-format.md's 640.
constexpr uint32_t kArgumentBudget = 512;
/// A buffer, an offset and the address.
constexpr uint32_t kPointerCost = 24;
constexpr uint32_t kMostParameterBytes = 32764;

class ParameterLowering {
public:
  explicit ParameterLowering(Function& kernel) : kernel_(kernel), builder_(kernel.getContext()) {}

  void run(ArrayRef<image::Parameter> places) {
    isolateEntryBlock(kernel_);
    builder_.SetInsertPoint(kernel_.getEntryBlock().getTerminator());
    for (const auto [parameter, place] : zip(kernel_.args(), places))
      if (!isByValue(parameter)) lowerScalar(parameter, place);
    for (const auto [parameter, place] : zip(kernel_.args(), places))
      if (isByValue(parameter)) lowerFields(parameter, place);
    for (const auto [parameter, place] : zip(kernel_.args(), places))
      if (!parameter.use_empty()) lowerWhole(parameter, place);
  }

private:
  bool afford(uint32_t bytes) {
    bytes = alignTo(bytes, 8);
    if (spent_ + bytes > kArgumentBudget) return false;
    spent_ += bytes;
    return true;
  }

  Value* inBlock(uint32_t offset) {
    Value* block = kernelArgument(kernel_, {{ArgumentKind::ParameterBlock}, true, true},
                                  builder_.getPtrTy(kGlobalSpace), "parameters");
    return builder_.CreateAddrSpaceCast(
        builder_.CreateInBoundsPtrAdd(block, builder_.getInt64(offset)), builder_.getPtrTy());
  }

  /// The integer, float or double at `offset`.
  Value* number(uint32_t offset, Type* type, const Twine& name) {
    const auto size = static_cast<uint32_t>(storeBytes(*kernel_.getParent(), type));
    if (type->isIntegerTy() && !isLegalInteger(type)) return unusualInteger(offset, type, name);
    if (!passed_.contains({offset, size}) && !afford(size))
      return builder_.CreateLoad(type, inBlock(offset), name);
    Type* passedType = passed_.try_emplace({offset, size}, type).first->second;
    return builder_.CreateBitCast(
        kernelArgument(kernel_, {{ArgumentKind::Value, offset, size}}, passedType, name), type);
  }

  /// A bool, or an integer of a width that OpenCL lacks.
  Value* unusualInteger(uint32_t offset, Type* type, const Twine& name) {
    const uint64_t size = kernel_.getDataLayout().getTypeAllocSize(type);
    Type* piece = builder_.getIntNTy(std::min<uint64_t>(size, 8) * 8);
    Value* whole = builder_.CreateZExtOrTrunc(number(offset, piece, name), type);
    for (uint64_t done = 8; done < size && done * 8 < type->getIntegerBitWidth(); done += 8) {
      Value* next = builder_.CreateZExt(number(offset + done, piece, name), type);
      whole = builder_.CreateOr(whole, builder_.CreateShl(next, done * 8));
    }
    return whole;
  }

  Value* pointer(uint32_t offset, const Twine& name, bool isRestrict, bool isReadOnly) {
    if (!pointers_.contains(offset) && !afford(kPointerCost))
      return builder_.CreateIntToPtr(number(offset, builder_.getInt64Ty(), name),
                                     builder_.getPtrTy());
    pointers_.insert(offset);
    Value* argument =
        kernelArgument(kernel_, {{ArgumentKind::Pointer, offset, 8}, isRestrict, isReadOnly},
                       builder_.getPtrTy(kGlobalSpace), name);
    if (isRestrict) cast<CallInst>(argument)->addRetAttr(Attribute::NoAlias);
    return builder_.CreateAddrSpaceCast(argument, builder_.getPtrTy());
  }

  void replaceNumber(Value* old, uint32_t offset, const Twine& name) {
    Type* type = old->getType();
    const auto* parameter = dyn_cast<Argument>(old);
    const bool isUnchanging = parameter && kernel_.getAttributes().hasParamAttr(
                                               parameter->getArgNo(), kUnchangingMetadata);
    if (type->isIntegerTy(64)) {
      for (User* user : make_early_inc_range(old->users()))
        if (auto* cast = dyn_cast<IntToPtrInst>(user);
            cast && cast->getAddressSpace() <= kGlobalSpace)
          replace(cast, builder_.CreateAddrSpaceCast(
                            pointer(offset, name, isUnchanging, isUnchanging), cast->getType()));
    }
    if (!old->use_empty()) old->replaceAllUsesWith(number(offset, type, name));
  }

  void lowerScalar(Argument& parameter, const image::Parameter& place) {
    if (parameter.use_empty()) return;
    if (parameter.getType()->isPointerTy())
      parameter.replaceAllUsesWith(pointer(place.offset, parameter.getName(),
                                           parameter.hasNoAliasAttr(),
                                           parameter.onlyReadsMemory()));
    else
      replaceNumber(&parameter, place.offset, parameter.getName());
  }

  void lowerFields(Argument& parameter, const image::Parameter& place) {
    for (LoadInst* load : collect<LoadInst>(kernel_)) {
      APInt offset(64, 0);
      Value* address = load->getPointerOperand();
      if (address->stripAndAccumulateConstantOffsets(kernel_.getDataLayout(), offset, true) !=
          &parameter)
        continue;
      const uint64_t size = storeBytes(*kernel_.getParent(), load->getType());
      if (offset.uge(place.size) || offset.getZExtValue() + size > place.size) continue;
      replaceNumber(load, place.offset + offset.getZExtValue(),
                    parameter.getName() + "_at" + Twine(offset.getZExtValue()));
      load->eraseFromParent();
      RecursivelyDeleteTriviallyDeadInstructions(address);
    }
  }

  void lowerWhole(Argument& parameter, const image::Parameter& place) {
    parameter.replaceAllUsesWith(
        parameter.getParamAlign().valueOrOne() <= 8 && afford(place.size)
            ? kernelArgument(kernel_,
                             {{ArgumentKind::Value, place.offset, place.size}, false, true},
                             builder_.getPtrTy(kPrivateSpace), parameter.getName())
            : inBlock(place.offset));
  }

  Function& kernel_;
  IRBuilder<> builder_;
  uint32_t spent_ = 0;
  std::map<std::pair<uint32_t, uint32_t>, Type*> passed_;
  DenseSet<uint32_t> pointers_;
};

} // namespace

Error lowerParameters(Function& function) {
  const ParameterBlock block = parameterBlock(function);
  if (block.bytes > kMostParameterBytes)
    return refuse(function, "the parameters of kernel '" + readableName(function) + "' take " +
                                Twine(block.bytes) + " bytes; the limit is " +
                                Twine(kMostParameterBytes));
  ParameterLowering(function).run(block.parameters);
  return Error::success();
}

} // namespace culantro
