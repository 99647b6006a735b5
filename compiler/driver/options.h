// nvcc's command line, parsed.
#pragma once

#include "compiler/driver/architecture.h"
#include "compiler/translate/translate.h"

#include <cstdint>
#include <optional>

namespace culantro::driver {

/// Where the work stops, and so what the output is.
enum class Phase : uint8_t {
  Link,
  Run,
  Library,
  Compile,
  Preprocess,
  Dependencies,
  Ptx,
  Cubin,
  Fatbin,
  PrintSource, ///< The kernels' OpenCL C.
  PrintInput,  ///< The LLVM IR that the translator would get.
  Help,
  Version,
  ListArchitectures,
  ListCodes,
};

enum class Language : uint8_t {
  Cuda,
  Ptx,
  Cxx,
  C,
  Binary,     ///< An object, an archive or a shared library.
  LinkerFlag, ///< Not a file, but its place among the files matters.
  Unknown,
};

struct Input {
  std::string text;
  Language language = Language::Binary;
};

enum class RuntimeLibrary : uint8_t { Static, Shared, None };

struct DependencyOptions {
  bool whileCompiling = false;
  bool withSystemHeaders = true;
  bool phonyTargets = false;
  std::string file;
  std::string target;
};

/// Which of an image's programs Phase::PrintSource shows; empty means the default.
struct ListingOptions {
  std::string kernel;
  std::string form;
};

/// -fmad, -prec-div, -prec-sqrt and -ftz, where the command line has them.
struct FloatFlags {
  std::optional<bool> contract;
  std::optional<bool> preciseDivide;
  std::optional<bool> preciseSqrt;
  std::optional<bool> flushDenormals;
};

struct Options {
  Phase phase = Phase::Link;
  std::vector<Input> inputs;
  std::optional<Language> language;
  std::string output;
  std::string outputDirectory;
  DependencyOptions dependencies;

  /// -D, -U, -I, -isystem and -include, as a host compiler takes them.
  Words preprocessorFlags;
  /// Use the system's Thrust, CUB and libcu++ although the toolkit has a release.
  bool systemCccl = false;
  std::string standard;
  std::string hostCompiler;
  Words hostFlags;
  bool disableWarnings = false;
  bool warningsAreErrors = false;
  bool perThreadStream = false;

  ArchitectureFlags architectures;
  FloatFlags floatFlags;
  TranslateOptions translation;
  ListingOptions listing;
  bool fastMath = false;
  bool deviceDebug = false;
  bool relocatable = false;
  /// Compile as NVRTC does, and write what its library needs to know to this file.
  std::string rtcReport;
  /// PTX inputs are the runtime's excerpts of its modules.
  bool ptxIsExcerpt = false;

  Words libraries;
  Words libraryDirectories;
  RuntimeLibrary runtime = RuntimeLibrary::Static;
  bool shared = false;
  bool partialLink = false;
  bool deviceLink = true;
  bool onlyDeviceLink = false;
  std::string archiver = "ar";
  Words archiverFlags;
  Words runArguments;

  bool verbose = false;
  bool dryRun = false;

  [[nodiscard]] bool isRtc() const { return !rtcReport.empty(); }
  /// A flag such as -ftz wins over --use_fast_math, wherever it stands.
  [[nodiscard]] FloatOptions floats() const;
};

/// `arguments` does not include the program's name. Throws Fatal.
Options parseOptions(const Words& arguments);

/// The text of --help.
std::string describeOptions();

} // namespace culantro::driver
