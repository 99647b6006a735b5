// The top level of PTX modules. Functions' bodies are passed over and kept as text, so that a large
// module is read at about the speed of memory.
#pragma once

#include "compiler/ptx/text/syntax.h"

#include <string_view>

namespace culantro::ptx {

/// A place in an initialiser that holds the 64-bit address of a variable or function.
struct AddressSlot {
  uint64_t offset = 0;
  std::string name;
  uint64_t addend = 0;
};

/// A kernel, function, variable or alias.
struct Item {
  enum class Kind : uint8_t { Kernel, Function, Variable, Alias };
  enum class Linkage : uint8_t { Local, Extern, Weak, Visible };

  Kind kind = Kind::Variable;
  Linkage linkage = Linkage::Local;
  std::string name;
  std::string_view text;
  unsigned line = 0;
  /// Which of the linked files holds it, from 1.
  unsigned unit = 0;
  bool isDefined = false;

  Signature signature;
  std::string_view body;
  unsigned bodyLine = 0;
  uint32_t maxThreads = 0;
  uint32_t minBlocks = 0;
  /// A directive that asks for clusters, if there is one.
  std::string clusterDirective;
  bool isAddressTaken = false;

  Declaration variable;
  /// Zeros follow.
  std::string initialBytes;
  std::vector<AddressSlot> addresses;
  /// Within the module's variables.
  uint64_t offset = 0;

  std::string aliasee;

  [[nodiscard]] bool isCode() const { return kind == Kind::Kernel || kind == Kind::Function; }
  [[nodiscard]] bool isInDeviceMemory() const {
    return kind == Kind::Variable && variable.space != "shared" && variable.space != "local";
  }
  /// A compiler's string literal, which nothing can write.
  [[nodiscard]] bool isLiteral() const;
};

struct Outline {
  /// As __CUDA_ARCH__; the highest `.target`.
  unsigned architecture = 0;
  /// The highest `.version`, as 10 * major + minor.
  unsigned version = 0;
  std::vector<Item> items;
};

/// An excerpt has `.from UNIT LINE OFFSET ADDRESS_TAKEN` before each item.
enum class Dialect : uint8_t { Module, Excerpt };

/// Each `.version` starts another file. The items point into `text`. Throws a Refusal.
Outline parseOutline(std::string_view text, Dialect dialect);

} // namespace culantro::ptx
