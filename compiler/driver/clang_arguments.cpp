#include "compiler/driver/clang_arguments.h"

#include "compiler/driver/frontend/frontend.h"
#include "compiler/driver/host_commands.h"
#include "compiler/driver/system.h"
#include "compiler/driver/toolkit.h"

#include <llvm/ADT/STLExtras.h>
#include <llvm/Support/FileSystem.h>
#include <llvm/Support/Path.h>

namespace culantro::driver {
namespace {

using llvm::StringRef;

/// Clang's resource folder is found from this path; the program itself is never run.
constexpr const char* kClangProgram = CULANTRO_LLVM_TOOLS_DIRECTORY "/clang++";

/// What Clang refuses by default, and nvcc accepts silently or with a warning.
constexpr std::array kToleratedErrors = {"c++11-narrowing",
                                         "register",
                                         "increment-bool",
                                         "reserved-user-defined-literal",
                                         "invalid-constexpr",
                                         "elaborated-enum-base",
                                         "missing-template-arg-list-after-template-kw",
                                         "enum-constexpr-conversion",
                                         "dynamic-exception-spec"};
constexpr std::array kErrorsThatWarn = {"return-mismatch", "non-pod-varargs",
                                        "address-of-temporary"};

/// Clang's default warnings about code that neither nvcc nor gcc remarks on.
constexpr std::array kForeignWarnings = {"unknown-warning-option",
                                         "unknown-cuda-version",
                                         "unknown-pragmas",
                                         "cuda-compat",
                                         "vla-cxx-extension",
                                         "c99-designator",
                                         "c++17-extensions",
                                         "c++20-extensions",
                                         "c++23-extensions",
                                         "implicit-const-int-float-conversion",
                                         "deprecated-literal-operator",
                                         "undefined-var-template",
                                         "nontrivial-memcall",
                                         "unused-value",
                                         "missing-braces",
                                         "parentheses",
                                         "absolute-value",
                                         "literal-conversion",
                                         "constant-logical-operand",
                                         "inconsistent-missing-override",
                                         "switch",
                                         "invalid-source-encoding",
                                         "return-type-c-linkage",
                                         "pass-failed"};

bool startsWithAny(StringRef flag, std::initializer_list<StringRef> prefixes) {
  return llvm::any_of(prefixes, [flag](StringRef prefix) { return flag.starts_with(prefix); });
}

/// Whether a host flag changes what the source means, so that the device side needs it too.
bool shapesTheLanguage(StringRef flag) {
  if (startsWithAny(flag, {"-mcmodel", "-mllvm", "-mtls", "-momit", "-mno-omit"})) return false;
  if (startsWithAny(flag, {"-D", "-U", "-I", "-i", "-W", "-w", "-m", "-std", "--std", "--sysroot",
                           "--gcc-", "-nostdinc", "-pthread"}))
    return true;
  if (!flag.consume_front("-fno-") && !flag.consume_front("-f")) return false;
  return startsWithAny(flag, {"exceptions",
                              "rtti",
                              "signed-char",
                              "unsigned-char",
                              "short-",
                              "ms-extensions",
                              "char8_t",
                              "template-",
                              "constexpr-",
                              "aligned-",
                              "sized-deallocation",
                              "operator-names",
                              "access-control",
                              "wrapv",
                              "diagnostics-",
                              "color-diagnostics",
                              "pack-struct",
                              "openmp",
                              "macro-prefix-map",
                              "file-prefix-map"});
}

/// Whether Clang knows a flag by this name but must not follow it.
bool isOnlyForHostCompiler(StringRef flag) {
  // The two compilers warn of different things, so code that is clean for one fails the other.
  if (startsWithAny(flag, {"-Werror", "-pedantic", "-Wpedantic", "-Wfatal-errors"})) return true;
  // These need Clang's run-time libraries or its linker plug-in, and the host compiler links.
  return startsWithAny(flag, {"-flto", "-ffat-lto", "-fprofile", "--coverage", "-ftest-coverage",
                              "-Wl,", "-Wa,", "-M", "-save-temps", "-gsplit-dwarf"});
}

Words selectHostFlags(const Words& flags, bool forDevice) {
  Words selected;
  for (const Words& option : recogniseClangOptions(flags)) {
    const std::string& flag = option.front();
    if (isOnlyForHostCompiler(flag) || (forDevice && !shapesTheLanguage(flag))) continue;
    // Device code has no OpenMP, but it must see the declarations that host code sees.
    if (forDevice && flag.starts_with("-fopenmp"))
      append(selected, flag.starts_with("-fopenmp-") ? Words{} : Words{"-D_OPENMP=201511"});
    else if (flag == "-fopenmp" || flag.starts_with("-fopenmp="))
      append(selected, {"-fopenmp=libomp", "-fopenmp-version=45"});
    else if (flag == "-Ofast")
      append(selected, {"-O3", "-ffast-math"});
    else if (flag.starts_with("-W") && !startsWithAny(flag, {"-Wno-", "-Wp,"}))
      // Never errors, since the two compilers warn of different things. -W is the old name of
      // -Wextra.
      append(selected, {flag, "-Wno-error=" + (flag == "-W" ? "extra" : flag.substr(2))});
    else
      append(selected, option);
  }
  return selected;
}

/// Our device headers need C++11, which takes nearly all C++03.
std::string standardOf(const Options& options) {
  if (options.standard.empty()) return "gnu++17";
  return options.standard.ends_with("03") ? "gnu++11" : options.standard;
}

/// NVRTC reads no system header, and has the conditions of <nv/target> built in.
Words rtcArguments(unsigned architecture) {
  Words arguments{"-D__CUDACC_RTC__", "-nostdlibinc", "-nostdinc++"};
  for (const unsigned known : kKnownArchitectures) {
    const auto define = [&](const std::string& prefix, bool holds) {
      arguments.push_back("-D" + prefix + std::to_string(known) + (holds ? "=1" : "=0"));
    };
    define("NV_PROVIDES_SM_", architecture >= known * 10);
    define("NV_IS_EXACTLY_SM_", architecture == known * 10);
  }
  return arguments;
}

} // namespace

ClangArguments::ClangArguments(const Options& options) : options_(options) {
  if (options.isRtc()) return;
  const std::string compiler = hostCompiler(options);
  const std::string libgcc = askProgram({compiler, "-print-libgcc-file-name"});
  const std::string directory = llvm::sys::path::parent_path(libgcc).str();
  if (llvm::sys::fs::exists(directory + "/crtbegin.o"))
    // gcc keeps omp.h and quadmath.h with its own headers.
    installation_ = {"--gcc-install-dir=" + directory, "-idirafter", directory + "/include"};
  const std::string sysroot = askProgram({compiler, "-print-sysroot"});
  if (!sysroot.empty()) installation_.push_back("--sysroot=" + sysroot);
}

Words ClangArguments::common() const {
  const std::string architecture = std::to_string(options_.translation.architecture);
  Words arguments{kClangProgram, "--no-default-config", "-Qunused-arguments", "-x", "cuda"};
  // A path that cannot exist stops Clang from searching for NVIDIA's toolkit.
  append(arguments, {"-nocudainc", "-nocudalib", "--cuda-path=/dev/null/none"});
  // With no toolkit, Clang would assume one too old for our builtins and launch calls.
  append(arguments, {"--cuda-gpu-arch=sm_90", "--cuda-feature=+ptx80"});
  append(arguments, {"-Xclang", "-target-sdk-version=12.0"});
  append(arguments, {"-Xclang", "-fcuda-allow-variadic-functions"});
  append(arguments, {"-fno-strict-return", "-fbracket-depth=1024"});
  append(arguments, installation_);
  append(arguments, toolkitMacros());
  append(arguments, {"-D__CUDACC__", "-U__CUDA__", "-D__CUDACC_EXTENDED_LAMBDA__",
                     "-D__CUDACC_RELAXED_CONSTEXPR__", "-U__CUDA_ARCH_LIST__",
                     "-D__CUDA_ARCH_LIST__=" + architecture});
  // Libraries ask these so that they can work round limits of nvcc's lambdas, which ours lack.
  for (const char* kind : {"device_lambda_closure_type", "host_device_lambda_closure_type",
                           "device_lambda_with_preserved_return_type"})
    arguments.push_back("-D__nv_is_extended_" + std::string(kind) + "(...)=false");
  arguments.emplace_back("-D__NVCC_DIAG_PRAGMA_SUPPORT__=1");
  if (options_.fastMath) arguments.emplace_back("-D__CULANTRO_FAST_MATH__");
  if (options_.deviceDebug) arguments.emplace_back("-D__CUDACC_DEBUG__");
  if (options_.isRtc()) append(arguments, rtcArguments(options_.translation.architecture));
  if (options_.relocatable) append(arguments, {"-D__CUDACC_RDC__", "-Xclang", "-fgpu-rdc"});
  if (options_.perThreadStream) append(arguments, {"-Xclang", "-fgpu-default-stream=per-thread"});
  arguments.push_back("-std=" + standardOf(options_));
  append(arguments, {"-include", includeDirectory() + "/cuda_runtime.h"});
  return arguments;
}

Words ClangArguments::finish(Words arguments) const {
  append(arguments, options_.preprocessorFlags);
  append(arguments, includeFlags(options_));
  for (const std::string name : kToleratedErrors) arguments.push_back("-Wno-" + name);
  for (const std::string name : kForeignWarnings) arguments.push_back("-Wno-" + name);
  for (const std::string name : kErrorsThatWarn) arguments.push_back("-Wno-error=" + name);
  return arguments;
}

Words ClangArguments::device() const {
  Words arguments = common();
  // -O2 only shapes the IR: no LLVM pass runs here. Real kernels pun types and shuffle
  // uninitialised values, and nvcc lets them.
  append(arguments, {"--cuda-device-only", "-O2", "-ffp-contract=fast-honor-pragmas",
                     "-fno-math-errno", "-fno-strict-aliasing", "-Xclang",
                     "-no-enable-noundef-analysis", "-fno-discard-value-names", "-Xclang",
                     "-debug-info-kind=line-tables-only", "-U__CUDA_ARCH__",
                     "-D__CUDA_ARCH__=" + std::to_string(options_.translation.architecture)});
  append(arguments, selectHostFlags(options_.hostFlags, true));
  if (options_.disableWarnings) arguments.emplace_back("-w");
  if (options_.warningsAreErrors) arguments.emplace_back("-Werror");
  return finish(arguments);
}

Words ClangArguments::host() const {
  Words arguments = common();
  // The device side has parsed the host code too, and has given the warnings.
  append(arguments, {"--cuda-host-only", "-w"});
  append(arguments, selectHostFlags(options_.hostFlags, false));
  return finish(arguments);
}

Words ClangArguments::generated() {
  return {kClangProgram, "--no-default-config", "-x",   "c++", "-std=c++17",
          "-O1",         "-fno-exceptions",     "-fPIC"};
}

} // namespace culantro::driver
