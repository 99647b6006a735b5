#include "compiler/driver/options.h"

#include "compiler/driver/error.h"
#include "compiler/driver/option_table.h"

#include <llvm/ADT/STLExtras.h>
#include <llvm/Support/MemoryBuffer.h>
#include <llvm/Support/Path.h>

#include <deque>

namespace culantro::driver {
namespace {

using llvm::StringRef;

/// Far more than any build uses, so it is reached only by files that name each other.
constexpr int kMaxOptionFiles = 1000;

/// The options that steer the parser itself.
constexpr OptionSpec kOptionsFile{"options-file", "optf", Takes::List, nullptr,
                                  "Read more options from files"};
constexpr OptionSpec kForwardToCompiler{"forward-unknown-to-host-compiler", "", Takes::Nothing,
                                        nullptr, "Treat unknown options as -Xcompiler flags"};
constexpr OptionSpec kForwardToLinker{"forward-unknown-to-host-linker", "", Takes::Nothing, nullptr,
                                      "Treat unknown options as -Xlinker flags"};
constexpr OptionSpec kForwardToBoth{"forward-unknown-opts", "", Takes::Nothing, nullptr,
                                    "Both of the above"};

std::vector<const OptionSpec*> allOptions() {
  std::vector<const OptionSpec*> all;
  for (const OptionSpec& spec : optionTable()) all.push_back(&spec);
  all.insert(all.end(), {&kOptionsFile, &kForwardToCompiler, &kForwardToLinker, &kForwardToBoth});
  return all;
}

std::optional<Language> languageOf(StringRef path) {
  if (llvm::sys::path::filename(path).contains(".so.")) return Language::Binary;
  const StringRef extension = llvm::sys::path::extension(path);
  const auto among = [extension](std::initializer_list<StringRef> extensions) {
    return llvm::is_contained(extensions, extension);
  };
  if (extension == ".cu") return Language::Cuda;
  if (extension == ".ptx") return Language::Ptx;
  if (extension == ".c") return Language::C;
  if (among({".cpp", ".cc", ".cxx", ".c++", ".C"})) return Language::Cxx;
  if (among({".o", ".obj", ".a", ".lib", ".so", ".lo"})) return Language::Binary;
  return std::nullopt;
}

class Parser {
public:
  explicit Parser(const Words& arguments) : pending_(arguments.begin(), arguments.end()) {}

  Options parse() {
    while (!pending_.empty()) {
      const std::string argument = take();
      if (argument.starts_with('@'))
        readOptionsFile(argument.substr(1));
      else if (argument.size() > 1 && argument.starts_with('-'))
        parseOption(argument);
      else if (!argument.empty())
        options_.inputs.push_back({unquoted(argument)});
    }
    forwardUnknown();
    return std::move(options_);
  }

private:
  std::string take() {
    std::string argument = std::move(pending_.front());
    pending_.pop_front();
    return argument;
  }

  void readOptionsFile(const std::string& path) {
    const auto file = llvm::MemoryBuffer::getFile(path);
    if (!file) throw Fatal("Could not open options file '" + path + "'");
    if (++optionFiles_ > kMaxOptionFiles)
      throw Fatal("Options file '" + path + "' includes itself");
    StringRef text = (*file)->getBuffer();
    text.consume_front("\xEF\xBB\xBF");
    const Words words = splitWords(text);
    pending_.insert(pending_.begin(), words.begin(), words.end());
  }

  [[nodiscard]] const OptionSpec* find(std::string_view name) const {
    for (const OptionSpec* spec : specs_)
      if (!name.empty() && (name == spec->longName || name == spec->shortName)) return spec;
    return nullptr;
  }

  /// Whether this is a one-letter option with its value attached, such as -lm.
  static bool hasAttachedValue(StringRef argument) {
    if (StringRef("DUILlO").contains(argument[1])) return true;
    unsigned number = 0;
    return StringRef("mt").contains(argument[1]) && !argument.substr(2).getAsInteger(10, number);
  }

