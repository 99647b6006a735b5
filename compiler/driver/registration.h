// The host code that hands an image and its symbols to the runtime, through CUDA's standard
// __cudaRegister* calls.
//
// A relocatable object has no image. Its constructor calls __culantro_register_ID(registrar), which
// the device link defines: that registers the linked image once and passes its handle to
// `registrar`. Objects depend on this name, so it never changes.
#pragma once

#include "compiler/driver/frontend/frontend.h"

namespace culantro::driver {

std::string registrationSymbol(const std::string& unitId);

/// For a file whose device code is complete.
void registerWholeProgram(Unit& host, const std::string& image);
void registerRelocatable(Unit& host, const std::string& unitId);
/// Fills in the device link's own object.
void registerLinked(llvm::Module& module, const std::string& image, const Words& unitIds);

} // namespace culantro::driver
