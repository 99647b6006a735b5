#include "compiler/driver/option_table.h"

#include "compiler/driver/error.h"

#include <algorithm>

namespace culantro::driver {
namespace {

using Text = const std::string&;

/// The position of `value` among `choices`.
size_t choose(Text value, std::initializer_list<std::string_view> choices) {
  const auto* found = std::ranges::find(choices, value);
  if (found == choices.end()) throw Fatal("Value '" + value + "' is not defined");
  return found - choices.begin();
}

bool truth(Text value) { return choose(value, {"false", "true", "0", "1"}) % 2 == 1; }

template <Phase Chosen>
void stopAt(Options& options, Text) {
  // -M and -E win over -c, as they do in a host compiler.
  const bool preprocesses =
      options.phase == Phase::Dependencies || options.phase == Phase::Preprocess;
  const bool prints = options.phase >= Phase::PrintSource && options.phase > Chosen;
  if (!prints && (Chosen != Phase::Compile || !preprocesses)) options.phase = Chosen;
}

template <bool Options::* Member>
void enable(Options& options, Text) {
  options.*Member = true;
}

template <std::string Options::* Member>
void store(Options& options, Text value) {
  options.*Member = unquoted(value);
}

template <Words Options::* Member>
void collect(Options& options, Text value) {
  (options.*Member).push_back(unquoted(value));
}

template <Words Options::* Member>
void collectWords(Options& options, Text value) {
  append(options.*Member, splitWords(value));
}

template <std::optional<bool> FloatFlags::* Member>
void setFloat(Options& options, Text value) {
  options.floatFlags.*Member = truth(value);
}

template <bool WithSystemHeaders, bool WhileCompiling>
void wantDependencies(Options& options, Text) {
  options.dependencies.withSystemHeaders = WithSystemHeaders;
  options.dependencies.whileCompiling = WhileCompiling;
  if (!WhileCompiling) options.phase = Phase::Dependencies;
}

template <bool Relocatable>
void compileDevice(Options& options, Text) {
  stopAt<Phase::Compile>(options, "");
  options.relocatable = Relocatable;
}

void define(Options& options, Text value) {
  std::string definition = value;
  for (size_t at = 0; (at = definition.find("\\\"", at)) != std::string::npos; ++at)
    // An escaped quote inside a string stays escaped.
    if (value.find("=\"") == std::string::npos) definition.erase(at, 1);
  append(options.preprocessorFlags, {"-D", definition});
  if (value.starts_with("CUDA_API_PER_THREAD_DEFAULT_STREAM")) options.perThreadStream = true;
}

void preprocessWith(Options& options, const char* flag, Text value) {
  append(options.preprocessorFlags, {flag, unquoted(value)});
}

void setDefaultStream(Options& options, Text value) {
  if (choose(value, {"per-thread", "legacy", "null"}) == 0)
    define(options, "CUDA_API_PER_THREAD_DEFAULT_STREAM=1");
}

void setLanguage(Options& options, Text value) {
  constexpr std::array kLanguages = {Language::Cuda, Language::Cxx, Language::C};
  options.language = kLanguages.at(choose(value, {"cu", "c++", "c"}));
}

void setStandard(Options& options, Text value) {
  choose(value.starts_with("gnu") ? "c" + value.substr(3) : value,
         {"c++03", "c++11", "c++14", "c++17", "c++20", "c++23"});
  options.standard = value;
}

void setOptimisation(Options& options, Text value) {
  if (value.empty() || value.find_first_not_of("0123456789") != std::string::npos)
    choose(value, {"s", "g", "fast"});
  options.hostFlags.push_back("-O" + value);
}

void addLinkerFlags(Options& options, Text value) {
  for (std::string& word : splitWords(value))
    options.inputs.push_back({std::move(word), Language::LinkerFlag});
}

void refuse(Options&, Text) { throw Fatal("Culantro does not write this kind of output"); }

constexpr Takes kNothing = Takes::Nothing;
constexpr Takes kValue = Takes::Value;
constexpr Takes kList = Takes::List;

// clang-format off
constexpr OptionSpec kOptions[] = {
  {"link", "link", kNothing, stopAt<Phase::Link>, "Compile and link (the default)"},
  {"run", "run", kNothing, stopAt<Phase::Run>, "Compile, link and run"},
  {"lib", "lib", kNothing, stopAt<Phase::Library>, "Compile into a static library"},
  {"compile", "c", kNothing, stopAt<Phase::Compile>, "Compile each source to an object"},
  {"device-c", "dc", kNothing, compileDevice<true>, "The same as -c -rdc=true"},
  {"device-w", "dw", kNothing, compileDevice<false>, "The same as -c -rdc=false"},
  {"device-link", "dlink", kNothing, enable<&Options::onlyDeviceLink>, "Link relocatable device code into an object"},
  {"preprocess", "E", kNothing, stopAt<Phase::Preprocess>, "Preprocess"},
  {"ptx", "ptx", kNothing, stopAt<Phase::Ptx>, "Write the kernel image as text, for cuModuleLoad"},
  {"cubin", "cubin", kNothing, stopAt<Phase::Cubin>, "Write the kernel image, for cuModuleLoad"},
  {"fatbin", "fatbin", kNothing, stopAt<Phase::Fatbin>, "The same as -cubin"},
  {"cuda", "cuda", kNothing, refuse},
  {"optix-ir", "optix-ir", kNothing, refuse},
  {"ltoir", "ltoir", kNothing, refuse},

  {"generate-dependencies", "M", kNothing, wantDependencies<true, false>, "Write a make rule"},
  {"generate-nonsystem-dependencies", "MM", kNothing, wantDependencies<false, false>, "The same, without system headers"},
  {"generate-dependencies-with-compile", "MD", kNothing, wantDependencies<true, true>, "Write a make rule and compile"},
  {"generate-nonsystem-dependencies-with-compile", "MMD", kNothing, wantDependencies<false, true>, "The same, without system headers"},
  {"dependency-output", "MF", kValue, [](Options& o, Text v) { o.dependencies.file = v; }, "The rule's file"},
  {"dependency-target-name", "MT", kValue, [](Options& o, Text v) { o.dependencies.target = v; }, "The rule's target"},
  {"generate-dependency-targets", "MP", kNothing, [](Options& o, Text) { o.dependencies.phonyTargets = true; }, "Add an empty rule for each header"},

  {"output-file", "o", kValue, store<&Options::output>, "The output"},
  {"output-directory", "odir", kValue, store<&Options::outputDirectory>, "The folder for outputs"},
  {"x", "x", kValue, setLanguage, "The sources' language: cu, c++ or c"},
  {"std", "std", kValue, setStandard, "The C++ dialect, from c++03 to c++23"},
  {"define-macro", "D", kList, define, "Define macros"},
  {"undefine-macro", "U", kList, [](Options& o, Text v) { preprocessWith(o, "-U", v); }, "Undefine macros"},
  {"include-path", "I", kList, [](Options& o, Text v) { preprocessWith(o, "-I", v); }, "Folders of headers"},
  {"system-include", "isystem", kList, [](Options& o, Text v) { preprocessWith(o, "-isystem", v); }, "Folders of system headers"},
  {"pre-include", "include", kList, [](Options& o, Text v) { preprocessWith(o, "-include", v); }, "Headers to include first"},

  {"compiler-bindir", "ccbin", kValue, store<&Options::hostCompiler>, "The compiler for .c and .cpp files and for linking, or its folder"},
  {"compiler-options", "Xcompiler", kList, collectWords<&Options::hostFlags>, "Flags for host code"},
  {"optimize", "O", kValue, setOptimisation, "The optimisation level of host code"},
  {"debug", "g", kNothing, [](Options& o, Text) { o.hostFlags.emplace_back("-g"); }, "Debug information for host code"},
  {"profile", "pg", kNothing, [](Options& o, Text) { o.hostFlags.emplace_back("-pg"); }, "Instrument host code for gprof"},
  {"no-exceptions", "noeh", kNothing, [](Options& o, Text) { o.hostFlags.emplace_back("-fno-exceptions"); }, "Disable exceptions"},
  {"ftemplate-depth", "ftemplate-depth", kValue, [](Options& o, Text v) { o.hostFlags.push_back("-ftemplate-depth=" + v); }, "How deeply templates may nest"},
  {"ftemplate-backtrace-limit", "ftemplate-backtrace-limit", kValue, [](Options& o, Text v) { o.hostFlags.push_back("-ftemplate-backtrace-limit=" + v); }, "How many instantiations a message shows"},
  {"machine", "m", kValue, [](Options&, Text v) { choose(v, {"64"}); }, "Only 64"},
  {"disable-warnings", "w", kNothing, enable<&Options::disableWarnings>, "Print no warnings"},
  {"Werror", "Werror", kList, [](Options& o, Text v) { o.warningsAreErrors |= v == "all-warnings"; }, "With all-warnings, warnings are errors"},
  {"Wno-deprecated-declarations", "Wno-deprecated-declarations", kNothing, [](Options& o, Text) { o.hostFlags.emplace_back("-Wno-deprecated-declarations"); }, "Do not warn of deprecated names"},

  {"gpu-architecture", "arch", kValue, [](Options& o, Text v) { o.architectures.architecture = unquoted(v); }, "sm_NN, compute_NN, native, all or all-major; sets __CUDA_ARCH__"},
  {"gpu-code", "code", kValue, [](Options& o, Text v) { o.architectures.codes.push_back(v); }, "Architectures to go with -arch"},
  {"generate-code", "gencode", kValue, [](Options& o, Text v) { o.architectures.generateCodes.push_back(v); }, "arch=NAME,code=NAMES"},
  {"relocatable-device-code", "rdc", kValue, [](Options& o, Text v) { o.relocatable = truth(v); }, "Whether device code is linked across files"},
  {"device-debug", "G", kNothing, enable<&Options::deviceDebug>, "Define __CUDACC_DEBUG__"},
  {"default-stream", "default-stream", kValue, setDefaultStream, "legacy or per-thread"},
  {"use_fast_math", "use_fast_math", kNothing, enable<&Options::fastMath>, "Fast, approximate float functions"},
  {"ftz", "ftz", kValue, setFloat<&FloatFlags::flushDenormals>, "Whether float denormals may be flushed"},
  {"prec-div", "prec-div", kValue, setFloat<&FloatFlags::preciseDivide>, "Whether float division is correctly rounded"},
  {"prec-sqrt", "prec-sqrt", kValue, setFloat<&FloatFlags::preciseSqrt>, "Whether sqrtf is correctly rounded"},
  {"fmad", "fmad", kValue, setFloat<&FloatFlags::contract>, "Whether a multiply and an add may be fused"},
  {"Ofast-compile", "Ofc", kValue, [](Options& o, Text v) { o.translation.skipOptimisation = choose(v, {"max", "mid", "min", "0"}) == 0; }, "With max, device code is not optimised"},

  {"library", "l", kList, collect<&Options::libraries>, "Libraries to link"},
  {"library-path", "L", kList, collect<&Options::libraryDirectories>, "Folders of libraries"},
  {"linker-options", "Xlinker", kList, addLinkerFlags, "Flags for the linker"},
  {"shared", "shared", kNothing, enable<&Options::shared>, "Link a shared library"},
  {"relocatable-link", "r", kNothing, enable<&Options::partialLink>, "Link into one object"},
  {"cudart", "cudart", kValue, [](Options& o, Text v) { o.runtime = RuntimeLibrary(choose(v, {"static", "shared", "none"})); }, "static, shared or none"},
  {"no-device-link", "nodlink", kNothing, [](Options& o, Text) { o.deviceLink = false; }, "Do not link device code"},
  {"archiver-binary", "arbin", kValue, store<&Options::archiver>, "The archiver for -lib"},
  {"archive-options", "Xarchive", kList, collectWords<&Options::archiverFlags>, "Flags for the archiver"},
  {"run-args", "run-args", kList, collectWords<&Options::runArguments>, "Arguments for -run"},

  {"verbose", "v", kNothing, enable<&Options::verbose>, "Print each step"},
  {"dryrun", "dryrun", kNothing, enable<&Options::dryRun>, "Print each step and run none"},
  {"help", "h", kNothing, stopAt<Phase::Help>, "Print this text"},
  {"version", "V", kNothing, stopAt<Phase::Version>, "Print the version"},
  {"list-gpu-arch", "arch-ls", kNothing, stopAt<Phase::ListArchitectures>, "List the compute_NN names"},
  {"list-gpu-code", "code-ls", kNothing, stopAt<Phase::ListCodes>, "List the sm_NN names"},

  {"culantro-system-cccl", "", kNothing, enable<&Options::systemCccl>, "Use the system's Thrust, CUB and libcu++"},
  {"culantro-check", "", kValue, [](Options& o, Text v) { choose(v, {"bounds"}); o.translation.checkBounds = true; }, "With bounds, make kernels report accesses out of bounds"},
  {"culantro-translate", "", kNothing, stopAt<Phase::PrintSource>, "Print the kernels' OpenCL C"},
  {"culantro-kernel", "", kValue, [](Options& o, Text v) { o.listing.kernel = v; }, "Print only the kernels whose name contains this"},
  {"culantro-form", "", kValue, [](Options& o, Text v) { choose(v, {"native", "lockstep", "resumable", "all"}); o.listing.form = v; }, "Print this form: native, lockstep, resumable or all"},
  {"culantro-print-input", "", kNothing, stopAt<Phase::PrintInput>, "Print the LLVM IR that the translator gets"},
  {"culantro-print-after", "", kValue, [](Options& o, Text v) { o.translation.printAfter = v; }, "Print the LLVM IR after this step, or after all"},
  {"culantro-excerpt", "", kNothing, [](Options& o, Text) { o.ptxIsExcerpt = true; }, "The PTX input is one kernel that the runtime cut from a module"},
  {"culantro-rtc", "", kValue, store<&Options::rtcReport>, "Compile for NVRTC, and write its report to this file"},

  // Always on.
  {"expt-relaxed-constexpr", "expt-relaxed-constexpr"},
  {"extended-lambda", "extended-lambda"},
  {"expt-extended-lambda", "expt-extended-lambda"},
  {"allow-unsupported-compiler", "allow-unsupported-compiler"},
  {"m64", ""},

  // These steer tools, files or messages that only NVIDIA's toolkit has.
  {"ptxas-options", "Xptxas", kValue},
  {"nvlink-options", "Xnvlink", kValue},
  {"cudafe-options", "Xcudafe", kValue},
  {"fatbin-options", "Xfatbin", kValue},
  {"cicc-options", "Xcicc", kValue},
  {"maxrregcount", "maxrregcount", kValue},
  {"threads", "t", kValue},
  {"split-compile", "split-compile", kValue},
  {"split-compile-extended", "split-compile-extended", kValue},
  {"jobserver", "jobserver"},
  {"generate-line-info", "lineinfo"},
  {"source-in-ptx", "src-in-ptx"},
  {"optimization-info", "opt-info", kValue},
  {"dopt", "dopt", kValue},
  {"dlink-time-opt", "dlto"},
  {"lto", "lto"},
  {"gen-opt-lto", "gen-opt-lto"},
  {"extensible-whole-program", "ewp"},
  {"extra-device-vectorization", "extra-device-vectorization"},
  {"jump-table-density", "jtd", kValue},
  {"restrict", "restrict"},
  {"entries", "e", kValue},
  {"keep-device-functions", "keep-device-functions"},
  {"relocatable-ptx", "reloc-ptx"},
  {"compile-as-tools-patch", "astoolspatch"},
  {"device-stack-protector", "device-stack-protector", kValue},
  {"static-global-template-stub", "static-global-template-stub", kValue},
  {"device-entity-has-hidden-visibility", "device-entity-has-hidden-visibility", kValue},
  {"no-host-device-initializer-list", "nohdinitlist"},
  {"no-host-device-move-forward", "nohdmoveforward"},
  {"no-align-double", "no-align-double"},
  {"frandom-seed", "frandom-seed", kValue},
  {"fdevice-syntax-only", "fdevice-syntax-only"},
  {"fdevice-time-trace", "fdevice-time-trace", kValue},
  {"compress-mode", "compress-mode", kValue},
  {"no-compress", "no-compress"},
  {"cudadevrt", "cudadevrt", kValue},
  {"host-linker-script", "hls", kValue},
  {"augment-host-linker-script", "aug-hls"},
  {"libdevice-directory", "ldir", kValue},
  {"target-directory", "target-dir", kValue},
  {"dont-use-profile", "noprof"},
  {"use-local-env", "use-local-env"},
  {"input-drive-prefix", "idp", kValue},
  {"dependency-drive-prefix", "ddp", kValue},
  {"drive-prefix", "dp", kValue},
  {"keep", "keep"},
  {"keep-dir", "keep-dir", kValue},
  {"save-temps", "save-temps"},
  {"objdir-as-tempdir", "objtemp"},
  {"time", "time", kValue},
  {"resource-usage", "res-usage"},
  {"Wreorder", "Wreorder"},
  {"Wdefault-stream-launch", "Wdefault-stream-launch"},
  {"Wmissing-launch-bounds", "Wmissing-launch-bounds"},
  {"Wext-lambda-captures-this", "Wext-lambda-captures-this"},
  {"Wno-deprecated-gpu-targets", "Wno-deprecated-gpu-targets"},
  {"display-error-number", "err-no"},
  {"no-display-error-number", "no-err-no"},
  {"brief-diagnostics", "brief-diag", kValue},
  {"diag-error", "diag-error", kValue},
  {"diag-suppress", "diag-suppress", kValue},
  {"diag-warn", "diag-warn", kValue},
};
// clang-format on

} // namespace

std::span<const OptionSpec> optionTable() { return kOptions; }

} // namespace culantro::driver
