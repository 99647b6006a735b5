// CUDA has one kind of pointer: 64 bits, comparable, storable, and able to point anywhere. An
// OpenCL C 1.2 pointer belongs to one address space and has no portable numeric value.
//
// So each CUDA pointer gets two twins, which repeat its arithmetic from its origins:
//   - its *address*, a 64-bit integer, which is what is stored, compared and cast;
//   - its *typed pointer*, which is what is dereferenced, if it has only one space.
// A twin is built only where it is needed, so `out[i] = in[i]` makes no address at all. A pointer
// of several possible spaces has just its address, and each access branches on the window it lies
// in:
//
//   %v = load float, ptr %p    =>    if (%p.address >> 32 == shared window) arena[low half]
//                                    else global_pointer(%p.address)[0]
#include "compiler/passes/passes.h"
#include "compiler/passes/place_arrays.h"
#include "compiler/passes/space_inference.h"
#include "compiler/passes/support.h"

#include <llvm/ADT/MapVector.h>
#include <llvm/Analysis/ValueTracking.h>
#include <llvm/Transforms/Utils/BasicBlockUtils.h>

using namespace llvm;

namespace culantro {
namespace {

using image::ArgumentKind;

unsigned addressSpaceOf(Space space) {
  if (space == InShared) return kSharedSpace;
  return space == InPrivate ? kPrivateSpace : kGlobalSpace;
}

uint64_t windowOf(Space space) { return space == InShared ? kSharedWindow : kPrivateWindow; }

bool isOrigin(const Value* pointer) {
  return isa<AllocaInst>(pointer) || asKernelArgument(pointer) || asSharedArray(pointer);
}

class PointerLowering {
public:
  explicit PointerLowering(Function& kernel)
      : kernel_(kernel), spaces_(kernel), placement_(kernel), b_(kernel.getContext()) {}

  Error run() {
    const SmallVector<Instruction*, 0> code = inDominanceOrder(kernel_);
    for (Instruction* instruction : code) {
      if (instruction->getType()->isPtrOrPtrVectorTy() && !isOrigin(instruction) &&
          !isUnderstood(instruction))
        return refuse(*instruction, Twine("a pointer made by '") + instruction->getOpcodeName() +
                                        "' is not supported");
      if (instruction->getType()->isPointerTy() && !isOrigin(instruction))
        old_.push_back(instruction);
    }
    for (Instruction* instruction : code)
      if (!instruction->getType()->isPointerTy()) lowerUses(instruction);
    while (!openPhis_.empty()) completePhi(openPhis_.pop_back_val());
    // Only now, since a twin may have been built from any of them.
    for (const auto& [old, replacement] : replaced_) old->replaceAllUsesWith(replacement);
    for (Instruction* old : make_first_range(replaced_)) old_.push_back(old);
    for (const Dispatch& dispatch : dispatches_) branchOnSpace(dispatch);
    eraseAll(old_);
    placement_.finish();
    return Error::success();
  }

private:
  struct OpenPhi {
    PHINode* old;
    PHINode* twin;
  };
  struct Dispatch {
    Instruction* access;
    unsigned operand;
    WeakTrackingVH address;
    Spaces spaces;
  };

  static bool isUnderstood(const Instruction* pointer) {
    return pointer->getType()->isPointerTy() &&
           (isa<GetElementPtrInst, PHINode, SelectInst, AddrSpaceCastInst, BitCastInst, FreezeInst,
                IntToPtrInst>(pointer) ||
            builtinName(pointer) == "shared_pointer");
  }

  /// The space of a pointer that has a typed twin. Only global pointers have a usable null.
  std::optional<Space> soleSpace(const Value* pointer) const {
    const Spaces spaces = spaces_.of(pointer);
    if (spaces == InShared || spaces == InPrivate) return static_cast<Space>(spaces);
    if ((spaces & (InShared | InPrivate)) == 0) return InGlobal;
    return std::nullopt;
  }

  void lowerUses(Instruction* user) {
    b_.SetInsertPoint(user);
    const StringRef builtin = builtinName(user);
    if (isa<PtrToIntInst>(user)) {
      replaced_.emplace_back(user,
                             b_.CreateZExtOrTrunc(address(user->getOperand(0)), user->getType()));
    } else if (auto* compare = dyn_cast<ICmpInst>(user);
               compare && compare->getOperand(0)->getType()->isPointerTy()) {
      Value* left = address(compare->getOperand(0));
      replaced_.emplace_back(
          user, b_.CreateICmp(compare->getPredicate(), left, address(compare->getOperand(1))));
    } else if (builtin == "is_shared" || builtin == "is_private") {
      const Space space = builtin == "is_shared" ? InShared : InPrivate;
      Value* pointer = user->getOperand(0);
      const std::optional<Space> known = soleSpace(pointer);
      replaced_.emplace_back(
          user, b_.CreateZExt(known ? b_.getInt1(known == space) : isIn(address(pointer), space),
                              user->getType()));
    } else {
      lowerAccesses(user);
    }
  }

