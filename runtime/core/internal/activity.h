// Times the devices' work for CULANTRO_LOG=summary and CULANTRO_TRACE.
#pragma once

#include "runtime/core/internal/opencl.h"

#include <cstdint>
#include <string_view>

namespace culantro::core {

struct Stream;

bool isRecordingActivity();

/// Records what is enqueued on the stream during its life, if activity is being recorded. Needs the
/// context's mutex at both ends.
class ActivitySpan {
public:
  /// `bytes` is 0 for a kernel.
  ActivitySpan(Stream& stream, std::string_view name, size_t bytes = 0);
  ActivitySpan(const ActivitySpan&) = delete;
  ActivitySpan& operator=(const ActivitySpan&) = delete;
  ~ActivitySpan();

  /// A command's own event times it more closely than the markers around it.
  void add(const ClEvent& command);

private:
  Stream& stream_;
  std::string_view name_;
  size_t bytes_;
  uint64_t hostTime_ = 0;
  ClEvent first_;
  ClEvent last_;
};

/// Turns the events of finished work into numbers.
void collectActivity();
/// Prints the summary and writes the trace.
void reportActivity();

/// A kernel's name as its author wrote it, without the parameters.
std::string readableName(std::string_view mangled);

} // namespace culantro::core
