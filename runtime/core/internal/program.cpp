#include "runtime/core/internal/program.h"

#include "runtime/core/cache_files.h"
#include "runtime/core/disk_cache.h"
#include "runtime/core/internal/context.h"
#include "runtime/core/internal/files.h"
#include "runtime/core/log.h"

#include <cstdlib>

namespace culantro::core {
namespace {

constexpr std::string_view kShelf = "kernels";

/// Null if the driver rejects the program. Throws if the program is not to blame.
ClKernel compile(Context& context, const ClProgram& program, const std::string& options) {
  if (!program) return {};
  cl_int code =
      clBuildProgram(program.get(), 1, &context.hardware.device, options.c_str(), nullptr, nullptr);
  if (code == CL_SUCCESS)
    if (ClKernel kernel(clCreateKernel(program.get(), image::kEntryPoint, &code)); kernel)
      return kernel;
  if (code == CL_OUT_OF_HOST_MEMORY || code == CL_OUT_OF_RESOURCES || !context.responds())
    context.check(code, "building a kernel");
  return {};
}

ClKernel loadBinary(Context& context, const std::string& binary, const std::string& options) {
  const auto* bytes = reinterpret_cast<const unsigned char*>(binary.data());
  const size_t size = binary.size();
  const ClProgram program(clCreateProgramWithBinary(
      context.handle.get(), 1, &context.hardware.device, &size, &bytes, nullptr, nullptr));
  return compile(context, program, options);
}

std::string binaryOf(const ClProgram& program) {
  std::string binary(queryValue<size_t>(clGetProgramInfo, program.get(), CL_PROGRAM_BINARY_SIZES),
                     '\0');
  char* start = binary.data();
  if (binary.empty() || clGetProgramInfo(program.get(), CL_PROGRAM_BINARIES, sizeof start,
                                         static_cast<void*>(&start), nullptr) != CL_SUCCESS)
    return {};
  return binary;
}

std::string saveFailure(const ProgramSource& source, const std::string& buildLog) {
  const std::string name = hexadecimal(hashOf(source.options + source.text));
  const std::string text =
      "// " + source.title + "\n// " + source.options + "\n#line 1\n" + source.text;
  std::string stem = cacheDirectory() + "/failed/" + name;
  if (!storeInCache("failed", name + ".cl", text) ||
      !storeInCache("failed", name + ".log", buildLog)) {
    std::string folder = "/tmp/culantro-XXXXXX";
    const bool made = mkdtemp(folder.data()) != nullptr;
    stem = folder + "/" + name;
    if (!made || !writePrivateFile(stem + ".cl", text) ||
        !writePrivateFile(stem + ".log", buildLog))
      return "its log is:\n" + buildLog;
  }
  return "the source is in " + stem + ".cl and the log in " + stem + ".log";
}

std::string keyOf(const Context& context, const ProgramSource& source) {
  return context.hardware.identity + "\n" + source.options + "\n" + source.text;
}

/// Undoes keyOf. Nothing, if the key is another device's.
std::optional<std::string> optionsIn(const Context& context, const std::string& key) {
  const std::string device = context.hardware.identity + "\n";
  if (!key.starts_with(device)) return std::nullopt;
  return key.substr(device.size(), key.find('\n', device.size()) - device.size());
}

void report(const char* how, const ProgramSource& source, uint64_t start) {
  log(Topic::Builds, how + source.title + ", in " +
                         std::to_string((hostNanoseconds() - start) / 1'000'000) + " ms");
}

} // namespace

ClKernel loadKernel(Context& context, const ProgramSource& source) {
  const auto guard = context.guardDriver();
  const uint64_t start = hostNanoseconds();
  const std::string key = keyOf(context, source);
  const std::string entry = entryName(key);
  ClKernel kernel = context.preloader.take(entry, key);
  const char* how = kernel ? "preloaded from the cache: " : "loaded from the cache: ";
  if (const auto cached = kernel ? std::nullopt : readEntry(kShelf, entry);
      cached && cached->key == key)
    kernel = loadBinary(context, cached->value, source.options);
  if (!kernel) return {};
  context.preloader.remember(entry);
  report(how, source, start);
  return kernel;
}

CachedKernel loadEntry(Context& context, const std::string& entry) {
  std::optional<CacheEntry> cached = readEntry(kShelf, entry);
  const std::optional<std::string> options =
      cached ? optionsIn(context, cached->key) : std::nullopt;
  if (!options) return {};
  return {std::move(cached->key), loadBinary(context, cached->value, *options)};
}

ClKernel buildKernel(Context& context, const ProgramSource& source) {
  if (ClKernel kernel = loadKernel(context, source)) return kernel;
  const auto guard = context.guardDriver();
  const uint64_t start = hostNanoseconds();
  const char* text = source.text.c_str();
  cl_int code = CL_SUCCESS;
  const ClProgram program(
      clCreateProgramWithSource(context.handle.get(), 1, &text, nullptr, &code));
  context.check(code, "creating a program");
  ClKernel kernel = compile(context, program, source.options);
  if (!kernel) {
    const std::string buildLog = queryText(clGetProgramBuildInfo, program.get(),
                                           context.hardware.device, CL_PROGRAM_BUILD_LOG);
    throw Error(Status::BuildFailed, context.hardware.properties.name + " failed to build " +
                                         source.title + "; " + saveFailure(source, buildLog));
  }
  if (const std::string binary = cacheDirectory().empty() ? "" : binaryOf(program);
      !binary.empty()) {
    const std::string key = keyOf(context, source);
    writeCache(kShelf, key, binary);
    context.preloader.remember(entryName(key));
  }
  report("built ", source, start);
  return kernel;
}

} // namespace culantro::core
