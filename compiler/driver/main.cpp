#include "compiler/driver/build.h"
#include "compiler/driver/error.h"
#include "compiler/driver/system.h"
#include "compiler/driver/toolkit.h"

#include <llvm/Config/llvm-config.h>
#include <llvm/Support/MemoryBuffer.h>

#include <cstdio>
#include <cstdlib>

namespace {

using namespace culantro::driver;

Words flagsFrom(const char* variable) {
  const char* text = std::getenv(variable);
  return splitWords(text ? text : "");
}

void printVersion() {
  // Build systems recognise nvcc by the start of the first line, and read the last two.
  std::printf("nvcc: NVIDIA (R) Cuda compiler driver interface, implemented by Culantro %s\n"
              "Culantro runs CUDA programs on OpenCL, and is not a product of NVIDIA\n"
              "Built with LLVM %d\n"
              "Cuda compilation tools, release %d.%d, V%d.%d.%d\n"
              "Build cuda_%d.%d.r%d.%d/culantro.%s\n",
              CULANTRO_VERSION, LLVM_VERSION_MAJOR, kCudaMajor, kCudaMinor, kCudaMajor, kCudaMinor,
              kCudaBuild, kCudaMajor, kCudaMinor, kCudaMajor, kCudaMinor, CULANTRO_VERSION);
}

void listArchitectures(const char* prefix) {
  for (const int number : kKnownArchitectures) std::printf("%s_%d\n", prefix, number);
}

/// The input "-" becomes a file, since each side of a compilation reads its source.
void saveStandardInput(Options& options) {
  for (Input& input : options.inputs) {
    if (input.text != "-" || input.language == Language::LinkerFlag) continue;
    if (!options.language) throw Fatal("Reading standard input needs -x to name its language");
    const auto text = llvm::MemoryBuffer::getSTDIN();
    if (!text) throw Fatal("Could not read standard input: " + text.getError().message());
    input.text = temporaryFile("stdin");
    writeFile(input.text, (*text)->getBuffer());
    append(options.preprocessorFlags, {"-iquote", "."});
  }
}

void run(const Words& commandLine) {
  Words arguments = flagsFrom("NVCC_PREPEND_FLAGS");
  append(arguments, commandLine);
  append(arguments, flagsFrom("NVCC_APPEND_FLAGS"));
  Options options = parseOptions(arguments);
  switch (options.phase) {
  case Phase::Help: std::fputs(describeOptions().c_str(), stdout); break;
  case Phase::Version: printVersion(); break;
  case Phase::ListArchitectures: listArchitectures("compute"); break;
  case Phase::ListCodes: listArchitectures("sm"); break;
  default:
    saveStandardInput(options);
    hideNvidiaToolkit(options);
    build(options);
  }
}

} // namespace

int main(int count, char** arguments) {
  installCleanup();
  try {
    run(Words(arguments + 1, arguments + count));
    return 0;
  } catch (const Failed& failure) {
    return failure.status;
  } catch (const std::exception& error) {
    std::fprintf(stderr, "nvcc fatal   : %s\n", error.what());
    return 1;
  }
}
