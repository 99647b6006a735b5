#include "fault_layer.h"

#define CL_TARGET_OPENCL_VERSION 300
#include <CL/cl_layer.h>

#include <algorithm>
#include <atomic>
#include <cstdio>
#include <cstdlib>
#include <cstring>
#include <map>
#include <mutex>
#include <optional>
#include <string>
#include <tuple>
#include <utility>

namespace {

cl_icd_dispatch driver, layer;
std::atomic<int> references{0};
std::mutex mutex;
std::optional<Fault> pending;
const char* firstFailed = nullptr;
std::map<std::string, int> calls;
Fault commandFault;
cl_event failedCommand = nullptr;

cl_int verdictOn(const char* function) {
  const std::scoped_lock lock(mutex);
  ++calls[function];
  if (!pending || (pending->function && std::strcmp(pending->function, function) != 0) ||
      (firstFailed && !pending->lasts) || pending->callsBefore-- > 0)
    return CL_SUCCESS;
  if (!firstFailed) firstFailed = function;
  return pending->code;
}

void noteCommand(const char* function, const cl_event* event) {
  const std::scoped_lock lock(mutex);
  if (!commandFault.function || std::strcmp(commandFault.function, function) != 0) return;
  commandFault.function = nullptr;
  // Never released, so that no other event gets its address.
  if (event) driver.clRetainEvent(failedCommand = *event);
}

cl_int getEventInfo(cl_event event, cl_event_info question, size_t room, void* answer,
                    size_t* size) {
  const cl_int code = driver.clGetEventInfo(event, question, room, answer, size);
  const std::scoped_lock lock(mutex);
  auto* status = static_cast<cl_int*>(answer);
  if (event == failedCommand && question == CL_EVENT_COMMAND_EXECUTION_STATUS &&
      *status == CL_COMPLETE)
    *status = commandFault.code;
  return code;
}

cl_int getDeviceInfo(cl_device_id device, cl_device_info question, size_t room, void* answer,
                     size_t* size) {
  const cl_int code = driver.clGetDeviceInfo(device, question, room, answer, size);
  const char* setting = std::getenv("DEVICE_ANSWER");
  unsigned changed = 0;
  unsigned long value = 0;
  if (setting && std::sscanf(setting, "%x %lx", &changed, &value) == 2 && changed == question &&
      room == sizeof value)
    std::memcpy(answer, &value, room);
  return code;
}

enum class Kind { Plain, Creates, Waits, Retains, Releases };

template <auto Entry, Kind kKind, typename = decltype(Entry)>
struct Hook;

template <auto Entry, Kind kKind, typename Result, typename... Arguments>
struct Hook<Entry, kKind, Result (*cl_icd_dispatch::*)(Arguments...)> {
  static inline const char* name;

