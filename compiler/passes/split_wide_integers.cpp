// __int128, and any wider multiple of 64 bits, becomes a list of 64-bit limbs, lowest first.
#include "compiler/passes/passes.h"
#include "compiler/passes/support.h"

using namespace llvm;

namespace culantro {
namespace {

using Limbs = SmallVector<Value*, 2>;

bool isWide(const Type* type) { return type->isIntegerTy() && type->getIntegerBitWidth() > 64; }
unsigned limbCount(const Type* type) { return type->getIntegerBitWidth() / 64; }

/// Bit by bit, on the wide type itself; the loop is split afterwards like any other code.
void expandDivision(BinaryOperator* division) {
  IRBuilder<> b(division);
  Type* type = division->getType();
  const Instruction::BinaryOps opcode = division->getOpcode();
  const bool isSigned = opcode == Instruction::SDiv || opcode == Instruction::SRem;
  const auto isNegative = [&](Value* x) { return isSigned ? b.CreateIsNeg(x) : b.getFalse(); };
  const auto negateIf = [&](Value* condition, Value* x) {
    return b.CreateSelect(condition, b.CreateNeg(x), x);
  };
  Value* dividendSign = isNegative(division->getOperand(0));
  Value* divisorSign = isNegative(division->getOperand(1));
  Value* dividend = negateIf(dividendSign, division->getOperand(0));
  Value* divisor = negateIf(divisorSign, division->getOperand(1));

  BasicBlock* before = division->getParent();
  BasicBlock* after = before->splitBasicBlock(division, "divided");
  auto* loop = BasicBlock::Create(b.getContext(), "divide", before->getParent(), after);
  before->getTerminator()->setSuccessor(0, loop);
  b.SetInsertPoint(loop);
  const auto carried = [&](Value* first) {
    PHINode* phi = b.CreatePHI(first->getType(), 2);
    phi->addIncoming(first, before);
    return phi;
  };
  const unsigned bits = type->getIntegerBitWidth();
  PHINode* steps = carried(b.getInt32(bits));
  PHINode* rest = carried(ConstantInt::get(type, 0));
  PHINode* digits = carried(dividend); // Quotient bits come in as dividend bits leave.
  Value* partial = b.CreateOr(b.CreateShl(rest, 1), b.CreateLShr(digits, bits - 1));
  Value* fits = b.CreateOr(b.CreateIsNeg(rest), b.CreateICmpUGE(partial, divisor));
  Value* remainder = b.CreateSelect(fits, b.CreateSub(partial, divisor), partial);
  Value* quotient = b.CreateOr(b.CreateShl(digits, 1), b.CreateZExt(fits, type));
  Value* stepsLeft = b.CreateSub(steps, b.getInt32(1));
  steps->addIncoming(stepsLeft, loop);
  rest->addIncoming(remainder, loop);
  digits->addIncoming(quotient, loop);
  b.CreateCondBr(b.CreateIsNull(stepsLeft), after, loop);

  b.SetInsertPoint(division);
  replace(division, opcode == Instruction::SDiv || opcode == Instruction::UDiv
                        ? negateIf(b.CreateXor(dividendSign, divisorSign), quotient)
                        : negateIf(dividendSign, remainder));
}

class LimbSplitter {
public:
  explicit LimbSplitter(Function& function)
      : function_(function), b_(function.getContext()), zero_(b_.getInt64(0)) {}

  Error run() {
    SmallVector<Instruction*> dead;
    for (Instruction* instruction : inDominanceOrder(function_)) {
      if (!isWide(instruction->getType()) &&
          none_of(instruction->operands(), [](Value* value) { return isWide(value->getType()); }))
        continue;
      b_.SetInsertPoint(instruction);
      const Limbs result = split(instruction);
      if (result.empty())
        return refuse(*instruction, Twine("'") + instruction->getOpcodeName() +
                                        "' on integers of more than 64 bits is not supported");
      if (isWide(instruction->getType()))
        limbs_[instruction] = result;
      else
        instruction->replaceAllUsesWith(result.front());
      dead.push_back(instruction);
    }
    for (Instruction* instruction : dead)
      if (auto* phi = dyn_cast<PHINode>(instruction))
        for (const auto [value, block] : zip(phi->incoming_values(), phi->blocks()))
          for (const auto [limb, incoming] : zip(limbsOf(phi), limbsOf(value)))
            cast<PHINode>(limb)->addIncoming(incoming, block);
    eraseAll(dead);
    return Error::success();
  }

private:
  Limbs limbsOf(Value* value) {
    if (const auto known = limbs_.find(value); known != limbs_.end()) return known->second;
    Limbs limbs(limbCount(value->getType()), zero_);
    if (const auto* constant = dyn_cast<ConstantInt>(value))
      for (const auto [index, limb] : enumerate(limbs))
        limb = b_.getInt(constant->getValue().extractBits(64, index * 64));
    return limbs;
  }

  Value* carryOf(Value* condition) { return b_.CreateZExt(condition, b_.getInt64Ty()); }

  Limbs add(const Limbs& x, const Limbs& y, Value* carry) {
    Limbs sums;
    for (const auto [left, right] : zip(x, y)) {
      Value* partial = b_.CreateAdd(left, right);
      sums.push_back(b_.CreateAdd(partial, carry));
      carry = carryOf(
          b_.CreateOr(b_.CreateICmpULT(partial, left), b_.CreateICmpULT(sums.back(), partial)));
    }
    return sums;
  }

