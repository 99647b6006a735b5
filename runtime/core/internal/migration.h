// Managed memory where the device cannot address host memory. A slab moves to a device when work
// first uses it, stays there across launches, and comes home when the host learns that the work is
// done. Meanwhile its pages are protected, and a host access waits for it in a fault handler.
#pragma once

#include "runtime/core/internal/slab.h"

namespace culantro::core {

/// These need the slab's mutex.
Shadow& shadowOf(Slab& slab, Context& context);
void migrateTo(Slab& slab, Context& context);
/// Also needs the context's mutex: the submission that is open on `stream` uses the slab.
void noteUse(Slab& slab, Stream& stream);

/// Waits for the work that uses the slab.
void bringHome(Slab& slab);
void bringIdleSlabsHome(Context& context);
/// Before a reset: brings home what the device holds, if it can, and drops its shadows.
void withdrawShadows(Context& context);

/// Keeps all managed memory at home for as long as the result lives. A program's host function
/// needs that: were it to fault, it would wait for work that waits for it.
std::shared_ptr<void> keepManagedMemoryHome();
bool mustStayHome();
void waitUntilFreeToMigrate();

} // namespace culantro::core
