// What the generated entry points of cublas.h need.
#pragma once

#include <cublas.h>

namespace culantro::blas {

/// The handle that all legacy calls share.
cublasHandle_t legacyHandle();
/// Keeps a status for cublasGetError, and returns it.
cublasStatus_t recordLegacy(cublasStatus_t status);

/// An unknown letter becomes a value that the routine refuses.
cublasOperation_t legacyOp(char letter);
cublasFillMode_t legacyFill(char letter);
cublasSideMode_t legacySide(char letter);
cublasDiagType_t legacyDiag(char letter);

} // namespace culantro::blas
