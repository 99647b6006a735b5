#include "compiler/driver/architecture.h"

#include "compiler/driver/error.h"

#include <llvm/ADT/StringRef.h>

#include <algorithm>
#include <cstdlib>

namespace culantro::driver {
namespace {

/// One piece of code that NVIDIA's compiler would put in the program.
struct Target {
  unsigned source; ///< The __CUDA_ARCH__ that it is compiled with.
  unsigned code;
  bool isBinary; ///< Runs within its major version only, where PTX runs on all later devices.
};

unsigned numberOf(llvm::StringRef name) {
  llvm::StringRef digits = name;
  const bool hasPrefix = digits.consume_front("sm_") || digits.consume_front("compute_") ||
                         digits.consume_front("lto_");
  if (!digits.consume_back("a")) digits.consume_back("f");
  int number = 0;
  if (!hasPrefix || digits.getAsInteger(10, number) ||
      std::ranges::count(kKnownArchitectures, number) == 0)
    throw Fatal("Unsupported gpu architecture '" + name.str() + "'");
  return number * 10;
}

void addTargets(const std::string& source, const Words& codes, std::vector<Target>& targets) {
  const unsigned number = numberOf(source);
  if (codes.empty()) targets.push_back({number, number, false});
  for (const std::string& code : codes)
    targets.push_back({number, numberOf(code), !code.starts_with("compute_")});
}

/// The words of `arch=compute_50,code=[sm_50,compute_50]` and its quoted variants.
Words fieldsOf(std::string text) {
  std::erase_if(text, [](char c) { return llvm::StringRef("[]\"'\\ ").contains(c); });
  return splitList(text);
}

void addGenerateCode(const std::string& specification, std::vector<Target>& targets) {
  std::string source;
  Words codes;
  for (const std::string& field : fieldsOf(specification)) {
    llvm::StringRef value = field;
    if (value.consume_front("arch="))
      source = value;
    else if (value.consume_front("code=") || !codes.empty())
      codes.emplace_back(value);
    else
      throw Fatal("Unknown keyword in '-gencode " + specification + "'");
  }
  if (source.empty() || codes.empty())
    throw Fatal("'-gencode " + specification + "' needs both arch= and code=");
  addTargets(source, codes, targets);
}

} // namespace

unsigned chooseArchitecture(const ArchitectureFlags& flags, unsigned device) {
  std::vector<Target> targets;
  for (const std::string& specification : flags.generateCodes)
    addGenerateCode(specification, targets);

  Words codes;
  for (const std::string& list : flags.codes) append(codes, fieldsOf(list));
  const std::string& name = flags.architecture;
  if (name == "native" || name == "all" || name == "all-major") return device;
  if (!name.empty())
    addTargets(name, codes, targets);
  else
    for (const std::string& code : codes) addTargets(code, {code}, targets);
  if (targets.empty()) return device;

  const auto preference = [device](const Target& target) {
    const bool runs =
        target.code <= device && (!target.isBinary || target.code / 100 == device / 100);
    if (!runs) return std::pair(0, -static_cast<int>(target.source));
    return std::pair(target.isBinary ? 2 : 1, static_cast<int>(target.code));
  };
  return std::ranges::max(targets, {}, preference).source;
}

unsigned reportedArchitecture() {
  const char* setting = std::getenv("CULANTRO_COMPUTE_CAPABILITY");
  std::string digits = setting ? setting : "";
  std::erase(digits, '.');
  unsigned number = 0;
  return llvm::StringRef(digits).getAsInteger(10, number) || number < 20 ? kDefaultArchitecture
                                                                         : number * 10;
}

} // namespace culantro::driver
