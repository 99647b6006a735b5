// With --culantro-check=bounds, tests every access before it happens. One to a named array must lie
// within it, and one to global memory within a live allocation. A thread that fails says where, and
// ends. It runs before the optimiser, which assumes that no such access exists.
#include "compiler/passes/parameter_block.h"
#include "compiler/passes/passes.h"
#include "compiler/passes/support.h"

#include <llvm/Analysis/ValueTracking.h>
#include <llvm/IR/DebugInfoMetadata.h>
#include <llvm/IR/IntrinsicInst.h>

using namespace llvm;

namespace culantro {
namespace {

struct CheckedAccess {
  Instruction* instruction;
  Value* pointer;
  Value* bytes;
  StringRef verb;
};

SmallVector<CheckedAccess, 0> accessesOf(Function& function) {
  SmallVector<CheckedAccess, 0> found;
  for (Instruction& step : instructions(function)) {
    const auto add = [&](Value* pointer, Type* type, StringRef verb) {
      Type* wide = Type::getInt64Ty(function.getContext());
      found.push_back(
          {&step, pointer, ConstantInt::get(wide, storeBytes(*function.getParent(), type)), verb});
    };
    if (isa<LoadInst, StoreInst>(step))
      add(getLoadStorePointerOperand(&step), getLoadStoreType(&step),
          isa<LoadInst>(step) ? "read" : "write");
    if (isa<AtomicRMWInst, AtomicCmpXchgInst>(step))
      add(step.getOperand(0), step.getOperand(1)->getType(), "atomic update");
    if (auto* copy = dyn_cast<MemTransferInst>(&step))
      found.push_back({copy, copy->getRawSource(), copy->getLength(), "read"});
    if (auto* fill = dyn_cast<MemIntrinsic>(&step))
      found.push_back({fill, fill->getRawDest(), fill->getLength(), "write"});
  }
  return found;
}

class BoundsChecker {
public:
  explicit BoundsChecker(Function& function)
      : function_(function), layout_(function.getDataLayout()), b_(function.getContext()) {}

  void check(const CheckedAccess& access) {
    b_.SetInsertPoint(access.instruction);
    Value* bytes = b_.CreateZExt(access.bytes, b_.getInt64Ty());
    SmallVector<const Value*> origins;
    getUnderlyingObjects(access.pointer, origins, nullptr, 0);
    auto* origin = const_cast<Value*>(origins.front());
    if (Value* size = origins.size() == 1 ? sizeOf(*origin) : nullptr) {
      Value* offset = offsetFrom(origin, access.pointer);
      Value* inside = b_.CreateAnd(b_.CreateICmpULE(bytes, size),
                                   b_.CreateICmpULE(offset, b_.CreateSub(size, bytes)));
      require(inside, access, bytes, offset, "byte %lld of " + nameOf(*origin));
      return;
    }
    Value* pointer = b_.CreateAddrSpaceCast(access.pointer, b_.getPtrTy());
    Value* address = b_.CreatePtrToInt(pointer, b_.getInt64Ty());
    Value* table = kernelArgument(function_, {{image::ArgumentKind::Allocations}},
                                  b_.getPtrTy(kGlobalSpace), "allocations");
    Value* inside = callBuiltin(b_, "is_allocated", b_.getInt32Ty(), {table, address, bytes});
    for (const StringRef elsewhere : {"is_shared", "is_private"})
      inside = b_.CreateOr(inside, callBuiltin(b_, elsewhere, b_.getInt32Ty(), {pointer}));
    require(b_.CreateIsNotNull(inside), access, bytes, address, "address 0x%llx");
  }

private:
  /// Null unless it is an array or a variable.
  Value* sizeOf(const Value& origin) {
    if (const auto* local = dyn_cast<AllocaInst>(&origin)) {
      const std::optional<TypeSize> size = local->getAllocationSize(layout_);
      return size ? b_.getInt64(*size) : nullptr;
    }
    if (const auto* parameter = dyn_cast<Argument>(&origin); parameter && isByValue(*parameter))
      return b_.getInt64(layout_.getTypeAllocSize(parameter->getPointeeInMemoryValueType()));
    const auto* variable = dyn_cast<GlobalVariable>(&origin);
    if (!variable) return nullptr;
    if (variable->isDeclaration())
      return b_.CreateZExt(callBuiltin(b_, "dynamic_shared_bytes", b_.getInt32Ty(), {}),
                           b_.getInt64Ty());
    return b_.getInt64(layout_.getTypeAllocSize(variable->getValueType()));
  }

