// nvcc's dialect differs from Clang's in two ways. It is laxer about syntax and types, so the file
// is preprocessed whole and its tokens are repaired (syntax_repairs.h, error_repairs.h) before the
// parser sees them. And where Clang makes __host__ and __device__ part of a function's signature,
// nvcc resolves names first and checks afterwards. So declarations.h edits the attributes as they
// are parsed, and execution_spaces.h does the checking on the IR.
#pragma once

#include "compiler/driver/frontend/error_repairs.h"
#include "compiler/driver/frontend/frontend.h"

namespace clang {
class FrontendAction;
}

namespace culantro::driver {

/// An action that parses a source in nvcc's dialect and fills in `unit`.
std::unique_ptr<clang::FrontendAction> createDialectAction(Unit& unit, llvm::LLVMContext& context,
                                                           ErrorRepairs& repairs);

} // namespace culantro::driver
