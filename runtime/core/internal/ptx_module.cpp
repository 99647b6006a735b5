#include "runtime/core/internal/ptx_module.h"

#include "compiler/ptx/text/check.h"
#include "runtime/core/compiler.h"
#include "runtime/core/disk_cache.h"
#include "runtime/core/internal/activity.h"
#include "runtime/core/internal/support.h"
#include "runtime/core/log.h"
#include "runtime/core/module.h"

namespace culantro::core {
namespace {

constexpr std::string_view kShelf = "ptx";
/// In a larger module, a mistake in a function's body shows when a kernel that reaches it is used.
constexpr size_t kLargestChecked = kMebibyte;

template <typename Action>
auto reportingRefusals(Action action) {
  try {
    return action();
  } catch (const ptx::Refusal& refusal) {
    throw Error(Status::BuildFailed, refusal.describe("PTX"));
  }
}

/// The encoded image; nothing if the compiler cannot start.
std::optional<std::string> compile(const std::string& excerpt) {
  const ScratchDirectory scratch;
  const std::string input = scratch.write("kernel.ptx", excerpt);
  if (!runCompiler({"-fatbin", "--culantro-excerpt", input, "-o", scratch / "image"},
                   scratch / "log"))
    return std::nullopt;
  std::string image = contentsOf(scratch / "image");
  if (!image.empty()) return image;
  std::string log = contentsOf(scratch / "log");
  log.resize(log.find_last_not_of('\n') + 1);
  throw Error(Status::BuildFailed, log.empty() ? "the compiler stopped without a message" : log);
}

/// An entry is the compiler's stamp, a newline and the image. One from another build of the
/// compiler serves where there is no compiler.
std::string compileOrRecall(const std::string& excerpt, const std::string& name) {
  const std::string stamp = compilerStamp() + "\n";
  const std::optional<std::string> entry = readCache(kShelf, excerpt);
  if (!entry || !entry->starts_with(stamp)) {
    if (const std::optional<std::string> image = compile(excerpt)) {
      log(Topic::Builds, "translated " + name + " from PTX");
      writeCache(kShelf, excerpt, stamp + *image);
      return *image;
    }
  }
  if (!entry)
    throw Error(Status::BuildFailed,
                "it is not in the cache, and " + compilerPath() + " cannot be started");
  log(Topic::Builds, "found the translation of " + name + " in the cache");
  return entry->substr(entry->find('\n') + 1);
}

} // namespace

bool isPtx(std::string_view code) {
  if (image::hasMagic(code)) return false;
  code = code.substr(0, code.find('\0'));
  return code.find(".version") != std::string_view::npos ||
         code.find(".entry") != std::string_view::npos;
}

PtxModule::PtxModule(std::string_view text) : text_(text.substr(0, text.find('\0'))) {
  try {
    program_.emplace(text_, ptx::Dialect::Module);
    if (text_.size() <= kLargestChecked) ptx::checkBodies(*program_);
  } catch (const ptx::Refusal& refusal) {
    // Few programs ask for the JIT log.
    warnOnce(refusal.describe("PTX"));
    throw Error(Status::BuildFailed, refusal.describe("PTX"));
  }
}

image::Image PtxModule::outline() const {
  image::Image image{.architecture = program_->architecture()};
  for (const ptx::Item* kernel : program_->kernels()) image.kernels.push_back({kernel->name});
  reportingRefusals([&] { program_->describeVariables(image); });
  return image;
}

std::string_view PtxModule::kernelName(size_t index) const {
  return program_->kernels()[index]->name;
}

bool PtxModule::hasManagedVariables() const {
  return std::ranges::any_of(program_->items(),
                             [](const ptx::Item& item) { return item.variable.isManaged; });
}

void PtxModule::checkLinked() const {
  reportingRefusals([&] { ptx::checkLinked(*program_); });
}

image::Image PtxModule::translate(size_t index) {
  const ptx::Item& kernel = *program_->kernels()[index];
  const std::string name = readableName(kernel.name);
  try {
    const std::string excerpt = reportingRefusals([&] {
      const std::scoped_lock lock(mutex_);
      return program_->excerpt(kernel);
    });
    image::Image image = image::decode(compileOrRecall(excerpt, name));
    require(image.kernels.size() == 1, Status::BuildFailed, "the compiler gave no kernel");
    return image;
  } catch (const std::runtime_error& error) {
    throw Error(Status::BuildFailed, "cannot translate " + name + ": " + error.what());
  }
}

} // namespace culantro::core
