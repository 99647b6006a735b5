// nvcc gives -Xcompiler's warning flags to a host compiler, which never sees device code.
#pragma once

#include <clang/AST/Attr.h>
#include <clang/Sema/Sema.h>

namespace culantro::driver {

inline bool isOnlyForDevice(const clang::Decl* function) {
  if (!function) return false;
  // DeclarationEditor may have added an implicit __host__.
  const auto* host = function->getAttr<clang::CUDAHostAttr>();
  const auto* device = function->getAttr<clang::CUDADeviceAttr>();
  return function->hasAttr<clang::CUDAGlobalAttr>() ||
         (device && !device->isImplicit() && (!host || host->isImplicit()));
}

/// Whether only a flag turned this warning on, and it lies in a kernel or a __device__ function.
inline bool isHostWarningOfDeviceCode(const clang::Diagnostic& warning, const clang::Sema& sema) {
  const auto& known = warning.getDiags()->getDiagnosticIDs();
  if (!sema.CurContext || warning.getLocation().isInvalid() ||
      known->getWarningOptionForDiag(warning.getID()).empty() ||
      known->getDefaultMapping(warning.getID()).getSeverity() != clang::diag::Severity::Ignored)
    return false;
  if (const clang::FunctionDecl* current = sema.getCurFunctionDecl())
    return isOnlyForDevice(current);

  // Those that need a function's flow of control come just after its end.
  const clang::SourceManager& sources = sema.getSourceManager();
  const clang::SourceLocation place = sources.getExpansionLoc(warning.getLocation());
  return llvm::any_of(sema.CurContext->decls(), [&](const clang::Decl* declaration) {
    const clang::FunctionDecl* function = declaration->getAsFunction();
    return isOnlyForDevice(function) && function->getLocation().isValid() &&
           function->getEndLoc().isValid() &&
           sources.isPointWithin(place, sources.getExpansionLoc(function->getLocation()),
                                 sources.getExpansionLoc(function->getEndLoc()));
  });
}

} // namespace culantro::driver
