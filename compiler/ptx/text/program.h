// Linked PTX modules. The runtime holds one for each module that it loads, and hands the compiler
// an excerpt for each kernel that is launched. Nothing in this folder needs LLVM.
#pragma once

#include "compiler/ptx/text/outline.h"
#include "image/format.h"

#include <span>
#include <unordered_map>

namespace culantro::ptx {

class Program {
public:
  /// `text` is one module or several in a row, and must outlive this. Throws a Refusal.
  Program(std::string_view text, Dialect dialect);
  Program(const Program&) = delete;
  Program& operator=(const Program&) = delete;

  [[nodiscard]] unsigned architecture() const { return outline_.architecture; }
  [[nodiscard]] unsigned version() const { return outline_.version; }
  [[nodiscard]] std::span<const Item> items() const { return outline_.items; }
  [[nodiscard]] const std::vector<const Item*>& kernels() const { return kernels_; }

  /// What `name` means in a file: its definition, or else a declaration, or else null.
  [[nodiscard]] const Item* find(unsigned unit, std::string_view name) const;
  /// What an indirect call can reach. The first call reads the whole module.
  const std::vector<const Item*>& addressTakenFunctions();
  /// A function's address, which is the same in every excerpt.
  static uint64_t addressOf(const Item& function);

  /// Fills in the image's variables, their first values and their relocations.
  void describeVariables(image::Image& image) const;
  /// A module with only `kernel` and what it reaches, whose variables keep their places.
  std::string excerpt(const Item& kernel);

private:
  struct Mentions {
    std::vector<const Item*> called;
    std::vector<const Item*> others;
    bool callsIndirectly = false;
  };
  using Names = std::unordered_map<std::string_view, const Item*>;

  void link();
  void layOutVariables();
  [[nodiscard]] const Item* lookUp(unsigned unit, std::string_view name) const;
  [[nodiscard]] bool isChosen(const Item& item) const;
  [[nodiscard]] Mentions mentionsOf(const Item& item) const;

  Outline outline_;
  std::unordered_map<unsigned, Names> localNames_;
  Names linkedNames_;
  std::vector<const Item*> kernels_;
  std::optional<std::vector<const Item*>> addressTaken_;
};

} // namespace culantro::ptx
