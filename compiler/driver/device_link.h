// Separate compilation. A relocatable object carries its device code as bitcode in a section, and
// the device link joins the bitcode of all objects before anything is lowered.
#pragma once

#include "compiler/driver/frontend/frontend.h"

namespace culantro::driver {

/// One source file's device code.
struct RelocatableCode {
  /// Tells it from every other file's, in symbol names.
  std::string id;
  unsigned architecture = 0;
  std::string bitcode;
  /// The object that held it, for messages, and whether that lay in an archive.
  std::string origin;
  bool fromArchive = false;
};

/// Makes the names of a file's static kernels and variables unique in the program, on either side.
void qualifyFileLocalSymbols(Unit& unit, const std::string& id);

/// What an object's section holds. NVRTC hands it out alone, and the device link takes that too.
std::string recordOf(const RelocatableCode& code);
void embedRelocatableCode(llvm::Module& host, const RelocatableCode& code);

/// The code in these objects and archives, less what a device link among them has already taken.
/// Other files are passed over. Throws Fatal.
std::vector<RelocatableCode> findUnlinkedCode(const Words& paths);

/// Throws Fatal for a symbol with two definitions.
std::unique_ptr<llvm::Module> linkDeviceCode(const std::vector<RelocatableCode>& parts,
                                             llvm::LLVMContext& context);

} // namespace culantro::driver
