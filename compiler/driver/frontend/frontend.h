// Clang, run in our process and taught nvcc's dialect. No Clang type appears here, because its
// headers take long to compile.
#pragma once

#include "compiler/driver/dependencies.h"

#include <llvm/ADT/DenseMap.h>

#include <memory>

namespace llvm {
class GlobalValue;
class GlobalVariable;
class LLVMContext;
class Module;
} // namespace llvm

namespace clang {
class CompilerInstance;
}

namespace culantro::driver {

/// Where a function or variable exists, by nvcc's rules.
enum class Space : uint8_t { Both, Host, Device };

/// A kernel or a device variable, which both sides know by one name.
struct SharedSymbol {
  enum Kind : uint8_t { Kernel, Variable, Constant, Managed };
  /// On the host side, the kernel's launch stub or the variable's stand-in.
  llvm::GlobalValue* value = nullptr;
  Kind kind = Kernel;
  std::string deviceName;
  bool isFileLocal = false;
};

/// One side of a source file: its unoptimised IR, and what only the syntax tree knew.
struct Unit {
  Unit();
  Unit(Unit&&) noexcept;
  ~Unit();

  bool isDevice = false;
  std::unique_ptr<llvm::Module> module;
  /// A missing entry means Space::Both.
  llvm::DenseMap<const llvm::GlobalValue*, Space> spaces;
  std::vector<SharedSymbol> symbols;
  std::vector<Dependency> files;
  std::shared_ptr<clang::CompilerInstance> compiler;
};

// These print their diagnostics and throw Failed. `arguments` is a Clang command line.
Unit parse(const Words& arguments, const std::string& source, llvm::LLVMContext& context);
/// Optimises a host unit as its arguments said, and returns the object file's bytes.
std::string emitObject(Unit& unit);
std::string preprocess(const Words& arguments, const std::string& source);
std::vector<Dependency> findDependencies(const Words& arguments, const std::string& source);

/// Groups `flags` into options with their values, and drops those that Clang does not have.
std::vector<Words> recogniseClangOptions(const Words& flags);

} // namespace culantro::driver
