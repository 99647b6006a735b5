// Prints one form of a lowered kernel as OpenCL C.
#pragma once

#include "image/format.h"

#include <llvm/ADT/StringRef.h>
#include <llvm/Support/Error.h>

namespace llvm {
class Function;
}

namespace culantro::opencl {

/// Returns the source without the prelude, and fills in the arguments of `form`.
llvm::Expected<std::string> printKernel(llvm::Function& kernel, llvm::StringRef title,
                                        image::Form& form);

} // namespace culantro::opencl
