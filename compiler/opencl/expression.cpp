#include "compiler/opencl/expression.h"

#include "compiler/passes/support.h"

#include <llvm/ADT/StringExtras.h>

#include <array>
#include <charconv>

using namespace llvm;

namespace culantro::opencl {
namespace {

template <class Real>
std::string shortestText(Real value) {
  std::array<char, 32> digits{};
  std::string text(digits.data(), std::to_chars(digits.begin(), digits.end(), value).ptr);
  return text.find_first_of(".en") == std::string::npos ? text + ".0" : text;
}

std::string integerText(const APInt& value, Sign sign) {
  const unsigned bits = value.getBitWidth();
  if (bits == 1) return value.isZero() ? "false" : "true";
  const std::string suffix = bits == 64 ? "L" : "";
  if (sign == Sign::Unsigned)
    return (value.ugt(0xffff) ? "0x" + utohexstr(value.getZExtValue(), true)
                              : utostr(value.getZExtValue())) +
           (bits >= 32 ? "u" : "") + suffix;
  if (bits >= 32 && value.isMinSignedValue()) return bits == 64 ? "LONG_MIN" : "INT_MIN";
  return itostr(value.getSExtValue()) + suffix;
}

std::string realText(const APFloat& value, bool isDouble) {
  const std::string bits = "0x" + utohexstr(value.bitcastToAPInt().getZExtValue(), true);
  if (isDouble)
    return "f64_from_bits(" + bits + "uL /* " + shortestText(value.convertToDouble()) + " */)";
  if (!value.isNormal() && !value.isZero()) return "as_float(" + bits + "u)";
  return shortestText(value.convertToFloat()) + "f";
}

} // namespace

std::string typeName(const Type* type, Sign sign) {
  if (type->isIntegerTy(1)) return "bool";
  if (type->isFloatTy()) return "float";
  if (type->isDoubleTy()) return "f64";
  if (isLegalInteger(type)) {
    constexpr std::array<const char*, 4> kNames = {"char", "short", "int", "long"};
    return std::string(sign == Sign::Signed ? "" : "u") +
           kNames.at(Log2_32(type->getIntegerBitWidth() / 8));
  }
  if (type->isPointerTy()) {
    if (type->getPointerAddressSpace() == kSharedSpace) return "SHARED_SPACE char*";
    return type->getPointerAddressSpace() == kGlobalSpace ? "__global char*" : "char*";
  }
  const auto* vector = dyn_cast<FixedVectorType>(type);
  if (!vector || !is_contained({2U, 4U, 8U, 16U}, vector->getNumElements())) return "";
  const Type* element = vector->getElementType();
  if (element->isDoubleTy()) return "f64x" + utostr(vector->getNumElements());
  if (!element->isFloatTy() && !isLegalInteger(element)) return "";
  return typeName(element) + utostr(vector->getNumElements());
}

Expression literal(const Constant* constant, Sign sign) {
  Type* type = constant->getType();
  if (isa<UndefValue>(constant)) constant = Constant::getNullValue(type);
  Expression result{"", type, sign == Sign::Loose ? Sign::Signed : sign, Precedence::Atom,
                    constant};
  if (const auto* vector = dyn_cast<FixedVectorType>(type)) {
    SmallVector<Expression> elements;
    for (unsigned index = 0; index < (constant->getSplatValue() ? 1 : vector->getNumElements());
         ++index)
      elements.push_back(literal(constant->getAggregateElement(index)));
    result.text = call("(" + typeName(type) + ")", elements, type, sign).text;
    result.precedence = Precedence::Prefix;
  } else if (const auto* integer = dyn_cast<ConstantInt>(constant)) {
    result.text = integerText(integer->getValue(), result.sign);
    // Builtins are overloaded on the exact type.
    if (type->isIntegerTy(8) || type->isIntegerTy(16))
      result.text = "(" + typeName(type, result.sign) + ")" + result.text;
  } else if (const auto* real = dyn_cast<ConstantFP>(constant)) {
    result.text = realText(real->getValue(), type->isDoubleTy());
  } else {
    result.text = "(" + typeName(type) + ")0";
  }
  if (result.text.starts_with('-') || result.text.starts_with('('))
    result.precedence = Precedence::Prefix;
  return result;
}

std::string Expression::binding(Precedence needed) const {
  return precedence >= needed ? text : "(" + text + ")";
}

Expression Expression::as(Sign wanted) const {
  if (!isLegalInteger(type) || sign == wanted) return *this;
  return literal ? opencl::literal(literal, wanted) : castTo(type, wanted);
}

Expression Expression::castTo(Type* to, Sign wanted) const {
  return {"(" + typeName(to, wanted) + ")" + binding(Precedence::Prefix), to, wanted,
          Precedence::Prefix};
}

Expression Expression::hiddenIf(bool condition) const {
  return condition ? call("hidden_integer", {*this}, type, sign) : *this;
}

Expression Expression::inRealArithmetic() const {
  const auto* real = dyn_cast_or_null<ConstantFP>(literal);
  const bool isZero = real && type->isFloatTy() && real->isZero();
  return isZero ? call("hidden_float", {*this}, type, sign) : *this;
}

Expression binary(const Expression& left, StringRef symbol, const Expression& right,
                  Precedence precedence) {
  // C's order among the looser operators is easily misread, so those always get brackets.
  const bool isArithmetic = precedence >= Precedence::Sum;
  Precedence tighter = precedence == Precedence::Sum ? Precedence::Product : Precedence::Prefix;
  if (precedence == Precedence::Comparison) tighter = Precedence::Sum;
  return {left.binding(isArithmetic ? precedence : tighter) + " " + symbol.str() + " " +
              right.binding(tighter),
          left.type, left.sign, precedence};
}

Expression call(const Twine& function, ArrayRef<Expression> arguments, Type* type, Sign sign) {
  const auto texts = map_range(arguments, [](const Expression& argument) { return argument.text; });
  return {function.str() + "(" + join(texts, ", ") + ")", type, sign};
}

} // namespace culantro::opencl
