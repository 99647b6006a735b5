#pragma once

namespace culantro::core {

struct Context;

/// Whether the device's own shuffle and ballot give right answers; some drivers' do not. The test
/// runs once, and its verdict is kept in the disk cache. Call this without the context's mutex.
bool isWarpTrusted(Context& context);

} // namespace culantro::core
