#include "compiler/opencl/prelude.h"

#include <llvm/ADT/DenseSet.h>
#include <llvm/ADT/StringExtras.h>
#include <llvm/ADT/StringMap.h>
#include <llvm/ADT/Twine.h>
#include <llvm/Support/ErrorHandling.h>

using namespace llvm;

namespace culantro::opencl {
namespace {

constexpr StringLiteral kPartMarker = "\n//: ";

struct Prelude {
  std::vector<StringRef> parts;
  StringMap<unsigned> providers;
};

Prelude parsePrelude() {
  Prelude prelude;
  for (const char* file : preludeFiles()) {
    for (const StringRef part : drop_begin(split(file, kPartMarker))) {
      const auto [names, text] = part.split('\n');
      for (const StringRef name : split(names, ' '))
        if (!prelude.providers.try_emplace(name, prelude.parts.size()).second)
          report_fatal_error("two parts of the prelude provide " + name);
      prelude.parts.push_back(text.rtrim());
    }
  }
  return prelude;
}

const Prelude& prelude() {
  static const Prelude parsed = parsePrelude();
  return parsed;
}

/// Appends the parts that `code` names outside its comments, each after its own dependencies.
void addDependencies(StringRef code, DenseSet<unsigned>& seen, std::vector<unsigned>& ordered) {
  const auto isWordCharacter = [](char c) { return isAlnum(c) || c == '_'; };
  while (!code.empty()) {
    const StringRef word = code.take_while(isWordCharacter);
    code = code.starts_with("//") ? code.split('\n').second
                                  : code.drop_front(std::max<size_t>(word.size(), 1));
    if (word.empty()) continue;
    const auto provider = prelude().providers.find(word);
    if (provider == prelude().providers.end() || !seen.insert(provider->second).second) continue;
    addDependencies(prelude().parts[provider->second], seen, ordered);
    ordered.push_back(provider->second);
  }
}

} // namespace

bool preludeProvides(StringRef name) { return prelude().providers.contains(name); }

std::vector<uint32_t> PreludeTable::partsFor(StringRef code) {
  DenseSet<unsigned> seen;
  std::vector<unsigned> ordered;
  addDependencies("PRAGMAS", seen, ordered);
  addDependencies(code, seen, ordered);
  std::vector<uint32_t> indices;
  for (const unsigned part : ordered) {
    const auto [entry, isNew] = indices_.try_emplace(part, parts_.size());
    if (isNew) parts_.push_back(prelude().parts[part].str() + "\n\n");
    indices.push_back(entry->second);
  }
  return indices;
}

} // namespace culantro::opencl
