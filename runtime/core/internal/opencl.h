// OpenCL's C API with owning handles. The C++ bindings would add seconds to every file's build.
#pragma once

#define CL_TARGET_OPENCL_VERSION 300
#define CL_USE_DEPRECATED_OPENCL_1_2_APIS
#include <CL/cl.h>

#include <string>
#include <utility>

namespace culantro::core {

/// Owns one reference to an OpenCL object.
template <typename Handle, cl_int (*Retain)(Handle), cl_int (*Release)(Handle)>
class Counted {
public:
  Counted() = default;
  explicit Counted(Handle adopted) : handle_(adopted) {}
  Counted(const Counted& other) : handle_(other.handle_) {
    if (handle_) Retain(handle_);
  }
  Counted(Counted&& other) noexcept : handle_(std::exchange(other.handle_, nullptr)) {}
  Counted& operator=(Counted other) noexcept {
    std::swap(handle_, other.handle_);
    return *this;
  }
  ~Counted() {
    if (handle_) Release(handle_);
  }

  [[nodiscard]] Handle get() const { return handle_; }
  explicit operator bool() const { return handle_ != nullptr; }
  /// For a call that takes a list, here of one.
  [[nodiscard]] const Handle* list() const { return &handle_; }
  /// For a call that returns a new object through a pointer.
  Handle* receive() {
    *this = {};
    return &handle_;
  }

private:
  Handle handle_ = nullptr;
};

using ClContext = Counted<cl_context, clRetainContext, clReleaseContext>;
using ClQueue = Counted<cl_command_queue, clRetainCommandQueue, clReleaseCommandQueue>;
using ClBuffer = Counted<cl_mem, clRetainMemObject, clReleaseMemObject>;
using ClEvent = Counted<cl_event, clRetainEvent, clReleaseEvent>;
using ClProgram = Counted<cl_program, clRetainProgram, clReleaseProgram>;
using ClKernel = Counted<cl_kernel, clRetainKernel, clReleaseKernel>;

/// The answer of a clGet...Info function, or zero if the driver does not know the question.
template <typename Value, typename Query, typename... Subject>
Value queryValue(Query query, Subject... subject) {
  Value value{};
  return query(subject..., sizeof value, &value, nullptr) == CL_SUCCESS ? value : Value{};
}

/// The same for an answer of any length.
template <typename Query, typename... Subject>
std::string queryBytes(Query query, Subject... subject) {
  size_t size = 0;
  if (query(subject..., 0, nullptr, &size) != CL_SUCCESS) return {};
  std::string bytes(size, '\0');
  return query(subject..., size, bytes.data(), nullptr) == CL_SUCCESS ? bytes : std::string();
}

template <typename Query, typename... Subject>
std::string queryText(Query query, Subject... subject) {
  std::string text = queryBytes(query, subject...);
  while (!text.empty() && (text.back() == '\0' || text.back() == ' ')) text.pop_back();
  return text;
}

/// CL_COMPLETE, more while the command is pending, or an error.
inline cl_int statusOf(const ClEvent& event) {
  return queryValue<cl_int>(clGetEventInfo, event.get(), CL_EVENT_COMMAND_EXECUTION_STATUS);
}

/// Whether the event's command has ended, well or badly. Only a wait makes its writes visible.
inline bool hasEnded(const ClEvent& event) { return statusOf(event) <= CL_COMPLETE; }

/// One of the CL_PROFILING_COMMAND times, in nanoseconds; 0 if there is none.
inline cl_ulong eventTime(const ClEvent& event, cl_profiling_info which) {
  return queryValue<cl_ulong>(clGetEventProfilingInfo, event.get(), which);
}

} // namespace culantro::core