  static std::string nameOf(const Value& origin) {
    const auto* variable = dyn_cast<GlobalVariable>(&origin);
    const std::string name =
        variable ? readableName(*variable) : origin.getName().split('.').first.str();
    return name.empty() ? "a temporary" : "'" + name.substr(name.rfind(':') + 1) + "'";
  }

  Value* offsetFrom(Value* origin, Value* pointer) {
    APInt known(layout_.getIndexTypeSizeInBits(pointer->getType()), 0);
    if (pointer->stripAndAccumulateConstantOffsets(layout_, known, true) == origin)
      return b_.getInt64(known.getSExtValue());
    const auto addressOf = [&](Value* value) {
      return b_.CreatePtrToInt(b_.CreateAddrSpaceCast(value, b_.getPtrTy()), b_.getInt64Ty());
    };
    Value* address = addressOf(pointer);
    return b_.CreateSub(address, addressOf(origin));
  }

  void require(Value* inside, const CheckedAccess& access, Value* bytes, Value* number,
               const std::string& target) {
    if (!isa<Constant>(bytes)) inside = b_.CreateOr(inside, b_.CreateIsNull(bytes));
    if (inside == b_.getTrue()) return;
    std::string place = "an unknown line";
    if (const DILocation* location = userLocation(*access.instruction))
      place = (location->getFilename() + ":" + Twine(location->getLine())).str();
    Value* format = b_.CreateGlobalString("culantro: out-of-bounds " + access.verb.str() +
                                          " of %llu bytes at " + target +
                                          "\n  at %s in %s, block [%u,%u,%u], thread [%u,%u,%u]\n");
    const std::array<Value*, 4> details{format, bytes, number, text(place)};

    BasicBlock* before = access.instruction->getParent();
    BasicBlock* after = before->splitBasicBlock(access.instruction, "inside");
    before->getTerminator()->eraseFromParent();
    if (!report_) addReport(details);
    BranchInst::Create(after, report_, inside, before);
    for (const auto [phi, detail] : zip(report_->phis(), details)) phi.addIncoming(detail, before);
  }

  Value* text(const std::string& words) {
    Value*& known = texts_[words];
    if (!known) known = b_.CreateGlobalString(words);
    return known;
  }

  /// One block reports for all the function's accesses.
  void addReport(ArrayRef<Value*> details) {
    report_ = BasicBlock::Create(function_.getContext(), "outside", &function_);
    b_.SetInsertPoint(report_);
    SmallVector<Value*> arguments;
    for (const Value* detail : details) arguments.push_back(b_.CreatePHI(detail->getType(), 2));
    arguments.push_back(text(readableName(function_)));
    callBuiltin(b_, "report_access", b_.getVoidTy(), arguments, Effect::Memory);
    b_.CreateUnreachable();
  }

  Function& function_;
  const DataLayout& layout_;
  IRBuilder<> b_;
  BasicBlock* report_ = nullptr;
  StringMap<Value*> texts_;
};

} // namespace

Error checkBounds(Translation& translation) {
  if (!translation.checkBounds) return Error::success();
  for (Function& function : translation.module) {
    BoundsChecker checker(function);
    for (const CheckedAccess& access : accessesOf(function)) checker.check(access);
  }
  return Error::success();
}

} // namespace culantro
