// Loops in which a thread waits for another thread of its block to write shared memory. Where
// threads take turns, such a loop must let the others run.
#pragma once

#include <llvm/ADT/SmallVector.h>

namespace llvm {
class Loop;
}

namespace culantro {

struct ControlFlow;

llvm::SmallVector<const llvm::Loop*> pollingLoops(const ControlFlow& flow);

} // namespace culantro
