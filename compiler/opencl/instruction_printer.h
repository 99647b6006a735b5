// One lowered instruction as one OpenCL C expression.
#pragma once

#include "compiler/opencl/expression.h"

#include <llvm/ADT/STLFunctionalExtras.h>
#include <llvm/Support/Error.h>

namespace llvm {
class Instruction;
class Value;
} // namespace llvm

namespace culantro::opencl {

/// Refuses, by name, an instruction that no pass lowered and that printInstruction cannot print.
llvm::Error checkPrintable(const llvm::Instruction& instruction);

/// For anything but phis, allocas and terminators. A store is an assignment.
Expression printInstruction(const llvm::Instruction& instruction,
                            llvm::function_ref<Expression(const llvm::Value*)> operand);

/// Whether `user` writes `operand` more than once, so that it must be a variable.
bool repeatsOperand(const llvm::Instruction& user, const llvm::Value& operand);

/// Whether an access is written as an element of an array, `((float*)p)[i]`, absorbing `pointer`.
bool indexesArray(const llvm::Instruction& access, const llvm::Value& pointer);

/// An alloca that holds one value across a suspension, rather than bytes.
bool isSpill(const llvm::Value& value);

} // namespace culantro::opencl
