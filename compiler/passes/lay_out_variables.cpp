// OpenCL C 1.2 has no program-scope variables in global memory. So all of a module's variables,
// with its string literals and vtables, become one allocation, which a kernel gets as an argument.
#include "compiler/passes/passes.h"
#include "compiler/passes/support.h"

#include <llvm/ADT/MapVector.h>
#include <llvm/Analysis/ConstantFolding.h>
#include <llvm/IR/ReplaceConstant.h>

using namespace llvm;

namespace culantro {
namespace {

/// Lets a kernel read an array through any vector type, as it may on CUDA.
constexpr Align kVariableAlignment = Align::Constant<16>();

class VariableLayout {
public:
  VariableLayout(Module& module, image::Image& image)
      : module_(module), layout_(module.getDataLayout()), image_(image) {}

  Error run() {
    if (Error error = assignOffsets()) return error;
    for (const auto& [variable, offset] : offsets_)
      if (!variable->hasAttribute(kOffsetAttribute) && !write(variable->getInitializer(), offset))
        return refuse(*variable, "the initialiser of '" + readableName(*variable) +
                                     "' is not a constant that device memory can hold");
    image_.initialBytes = image::Packed::from(bytes_);
    replaceUses();
    return Error::success();
  }

private:
  Error assignOffsets() {
    SmallVector<GlobalVariable*> variables;
    SmallVector<GlobalVariable*> zeros; // These go last, where the image need not store them.
    for (GlobalVariable& variable : module_.globals()) {
      if (variable.getAddressSpace() == kSharedSpace || variable.getName().starts_with("llvm."))
        continue;
      variable.removeDeadConstantUsers();
      if (variable.hasAttribute(kOffsetAttribute)) {
        variable.getAttribute(kOffsetAttribute)
            .getValueAsString()
            .getAsInteger(10, offsets_[&variable]);
      } else if (variable.hasInitializer()) {
        if (!variable.use_empty() || variable.hasExternalLinkage())
          (isBlank(variable.getInitializer()) ? zeros : variables).push_back(&variable);
      } else if (!variable.use_empty()) {
        return refuse(variable, "undefined device variable '" + readableName(variable) +
                                    "'; one from another file needs -rdc=true");
      }
    }
    append_range(variables, zeros);
    if (module_.getModuleFlag(kFromPtxFlag) && !variables.empty())
      return refuse(*variables.front(), "internal error: a variable was added to a PTX module");
    for (GlobalVariable* variable : variables) {
      const uint64_t size = layout_.getTypeAllocSize(variable->getValueType());
      Align alignment = layout_.getPreferredAlign(variable);
      if (size >= kVariableAlignment.value()) alignment = std::max(alignment, kVariableAlignment);
      const uint64_t offset = alignTo(image_.variableBytes, alignment);
      offsets_[variable] = offset;
      image_.variableBytes = offset + size;
      image_.variableAlignment = std::max(image_.variableAlignment, alignment.value());
      if (variable->hasExternalLinkage())
        image_.variables.push_back({variable->getName().str(), offset, size,
                                    variable->getAddressSpace() == kConstantSpace});
      else
        image_.variables.push_back({"", offset, size});
    }
    // A 16-bit atomic touches its whole word.
    image_.variableBytes = alignTo(image_.variableBytes, 4);
    return Error::success();
  }

  static bool isBlank(const Constant* value) {
    return value->isNullValue() || isa<UndefValue>(value);
  }

  void writeBits(const APInt& bits, uint64_t offset) {
    const unsigned size = divideCeil(bits.getBitWidth(), 8);
    bytes_.resize(std::max<uint64_t>(bytes_.size(), offset + size));
    StoreIntToMemory(bits, reinterpret_cast<uint8_t*>(&bytes_[offset]), size);
  }

  bool writeAddress(Constant* value, uint64_t offset) {
    if (Operator::getOpcode(value) == Instruction::PtrToInt)
      value = cast<Constant>(value->getOperand(0));
    if (!value->getType()->isPointerTy()) return false;
    APInt address(64, 0);
    Value* base = value->stripAndAccumulateConstantOffsets(layout_, address, true);
    if (const auto target = offsets_.find(dyn_cast<GlobalVariable>(base));
        target != offsets_.end()) {
      address += target->second;
      image_.relocations.push_back(offset);
    } else if (Operator::getOpcode(base) == Instruction::IntToPtr) {
      const auto* number = dyn_cast<ConstantInt>(cast<User>(base)->getOperand(0));
      if (!number) return false;
      address += number->getZExtValue();
    } else if (!isa<ConstantPointerNull>(base)) {
      return false;
    }
    writeBits(address, offset);
    return true;
  }

  bool write(Constant* value, uint64_t offset) {
    if (isBlank(value)) return true;
    if (isa<ConstantExpr>(value)) value = ConstantFoldConstant(value, layout_);
    if (const auto* integer = dyn_cast<ConstantInt>(value)) {
      writeBits(integer->getValue(), offset);
    } else if (const auto* real = dyn_cast<ConstantFP>(value)) {
      writeBits(real->getValue().bitcastToAPInt(), offset);
    } else if (const auto* data = dyn_cast<ConstantDataSequential>(value)) {
      const StringRef raw = data->getRawDataValues();
      bytes_.resize(std::max<uint64_t>(bytes_.size(), offset + raw.size()));
      bytes_.replace(offset, raw.size(), raw);
    } else if (isa<ConstantAggregate>(value)) {
      auto* record = dyn_cast<StructType>(value->getType());
      for (const auto [index, member] : enumerate(value->operand_values())) {
        const uint64_t within = record ? layout_.getStructLayout(record)->getElementOffset(index)
                                       : index * layout_.getTypeAllocSize(member->getType());
        if (!write(cast<Constant>(member), offset + within)) return false;
      }
    } else {
      return writeAddress(value, offset);
    }
    return true;
  }

  void replaceUses() {
    SmallVector<Constant*> variables;
    for (const auto& [variable, offset] : offsets_) {
      variable->setInitializer(nullptr);
      variable->setLinkage(GlobalValue::ExternalLinkage);
      variables.push_back(variable);
    }
    for (Constant* variable : variables) variable->removeDeadConstantUsers();
    convertUsersOfConstantsToInstructions(variables);
    for (const auto& [variable, offset] : offsets_) {
      const bool isReadOnly =
          variable->isConstant() || variable->getAddressSpace() == kConstantSpace;
      DenseMap<Function*, Value*> addresses;
      for (Use& use : make_early_inc_range(variable->uses())) {
        Function* kernel = cast<Instruction>(use.getUser())->getFunction();
        Value*& address = addresses[kernel];
        if (!address) {
          IRBuilder<> builder(&kernel->getEntryBlock(), kernel->getEntryBlock().begin());
          Value* base = kernelArgument(
              *kernel, {{image::ArgumentKind::Variables}, isReadOnly, isReadOnly},
              builder.getPtrTy(kGlobalSpace), isReadOnly ? "constants" : "variables");
          address = builder.CreateAddrSpaceCast(
              builder.CreateInBoundsPtrAdd(base, builder.getInt64(offset), readableName(*variable)),
              variable->getType());
        }
        use.set(address);
      }
      variable->eraseFromParent();
    }
  }

  Module& module_;
  const DataLayout& layout_;
  image::Image& image_;
  MapVector<GlobalVariable*, uint64_t> offsets_;
  std::string bytes_;
};

} // namespace

Error layOutVariables(Translation& translation) {
  return VariableLayout(translation.module, translation.image).run();
}

} // namespace culantro
