// Leaves the printer only the float operations that C defines exactly: +, -, *, simple comparisons
// and conversions from integers. Everything else, and everything on doubles, which a device may
// lack, becomes a call of the prelude.
#include "compiler/passes/passes.h"
#include "compiler/passes/support.h"

#include <llvm/ADT/StringSwitch.h>
#include <llvm/IR/IntrinsicInst.h>

using namespace llvm;

namespace culantro {
namespace {

/// The prelude's name for an intrinsic that maps directly, or empty.
StringRef preludeName(const IntrinsicInst& call) {
  StringRef name = Intrinsic::getBaseName(call.getIntrinsicID());
  name.consume_front("llvm.");
  const bool isFloat = call.getType()->isFloatTy();
  if (name == "sqrt" && isFloat && call.hasApproxFunc()) return "sqrt_fast";
  if (is_contained({"sqrt",  "fabs", "copysign", "fma",  "floor", "ceil", "trunc", "rint",  "round",
                    "ldexp", "sin",  "cos",      "tan",  "asin",  "acos", "atan",  "atan2", "sinh",
                    "cosh",  "tanh", "exp",      "exp2", "exp10", "log",  "log2",  "log10", "pow"},
                   name))
    return name;
  if (name == "minnum" || name == "minimumnum") return "fmin";
  if (name == "maxnum" || name == "maximumnum") return "fmax";
  if (name == "nearbyint" || name == "roundeven") return "rint";
  return StringSwitch<StringRef>(name).Case("powi", "pown").Case("fmuladd", "mad").Default("");
}

class FloatLowering {
public:
  explicit FloatLowering(Instruction* before) : b_(before) {}

  /// Null if the instruction stays as it is.
  Value* lower(Instruction* instruction) {
    if (auto* call = dyn_cast<IntrinsicInst>(instruction)) return lowerIntrinsic(call);
    if (auto* compare = dyn_cast<FCmpInst>(instruction))
      return lowerCompare(compare->getPredicate(), compare->getOperand(0), compare->getOperand(1));
    Type* type = instruction->getType();
    const SmallVector<Value*> operands(instruction->operands());
    const auto ifDouble = [&](StringRef name) {
      return type->getScalarType()->isDoubleTy() ? call(name, type, operands) : nullptr;
    };
    switch (instruction->getOpcode()) {
    case Instruction::FAdd: return ifDouble("add");
    case Instruction::FSub: return ifDouble("sub");
    case Instruction::FMul: return ifDouble("mul");
    case Instruction::FNeg: return ifDouble("neg");
    case Instruction::FRem: return call("fmod", type, operands);
    case Instruction::FDiv:
      if (!type->isFloatTy() || !instruction->hasApproxFunc()) return call("div", type, operands);
      return call(instruction->hasAllowReciprocal() ? "div_approx" : "div_fast", type, operands);
    case Instruction::FPExt: return callBuiltin(b_, "f64_from_f32", type, operands);
    case Instruction::FPTrunc: return callBuiltin(b_, "f64_to_f32", type, operands);
    case Instruction::SIToFP: return fromInteger(operands[0], type, true);
    case Instruction::UIToFP: return fromInteger(operands[0], type, false);
    case Instruction::FPToSI: return toInteger(operands[0], type, true);
    case Instruction::FPToUI: return toInteger(operands[0], type, false);
    default: return nullptr;
    }
  }

private:
  static std::string prefix(const Type* type) {
    std::string name = type->getScalarType()->isDoubleTy() ? "f64" : "f32";
    if (const auto* vector = dyn_cast<FixedVectorType>(type))
      name += "x" + std::to_string(vector->getNumElements());
    return name + "_";
  }

  Value* call(const Twine& name, Type* result, ArrayRef<Value*> operands) {
    return callBuiltin(b_, prefix(operands[0]->getType()) + name, result, operands);
  }

  Value* scale(Value* x, Value* exponent) { return call("ldexp", x->getType(), {x, exponent}); }