  Limbs multiply(const Limbs& x, const Limbs& y) {
    const size_t count = x.size();
    Limbs total(count, zero_);
    for (size_t row = 0; row < count; ++row) {
      Limbs lows(count, zero_);
      Limbs highs(count, zero_);
      for (size_t column = row; column < count; ++column) {
        lows[column] = b_.CreateMul(x[column - row], y[row]);
        if (column + 1 < count)
          highs[column + 1] =
              callBuiltin(b_, "multiply_high64", b_.getInt64Ty(), {x[column - row], y[row]});
      }
      total = add(add(total, lows, zero_), highs, zero_);
    }
    return total;
  }

  Limbs shift(Instruction::BinaryOps opcode, Limbs x, Value* amount) {
    const bool left = opcode == Instruction::Shl;
    Value* fill = opcode == Instruction::AShr ? b_.CreateAShr(x.back(), 63) : zero_;
    // Reversed, a left shift also takes each limb from further along the list.
    if (left) std::ranges::reverse(x);
    Value* wholeLimbs = b_.CreateLShr(amount, 6);
    const auto source = [&](size_t index) {
      Value* chosen = fill;
      for (size_t from = index; from < x.size(); ++from)
        chosen = b_.CreateSelect(b_.CreateICmpEQ(wholeLimbs, b_.getInt64(from - index)), x[from],
                                 chosen);
      return chosen;
    };
    const Instruction::BinaryOps toward = left ? Instruction::Shl : Instruction::LShr;
    const Instruction::BinaryOps back = left ? Instruction::LShr : Instruction::Shl;
    Value* bits = b_.CreateAnd(amount, 63);
    Limbs result;
    for (size_t index = 0; index < x.size(); ++index) {
      Value* spill = b_.CreateBinOp(back, b_.CreateBinOp(back, source(index + 1), b_.getInt64(1)),
                                    b_.CreateXor(bits, 63));
      result.push_back(b_.CreateOr(b_.CreateBinOp(toward, source(index), bits), spill));
    }
    if (left) std::ranges::reverse(result);
    return result;
  }

  Limbs binary(BinaryOperator* operation) {
    Limbs x = limbsOf(operation->getOperand(0));
    Limbs y = limbsOf(operation->getOperand(1));
    if (operation->isShift()) return shift(operation->getOpcode(), x, y.front());
    switch (operation->getOpcode()) {
    case Instruction::Add: return add(x, y, zero_);
    case Instruction::Mul: return multiply(x, y);
    case Instruction::Sub:
      for (Value*& limb : y) limb = b_.CreateNot(limb);
      return add(x, y, b_.getInt64(1));
    default:
      for (const auto [left, right] : zip(x, y))
        left = b_.CreateBinOp(operation->getOpcode(), left, right);
      return x;
    }
  }

  /// The highest limb that differs decides.
  Value* compare(ICmpInst* comparison) {
    const Limbs x = limbsOf(comparison->getOperand(0));
    const Limbs y = limbsOf(comparison->getOperand(1));
    Value* result = b_.getInt1(comparison->isTrueWhenEqual());
    for (size_t index = 0; index < x.size(); ++index) {
      const bool isTop = index + 1 == x.size();
      Value* here =
          b_.CreateICmp(isTop || comparison->isEquality() ? comparison->getPredicate()
                                                          : comparison->getUnsignedPredicate(),
                        x[index], y[index]);
      result = b_.CreateSelect(b_.CreateICmpEQ(x[index], y[index]), result, here);
    }
    return result;
  }

  Limbs resize(Instruction* conversion) {
    Value* source = conversion->getOperand(0);
    Type* type = conversion->getType();
    const bool isSigned = isa<SExtInst>(conversion);
    Limbs limbs = isWide(source->getType())
                      ? limbsOf(source)
                      : Limbs{b_.CreateIntCast(source, b_.getInt64Ty(), isSigned)};
    if (!isWide(type)) return {b_.CreateTrunc(limbs.front(), type)};
    limbs.resize(limbCount(type), isSigned ? b_.CreateAShr(limbs.back(), 63) : zero_);
    return limbs;
  }

  Limbs split(Instruction* instruction) {
    if (auto* operation = dyn_cast<BinaryOperator>(instruction)) return binary(operation);
    if (auto* comparison = dyn_cast<ICmpInst>(instruction)) return {compare(comparison)};
    if (isa<ZExtInst, SExtInst, TruncInst>(instruction)) return resize(instruction);
    if (isa<FreezeInst>(instruction)) return limbsOf(instruction->getOperand(0));
    Limbs result;
    if (isa<PHINode>(instruction)) {
      while (result.size() < limbCount(instruction->getType()))
        result.push_back(b_.CreatePHI(b_.getInt64Ty(), 2));
    } else if (auto* select = dyn_cast<SelectInst>(instruction)) {
      for (const auto [yes, no] :
           zip(limbsOf(select->getTrueValue()), limbsOf(select->getFalseValue())))
        result.push_back(b_.CreateSelect(select->getCondition(), yes, no));
    }
    return result;
  }

  Function& function_;
  IRBuilder<> b_;
  Value* zero_;
  DenseMap<Value*, Limbs> limbs_;
};

} // namespace

Error splitWideIntegers(Function& function) {
  for (BinaryOperator* operation : collect<BinaryOperator>(function))
    if (operation->isIntDivRem() && isWide(operation->getType())) expandDivision(operation);
  return LimbSplitter(function).run();
}

} // namespace culantro
