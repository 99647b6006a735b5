// Lets one piece of device work use host memory that the device cannot address.
//
// Managed memory migrates (migration.h). Pinned and registered memory is mirrored: each allocation
// is copied to a shadow before the work, and afterwards only the bytes that the work changed are
// written back, since the host may meanwhile have written to the others.
#pragma once

#include "runtime/core/internal/stream_state.h"

#include <string_view>

namespace culantro::core {

/// Space after each host allocation, so that a pointer just outside one tells which it belongs to.
inline constexpr size_t kHostAllocationGap = 256;

class HostAccess {
public:
  explicit HostAccess(Context& context) : context_(context) {}

  /// Whether any host memory exists that this device cannot address.
  [[nodiscard]] bool mayBeNeeded() const {
    return addressSpace().hostSlabCount() != context_.addressableHostSlabs;
  }
  [[nodiscard]] bool empty() const { return parts_.empty(); }

  void add(const std::shared_ptr<Slab>& slab, AddressRange range);
  /// For a kernel's pointer argument.
  void addAround(uintptr_t address);
  /// For a kernel that loads pointers.
  void addAllReachable();

  /// For a kernel, which on some devices needs no shadow of pinned memory. But one shadow makes all
  /// of a launch's addresses virtual, so this forgets either everything that was added or nothing.
  void forgetIfKernelsAddressIt();

  /// After the last add, and before taking the context's mutex.
  void acquire();
  /// After acquire: how the device sees a slab, whether it was added or needs no adding.
  [[nodiscard]] Window windowOf(const Slab& slab) const;
  void addWindowsTo(Windows& windows) const;

  /// Around the work.
  void before(Submission& submission);
  void after(Submission& submission);

private:
  struct Part {
    std::shared_ptr<Slab> slab;
    std::vector<AddressRange> ranges;
    std::unique_lock<std::mutex> lock;
    Shadow shadow;
  };
  [[nodiscard]] bool mirrors() const;

  Context& context_;
  std::vector<Part> parts_;
};

/// Pinned memory mostly just stages copies, and mirroring it all around every kernel that loads
/// pointers would be ruinous. So such kernels reach it only once the program has shown that it
/// lets kernels use pinned memory: it mapped some, or gave a device the address of some.
void notePinnedMemoryUse();
void lookForPinnedAddresses(const Context& context, std::string_view bytesForDevice);

} // namespace culantro::core