  Value* bitsOf(Value* x) {
    return b_.CreateBitCast(x, b_.getIntNTy(x->getType()->getPrimitiveSizeInBits()));
  }

  Value* lowerCompare(FCmpInst::Predicate predicate, Value* x, Value* y) {
    const auto ask = [&](StringRef name) {
      return b_.CreateIsNotNull(call(name, b_.getInt32Ty(), {x, y}));
    };
    const bool isDouble = x->getType()->isDoubleTy();
    switch (predicate) {
    case FCmpInst::FCMP_FALSE: return b_.getFalse();
    case FCmpInst::FCMP_OEQ: return isDouble ? ask("eq") : b_.CreateFCmpOEQ(x, y);
    case FCmpInst::FCMP_OLT: return isDouble ? ask("lt") : b_.CreateFCmpOLT(x, y);
    case FCmpInst::FCMP_OLE: return isDouble ? ask("le") : b_.CreateFCmpOLE(x, y);
    case FCmpInst::FCMP_OGT:
    case FCmpInst::FCMP_OGE:
      return isDouble ? lowerCompare(FCmpInst::getSwappedPredicate(predicate), y, x)
                      : b_.CreateFCmp(predicate, x, y);
    case FCmpInst::FCMP_ONE:
      return b_.CreateOr(lowerCompare(FCmpInst::FCMP_OLT, x, y),
                         lowerCompare(FCmpInst::FCMP_OGT, x, y));
    case FCmpInst::FCMP_ORD:
      return isDouble ? b_.CreateNot(ask("unordered"))
                      : b_.CreateAnd(b_.CreateFCmpOEQ(x, x), b_.CreateFCmpOEQ(y, y));
    default: return b_.CreateNot(lowerCompare(FCmpInst::getInversePredicate(predicate), x, y));
    }
  }

  Value* fromInteger(Value* x, Type* type, bool isSigned) {
    const unsigned bits = x->getType()->getIntegerBitWidth();
    if (bits > 64) return fromWideInteger(x, type, isSigned);
    x = b_.CreateIntCast(x, b_.getIntNTy(bits <= 32 ? 32 : 64), isSigned);
    if (type->isFloatTy()) return isSigned ? b_.CreateSIToFP(x, type) : b_.CreateUIToFP(x, type);
    return callBuiltin(b_, Twine("f64_from_") + (isSigned ? "i" : "u") + (bits <= 32 ? "32" : "64"),
                       type, {x});
  }

  /// Converts the top 64 bits, with one more set if any lower bit is, and scales the result.
  Value* fromWideInteger(Value* x, Type* type, bool isSigned) {
    if (isSigned) {
      Value* negative = b_.CreateIsNeg(x);
      Value* size = fromWideInteger(b_.CreateSelect(negative, b_.CreateNeg(x), x), type, false);
      return b_.CreateSelect(negative, negate(size), size);
    }
    Type* wide = x->getType();
    Value* zeros = b_.CreateBinaryIntrinsic(Intrinsic::ctlz, x, b_.getFalse());
    Value* excess = b_.CreateBinaryIntrinsic(
        Intrinsic::usub_sat, ConstantInt::get(wide, wide->getIntegerBitWidth() - 64), zeros);
    Value* top = b_.CreateLShr(x, excess);
    Value* inexact = b_.CreateICmpNE(b_.CreateShl(top, excess), x);
    top =
        b_.CreateOr(b_.CreateTrunc(top, b_.getInt64Ty()), b_.CreateZExt(inexact, b_.getInt64Ty()));
    return scale(fromInteger(top, type, false), b_.CreateTrunc(excess, b_.getInt32Ty()));
  }

  Value* negate(Value* x) {
    return x->getType()->isDoubleTy() ? call("neg", x->getType(), {x}) : b_.CreateFNeg(x);
  }

