// The device's compiler optimises our output as C, so it must be defined C. Arithmetic that may
// wrap is written on unsigned types; what LLVM knows cannot overflow is written on signed ones,
// which hands that knowledge on.
#include "compiler/opencl/instruction_printer.h"

#include "compiler/opencl/prelude.h"
#include "compiler/passes/support.h"

#include <llvm/ADT/StringExtras.h>
#include <llvm/IR/IntrinsicInst.h>

using namespace llvm;

namespace culantro::opencl {
namespace {

Sign signIf(bool isSigned) { return isSigned ? Sign::Signed : Sign::Unsigned; }
Sign settled(Sign sign) { return sign == Sign::Loose ? Sign::Unsigned : sign; }

bool isWholeVectorAccess(const Instruction& access) {
  return getLoadStoreAlignment(&access) >=
         storeBytes(*access.getModule(), getLoadStoreType(&access));
}

class InstructionPrinter {
public:
  InstructionPrinter(const Instruction& instruction, function_ref<Expression(const Value*)> lookUp)
      : instruction_(instruction), type_(instruction.getType()), lookUp_(lookUp) {}

  Expression print() {
    if (const auto* operation = dyn_cast<BinaryOperator>(&instruction_))
      return printBinary(*operation);
    if (const auto* comparison = dyn_cast<CmpInst>(&instruction_))
      return printComparison(*comparison);
    if (isa<CastInst>(instruction_)) return printCast();
    if (const auto* function = dyn_cast<CallInst>(&instruction_)) return printCall(*function);
    if (const auto* step = dyn_cast<GetElementPtrInst>(&instruction_)) return printStep(*step);
    if (isa<LoadInst, StoreInst>(instruction_)) return printAccess();
    switch (instruction_.getOpcode()) {
    case Instruction::FNeg: return prefix("-", operand(0));
    case Instruction::Select: return printSelect();
    case Instruction::ExtractElement: return element(operand(0), constantOperand(1));
    case Instruction::InsertElement:
    case Instruction::ShuffleVector: return printVector();
    default: return operand(0); // A freeze: no value is undefined in what we print.
    }
  }

private:
  Expression operand(unsigned index) const { return lookUp_(instruction_.getOperand(index)); }

  uint64_t constantOperand(unsigned index) const {
    return cast<ConstantInt>(instruction_.getOperand(index))->getZExtValue();
  }

  static Expression prefix(const char* symbol, const Expression& value) {
    return {symbol + value.binding(Precedence::Atom), value.type, value.sign, Precedence::Prefix};
  }

  /// The sign that spares a cast when either would do.
  static Sign commonSign(const Expression& left, const Expression& right) {
    return settled(left.literal ? right.sign : left.sign);
  }

  Expression integerOperation(StringRef symbol, Precedence precedence, Sign sign, Expression left,
                              Expression right) const {
    left = left.as(sign);
    right = right.as(sign);
    if (type_->getIntegerBitWidth() >= 32) return binary(left, symbol, right, precedence);
    // C would multiply two ushorts as ints, and might overflow.
    if (symbol == "*") left = left.castTo(Type::getInt32Ty(type_->getContext()), sign);
    Expression result = binary(left, symbol, right, precedence);
    result.type = type_;
    result.sign = Sign::Loose;
    return result;
  }

  Expression printLogic(const BinaryOperator& operation, const Expression& left,
                        const Expression& right) const {
    if (operation.getOpcode() == Instruction::Xor) {
      if (right.literal && right.literal->isOneValue()) return prefix("!", left);
      return binary(left, "!=", right, Precedence::Comparison);
    }
    // Not && and ||, which would ask for branches.
    return binary(left, operation.getOpcode() == Instruction::And ? "&" : "|", right,
                  Precedence::Logic);
  }

