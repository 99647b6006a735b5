#include "runtime/core/internal/preloader.h"

#include "runtime/core/disk_cache.h"
#include "runtime/core/internal/context.h"
#include "runtime/core/internal/program.h"
#include "runtime/core/log.h"

#include <filesystem>
#include <sstream>

namespace culantro::core {
namespace {

/// For each program and device, the names of its kernels' cache entries in their order of use.
constexpr std::string_view kNotesShelf = "programs";
/// These bound the waste when one executable, such as an interpreter, does other work each time.
constexpr size_t kMostKernels = 128;
constexpr uint64_t kMostNanoseconds = 250'000'000;

} // namespace

void Preloader::start(Context& context) {
  std::error_code unknown;
  const std::string program = std::filesystem::read_symlink("/proc/self/exe", unknown);
  // Such a driver cannot load on one thread while another launches.
  if (unknown || context.hardware.quirks.has(Quirk::RunsOnlyWhenAwaited)) return;
  notesKey_ = context.hardware.identity + "\n" + program;
  std::istringstream notes(readCache(kNotesShelf, notesKey_).value_or(""));
  const std::scoped_lock lock(mutex_);
  for (std::string entry; expected_.size() < kMostKernels && notes >> entry;) {
    expected_.insert(entry);
    waiting_.insert(entry);
    loader_.add([this, &context, entry] { load(context, entry); });
  }
}

void Preloader::load(Context& context, const std::string& entry) {
  std::unique_lock lock(mutex_);
  if (waiting_.erase(entry) == 0 || nanosecondsSpent_ > kMostNanoseconds) return;
  loading_ = entry;
  lock.unlock();
  const uint64_t start = hostNanoseconds();
  CachedKernel cached;
  // After a failure the launch that needs the kernel tries again, and reports it.
  guarded("preloading a kernel", [&] { cached = loadEntry(context, entry); });
  lock.lock();
  if (cached.kernel) loaded_.emplace(std::move(cached.key), std::move(cached.kernel));
  nanosecondsSpent_ += hostNanoseconds() - start;
  loading_.clear();
  loadEnded_.notify_all();
}

ClKernel Preloader::take(const std::string& entry, const std::string& key) {
  if (expected_.empty()) return {};
  std::unique_lock lock(mutex_);
  waiting_.erase(entry);
  loadEnded_.wait(lock, [&] { return loading_ != entry; });
  auto found = loaded_.extract(key);
  return found ? std::move(found.mapped()) : ClKernel();
}

void Preloader::remember(const std::string& entry) {
  if (notesKey_.empty()) return;
  const std::scoped_lock lock(mutex_);
  if (used_.size() == kMostKernels || std::ranges::count(used_, entry) != 0) return;
  used_.push_back(entry);
  notesAreStale_ |= !expected_.contains(entry);
  if (!notesAreStale_) return;
  // Written at once, since many programs end by a signal.
  std::string notes;
  for (const std::string& name : used_) notes += name + "\n";
  writeCache(kNotesShelf, notesKey_, notes);
}

} // namespace culantro::core
