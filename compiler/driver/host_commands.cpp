#include "compiler/driver/host_commands.h"

#include "compiler/driver/dependencies.h"
#include "compiler/driver/toolkit.h"

#include <llvm/Support/FileSystem.h>
#include <llvm/Support/Program.h>

#include <cstdlib>

namespace culantro::driver {
namespace {

Words dependencyFlags(const Options& options, const Input& source, const std::string& output) {
  const DependencyOptions& rule = options.dependencies;
  const bool alone = options.phase == Phase::Dependencies;
  if (!alone && !rule.whileCompiling) return {};
  Words flags{std::string(rule.withSystemHeaders ? "-M" : "-MM") + (alone ? "" : "D"), "-MT",
              ruleTarget(options, source.text)};
  if (!alone) append(flags, {"-MF", ruleFile(options, source.text, output)});
  if (rule.phonyTargets) flags.emplace_back("-MP");
  return flags;
}

} // namespace

std::string hostCompiler(const Options& options) {
  const char* setting = std::getenv("NVCC_CCBIN");
  std::string name = options.hostCompiler.empty() && setting ? setting : options.hostCompiler;
  if (llvm::sys::fs::is_directory(name)) return name + "/g++";
  if (!name.empty()) return name;
  return llvm::sys::findProgramByName("g++") ? "g++" : "c++";
}

Words toolkitMacros() {
  const std::string major = std::to_string(kCudaMajor);
  const std::string minor = std::to_string(kCudaMinor);
  return {"-D__NVCC__",
          "-D__CULANTRO__",
          "-D__CUDACC_VER_MAJOR__=" + major,
          "-D__CUDACC_VER_MINOR__=" + minor,
          "-D__CUDACC_VER_BUILD__=" + std::to_string(kCudaBuild),
          "-D__CUDA_API_VER_MAJOR__=" + major,
          "-D__CUDA_API_VER_MINOR__=" + minor};
}

Words hostCompileCommand(const Options& options, const Input& source, const std::string& output) {
  const bool isC = source.language == Language::C;
  Words command{hostCompiler(options), "-x", isC ? "c" : "c++"};
  if (options.phase != Phase::Dependencies)
    command.emplace_back(options.phase == Phase::Preprocess ? "-E" : "-c");
  if (!isC && !options.standard.empty()) command.push_back("-std=" + options.standard);
  if (options.disableWarnings) command.emplace_back("-w");
  append(command, toolkitMacros());
  append(command, options.hostFlags);
  append(command, options.preprocessorFlags);
  append(command, includeFlags(options));
  append(command, dependencyFlags(options, source, output));
  command.push_back(source.text);
  if (output != "-") append(command, {"-o", output});
  return command;
}

Words linkCommand(const Options& options, const std::vector<Input>& inputs,
                  const std::string& output) {
  const std::string compiler = hostCompiler(options);
  // CMake links CUDA targets with this command's first word, and drops the run path.
  const bool isWrapped = compiler == "g++" && !options.partialLink;
  Words command{isWrapped ? toolkitDirectory() + "/libexec/host-link" : compiler};
  // The old kind of run path wins over an LD_LIBRARY_PATH that names NVIDIA's libraries.
  command.emplace_back("-Wl,--disable-new-dtags");
  append(command, options.hostFlags);
  if (options.shared) command.emplace_back("-shared");
  if (options.partialLink) append(command, {"-r", "-nostdlib"});
  command.emplace_back("-Wl,--start-group");
  for (const Input& input : inputs) {
    if (input.language == Language::LinkerFlag) command.emplace_back("-Xlinker");
    command.push_back(input.text);
  }
  // Ours comes first, since NVIDIA's libraries may share a folder with others.
  command.push_back("-L" + libraryDirectory());
  for (const std::string& directory : options.libraryDirectories)
    command.push_back("-L" + directory);
  for (const std::string& library : options.libraries) command.push_back("-l" + library);
  if (!options.partialLink) {
    if (options.runtime == RuntimeLibrary::Static) command.emplace_back("-lcudart_static");
    if (options.runtime == RuntimeLibrary::Shared) command.emplace_back("-lcudart");
    append(command, {"-lrt", "-lpthread", "-ldl"});
    // -ccbin may name a C compiler.
    if (compiler.find("++") == std::string::npos) append(command, {"-lstdc++", "-lm"});
    append(command, {"-Xlinker", "-rpath", "-Xlinker", libraryDirectory()});
  }
  append(command, {"-Wl,--end-group", "-o", output});
  return command;
}

Words archiveCommand(const Options& options, const std::vector<Input>& inputs,
                     const std::string& output) {
  Words command{options.archiver, "qcs"};
  append(command, options.archiverFlags);
  command.push_back(output);
  for (const Input& input : inputs)
    if (input.language == Language::Binary) command.push_back(input.text);
  return command;
}

Words findStaticLibraries(const Options& options) {
  Words archives, directories = options.libraryDirectories;
  directories.push_back(libraryDirectory());
  for (const std::string& library : options.libraries) {
    const std::string name = library.starts_with(':') ? library.substr(1) : "lib" + library + ".a";
    for (const std::string& directory : directories) {
      if (!llvm::sys::fs::exists(directory + "/" + name)) continue;
      archives.push_back(directory + "/" + name);
      break;
    }
  }
  return archives;
}

} // namespace culantro::driver