  Expression printBinary(const BinaryOperator& operation) const {
    const Expression left = operand(0);
    const Expression right = operand(1);
    if (type_->isIntegerTy(1)) return printLogic(operation, left, right);
    const auto integer = [&](StringRef symbol, Precedence precedence, Sign sign) {
      return integerOperation(symbol, precedence, sign, left, right);
    };
    const auto real = [&](StringRef symbol, Precedence precedence) {
      return binary(left.inRealArithmetic(), symbol, right.inRealArithmetic(), precedence);
    };
    const bool fits = isa<OverflowingBinaryOperator>(operation) && operation.hasNoSignedWrap();
    const auto* amount = dyn_cast_or_null<ConstantInt>(right.literal);
    switch (operation.getOpcode()) {
    case Instruction::FAdd: return real("+", Precedence::Sum);
    case Instruction::FSub: return real("-", Precedence::Sum);
    case Instruction::FMul: return real("*", Precedence::Product);
    case Instruction::Add:
      if (amount && amount->isNegative() && !amount->isMinValue(true))
        return integerOperation("-", Precedence::Sum, signIf(fits), left,
                                literal(ConstantInt::get(type_, -amount->getValue())));
      return integer("+", Precedence::Sum, signIf(fits));
    case Instruction::Sub: return integer("-", Precedence::Sum, signIf(fits));
    case Instruction::Mul: return integer("*", Precedence::Product, signIf(fits));
    case Instruction::SDiv: return integer("/", Precedence::Product, Sign::Signed);
    case Instruction::UDiv: return integer("/", Precedence::Product, Sign::Unsigned);
    case Instruction::SRem: return integer("%", Precedence::Product, Sign::Signed);
    case Instruction::URem: return integer("%", Precedence::Product, Sign::Unsigned);
    case Instruction::AShr: return integer(">>", Precedence::Bitwise, Sign::Signed);
    case Instruction::LShr: return integer(">>", Precedence::Bitwise, Sign::Unsigned);
    case Instruction::Shl:
      if (const unsigned bits = type_->getIntegerBitWidth();
          fits && amount && amount->getValue().ult(bits - 1))
        return integerOperation(
            "*", Precedence::Product, Sign::Signed, left,
            literal(ConstantInt::get(type_, APInt::getOneBitSet(bits, amount->getZExtValue()))));
      return integer("<<", Precedence::Bitwise, Sign::Unsigned);
    case Instruction::Or:
      if (cast<PossiblyDisjointInst>(operation).isDisjoint())
        return integer("+", Precedence::Sum, Sign::Signed);
      return integer("|", Precedence::Bitwise, commonSign(left, right));
    case Instruction::And: return integer("&", Precedence::Bitwise, commonSign(left, right));
    default: return integer("^", Precedence::Bitwise, commonSign(left, right));
    }
  }

  Expression printComparison(const CmpInst& comparison) const {
    const Expression left = operand(0);
    const Expression right = operand(1);
    CmpInst::Predicate predicate = comparison.getPredicate();
    // An unordered test is the negation of an ordered one.
    const bool negated = comparison.isFPPredicate() && CmpInst::isUnordered(predicate);
    if (negated) predicate = CmpInst::getInversePredicate(predicate);
    const StringRef name = CmpInst::getPredicateName(predicate).take_back(2);
    std::string symbol = name.starts_with("l") ? "<" : ">";
    if (name.ends_with("e")) symbol += "=";
    if (name == "eq" || name == "ne") symbol = name == "eq" ? "==" : "!=";
    const Sign sign =
        comparison.isEquality() ? commonSign(left, right) : signIf(comparison.isSigned());
    Expression result = binary(left.as(sign), symbol, right.as(sign), Precedence::Comparison);
    result.type = type_;
    return negated ? prefix("!", result) : result;
  }

  Expression printCast() const {
    const Expression source = operand(0);
    const bool fromBool = source.type->isIntegerTy(1);
    switch (instruction_.getOpcode()) {
    case Instruction::Trunc:
      if (!type_->isIntegerTy(1)) return source.castTo(type_, settled(source.sign));
      return {"(" + source.binding(Precedence::Prefix) + " & 1) != 0", type_, Sign::Signed,
              Precedence::Comparison};
    case Instruction::SExt:
      if (!fromBool) return widen(source.as(Sign::Signed));
      return prefix("-", source.castTo(type_, Sign::Loose));
    case Instruction::ZExt:
    case Instruction::UIToFP: return widen(source.as(signIf(instruction_.hasNonNeg())));
    case Instruction::SIToFP: return widen(source.as(Sign::Signed));
    default: return reinterpret(source.as(settled(source.sign)));
    }
  }

  Expression widen(const Expression& integer) const {
    const bool wasNarrow =
        type_->isFloatTy()
            ? isa<ZExtInst, SExtInst>(instruction_.getOperand(0)) && integer.type->isIntegerTy(32)
            : integer.type->isIntegerTy(8) && !type_->isIntegerTy(64);
    return integer.hiddenIf(wasNarrow).castTo(type_, Sign::Signed);
  }

  /// Doubles go by way of their bits, since they may be stored as those.
  Expression reinterpret(Expression source) const {
    Type* bits = Type::getInt64Ty(type_->getContext());
    if (source.type->isDoubleTy()) source = call("f64_bits", {source}, bits, Sign::Unsigned);
    if (type_->isDoubleTy())
      return call("f64_from_bits", {call("as_ulong", {source}, bits, Sign::Unsigned)}, type_,
                  Sign::Signed);
    return call("as_" + typeName(type_), {source}, type_, Sign::Signed);
  }

