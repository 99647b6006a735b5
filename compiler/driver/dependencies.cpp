#include "compiler/driver/dependencies.h"

#include <llvm/ADT/SmallString.h>
#include <llvm/ADT/StringSet.h>
#include <llvm/Support/Path.h>

namespace culantro::driver {
namespace {

std::string escapeForMake(const std::string& path) {
  std::string escaped;
  for (const char c : path) {
    if (c == ' ' || c == '#') escaped += '\\';
    if (c == '$') escaped += '$';
    escaped += c;
  }
  return escaped;
}

} // namespace

std::string defaultOutput(const Options& options, const std::string& source,
                          std::string_view extension) {
  llvm::SmallString<128> path(options.outputDirectory);
  llvm::sys::path::append(path, llvm::sys::path::stem(source) + extension);
  return path.str().str();
}

std::string ruleTarget(const Options& options, const std::string& source) {
  if (!options.dependencies.target.empty()) return options.dependencies.target;
  const bool outputIsTarget = options.phase != Phase::Dependencies && !options.output.empty();
  return escapeForMake(outputIsTarget ? options.output : defaultOutput(options, source, ".o"));
}

std::string ruleFile(const Options& options, const std::string& source, const std::string& object) {
  if (!options.dependencies.file.empty()) return options.dependencies.file;
  if (object != options.output) return defaultOutput(options, source, ".d");
  llvm::SmallString<128> path(object);
  llvm::sys::path::replace_extension(path, ".d");
  return path.str().str();
}

std::string makeRule(const Options& options, const std::string& source,
                     const std::vector<Dependency>& files) {
  std::string rule = ruleTarget(options, source) + " : " + escapeForMake(source);
  std::string emptyRules;
  llvm::StringSet<> seen{llvm::sys::path::remove_leading_dotslash(source)};
  for (const Dependency& file : files) {
    if (file.isSystemHeader && !options.dependencies.withSystemHeaders) continue;
    if (!seen.insert(file.path).second) continue;
    rule += " \\\n    " + escapeForMake(file.path);
    emptyRules += "\n" + escapeForMake(file.path) + ":\n";
  }
  return rule + "\n" + (options.dependencies.phonyTargets ? emptyRules : "");
}

} // namespace culantro::driver
