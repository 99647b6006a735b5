#include "compiler/driver/build.h"

#include "compiler/driver/cuda_compiler.h"
#include "compiler/driver/error.h"
#include "compiler/driver/host_commands.h"
#include "compiler/driver/system.h"
#include "compiler/driver/toolkit.h"

#include <llvm/Support/FileSystem.h>
#include <llvm/Support/Path.h>
#include <llvm/Support/raw_ostream.h>

#include <algorithm>

namespace culantro::driver {
namespace {

namespace fs = llvm::sys::fs;

bool isSource(const Input& input) { return input.language < Language::Binary; }

/// The extension of a phase's output for each source, or null if that goes to standard output.
const char* extensionOf(Phase phase) {
  switch (phase) {
  case Phase::Compile: return ".o";
  case Phase::Ptx: return ".ptx";
  case Phase::Cubin: return ".cubin";
  case Phase::Fatbin: return ".fatbin";
  default: return nullptr;
  }
}

class Build {
public:
  explicit Build(const Options& options) : options_(options) {}

  void run() {
    describeToolkit();
    // Meson has -run start a program that it has already built.
    if (options_.phase == Phase::Run && options_.inputs.size() == 1 &&
        options_.inputs[0].language == Language::Unknown &&
        fs::can_execute(options_.inputs[0].text))
      return runOutput(options_.inputs[0].text);
    checkInputs();
    if (options_.phase < Phase::Compile || options_.onlyDeviceLink) return combine();
    for (const Input& input : options_.inputs)
      if (isSource(input)) compile(input, separateOutput(input));
    if (options_.phase == Phase::Dependencies && !options_.dryRun) writeRules();
  }

private:
  void say(const std::string& line) const {
    if (options_.verbose || options_.dryRun) llvm::errs() << "#$ " << line << "\n";
  }

  /// Announces a step, and returns whether to take it.
  [[nodiscard]] bool begin(const Words& command) const {
    say(joinWords(command));
    return !options_.dryRun;
  }

  void execute(const Words& command) const {
    if (begin(command)) runProgram(command);
  }

  /// Build systems learn the toolkit's layout from these lines.
  void describeToolkit() const {
    const std::string& top = toolkitDirectory();
    const char* path = std::getenv("PATH");
    say("_HERE_=" + top + "/bin");
    say("TOP=" + top);
    say("NVVMIR_LIBRARY_DIR=" + top + "/nvvm/libdevice");
    say("PATH=" + top + "/bin:" + (path ? path : ""));
    say("INCLUDES=\"-I" + includeDirectory() + "\"");
    say("LIBRARIES=" + joinWords({"-L" + libraryDirectory()}));
  }

  void checkInputs() const {
    size_t files = 0;
    for (const Input& input : options_.inputs) {
      if (input.language == Language::LinkerFlag) continue;
      ++files;
      if (input.language == Language::Unknown)
        throw Fatal("Don't know what to do with '" + input.text + "'");
      if (input.language == Language::Ptx &&
          (options_.phase < Phase::Ptx || options_.onlyDeviceLink))
        throw Fatal("'" + input.text + "' is PTX, which needs -cubin or -fatbin");
      if (options_.phase >= Phase::Ptx && input.language > Language::Ptx &&
          !options_.onlyDeviceLink)
        throw Fatal("'" + input.text + "' is not a CUDA source; -x cu would make it one");
      // `nvcc .c -Xcompiler --version` is how build systems question the host compiler.
      const bool hostCompilerReadsIt = isSource(input) && input.language != Language::Cuda;
      if (!options_.dryRun && !hostCompilerReadsIt && !fs::exists(input.text))
        throw Fatal("'" + input.text + "': No such file or directory");
      if (fs::is_regular_file(input.text) && fs::equivalent(input.text, options_.output))
        throw Fatal("'" + input.text + "' is both an input and the output");
    }
    if (files == 0 && options_.libraries.empty())
      throw Fatal("No input files specified; use option --help for more information");
    if (extensionOf(options_.phase) && !options_.onlyDeviceLink && !options_.output.empty() &&
        std::ranges::count_if(options_.inputs, isSource) > 1)
      throw Fatal("A single input file is required for a non-link phase when an output file is "
                  "specified");
  }

  /// -o, or `otherwise`.
  [[nodiscard]] std::string chosenOutput(const std::string& otherwise) const {
    return options_.output.empty() ? otherwise : options_.output;
  }