  static Result call(Arguments... arguments) {
    if constexpr (kKind == Kind::Retains || kKind == Kind::Releases) {
      references += kKind == Kind::Retains ? 1 : -1;
      return (driver.*Entry)(arguments...);
    } else if constexpr (kKind == Kind::Waits) {
      // A real device that has failed runs nothing more, so this one must have finished.
      const cl_int code = (driver.*Entry)(arguments...), injected = verdictOn(name);
      return injected != CL_SUCCESS ? injected : code;
    } else {
      auto last = std::get<sizeof...(Arguments) - 1>(std::tuple(arguments...));
      if (const cl_int code = verdictOn(name); code != CL_SUCCESS) {
        if constexpr (std::is_same_v<decltype(last), cl_int*>)
          if (last) *last = code;
        if constexpr (std::is_pointer_v<Result>)
          return nullptr;
        else
          return code;
      }
      const Result result = (driver.*Entry)(arguments...);
      if constexpr (kKind == Kind::Creates) references += result != nullptr;
      if constexpr (std::is_same_v<decltype(last), cl_event*>) {
        references += last && result == CL_SUCCESS;
        noteCommand(name, last);
      }
      return result;
    }
  }
};

#define HOOK(kind, function)                                                                       \
  Hook<&cl_icd_dispatch::function, Kind::kind>::name = #function;                                  \
  layer.function = Hook<&cl_icd_dispatch::function, Kind::kind>::call;
#define HOOK_COUNTS(object) HOOK(Retains, clRetain##object) HOOK(Releases, clRelease##object)

void installHooks() {
  HOOK(Creates, clCreateContext);
  HOOK(Creates, clCreateCommandQueue);
  HOOK(Creates, clCreateBuffer);
  HOOK(Creates, clCreateSubBuffer);
  HOOK(Creates, clCreateUserEvent);
  HOOK(Creates, clCreateProgramWithSource);
  HOOK(Creates, clCreateProgramWithBinary);
  HOOK(Creates, clCreateKernel);
  HOOK(Creates, clSVMAlloc);
  HOOK(Releases, clSVMFree);
  HOOK_COUNTS(Context);
  HOOK_COUNTS(CommandQueue);
  HOOK_COUNTS(MemObject);
  HOOK_COUNTS(Event);
  HOOK_COUNTS(Program);
  HOOK_COUNTS(Kernel);
  HOOK(Plain, clBuildProgram);
  HOOK(Plain, clSetKernelArg);
  HOOK(Plain, clSetKernelArgSVMPointer);
  HOOK(Plain, clSetKernelExecInfo);
  HOOK(Plain, clGetEventProfilingInfo);
  HOOK(Plain, clEnqueueNDRangeKernel);
  HOOK(Plain, clEnqueueReadBuffer);
  HOOK(Plain, clEnqueueReadBufferRect);
  HOOK(Plain, clEnqueueWriteBuffer);
  HOOK(Plain, clEnqueueWriteBufferRect);
  HOOK(Plain, clEnqueueCopyBuffer);
  HOOK(Plain, clEnqueueCopyBufferRect);
  HOOK(Plain, clEnqueueFillBuffer);
  HOOK(Plain, clEnqueueMapBuffer);
  HOOK(Plain, clEnqueueMarkerWithWaitList);
  HOOK(Plain, clEnqueueBarrierWithWaitList);
  HOOK(Plain, clFlush);
  layer.clGetDeviceInfo = getDeviceInfo;
  layer.clGetEventInfo = getEventInfo;
  HOOK(Waits, clFinish);
  HOOK(Waits, clWaitForEvents);
}

} // namespace

void injectFault(const Fault& fault) {
  const std::scoped_lock lock(mutex);
  pending = fault;
}

void failNextCommand(const char* function, int code) {
  const std::scoped_lock lock(mutex);
  commandFault = {function, code};
  failedCommand = nullptr;
}

int callsOf(const char* function) {
  const std::scoped_lock lock(mutex);
  return calls[function];
}

const char* withdrawFault() {
  const std::scoped_lock lock(mutex);
  pending.reset();
  return std::exchange(firstFailed, nullptr);
}

int heldReferences() { return references; }

cl_int clGetLayerInfo(cl_layer_info question, size_t room, void* answer, size_t* size) {
  const cl_layer_api_version version = CL_LAYER_API_VERSION_100;
  if (question != CL_LAYER_API_VERSION || (answer && room < sizeof version))
    return CL_INVALID_VALUE;
  if (answer) std::memcpy(answer, &version, sizeof version);
  if (size) *size = sizeof version;
  return CL_SUCCESS;
}

cl_int clInitLayer(cl_uint entries, const cl_icd_dispatch* target, cl_uint* ownEntries,
                   const cl_icd_dispatch** own) {
  *ownEntries = std::min<cl_uint>(entries, sizeof layer / sizeof(void*));
  std::memcpy(&driver, target, *ownEntries * sizeof(void*));
  layer = driver;
  installHooks();
  *own = &layer;
  return CL_SUCCESS;
}
