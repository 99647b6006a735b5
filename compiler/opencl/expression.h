// A piece of OpenCL C with enough known about it to combine it without needless casts or brackets.
#pragma once

#include <llvm/ADT/ArrayRef.h>
#include <llvm/ADT/Twine.h>

#include <string>

namespace llvm {
class Constant;
class Type;
} // namespace llvm

namespace culantro::opencl {

/// Loosest first.
enum class Precedence : uint8_t {
  Conditional,
  Logic,
  Comparison,
  Bitwise,
  Sum,
  Product,
  Prefix,
  Atom
};

/// LLVM's integers have no sign, so each expression has whichever its operation gave it. Loose is
/// for one with the right low bits but of some other C type.
enum class Sign : uint8_t { Signed, Unsigned, Loose };

struct Expression {
  std::string text;
  llvm::Type* type = nullptr;
  Sign sign = Sign::Signed;
  Precedence precedence = Precedence::Atom;
  /// Set for a literal, which is rewritten rather than cast.
  const llvm::Constant* literal = nullptr;

  /// In brackets unless it binds at least as tightly as `needed`.
  [[nodiscard]] std::string binding(Precedence needed) const;
  [[nodiscard]] Expression as(Sign wanted) const;
  /// A C cast, which extends by the expression's own sign.
  [[nodiscard]] Expression castTo(llvm::Type* to, Sign wanted) const;
  /// Lets a build hide where an integer came from. Mesa 22 miscompiles a choice between a constant
  /// and a widened byte, or a float made from a short. The C type is at least int.
  [[nodiscard]] Expression hiddenIf(bool condition) const;
  /// Lets a build hide a zero, which Mesa 22 would fold as if it had no sign and met no infinity.
  [[nodiscard]] Expression inRealArithmetic() const;
};

/// Empty for a type that OpenCL C lacks.
std::string typeName(const llvm::Type* type, Sign sign = Sign::Signed);
/// `constant` is a number, null, undefined, or a vector of those.
Expression literal(const llvm::Constant* constant, Sign sign = Sign::Signed);
Expression binary(const Expression& left, llvm::StringRef symbol, const Expression& right,
                  Precedence precedence);
Expression call(const llvm::Twine& function, llvm::ArrayRef<Expression> arguments, llvm::Type* type,
                Sign sign);

} // namespace culantro::opencl
