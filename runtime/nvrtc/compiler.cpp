#include "runtime/nvrtc/compiler.h"

#include "runtime/core/compiler.h"

#include <algorithm>
#include <array>
#include <filesystem>
#include <fstream>
#include <iomanip>

namespace culantro::nvrtc {
namespace {

namespace fs = std::filesystem;

/// Writes source text that messages will call `name`.
void writeSource(const fs::path& path, const std::string& name, const std::string& text) {
  constexpr std::string_view kByteOrderMark = "\xEF\xBB\xBF";
  fs::create_directories(path.parent_path());
  std::ofstream file;
  file.exceptions(std::ios::failbit | std::ios::badbit);
  file.open(path);
  file << "#line 1 " << std::quoted(name) << "\n"
       << text.substr(text.starts_with(kByteOrderMark) ? kByteOrderMark.size() : 0);
  file.close();
}

std::string mainText(const Request& request) {
  std::string text = request.source + "\n\n#line 1 \"name expressions\"\n";
  for (size_t i = 0; i < request.nameExpressions.size(); ++i)
    text += "__device__ const void* __culantro_name_" + std::to_string(i) + " = (const void*)(" +
            request.nameExpressions[i] + ");\n";
  return text;
}

/// Returns the folder to search. It lies deep enough that no "../" in a name leaves `root`.
std::string writeHeaders(const Request& request, std::string root) {
  std::ptrdiff_t depth = 0;
  for (const auto& [name, text] : request.headers) {
    const fs::path path(name);
    depth = std::max(depth, std::count(path.begin(), path.end(), ".."));
  }
  for (; depth > 0; --depth) root += "/_";
  fs::create_directories(root);
  for (const auto& [name, text] : request.headers) writeSource(root + "/" + name, name, text);
  return root;
}

/// Jitify finds a program's headers by compiling it and reading this error in NVIDIA's wording.
std::string rewordMissingHeader(std::string log) {
  constexpr std::string_view kAfter = "' file not found";
  const size_t after = log.find(kAfter);
  if (after == std::string::npos) return log;
  // "FILE:LINE:COLUMN: fatal error: 'NAME", without "fatal" if Clang can guess at another header.
  const size_t name = log.rfind('\'', after - 1) + 1;
  std::array<size_t, 4> colons{};
  size_t at = name;
  for (size_t& colon : colons) at = colon = log.rfind(':', at - 1);
  if (std::ranges::count(colons, std::string::npos) != 0) return log;
  const size_t line = colons[3] + 1;
  return log.substr(0, colons[3]) + "(" + log.substr(line, colons[2] - line) +
         "): catastrophic error: could not open source file \"" + log.substr(name, after - name) +
         "\"" + log.substr(after + kAfter.size());
}

} // namespace

std::optional<Result> runCompiler(const Request& request) {
  const core::ScratchDirectory scratch;
  const std::string headers = writeHeaders(request, scratch / "headers");
  writeSource(scratch / "main/source.cu", request.name, mainText(request));

  std::vector<std::string> command{
      "-fatbin", "--culantro-rtc",   scratch / "report", "-o", scratch / "image",
      "-I",      '"' + headers + '"'};
  if (request.deviceByDefault) {
    writeSource(scratch / "default.h", "", "#pragma clang force_cuda_host_device begin\n");
    command.insert(command.end(), {"-include", '"' + scratch / "default.h" + '"'});
  }
  command.insert(command.end(), request.flags.begin(), request.flags.end());
  command.push_back(scratch / "main/source.cu");
  if (!core::runCompiler(command, scratch / "log")) return std::nullopt;

  Result result{rewordMissingHeader(core::contentsOf(scratch / "log")),
                core::contentsOf(scratch / "image")};
  std::ifstream report(scratch / "report");
  for (std::string kind, value; report >> kind && report.ignore() && std::getline(report, value);) {
    if (kind == "name") result.loweredNames.push_back(value);
    if (kind == "file" && !value.starts_with(scratch / "")) result.files.push_back(value);
  }
  return result;
}

} // namespace culantro::nvrtc
