// Clang compiles the host side of a .cu file, but the host compiler links it, with run-time
// libraries of its own. This adds what Clang's code expects and those libraries lack.
#pragma once

namespace llvm {
class Module;
}

namespace culantro::driver {

void addHostSupport(llvm::Module& host);

} // namespace culantro::driver