  Expression printSelect() const {
    const Expression yes = operand(1);
    const Expression no = operand(2);
    const Sign sign = commonSign(yes, no);
    return {operand(0).binding(Precedence::Logic) + " ? " +
                yes.as(sign).hiddenIf(type_->isIntegerTy(8)).binding(Precedence::Logic) + " : " +
                no.as(sign).binding(Precedence::Logic),
            type_, type_->getScalarSizeInBits() < 32 ? Sign::Loose : sign, Precedence::Conditional};
  }

  Expression printCall(const CallInst& function) const {
    const auto* extreme = dyn_cast<MinMaxIntrinsic>(&function);
    const Sign sign = signIf(extreme && extreme->isSigned());
    SmallVector<Expression> arguments;
    for (const Value* argument : function.args()) arguments.push_back(lookUp_(argument).as(sign));
    if (!extreme) return call(builtinName(&function), arguments, type_, Sign::Loose);
    return call(ICmpInst::isLT(extreme->getPredicate()) ? "min" : "max", arguments, type_, sign);
  }

  Expression printStep(const GetElementPtrInst& step) const {
    Expression offset = operand(1).as(Sign::Signed);
    if (const uint64_t stride = storeBytes(*step.getModule(), step.getSourceElementType());
        stride != 1)
      offset = binary(offset, "*", {utostr(stride)}, Precedence::Product);
    return binary(operand(0), "+", offset, Precedence::Sum);
  }

  Expression printAccess() const {
    Type* type = getLoadStoreType(&instruction_);
    const Value* pointer = getLoadStorePointerOperand(&instruction_);
    const bool isStore = isa<StoreInst>(instruction_);
    if (type->isVectorTy() && !isWholeVectorAccess(instruction_)) {
      SmallVector<Expression> arguments = {{"0"}, {view(type->getScalarType(), lookUp_(pointer))}};
      if (isStore) arguments.insert(arguments.begin(), operand(0));
      return call((isStore ? "vstore" : "vload") +
                      Twine(cast<FixedVectorType>(type)->getNumElements()),
                  arguments, type, Sign::Signed);
    }
    Expression place{"", type};
    if (isSpill(*pointer)) {
      place.text = lookUp_(pointer).text;
    } else if (indexesArray(instruction_, *pointer)) {
      const auto* step = cast<GetElementPtrInst>(pointer);
      const std::string base = view(type, lookUp_(step->getPointerOperand()));
      place.text = base + "[" + elementIndex(*step, type).text + "]";
    } else {
      place.text = view(type, lookUp_(pointer)) + "[0]";
    }
    if (!isStore) return place;
    return {place.text + " = " + operand(0).text};
  }

  Expression elementIndex(const GetElementPtrInst& step, Type* type) const {
    const auto* bytes = dyn_cast<ConstantInt>(step.getOperand(1));
    if (!bytes || !step.getSourceElementType()->isIntegerTy(8))
      return lookUp_(step.getOperand(1)).as(Sign::Signed);
    return {
        itostr(bytes->getSExtValue() / static_cast<int64_t>(storeBytes(*step.getModule(), type)))};
  }

  /// `pointer` as a pointer to `type`, which may alias anything.
  std::string view(const Type* type, const Expression& pointer) const {
    const unsigned space = pointer.type->getPointerAddressSpace();
    const char* macro = space == kSharedSpace ? "SHARED(" : "GLOBAL(";
    return (space == kPrivateSpace ? "PRIVATE(" : macro) +
           std::string(instruction_.isVolatile() ? "volatile " : "") + "any_" + typeName(type) +
           ", " + pointer.text + ")";
  }

  static Expression element(const Expression& vector, uint64_t index) {
    return {vector.binding(Precedence::Atom) + ".s" + utohexstr(index, true),
            vector.type->getScalarType()};
  }

  Expression printVector() const {
    const auto size = [](const Value* vector) {
      return cast<FixedVectorType>(vector->getType())->getNumElements();
    };
    SmallVector<Expression> elements;
    const auto add = [&](const Value* vector, unsigned index) {
      // A chain of inserts prints as one list.
      while (const auto* insert = dyn_cast<InsertElementInst>(vector)) {
        if (cast<ConstantInt>(insert->getOperand(2))->equalsInt(index))
          return elements.push_back(lookUp_(insert->getOperand(1)).as(Sign::Signed));
        vector = insert->getOperand(0);
      }
      const auto* constant = dyn_cast<Constant>(vector);
      elements.push_back(constant ? literal(constant->getAggregateElement(index))
                                  : element(lookUp_(vector), index));
    };
    if (const auto* shuffle = dyn_cast<ShuffleVectorInst>(&instruction_)) {
      const unsigned half = size(shuffle->getOperand(0));
      for (const int index :
           shuffle->getShuffleMask().take_front(shuffle->isZeroEltSplat() ? 1 : 16))
        add(shuffle->getOperand(std::max(index, 0) / half), std::max(index, 0) % half);
    } else {
      for (unsigned index = 0; index < size(&instruction_); ++index) add(&instruction_, index);
    }
    Expression result = call("(" + typeName(type_) + ")", elements, type_, Sign::Signed);
    result.precedence = Precedence::Prefix;
    return result;
  }