  [[nodiscard]] std::string separateOutput(const Input& source) const {
    const char* extension = extensionOf(options_.phase);
    return chosenOutput(extension ? defaultOutput(options_, source.text, extension) : "-");
  }

  void compile(const Input& source, const std::string& output) {
    const bool onlyRule = options_.phase == Phase::Dependencies;
    if (source.language > Language::Ptx) {
      const std::string path = onlyRule ? temporaryFile("rule.d") : output;
      produce(path, hostCompileCommand(options_, source, path));
      if (onlyRule && !options_.dryRun) rules_ += readFile(path);
      return;
    }
    const std::string architecture = std::to_string(options_.translation.architecture / 10);
    if (!begin({"culantro-compile", "-arch", "compute_" + architecture, source.text, "-o", output}))
      return;
    PendingOutput pending(output);
    const Compiled compiled = source.language == Language::Ptx ? compilePtx(options_, source.text)
                                                               : compileCuda(options_, source.text);
    const std::string rule = makeRule(options_, source.text, compiled.files);
    if (onlyRule)
      rules_ += rule;
    else
      writeFile(output, compiled.bytes);
    if (options_.dependencies.whileCompiling)
      writeFile(ruleFile(options_, source.text, output), rule);
    pending.keep();
  }

  void writeRules() const {
    const std::string& file = options_.dependencies.file;
    writeFile(file.empty() ? chosenOutput("-") : file, rules_);
  }

  void produce(const std::string& output, const Words& command) const {
    if (!begin(command)) return;
    PendingOutput pending(output);
    runProgram(command);
    pending.keep();
  }

  /// The phases that make one output of all inputs.
  void combine() {
    const bool isProgram = options_.phase <= Phase::Run && !options_.onlyDeviceLink;
    const bool isLibrary = options_.phase == Phase::Library;
    const char* extension = extensionOf(options_.phase);
    const std::string output = chosenOutput(
        isProgram   ? defaultOutput(options_, "a", ".out")
        : isLibrary ? defaultOutput(options_, "a", ".a")
                    : defaultOutput(options_, "a_dlink", extension ? extension : ".o"));
    // A failed build does not leave the last build's output either.
    PendingOutput pending(options_.dryRun ? "-" : output);

    std::vector<Input> objects = options_.inputs;
    for (Input& input : objects) {
      if (!isSource(input)) continue;
      const std::string object = temporaryFile(llvm::sys::path::stem(input.text).str() + ".o");
      compile(input, object);
      if (!options_.dryRun && !fs::exists(input.text))
        throw Fatal("'" + input.text + "': No such file or directory");
      input = {object};
    }

    if (isProgram) {
      link(objects, output);
    } else if (isLibrary) {
      if (!options_.dryRun && fs::is_regular_file(output)) std::ignore = fs::remove(output);
      execute(archiveCommand(options_, objects, output));
    } else if (begin({"culantro-device-link", "-o", output})) {
      writeFile(output, linkDevice(options_, unlinkedCode(objects)));
    }
    pending.keep();
    if (options_.phase == Phase::Run) runOutput(output);
  }

  [[nodiscard]] std::vector<RelocatableCode> unlinkedCode(const std::vector<Input>& objects) const {
    Words paths;
    // An archive may also come as a linker flag, between --whole-archive and its opposite.
    for (const Input& object : objects)
      if (!object.text.starts_with('-') && object.text != options_.output)
        paths.push_back(object.text);
    append(paths, findStaticLibraries(options_));
    return findUnlinkedCode(paths);
  }

  void link(std::vector<Input> objects, const std::string& output) const {
    const auto parts = options_.deviceLink && !options_.dryRun ? unlinkedCode(objects)
                                                               : std::vector<RelocatableCode>();
    if (!parts.empty()) {
      objects.insert(objects.begin(), Input{temporaryFile("dlink.o")});
      if (begin({"culantro-device-link", "-o", objects[0].text}))
        writeFile(objects[0].text, linkDevice(options_, parts));
    }
    execute(linkCommand(options_, objects, output));
  }

  void runOutput(const std::string& program) const {
    Words command{program.find('/') == std::string::npos ? "./" + program : program};
    append(command, options_.runArguments);
    execute(command);
  }

  const Options& options_;
  std::string rules_;
};

} // namespace

void build(const Options& options) { Build(options).run(); }

} // namespace culantro::driver
