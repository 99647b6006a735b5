// The OpenCL C helpers in prelude/, cut into parts so that a kernel carries only what it uses.
#pragma once

#include <llvm/ADT/ArrayRef.h>
#include <llvm/ADT/DenseMap.h>
#include <llvm/ADT/StringRef.h>

#include <string>
#include <vector>

namespace culantro::opencl {

/// The text of each file in prelude/; the build generates its definition.
llvm::ArrayRef<const char*> preludeFiles();

bool preludeProvides(llvm::StringRef name);

/// Fills an image's table of prelude parts as its kernels ask for them.
class PreludeTable {
public:
  explicit PreludeTable(std::vector<std::string>& parts) : parts_(parts) {}

  /// The table indices of the parts that `code` needs, dependencies first.
  std::vector<uint32_t> partsFor(llvm::StringRef code);

private:
  std::vector<std::string>& parts_;
  llvm::DenseMap<unsigned, uint32_t> indices_;
};

} // namespace culantro::opencl
