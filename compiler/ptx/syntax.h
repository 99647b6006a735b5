// PTX's syntax tree. It says nothing of which instructions, modifiers or registers exist.
#pragma once

#include <cstdint>
#include <stdexcept>
#include <string>
#include <variant>
#include <vector>

namespace culantro::ptx {

/// Malformed or unsupported PTX. It is caught inside this library and never crosses LLVM's frames.
class Refusal : public std::runtime_error {
public:
  explicit Refusal(const std::string& message, unsigned line = 0)
      : std::runtime_error(message), line_(line) {}
  /// Counts from 1 in the PTX text; 0 if unknown.
  [[nodiscard]] unsigned line() const { return line_; }

private:
  unsigned line_;
};

struct Operand {
  enum class Kind : uint8_t {
    Name,    ///< `!name.selector+bits`
    Integer, ///< `bits`
    Single,  ///< A float's `bits`
    Double,  ///< A double's `bits`
    Vector,  ///< `{elements}`
    Address, ///< `[elements]`
    List,    ///< `(elements)`
    Pair,    ///< `elements[0]|elements[1]`
  };

  Kind kind = Kind::Name;
  std::string name;
  std::string selector;
  /// Written with `!` or `-` in front.
  bool negated = false;
  uint64_t bits = 0;
  std::vector<Operand> elements;
};

struct Instruction {
  /// The predicate after `@`; its name is empty if there is none.
  Operand guard;
  std::string opcode;
  /// Without their dots.
  std::vector<std::string> modifiers;
  std::vector<Operand> operands;
};

/// One name of `.reg .v2 .f32 a, b<4>;`.
struct Declaration {
  std::string space;
  std::vector<std::string> modifiers;
  std::string name;
  /// `name<count>` declares name0 and so on; 0 for a plain name.
  uint64_t count = 0;
};

struct Label {
  std::string name;
};

// Braces are statements of their own, since one asm statement may close what another opened.
struct ScopeStart {};
struct ScopeEnd {};

struct Statement {
  std::variant<Instruction, Declaration, Label, ScopeStart, ScopeEnd> node;
  unsigned line = 0;
};

} // namespace culantro::ptx
