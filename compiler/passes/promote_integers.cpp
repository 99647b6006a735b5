// The optimiser invents integers of any width. Each moves into the next one that exists, 8 to 64
// bits or a multiple of 64, with zeros above it. Arithmetic on i1 goes the same way, so that the
// printer's bool sees only logic.
//
//   %s = add i24 %a, %b    =>    %s = and (add i32 %a, %b), 0xffffff
#include "compiler/passes/passes.h"
#include "compiler/passes/support.h"

using namespace llvm;

namespace culantro {
namespace {

unsigned promotedWidth(unsigned bits) {
  return bits > 64 ? alignTo(bits, 64) : std::max(8U, bit_ceil(bits));
}

bool isOdd(const Type* type) {
  if (!type->isIntegerTy() || type->isIntegerTy(1)) return false;
  return promotedWidth(type->getIntegerBitWidth()) != type->getIntegerBitWidth();
}

bool touchesOdd(const Instruction* instruction) {
  return isOdd(instruction->getType()) || any_of(instruction->operands(), [](const Value* value) {
           return isOdd(value->getType());
         });
}

bool isArithmeticOnBool(const Instruction* instruction) {
  if (const auto* compare = dyn_cast<ICmpInst>(instruction))
    return compare->getOperand(0)->getType()->isIntegerTy(1) && !compare->isEquality();
  return instruction->getType()->isIntegerTy(1) && instruction->isBinaryOp() &&
         !instruction->isBitwiseLogicOp();
}

class Promoter {
public:
  explicit Promoter(Function& function) : function_(function), b_(function.getContext()) {}

  Error run() {
    SmallVector<Instruction*> dead;
    for (Instruction* instruction : inDominanceOrder(function_)) {
      if (!touchesOdd(instruction) && !isArithmeticOnBool(instruction)) continue;
      b_.SetInsertPoint(instruction);
      if (isa<SwitchInst, GetElementPtrInst>(instruction)) {
        promoteOperands(instruction);
        continue;
      }
      Value* result = promote(instruction);
      if (!result)
        return refuse(*instruction, Twine("'") + instruction->getOpcodeName() +
                                        "' on integers of this width is not supported");
      if (isOdd(instruction->getType()))
        promoted_[instruction] = result;
      else if (instruction->getType()->isIntegerTy())
        instruction->replaceAllUsesWith(b_.CreateTrunc(result, instruction->getType()));
      else
        instruction->replaceAllUsesWith(result);
      dead.push_back(instruction);
    }
    for (Instruction* instruction : dead)
      if (auto* phi = dyn_cast<PHINode>(instruction))
        for (const auto [value, block] : zip(phi->incoming_values(), phi->blocks()))
          cast<PHINode>(promoted_[phi])->addIncoming(zeroFilled(value), block);
    eraseAll(dead);
    return Error::success();
  }

private:
  IntegerType* promotedType(const Type* type) {
    return b_.getIntNTy(promotedWidth(type->getIntegerBitWidth()));
  }

  Value* zeroFilled(Value* value) {
    if (isa<UndefValue>(value)) return ConstantInt::get(promotedType(value->getType()), 0);
    if (Value* known = promoted_.lookup(value)) return known;
    return b_.CreateZExt(value, promotedType(value->getType()));
  }

  Value* signFilled(Value* value) {
    Value* wide = zeroFilled(value);
    const unsigned spare =
        wide->getType()->getIntegerBitWidth() - value->getType()->getIntegerBitWidth();
    return spare == 0 ? wide : b_.CreateAShr(b_.CreateShl(wide, spare), spare);
  }

  /// Cuts a result down to the bits of `type`.
  Value* masked(Value* value, const Type* type) {
    if (!isOdd(type)) return value;
    return b_.CreateAnd(value, APInt::getLowBitsSet(value->getType()->getIntegerBitWidth(),
                                                    type->getIntegerBitWidth()));
  }

  void promoteOperands(Instruction* instruction) {
    if (auto* choice = dyn_cast<SwitchInst>(instruction)) {
      choice->setCondition(zeroFilled(choice->getCondition()));
      for (auto& item : choice->cases())
        item.setValue(cast<ConstantInt>(zeroFilled(item.getCaseValue())));
      return;
    }
    for (Use& index : instruction->operands())
      if (isOdd(index->getType())) index = signFilled(index);
  }

  Value* promote(Instruction* instruction) {
    Type* type = instruction->getType();
    if (isa<PHINode>(instruction)) return b_.CreatePHI(promotedType(type), 2);
    Value* x = instruction->getOperand(0);
    if (auto* binary = dyn_cast<BinaryOperator>(instruction)) {
      const Instruction::BinaryOps opcode = binary->getOpcode();
      const bool isSignedDivision = opcode == Instruction::SDiv || opcode == Instruction::SRem;
      Value* y = binary->getOperand(1);
      x = isSignedDivision || opcode == Instruction::AShr ? signFilled(x) : zeroFilled(x);
      return masked(b_.CreateBinOp(opcode, x, isSignedDivision ? signFilled(y) : zeroFilled(y)),
                    type);
    }
    if (auto* compare = dyn_cast<ICmpInst>(instruction)) {
      const auto fill = [&](Value* v) {
        return compare->isSigned() ? signFilled(v) : zeroFilled(v);
      };
      x = fill(x);
      return b_.CreateICmp(compare->getPredicate(), x, fill(compare->getOperand(1)));
    }
    switch (instruction->getOpcode()) {
    case Instruction::Select:
      return b_.CreateSelect(x, zeroFilled(instruction->getOperand(1)),
                             zeroFilled(instruction->getOperand(2)));
    case Instruction::Freeze: return b_.CreateFreeze(zeroFilled(x));
    case Instruction::ZExt: return b_.CreateZExt(zeroFilled(x), promotedType(type));
    case Instruction::SExt: return masked(b_.CreateSExt(signFilled(x), promotedType(type)), type);
    case Instruction::Trunc: return masked(b_.CreateTrunc(zeroFilled(x), promotedType(type)), type);
    case Instruction::PtrToInt: return masked(b_.CreatePtrToInt(x, promotedType(type)), type);
    case Instruction::IntToPtr: return b_.CreateIntToPtr(zeroFilled(x), type);
    default: return nullptr;
    }
  }

  Function& function_;
  IRBuilder<> b_;
  DenseMap<Value*, Value*> promoted_;
};

} // namespace

Error promoteIntegers(Function& function) { return Promoter(function).run(); }

} // namespace culantro
