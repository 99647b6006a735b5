#include "runtime/core/internal/migration.h"

#include "runtime/core/internal/process.h"
#include "runtime/core/internal/stream_state.h"
#include "runtime/core/log.h"

#include <cerrno>
#include <condition_variable>
#include <csignal>
#include <sys/mman.h>

namespace culantro::core {
namespace {

struct HomeKeepers {
  std::mutex mutex;
  std::condition_variable allGone;
  std::atomic<int> count{0};
};

struct sigaction previousAction;

void protect(const Slab& slab, int access) {
  require(mprotect(pointerTo(slab.begin), slab.end - slab.begin, access) == 0, Status::OutOfMemory,
          "cannot change the protection of managed memory");
}

void bringHomeLocked(Slab& slab) {
  if (!slab.holder) return;
  Context& context = *slab.holder;
  for (const auto& user : slab.users) finishQueue(*user.first);
  slab.users.clear();
  const size_t offset = slab.migratedBegin - slab.begin;
  const Status read = guarded("reading managed memory", [&] {
    context.readNow(shadowOf(slab, context).buffer.get(), offset,
                    slab.migratedEnd - slab.migratedBegin, slab.backDoor + offset);
  });
  // This may run in a fault handler, so only a sticky error can say that the results are lost.
  if (read != Status::Success) context.fail(Status::LaunchFailed);
  slab.holder = nullptr;
  protect(slab, PROT_READ | PROT_WRITE);
}

bool bringHomeAt(uintptr_t address) {
  const std::shared_ptr<Slab> slab = addressSpace().slabAt(address);
  return slab && slab->migrates() &&
         guarded("managed memory fault", [&] { bringHome(*slab); }) == Status::Success;
}

/// The signal is synchronous and the core never touches protected pages while it holds a lock, so
/// this may lock and wait as an API call would.
void onFault(int signal, siginfo_t* info, void* machineState) {
  const int savedErrno = errno;
  const bool handled =
      info->si_code == SEGV_ACCERR && isProcessUsable() && bringHomeAt(addressOf(info->si_addr));
  errno = savedErrno;
  if (handled) return;
  if ((previousAction.sa_flags & SA_SIGINFO) != 0) {
    previousAction.sa_sigaction(signal, info, machineState);
  } else if (previousAction.sa_handler != SIG_DFL && previousAction.sa_handler != SIG_IGN) {
    previousAction.sa_handler(signal);
  } else {
    std::signal(signal, SIG_DFL);
    std::raise(signal);
  }
}

void installFaultHandler() {
  [[maybe_unused]] static const int installed = [] {
    struct sigaction action{};
    action.sa_sigaction = onFault;
    action.sa_flags = SA_SIGINFO;
    return sigaction(SIGSEGV, &action, &previousAction);
  }();
}

void upload(Slab& slab, Context& context, uintptr_t begin, uintptr_t end) {
  if (begin >= end) return;
  const size_t offset = begin - slab.begin;
  context.writeNow(shadowOf(slab, context).buffer.get(), offset, end - begin,
                   slab.backDoor + offset);
}

} // namespace

Shadow& shadowOf(Slab& slab, Context& context) {
  const auto found = std::ranges::find(slab.shadows, &context, &Shadow::context);
  if (found != slab.shadows.end()) return *found;
  return slab.shadows.emplace_back(
      Shadow{&context, context.createBuffer(slab.end - slab.shadowOrigin())});
}

bool mustStayHome() { return immortal<HomeKeepers>().count != 0; }

void waitUntilFreeToMigrate() {
  auto& keepers = immortal<HomeKeepers>();
  std::unique_lock lock(keepers.mutex);
  keepers.allGone.wait(lock, [] { return !mustStayHome(); });
}

void migrateTo(Slab& slab, Context& context) {
  const AddressRange used = addressSpace().usedPart(slab);
  if (slab.holder == &context) {
    // Allocations made since it moved hold nothing yet, but must come home with the rest.
    slab.migratedBegin = std::min(slab.migratedBegin, used.begin);
    slab.migratedEnd = std::max(slab.migratedEnd, used.end);
    return;
  }
  bringHomeLocked(slab);
  installFaultHandler();
  protect(slab, PROT_NONE);
  try {
    upload(slab, context, used.begin, used.end);
  } catch (...) {
    protect(slab, PROT_READ | PROT_WRITE);
    throw;
  }
  slab.holder = &context;
  slab.migratedBegin = used.begin;
  slab.migratedEnd = used.end;
  if (isLogged(Topic::Memory))
    log(Topic::Memory, "moved " + std::to_string(used.end - used.begin) +
                           " bytes of managed memory to device " + std::to_string(context.ordinal));
}

void noteUse(Slab& slab, Stream& stream) {
  std::erase_if(slab.users, [&](const auto& user) { return user.first.get() == &stream; });
  slab.users.emplace_back(stream.shared_from_this(), stream.enqueued + 1);
}

void bringHome(Slab& slab) {
  const std::scoped_lock lock(slab.mutex);
  bringHomeLocked(slab);
}

void bringIdleSlabsHome(Context& context) {
  if (!addressSpace().hasManagedSlabs()) return;
  for (const auto& slab : addressSpace().hostSlabs()) {
    if (!slab->migrates()) continue;
    const std::scoped_lock slabLock(slab->mutex);
    if (slab->holder != &context) continue;
    {
      const ContextLock lock(context.mutex);
      std::erase_if(slab->users,
                    [](const auto& user) { return user.second <= user.first->completed; });
    }
    if (slab->users.empty()) bringHomeLocked(*slab);
  }
}

void withdrawShadows(Context& context) {
  for (const auto& slab : addressSpace().hostSlabs()) {
    const std::scoped_lock lock(slab->mutex);
    if (slab->holder == &context) bringHomeLocked(*slab);
    std::erase_if(slab->shadows, [&](const Shadow& shadow) { return shadow.context == &context; });
  }
}

std::shared_ptr<void> keepManagedMemoryHome() {
  auto& keepers = immortal<HomeKeepers>();
  ++keepers.count;
  std::shared_ptr<void> token(&keepers, [](HomeKeepers* left) {
    const std::scoped_lock lock(left->mutex);
    if (--left->count == 0) left->allGone.notify_all();
  });
  for (const auto& slab : addressSpace().hostSlabs())
    if (slab->migrates()) bringHome(*slab);
  return token;
}

} // namespace culantro::core
