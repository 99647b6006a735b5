// Integer intrinsics become OpenCL builtins where there is one of the right width, and plain
// instructions otherwise. The expansions hold at any width; later passes make the width legal.
#include "compiler/passes/passes.h"
#include "compiler/passes/support.h"

#include <llvm/IR/IntrinsicInst.h>

using namespace llvm;

namespace culantro {
namespace {

class Expander {
public:
  explicit Expander(Instruction* before) : b_(before) {}

  /// Null for an intrinsic that is not about integers.
  Value* expand(IntrinsicInst* call) {
    if (auto* checked = dyn_cast<WithOverflowInst>(call)) return withOverflow(checked);
    if (auto* saturating = dyn_cast<SaturatingInst>(call)) return saturate(saturating);
    if (!call->getType()->isIntegerTy() || call->arg_empty()) return nullptr;
    Value* x = call->getArgOperand(0);
    if (auto* extreme = dyn_cast<MinMaxIntrinsic>(call))
      return b_.CreateSelect(b_.CreateICmp(extreme->getPredicate(), x, extreme->getRHS()), x,
                             extreme->getRHS());
    if (auto* order = dyn_cast<CmpIntrinsic>(call)) {
      const auto holds = [&](ICmpInst::Predicate predicate) {
        return b_.CreateZExt(b_.CreateICmp(predicate, x, order->getRHS()), call->getType());
      };
      return b_.CreateSub(holds(order->getGTPredicate()), holds(order->getLTPredicate()));
    }
    switch (call->getIntrinsicID()) {
    case Intrinsic::abs: return b_.CreateSelect(b_.CreateIsNeg(x), b_.CreateNeg(x), x);
    case Intrinsic::ctpop: return countOnes(x);
    case Intrinsic::ctlz: return countLeadingZeros(x);
    case Intrinsic::cttz:
      return countOnes(b_.CreateAnd(b_.CreateNot(x), b_.CreateSub(x, constant(x, 1))));
    case Intrinsic::bswap: return reverse(x, "reverse_bytes");
    case Intrinsic::bitreverse: return reverse(x, "reverse_bits");
    case Intrinsic::fshl: return funnelShift(call, true);
    case Intrinsic::fshr: return funnelShift(call, false);
    default: return nullptr;
    }
  }

private:
  static unsigned width(const Value* x) { return x->getType()->getIntegerBitWidth(); }
  static Value* constant(const Value* like, uint64_t value) {
    return ConstantInt::get(like->getType(), APInt(64, value).zextOrTrunc(width(like)));
  }

  Value* resize(Value* x, unsigned bits) { return b_.CreateZExtOrTrunc(x, b_.getIntNTy(bits)); }
  /// The bits of `x` above its lowest `low`.
  Value* above(Value* x, unsigned low) { return resize(b_.CreateLShr(x, low), width(x) - low); }

  /// Calls the prelude's NAME32 or NAME64 on a value of at most 64 bits, widened with zeros.
  Value* callWidened(StringRef name, Value* x) {
    Value* wide = resize(x, width(x) <= 32 ? 32 : 64);
    return callBuiltin(b_, name + Twine(width(wide)), wide->getType(), {wide});
  }

  Value* countOnes(Value* x) {
    if (width(x) <= 64) return resize(callWidened("count_ones", x), width(x));
    return b_.CreateAdd(resize(countOnes(resize(x, 64)), width(x)),
                        resize(countOnes(above(x, 64)), width(x)));
  }

  Value* countLeadingZeros(Value* x) {
    if (width(x) <= 64) {
      Value* count = callWidened("count_leading_zeros", x);
      return resize(b_.CreateSub(count, constant(count, width(count) - width(x))), width(x));
    }
    Value* high = above(x, 64);
    Value* inLow = resize(countLeadingZeros(resize(x, 64)), width(x));
    return b_.CreateSelect(b_.CreateIsNull(high), b_.CreateAdd(inLow, constant(x, width(high))),
                           resize(countLeadingZeros(high), width(x)));
  }

  Value* reverse(Value* x, StringRef name) {
    if (width(x) <= 32) return resize(b_.CreateLShr(callWidened(name, x), 32 - width(x)), width(x));
    Value* low = resize(reverse(resize(x, 32), name), width(x));
    return b_.CreateOr(b_.CreateShl(low, width(x) - 32),
                       resize(reverse(above(x, 32), name), width(x)));
  }

  Value* funnelShift(IntrinsicInst* call, bool left) {
    Value* high = call->getArgOperand(0);
    Value* low = call->getArgOperand(1);
    Value* amount = call->getArgOperand(2);
    amount = isPowerOf2_32(width(high)) ? b_.CreateAnd(amount, width(high) - 1)
                                        : b_.CreateURem(amount, constant(high, width(high)));
    // Two steps, since one shift by the whole width is undefined.
    Value* rest = b_.CreateSub(constant(high, width(high) - 1), amount);
    if (left)
      return b_.CreateOr(b_.CreateShl(high, amount), b_.CreateLShr(b_.CreateLShr(low, 1), rest));
    return b_.CreateOr(b_.CreateShl(b_.CreateShl(high, 1), rest), b_.CreateLShr(low, amount));
  }

  Value* overflows(BinaryOpIntrinsic* call, Value* result) {
    Value* x = call->getLHS();
    Value* y = call->getRHS();
    if (call->getBinaryOp() == Instruction::Mul) {
      const auto widen = [&](Value* v) {
        return b_.CreateIntCast(v, b_.getIntNTy(2 * width(x)), call->isSigned());
      };
      return b_.CreateICmpNE(b_.CreateMul(widen(x), widen(y)), widen(result));
    }
    const bool adds = call->getBinaryOp() == Instruction::Add;
    if (!call->isSigned()) return adds ? b_.CreateICmpULT(result, x) : b_.CreateICmpULT(x, y);
    return b_.CreateIsNeg(
        b_.CreateAnd(b_.CreateXor(x, result), b_.CreateXor(y, adds ? result : x)));
  }

  Value* withOverflow(WithOverflowInst* call) {
    Value* result = b_.CreateBinOp(call->getBinaryOp(), call->getLHS(), call->getRHS());
    Value* pair = b_.CreateInsertValue(PoisonValue::get(call->getType()), result, 0);
    return b_.CreateInsertValue(pair, overflows(call, result), 1);
  }

  Value* saturate(SaturatingInst* call) {
    Value* x = call->getLHS();
    Value* result = b_.CreateBinOp(call->getBinaryOp(), x, call->getRHS());
    Value* limit = nullptr;
    if (call->isSigned())
      limit = b_.CreateSelect(b_.CreateIsNeg(x), b_.getInt(APInt::getSignedMinValue(width(x))),
                              b_.getInt(APInt::getSignedMaxValue(width(x))));
    else if (call->getBinaryOp() == Instruction::Add)
      limit = Constant::getAllOnesValue(x->getType());
    else
      limit = constant(x, 0);
    return b_.CreateSelect(overflows(call, result), limit, result);
  }

  IRBuilder<> b_;
};

} // namespace

Error lowerIntegerIntrinsics(Function& function) {
  for (IntrinsicInst* call : collect<IntrinsicInst>(function)) {
    // The printer writes these as min and max, which drivers know best.
    if (isa<MinMaxIntrinsic>(call) && isLegalInteger(call->getType())) continue;
    if (Value* replacement = Expander(call).expand(call)) replace(call, replacement);
  }
  return Error::success();
}

} // namespace culantro
