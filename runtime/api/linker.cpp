#include "runtime/api/linker.h"

#include "image/relocatable.h"
#include "runtime/api/checks.h"
#include "runtime/api/modules.h"
#include "runtime/core/compiler.h"
#include "runtime/core/disk_cache.h"
#include "runtime/core/log.h"

namespace culantro::api {
namespace {

/// With NVRTC's results, so that the one folder serves a machine that has no compiler.
constexpr std::string_view kShelf = "nvrtc";

bool isRelocatable(std::string_view code) {
  const bool isContainer = code.starts_with("\177ELF") || code.starts_with("!<arch>\n");
  return code.starts_with(image::kRelocatableMagic) ||
         (isContainer && code.find(image::kRelocatableMagic) != std::string_view::npos);
}

std::string linkWithCompiler(const std::vector<std::string>& parts) {
  std::string key = "link";
  for (const std::string& part : parts) key += " " + std::to_string(part.size()) + ":" + part;
  const std::string stamp = core::compilerStamp() + "\n";
  const std::optional<std::string> entry = core::readCache(kShelf, key);
  if (entry && entry->starts_with(stamp)) return entry->substr(stamp.size());

  const core::ScratchDirectory scratch;
  std::vector<std::string> command{"-dlink", "-fatbin", "-o", scratch / "image"};
  for (size_t index = 0; index < parts.size(); index++)
    command.push_back(scratch.write("input" + std::to_string(index + 1) + ".o", parts[index]));
  if (!core::runCompiler(command, scratch / "log")) {
    if (entry) return entry->substr(entry->find('\n') + 1);
    throw core::Error(core::Status::BuildFailed, "this link is not in the cache, and " +
                                                     core::compilerPath() +
                                                     " is missing or lacks Clang's libraries");
  }
  std::string image = core::contentsOf(scratch / "image");
  if (image.empty())
    throw core::Error(core::Status::BuildFailed, core::contentsOf(scratch / "log"));
  core::writeCache(kShelf, key, stamp + image);
  return image;
}

} // namespace

void Linker::add(std::string_view code) {
  const bool relocatable = isRelocatable(code);
  const std::string input = relocatable ? "" : imageOf(code);
  const bool joins =
      relocatable ? !relocatables_.empty() : core::isPtx(input) && core::isPtx(result_);
  if (!joins && !(result_.empty() && relocatables_.empty())) {
    constexpr const char* kWhy =
        "a link takes PTX, or relocatable code, or one self-contained image, but no mixture";
    core::warnOnce(kWhy);
    fail(cudaErrorNotSupported, kWhy);
  }
  if (relocatable) {
    relocatables_.emplace_back(code);
    return;
  }
  if (core::isPtx(input)) core::checkPtx(input, core::PtxCheck::Part);
  result_ += (joins ? "\n" : "") + input;
}

const std::string& Linker::complete() {
  if (!relocatables_.empty()) result_ = linkWithCompiler(relocatables_);
  requireValue(!result_.empty(), "the link has no input");
  if (core::isPtx(result_)) core::checkPtx(result_, core::PtxCheck::Complete);
  return result_;
}

} // namespace culantro::api
