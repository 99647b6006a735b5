// PTX's syntax tree. It says nothing of which instructions, modifiers or registers exist.
#pragma once

#include "compiler/ptx/text/type.h"

#include <algorithm>
#include <cstdint>
#include <stdexcept>
#include <string>
#include <variant>
#include <vector>

namespace culantro::ptx {

/// Limits on nesting, of braces and of operands, and on sizes.
constexpr unsigned kMaxDepth = 64;
constexpr uint64_t kMaxTextBytes = uint64_t{1} << 30;
constexpr uint64_t kMaxVariableBytes = uint64_t{1} << 36;
constexpr uint64_t kMaxAlignment = uint64_t{1} << 23;

/// Malformed or unsupported PTX. It never crosses LLVM's frames.
class Refusal : public std::runtime_error {
public:
  explicit Refusal(const std::string& message, unsigned line = 0)
      : std::runtime_error(message), line_(line) {}
  /// Counts from 1 in the PTX text; 0 if unknown.
  [[nodiscard]] unsigned line() const { return line_; }
  [[nodiscard]] std::string describe(const std::string& file) const {
    return file + (line_ != 0 ? ", line " + std::to_string(line_) : "") + ": error: " + what();
  }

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

/// One name of `.reg .v2 .f32 a, b<4>;` or `.shared .align 8 .b8 tile[16][4];`.
struct Declaration {
  std::string space;
  /// Of one component. Bits of 0 stand for a type that only textures and surfaces have.
  Type type;
  unsigned components = 1;
  /// 0 if none is written.
  uint64_t alignment = 0;
  bool isManaged = false;
  std::string name;
  /// `name<count>` declares name0 and so on; 0 for a plain name.
  uint64_t count = 0;
  /// The first is 0 for `[]`.
  std::vector<uint64_t> dimensions;

  [[nodiscard]] bool isScalar() const { return dimensions.empty() && components == 1; }
  [[nodiscard]] uint64_t elementBytes() const { return uint64_t{(type.bits + 7) / 8} * components; }
  [[nodiscard]] uint64_t effectiveAlignment() const {
    return alignment != 0 ? alignment : std::max<uint64_t>(elementBytes(), 1);
  }
  [[nodiscard]] uint64_t bytes() const {
    uint64_t total = elementBytes();
    for (const uint64_t length : dimensions) total *= length;
    return total;
  }
};

struct Signature {
  std::vector<Declaration> results;
  std::vector<Declaration> parameters;
};

/// `name: .branchtargets a, b;`, `.calltargets` or, with no targets, `.callprototype`.
struct TargetList {
  std::string name;
  std::vector<std::string> targets;
};

struct Label {
  std::string name;
};

// Braces are statements of their own, since one asm statement may close what another opened.
struct ScopeStart {};
struct ScopeEnd {};

struct Statement {
  std::variant<Instruction, Declaration, Label, TargetList, ScopeStart, ScopeEnd> node;
  unsigned line = 0;
};

} // namespace culantro::ptx
