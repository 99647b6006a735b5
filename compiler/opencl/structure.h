// Prints a control-flow graph as nested loops and conditionals.
#pragma once

namespace llvm {
class Function;
}

namespace culantro::opencl {

class Statements;

void printControlFlow(llvm::Function& kernel, Statements& out);

} // namespace culantro::opencl
