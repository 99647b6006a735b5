#include "runtime/nvrtc/options.h"

#include <algorithm>
#include <filesystem>

namespace culantro::nvrtc {
namespace {

using Names = std::initializer_list<std::string_view>;

// Each option's long and short name, without dashes.
const Names kWithValue = {"gpu-architecture",
                          "arch",
                          "std",
                          "define-macro",
                          "D",
                          "undefine-macro",
                          "U",
                          "include-path",
                          "I",
                          "pre-include",
                          "include",
                          "ftz",
                          "prec-div",
                          "prec-sqrt",
                          "fmad",
                          "Ofast-compile",
                          "Ofc"};
const Names kWithoutValue = {"use_fast_math", "disable-warnings", "w", "device-debug", "G"};
const Names kIgnored = {"device-c",
                        "dc",
                        "device-w",
                        "dw",
                        "relocatable-device-code",
                        "rdc",
                        "extensible-whole-program",
                        "ewp",
                        "generate-line-info",
                        "lineinfo",
                        "dopt",
                        "maxrregcount",
                        "ptxas-options",
                        "Xptxas",
                        "extra-device-vectorization",
                        "modify-stack-limit",
                        "restrict",
                        "device-int128",
                        "device-float128",
                        "optimization-info",
                        "opt-info",
                        "display-error-number",
                        "err-no",
                        "no-display-error-number",
                        "no-err-no",
                        "diag-error",
                        "diag-suppress",
                        "diag-warn",
                        "brief-diagnostics",
                        "brief-diag",
                        "time",
                        "split-compile",
                        "minimal",
                        "device-stack-protector",
                        "frandom-seed",
                        "no-cache",
                        "pch",
                        "pch-dir",
                        "pch-verbose",
                        "pch-messages",
                        "instantiate-templates-in-pch",
                        "warning-as-error",
                        "Werror",
                        "Wno-deprecated-gpu-targets",
                        "expt-relaxed-constexpr"};

bool among(std::string_view name, Names names) { return std::ranges::count(names, name) != 0; }

/// nvcc would split a value at its commas.
std::string escapeCommas(std::string_view value) {
  std::string escaped;
  for (const char c : value) escaped += c == ',' ? std::string("\\,") : std::string(1, c);
  return escaped;
}

/// An option is one string, such as "-Ipath", "-I path" or "--std=c++17".
std::pair<std::string_view, std::string_view> nameAndValue(std::string_view option) {
  option.remove_prefix(std::min(option.size(), option.find_first_not_of(" -")));
  size_t end = std::min(option.size(), option.find_first_of("= "));
  if (option.find_first_of("DUI") == 0) end = 1;
  return {option.substr(0, end),
          option.substr(std::min(option.size(), option.find_first_not_of("= ", end)))};
}

} // namespace

std::optional<std::string> applyOptions(std::span<const char* const> options, Request& request) {
  request.flags.clear();
  request.deviceByDefault = false;
  std::string sourceFolder = std::filesystem::path(request.name).parent_path();
  for (size_t i = 0; i < options.size(); ++i) {
    auto [name, value] = nameAndValue(options[i]);
    if (among(name, kWithValue)) {
      if (value.empty() && i + 1 < options.size()) value = options[++i];
      request.flags.insert(request.flags.end(), {"-" + std::string(name), escapeCommas(value)});
    } else if (among(name, kWithoutValue)) {
      request.flags.push_back("-" + std::string(name));
    } else if (among(name, {"device-as-default-execution-space", "default-device"})) {
      request.deviceByDefault = true;
    } else if (among(name, {"dlink-time-opt", "dlto"})) {
      request.flags.emplace_back("-rdc=true");
    } else if (name == "builtin-move-forward") {
      if (value == "false") request.flags.emplace_back("-D__CULANTRO_NO_BUILTIN_MOVE_FORWARD__");
    } else if (name == "builtin-initializer-list") {
      if (value == "false")
        request.flags.emplace_back("-D__CULANTRO_NO_BUILTIN_INITIALIZER_LIST__");
    } else if (name == "no-source-include") {
      sourceFolder.clear();
    } else if (!among(name, kIgnored)) {
      return options[i];
    }
  }
  if (!sourceFolder.empty())
    request.flags.insert(request.flags.end(), {"-I", escapeCommas(sourceFolder)});
  return std::nullopt;
}

} // namespace culantro::nvrtc