  const Instruction& instruction_;
  Type* type_;
  function_ref<Expression(const Value*)> lookUp_;
};

bool isKnownOperation(const Instruction& instruction) {
  if (const auto* comparison = dyn_cast<FCmpInst>(&instruction))
    return comparison->getOperand(0)->getType()->isFloatTy() &&
           !is_contained({CmpInst::FCMP_ONE, CmpInst::FCMP_UEQ, CmpInst::FCMP_ORD,
                          CmpInst::FCMP_UNO, CmpInst::FCMP_TRUE, CmpInst::FCMP_FALSE},
                         comparison->getPredicate());
  if (isa<ExtractElementInst, InsertElementInst>(instruction))
    return isa<ConstantInt>(instruction.getOperand(instruction.getNumOperands() - 1));
  if (isa<BinaryOperator, UnaryOperator>(instruction))
    return instruction.getType()->isIntegerTy() ||
           (instruction.getType()->getScalarType()->isFloatTy() &&
            instruction.getOpcode() != Instruction::FDiv &&
            instruction.getOpcode() != Instruction::FRem);
  if (isa<ICmpInst, TruncInst, ZExtInst, SExtInst, SIToFPInst, UIToFPInst, MinMaxIntrinsic>(
          instruction))
    return !instruction.getType()->isVectorTy();
  return isa<BitCastInst, SelectInst, FreezeInst, ShuffleVectorInst, GetElementPtrInst, LoadInst,
             StoreInst, AllocaInst, PHINode, BranchInst, SwitchInst, ReturnInst, UnreachableInst>(
      instruction);
}

} // namespace

Error checkPrintable(const Instruction& instruction) {
  const auto* function = dyn_cast<CallInst>(&instruction);
  if (function && !isa<MinMaxIntrinsic>(function)) {
    if (!preludeProvides(builtinName(function)) && !asKernelArgument(function) &&
        !asSharedArray(function))
      return refuse(instruction, "the intrinsic '" + function->getCalledOperand()->getName() +
                                     "' is not supported");
  } else if (!isKnownOperation(instruction)) {
    return refuse(instruction, Twine("the operation '") + instruction.getOpcodeName() + "' on '" +
                                   describe(instruction.getType()) + "' is not supported");
  }
  SmallVector<const Value*> values(function ? function->args() : instruction.operands());
  if (!instruction.getType()->isVoidTy()) values.push_back(&instruction);
  for (const Value* value : values) {
    if (isa<BasicBlock>(value)) continue;
    if (typeName(value->getType()).empty() || isa<ConstantExpr, GlobalValue, Argument>(value))
      return refuse(instruction,
                    "a value of type '" + describe(value->getType()) + "' is not supported here");
  }
  return Error::success();
}

Expression printInstruction(const Instruction& instruction,
                            function_ref<Expression(const Value*)> operand) {
  return InstructionPrinter(instruction, operand).print();
}

bool repeatsOperand(const Instruction& user, const Value& operand) {
  if (isa<InsertElementInst>(operand)) return false;
  return isa<InsertElementInst, ShuffleVectorInst>(user);
}

bool indexesArray(const Instruction& access, const Value& pointer) {
  const auto* step = dyn_cast<GetElementPtrInst>(&pointer);
  if (!step || getLoadStorePointerOperand(&access) != step || !isWholeVectorAccess(access))
    return false;
  const uint64_t size = storeBytes(*access.getModule(), getLoadStoreType(&access));
  if (storeBytes(*access.getModule(), step->getSourceElementType()) == size) return true;
  const auto* bytes = dyn_cast<ConstantInt>(step->getOperand(1));
  return bytes && step->getSourceElementType()->isIntegerTy(8) && bytes->getValue().urem(size) == 0;
}

bool isSpill(const Value& value) {
  const auto* slot = dyn_cast<AllocaInst>(&value);
  return slot && !slot->getAllocatedType()->isArrayTy();
}

} // namespace culantro::opencl
