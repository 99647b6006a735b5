// Stands in for NVIDIA's assembler, which TensorFlow runs on the kernels that it generates. What it
// writes is a fat binary that holds the PTX, and loads wherever a cubin would.
#include "runtime/api/fat_binary.h"
#include "runtime/api/modules.h"

#include <cuda.h>

#include <algorithm>
#include <cstdio>
#include <fstream>
#include <span>

namespace {

using namespace culantro;

/// The options whose value may be the next word. All but the output tune machine code.
constexpr std::string_view kWithValue[] = {
    "-o", "--output-file", "-arch",         "--gpu-name",    "-O", "--opt-level",
    "-m", "--machine",     "-maxrregcount", "--maxrregcount"};

struct Files {
  std::vector<std::string> inputs;
  std::string output = "elf.o";
};

Files filesOf(std::span<char* const> words) {
  Files files;
  for (size_t index = 0; index < words.size(); ++index) {
    const std::string word = words[index];
    const std::string name = word.substr(0, word.find('='));
    std::string value = name == word ? "" : word.substr(name.size() + 1);
    if (std::ranges::count(kWithValue, word) != 0 && index + 1 < words.size())
      value = words[++index];
    if (name == "-o" || name == "--output-file") files.output = value;
    if (!word.starts_with('-')) files.inputs.push_back(word);
  }
  return files;
}

void assemble(const Files& files) {
  if (files.inputs.size() != 1) throw std::runtime_error("usage: ptxas FILE.ptx [-o FILE]");
  const std::string ptx = api::readCodeFile(files.inputs.front().c_str());
  core::checkPtx(ptx, core::PtxCheck::Part);
  if (!(std::ofstream(files.output) << fatbin::holding(ptx) << std::flush))
    throw std::runtime_error("cannot write " + files.output);
}

} // namespace

int main(int count, char** words) try {
  const std::span arguments(words + 1, count - 1);
  for (const std::string_view word : arguments) {
    if (word != "--version" && word != "-V") continue;
    std::printf("ptxas: Culantro\nCuda compilation tools, release %1$d.%2$d, V%1$d.%2$d.0\n",
                CUDA_VERSION / 1000, CUDA_VERSION % 1000 / 10);
    return 0;
  }
  assemble(filesOf(arguments));
} catch (const std::exception& error) {
  std::fprintf(stderr, "ptxas fatal: %s\n", error.what());
  return 1;
}