  Value* toInteger(Value* x, Type* type, bool isSigned) {
    const unsigned bits = type->getIntegerBitWidth();
    if (bits > 64) return toWideInteger(x, type, isSigned);
    IntegerType* word = b_.getIntNTy(bits <= 32 ? 32 : 64);
    Value* result = call(Twine(isSigned ? "to_i" : "to_u") + Twine(word->getBitWidth()), word, {x});
    if (word == type) return result;
    const auto clamp = [&](Intrinsic::ID id, const APInt& limit) {
      result =
          b_.CreateBinaryIntrinsic(id, result, b_.CreateIntCast(b_.getInt(limit), word, isSigned));
    };
    if (isSigned) clamp(Intrinsic::smax, APInt::getSignedMinValue(bits));
    clamp(isSigned ? Intrinsic::smin : Intrinsic::umin,
          isSigned ? APInt::getSignedMaxValue(bits) : APInt::getMaxValue(bits));
    return b_.CreateTrunc(result, type);
  }

  /// Converts the value scaled down to 64 bits, which is exact, and shifts the result back up.
  Value* toWideInteger(Value* x, Type* type, bool isSigned) {
    Value* size = call("fabs", x->getType(), {x});
    Value* excess = b_.CreateBinaryIntrinsic(
        Intrinsic::smax, b_.CreateSub(exponentOf(size), b_.getInt32(63)), b_.getInt32(0));
    Value* top = toInteger(scale(size, b_.CreateNeg(excess)), b_.getInt64Ty(), false);
    Value* result = b_.CreateShl(b_.CreateZExt(top, type), b_.CreateZExt(excess, type));
    return isSigned ? b_.CreateSelect(b_.CreateIsNeg(bitsOf(x)), b_.CreateNeg(result), result)
                    : result;
  }

  /// The unbiased exponent field of a value without a sign.
  Value* exponentOf(Value* size) {
    const fltSemantics& format = size->getType()->getFltSemantics();
    Value* field = b_.CreateLShr(bitsOf(size), APFloat::semanticsPrecision(format) - 1);
    return b_.CreateSub(b_.CreateTrunc(field, b_.getInt32Ty()),
                        b_.getInt32(APFloat::semanticsMaxExponent(format)));
  }

  /// Each class is a range of the bits below the sign.
  Value* isInClass(Value* x, FPClassTest test) {
    const fltSemantics& format = x->getType()->getFltSemantics();
    const APInt normal = APFloat::getSmallestNormalized(format).bitcastToAPInt();
    const APInt infinity = APFloat::getInf(format).bitcastToAPInt();
    const APInt quiet = APFloat::getQNaN(format).bitcastToAPInt();
    const APInt zero = APInt::getZero(normal.getBitWidth());
    const APInt end = APInt::getSignMask(normal.getBitWidth());
    Value* negative = b_.CreateIsNeg(bitsOf(x));
    Value* size = b_.CreateAnd(bitsOf(x), end - 1);
    Value* result = b_.getFalse();
    const auto add = [&](FPClassTest classes, const APInt& from, const APInt& to) {
      if (!(test & classes)) return;
      Value* inside = b_.CreateICmpULT(b_.CreateSub(size, b_.getInt(from)), b_.getInt(to - from));
      if ((test & classes) != classes)
        inside =
            b_.CreateAnd(inside, test & classes & fcNegative ? negative : b_.CreateNot(negative));
      result = b_.CreateOr(inside, result);
    };
    add(fcZero, zero, zero + 1);
    add(fcSubnormal, zero + 1, normal);
    add(fcNormal, normal, infinity);
    add(fcInf, infinity, infinity + 1);
    add(fcSNan, infinity + 1, quiet);
    add(fcQNan, quiet, end);
    return result;
  }

  Value* pair(Type* type, Value* first, Value* second) {
    return b_.CreateInsertValue(b_.CreateInsertValue(PoisonValue::get(type), first, 0), second, 1);
  }