  void lowerAccesses(Instruction* user) {
    auto* call = dyn_cast<CallInst>(user);
    bool retyped = false;
    for (Use& use : call ? call->args() : user->operands()) {
      if (!use->getType()->isPointerTy()) continue;
      if (const std::optional<Space> space = soleSpace(use)) {
        Value* pointer = typed(use, *space);
        retyped |= pointer->getType() != use->getType();
        use.set(pointer);
      } else {
        dispatches_.push_back({user, use.getOperandNo(), address(use), spaces_.of(use)});
      }
    }
    if (call && retyped) {
      const SmallVector<Value*> arguments(call->args());
      call->setCalledFunction(b_.GetInsertBlock()->getModule()->getOrInsertFunction(
          call->getCalledOperand()->getName(),
          FunctionType::get(call->getType(),
                            to_vector(map_range(arguments, [](Value* v) { return v->getType(); })),
                            false)));
    }
  }

  Value* isIn(Value* address, Space space) {
    return b_.CreateICmpEQ(b_.CreateTrunc(b_.CreateLShr(address, 32), b_.getInt32Ty()),
                           b_.getInt32(windowOf(space) >> 32));
  }

  /// The low half of an address, which is negative for a pointer just before its array. Intel's CPU
  /// compiler loses the factor from a sign-extended `(int)(get_local_id(0) * 4)`, so it is biased.
  Value* offsetInWindow(Value* address) {
    constexpr uint32_t kBias = 1U << 30;
    Value* biased = b_.CreateAdd(b_.CreateTrunc(address, b_.getInt32Ty()), b_.getInt32(kBias));
    return b_.CreateSub(b_.CreateZExt(biased, b_.getInt64Ty()), b_.getInt64(kBias));
  }

  Value* fromAddress(Value* address, Space space) {
    if (space != InGlobal)
      return b_.CreatePtrAdd(space == InShared ? placement_.arena() : placement_.frame(),
                             offsetInWindow(address));
    Value* table = kernelArgument(kernel_, {{ArgumentKind::SlabTable}}, b_.getInt32Ty(), "slabs");
    return callBuiltin(b_, "global_pointer", b_.getPtrTy(kGlobalSpace), {table, address});
  }

  /// Tries shared, then private, then global memory; the last candidate needs no test.
  void branchOnSpace(const Dispatch& dispatch) {
    Instruction* access = dispatch.access;
    Spaces left = dispatch.spaces & ~Spaces{MayBeNull};
    for (const Space space : {InShared, InPrivate, InGlobal}) {
      if (!(left & space)) continue;
      left &= ~Spaces{space};
      Instruction* here = access;
      if (left != 0) {
        b_.SetInsertPoint(access);
        Instruction* yes = nullptr;
        Instruction* no = nullptr;
        SplitBlockAndInsertIfThenElse(isIn(dispatch.address, space), access->getIterator(), &yes,
                                      &no);
        BasicBlock* join = access->getParent();
        here = access->clone();
        here->insertBefore(yes->getIterator());
        access->moveBefore(positionArgument(no));
        joinResults(here, access, join);
      }
      b_.SetInsertPoint(here);
      here->setOperand(dispatch.operand, fromAddress(dispatch.address, space));
    }
  }

  static void joinResults(Instruction* first, Instruction* second, BasicBlock* join) {
    if (second->use_empty()) return;
    PHINode* result = PHINode::Create(second->getType(), 2, second->getName(), join->begin());
    second->replaceAllUsesWith(result);
    result->addIncoming(first, first->getParent());
    result->addIncoming(second, second->getParent());
  }

  /// Builds a twin just before the pointer itself, once.
  Value* twin(DenseMap<Value*, Value*>& twins, Instruction* pointer, Type* type,
              function_ref<Value*(Value*)> twinOf, function_ref<Value*()> make) {
    if (Value* known = twins.lookup(pointer)) return known;
    const IRBuilderBase::InsertPointGuard restore(b_);
    b_.SetInsertPoint(pointer);
    Value* result = nullptr;
    if (auto* phi = dyn_cast<PHINode>(pointer)) {
      result = b_.CreatePHI(type, phi->getNumIncomingValues());
      openPhis_.push_back({phi, cast<PHINode>(result)});
    } else if (auto* select = dyn_cast<SelectInst>(pointer)) {
      Value* yes = twinOf(select->getTrueValue());
      result = b_.CreateSelect(select->getCondition(), yes, twinOf(select->getFalseValue()));
    } else if (isa<AddrSpaceCastInst, BitCastInst, FreezeInst>(pointer)) {
      result = twinOf(pointer->getOperand(0));
    } else {
      result = make();
    }
    if (isa<Instruction>(result) && !result->hasName()) result->setName(pointer->getName());
    return twins[pointer] = result;
  }