  void parseOption(StringRef argument) {
    const auto [name, afterEquals] = argument.substr(argument[1] == '-' ? 2 : 1).split('=');
    const bool hasEquals = argument.contains('=');
    const OptionSpec* spec = find(name);
    // A bare -Werror, or -Werror=NAME, is meant for a host compiler if it names no kind of ours.
    if (name == "Werror" && !hasEquals && (pending_.empty() || pending_.front().starts_with('-')))
      spec = nullptr;
    if (!spec && hasAttachedValue(argument))
      return apply(*find(argument.substr(1, 1)), argument.substr(2).str());
    if (!spec) return unknown_.push_back(argument.str());

    if (spec->takes == Takes::Nothing) {
      if (hasEquals) throw Fatal("Option '" + name.str() + "' takes no value");
      return apply(*spec, "");
    }
    if (!hasEquals && pending_.empty())
      throw Fatal("argument expected after '" + argument.str() + "'");
    apply(*spec, hasEquals ? afterEquals.str() : take());
  }

  void apply(const OptionSpec& spec, const std::string& value) {
    forwardToCompiler_ |= &spec == &kForwardToCompiler || &spec == &kForwardToBoth;
    forwardToLinker_ |= &spec == &kForwardToLinker;
    const Words items = spec.takes == Takes::List ? splitList(value) : Words{value};
    if (&spec == &kOptionsFile)
      for (const std::string& path : llvm::reverse(items)) readOptionsFile(path);
    if (!spec.apply) return;
    try {
      for (const std::string& item : items) spec.apply(options_, item);
    } catch (const Fatal& error) {
      throw Fatal(std::string(error.what()) + " for option '" + std::string(spec.longName) + "'");
    }
  }

  void forwardUnknown() {
    for (const std::string& flag : unknown_) {
      if (forwardToCompiler_)
        options_.hostFlags.push_back(flag);
      else if (forwardToLinker_)
        options_.inputs.push_back({flag, Language::LinkerFlag});
      else
        throw Fatal("Unknown option '" + flag + "'");
    }
  }

  const std::vector<const OptionSpec*> specs_ = allOptions();
  std::deque<std::string> pending_;
  Options options_;
  Words unknown_;
  bool forwardToCompiler_ = false;
  bool forwardToLinker_ = false;
  int optionFiles_ = 0;
};

} // namespace

FloatOptions Options::floats() const {
  return {.contract = floatFlags.contract.value_or(true),
          .preciseDivide = floatFlags.preciseDivide.value_or(!fastMath),
          .preciseSqrt = floatFlags.preciseSqrt.value_or(!fastMath),
          .flushDenormals = floatFlags.flushDenormals.value_or(fastMath),
          .roughDivide = fastMath};
}

Options parseOptions(const Words& arguments) {
  Options options = Parser(arguments).parse();
  for (Input& input : options.inputs) {
    if (input.language == Language::LinkerFlag) continue;
    std::optional<Language> language = languageOf(input.text);
    if (options.language && language != Language::Binary) language = options.language;
    input.language = language.value_or(Language::Unknown);
  }
  if (const char* check = std::getenv("CULANTRO_CHECK"); check && check == std::string("bounds"))
    options.translation.checkBounds = true;
  options.translation.architecture =
      chooseArchitecture(options.architectures, reportedArchitecture());
  return options;
}

std::string describeOptions() {
  std::string text = "Usage: nvcc [options] FILE...\n\n";
  std::string ignored;
  for (const OptionSpec* spec : allOptions()) {
    std::string names = "--" + std::string(spec->longName);
    if (spec->takes != Takes::Nothing)
      names += spec->takes == Takes::List ? " VALUE,..." : " VALUE";
    if (!spec->shortName.empty()) names += "  (-" + std::string(spec->shortName) + ")";
    if (!spec->help.empty())
      text += names + "\n        " + std::string(spec->help) + "\n";
    else if (!spec->apply)
      ignored += names + "\n";
  }
  return text + "\nAccepted, with no effect:\n\n" + ignored;
}

} // namespace culantro::driver