  Value* splitExponent(Value* x, Type* type) {
    Value* tiny = isInClass(x, fcSubnormal);
    Value* normal = b_.CreateSelect(tiny, scale(x, b_.getInt32(64)), x);
    Value* exponent = b_.CreateAdd(exponentOf(call("fabs", x->getType(), {normal})),
                                   b_.CreateSelect(tiny, b_.getInt32(1 - 64U), b_.getInt32(1)));
    exponent = b_.CreateSelect(isInClass(x, fcZero | fcInf | fcNan), b_.getInt32(0), exponent);
    return pair(type, scale(x, b_.CreateNeg(exponent)), exponent);
  }

  /// llvm.minimum and llvm.maximum, which pass on a NaN and order the zeros.
  Value* extremeOrNan(Value* x, Value* y, bool isMinimum) {
    Type* type = x->getType();
    Value* zero =
        b_.CreateBinOp(isMinimum ? Instruction::Or : Instruction::And, bitsOf(x), bitsOf(y));
    Value* result =
        b_.CreateSelect(lowerCompare(FCmpInst::FCMP_OEQ, x, y), b_.CreateBitCast(zero, type),
                        call(isMinimum ? "fmin" : "fmax", type, {x, y}));
    return b_.CreateSelect(lowerCompare(FCmpInst::FCMP_ORD, x, y), result,
                           ConstantFP::getQNaN(type));
  }

  Value* lowerIntrinsic(IntrinsicInst* intrinsic) {
    if (intrinsic->getIntrinsicID() == Intrinsic::fmuladd && intrinsic->getType()->isVectorTy())
      return call("mad", intrinsic->getType(), SmallVector<Value*>(intrinsic->args()));
    if (intrinsic->arg_empty() || !intrinsic->getArgOperand(0)->getType()->isFloatingPointTy())
      return nullptr;
    Type* type = intrinsic->getType();
    const SmallVector<Value*> operands(intrinsic->args());
    if (const StringRef name = preludeName(*intrinsic); !name.empty())
      return call(name, type, operands);
    Value* x = operands[0];
    const auto apply = [&](StringRef name) { return call(name, x->getType(), {x}); };
    // By name, since LLVM 19 does not have it.
    if (Intrinsic::getBaseName(intrinsic->getIntrinsicID()) == "llvm.sincos")
      return pair(type, apply("sin"), apply("cos"));
    switch (intrinsic->getIntrinsicID()) {
    case Intrinsic::fptosi_sat: return toInteger(x, type, true);
    case Intrinsic::fptoui_sat: return toInteger(x, type, false);
    case Intrinsic::lround:
    case Intrinsic::llround: return toInteger(apply("round"), type, true);
    case Intrinsic::lrint:
    case Intrinsic::llrint: return toInteger(apply("rint"), type, true);
    case Intrinsic::minimum: return extremeOrNan(x, operands[1], true);
    case Intrinsic::maximum: return extremeOrNan(x, operands[1], false);
    case Intrinsic::frexp: return splitExponent(x, type);
    case Intrinsic::is_fpclass:
      return isInClass(x, static_cast<FPClassTest>(cast<ConstantInt>(operands[1])->getZExtValue()));
    default: return nullptr;
    }
  }

  IRBuilder<> b_;
};

Type* unsupportedFloatType(const Instruction& instruction) {
  SmallVector<Type*> types = {instruction.getType()};
  for (const Value* operand : instruction.operands()) types.push_back(operand->getType());
  for (Type* type : types)
    if (type->isFloatingPointTy() && !type->isFloatTy() && !type->isDoubleTy()) return type;
  return nullptr;
}

} // namespace

Error lowerFloats(Function& function) {
  for (Instruction* instruction : collect(function)) {
    if (Type* type = unsupportedFloatType(*instruction))
      return refuse(*instruction, "the floating-point type '" + describe(type) +
                                      "' is not supported in device code");
    if (Value* replacement = FloatLowering(instruction).lower(instruction))
      replace(instruction, replacement);
  }
  return Error::success();
}

} // namespace culantro