  void completePhi(const OpenPhi& phi) {
    for (const auto [value, block] : zip(phi.old->incoming_values(), phi.old->blocks()))
      phi.twin->addIncoming(phi.twin->getType()->isPointerTy() ? typed(value, *soleSpace(phi.old))
                                                               : address(value),
                            block);
  }

  /// Calls `step` with each index and its stride; the last has the constant part and stride 1.
  void forEachStep(GetElementPtrInst* gep, function_ref<void(Value*, uint64_t)> step) {
    OffsetTerms indices;
    APInt constant(64, 0);
    gep->collectOffset(kernel_.getDataLayout(), 64, indices, constant);
    for (const auto& [index, stride] : indices)
      step(b_.CreateSExt(index, b_.getInt64Ty()), stride.getZExtValue());
    if (!constant.isZero()) step(b_.getInt(constant), 1);
  }

  Value* typed(Value* value, Space space) {
    PointerType* type = b_.getPtrTy(addressSpaceOf(space));
    auto* pointer = dyn_cast<Instruction>(value);
    if (!pointer || (spaces_.of(pointer) & space) == 0) return ConstantPointerNull::get(type);
    if (isOrigin(pointer)) return pointer;
    const auto twinOf = [&](Value* other) { return typed(other, space); };
    return twin(typed_, pointer, type, twinOf, [&]() -> Value* {
      auto* gep = dyn_cast<GetElementPtrInst>(pointer);
      if (!gep || (!gep->isInBounds() && (spaces_.of(gep->getPointerOperand()) & MayBeNull)))
        return fromAddress(address(pointer), space);
      Value* result = twinOf(gep->getPointerOperand());
      forEachStep(gep, [&](Value* index, uint64_t stride) {
        Type* byte = b_.getInt8Ty();
        result = b_.CreateGEP(stride == 1 ? byte : ArrayType::get(byte, stride), result, index);
      });
      return result;
    });
  }

  Value* address(Value* value) {
    auto* pointer = dyn_cast<Instruction>(value);
    if (!pointer) return b_.getInt64(0);
    const auto twinOf = [&](Value* other) { return address(other); };
    return twin(addresses_, pointer, b_.getInt64Ty(), twinOf, [&]() -> Value* {
      if (isOrigin(pointer)) return addressOfOrigin(pointer);
      Value* source = pointer->getOperand(0);
      if (!isa<GetElementPtrInst>(pointer)) {
        Value* number = b_.CreateZExt(source, b_.getInt64Ty());
        const bool isOffset =
            isa<CallInst>(pointer) || pointer->getType()->getPointerAddressSpace() == kSharedSpace;
        return isOffset ? b_.CreateOr(number, kSharedWindow) : number;
      }
      Value* result = address(source);
      forEachStep(cast<GetElementPtrInst>(pointer), [&](Value* index, uint64_t stride) {
        result = b_.CreateAdd(result, b_.CreateMul(index, b_.getInt64(stride)));
      });
      return result;
    });
  }

  Value* addressOfOrigin(Instruction* origin) {
    const auto space = static_cast<Space>(spaces_.of(origin));
    if (space != InGlobal) return b_.getInt64(windowOf(space) + placement_.offsetOf(origin));
    image::Argument source = asKernelArgument(origin)->source;
    source.kind = source.kind == ArgumentKind::Variables ? ArgumentKind::VariablesAddress
                                                         : ArgumentKind::Value;
    return kernelArgument(kernel_, {source}, b_.getInt64Ty(), origin->getName() + "_address");
  }

  Function& kernel_;
  SpaceInference spaces_;
  ArrayPlacement placement_;
  IRBuilder<> b_;
  DenseMap<Value*, Value*> typed_;
  DenseMap<Value*, Value*> addresses_;
  SmallVector<OpenPhi> openPhis_;
  SmallVector<Dispatch> dispatches_;
  SmallVector<std::pair<Instruction*, WeakTrackingVH>> replaced_;
  SmallVector<Instruction*> old_;
};

} // namespace

Error lowerPointers(Function& function) {
  if (Error error = declareArrays(function)) return error;
  return PointerLowering(function).run();
}

} // namespace culantro
