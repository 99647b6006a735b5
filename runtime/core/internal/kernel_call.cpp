#include "runtime/core/internal/kernel_call.h"

#include "runtime/core/internal/support.h"

#include <cstring>

namespace culantro::core {
namespace {

/// A driver may read a value in place, as its type.
constexpr size_t kValueAlignment = 16;

} // namespace

void KernelCall::begin(cl_kernel kernel) {
  kernel_ = kernel;
  arguments_.clear();
  slabs_.reset();
  localBytes = 0;
  usesPassingBuffer = false;
}

void KernelCall::append(const Argument& argument, const void* data) {
  static_assert(sizeof argument % kValueAlignment == 0);
  const size_t start = arguments_.size();
  arguments_.resize(start + sizeof argument + (data ? roundUp(argument.size, kValueAlignment) : 0));
  std::memcpy(&arguments_[start], &argument, sizeof argument);
  if (data) std::memcpy(&arguments_[start] + sizeof argument, data, argument.size);
}

void KernelCall::setArgument(cl_uint index, size_t size, const void* data) {
  append({data ? Kind::Value : Kind::Local, index, size}, data);
}

void KernelCall::setSvmPointer(cl_uint index, void* pointer) {
  append({Kind::SvmPointer, index, sizeof pointer}, static_cast<const void*>(&pointer));
}

cl_int KernelCall::passArguments() const {
  for (const char *next = arguments_.data(), *end = next + arguments_.size(); next != end;) {
    Argument argument{};
    std::memcpy(&argument, next, sizeof argument);
    next += sizeof argument;
    const char* value = argument.kind == Kind::Local ? nullptr : next;
    if (value) next += roundUp(argument.size, kValueAlignment);
    cl_int code = CL_SUCCESS;
    if (argument.kind == Kind::SvmPointer) {
      void* pointer = nullptr;
      std::memcpy(static_cast<void*>(&pointer), value, sizeof pointer);
      code = clSetKernelArgSVMPointer(kernel_, argument.index, pointer);
    } else {
      code = clSetKernelArg(kernel_, argument.index, argument.size, value);
    }
    if (code != CL_SUCCESS) return code;
  }
  if (!slabs_) return CL_SUCCESS;
  if (slabs_->empty()) {
    // The earlier list names freed memory. Older drivers refuse an empty one, and keep that.
    clSetKernelExecInfo(kernel_, CL_KERNEL_EXEC_INFO_SVM_PTRS, 0, nullptr);
    return CL_SUCCESS;
  }
  return clSetKernelExecInfo(kernel_, CL_KERNEL_EXEC_INFO_SVM_PTRS, slabs_->size() * sizeof(void*),
                             static_cast<const void*>(slabs_->data()));
}

cl_int KernelCall::enqueue(cl_command_queue queue, cl_event* event) const {
  return clEnqueueNDRangeKernel(queue, kernel_, dimensions, nullptr, global.data(), local.data(), 0,
                                nullptr, event);
}

} // namespace culantro::core
