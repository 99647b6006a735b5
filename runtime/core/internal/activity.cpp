#include "runtime/core/internal/activity.h"

#include "runtime/core/internal/stream_state.h"
#include "runtime/core/log.h"
#include "runtime/core/settings.h"

#include <cstdio>
#include <cstdlib>
#include <cxxabi.h>
#include <unistd.h>

namespace culantro::core {
namespace {

struct Total {
  uint64_t count = 0;
  uint64_t nanoseconds = 0;
  uint64_t bytes = 0;
};
using Totals = std::map<std::pair<int, std::string>, Total>; ///< By device and name.

struct Pending {
  Totals::value_type* total;
  uint64_t stream;
  size_t bytes;
  uint64_t hostTime;
  ClEvent first;
  ClEvent last;
};

struct Span {
  const Totals::key_type* what;
  uint64_t stream;
  size_t bytes;
  uint64_t start; ///< By the host's clock.
  uint64_t nanoseconds;
};

struct Recorder {
  const std::string tracePath = readSetting(Setting::Trace).value_or("");
  const bool enabled = !tracePath.empty() || isLogged(Topic::Summary);
  const uint64_t epoch = hostNanoseconds();
  std::mutex mutex;
  Totals totals;
  std::map<int, std::string> deviceNames;
  std::vector<Pending> pending;
  std::vector<Span> spans;
};

uint64_t since(uint64_t later, uint64_t earlier) {
  return earlier != 0 && later > earlier ? later - earlier : 0;
}

bool isTransfer(const Totals::value_type& total) { return total.second.bytes != 0; }

std::string label(const Totals::key_type& what) { return readableName(what.second); }

void printSummary(const Recorder& recorder) {
  for (const auto& [device, name] : recorder.deviceNames) {
    std::vector<const Totals::value_type*> rows;
    uint64_t launches = 0;
    uint64_t bytes = 0;
    for (const auto& total : recorder.totals) {
      if (total.first.first != device) continue;
      rows.push_back(&total);
      launches += isTransfer(total) ? 0 : total.second.count;
      bytes += total.first.second.starts_with("copy") ? total.second.bytes : 0;
    }
    std::ranges::sort(rows, std::greater(), [](const auto* row) {
      return std::pair(!isTransfer(*row), row->second.nanoseconds);
    });
    warn("device " + std::to_string(device) + ", " + name + ": " + std::to_string(launches) +
         " launches, " + std::to_string(bytes) + " bytes copied");
    warn("     calls    total ms     mean us");
    for (const auto* row : rows) {
      const auto time = static_cast<double>(row->second.nanoseconds);
      std::array<char, 96> figures{};
      std::snprintf(figures.data(), figures.size(), "%10llu %11.3f %11.2f  ",
                    static_cast<unsigned long long>(row->second.count), time / 1e6,
                    time / 1e3 / static_cast<double>(row->second.count));
      warn(figures.data() + label(row->first) +
           (isTransfer(*row) ? ", " + std::to_string(row->second.bytes) + " bytes" : ""));
    }
  }
}

std::string jsonString(std::string_view text) {
  std::string quoted = "\"";
  for (const char letter : text) {
    if (letter == '"' || letter == '\\') quoted += '\\';
    quoted += static_cast<unsigned char>(letter) < ' ' ? ' ' : letter;
  }
  return quoted + '"';
}

void writeTrace(const Recorder& recorder) {
  std::string path = recorder.tracePath;
  if (const size_t at = path.find("%p"); at != std::string::npos)
    path.replace(at, 2, std::to_string(getpid()));
  std::FILE* file = std::fopen(path.c_str(), "w");
  if (!file) {
    warn("cannot write the trace to " + path);
    return;
  }
  const char* separator = "";
  std::fputs(R"({"traceEvents":[)", file);
  for (const auto& [device, name] : recorder.deviceNames)
    std::fprintf(file, R"(%s{"ph":"M","name":"process_name","pid":%d,"args":{"name":%s}})",
                 std::exchange(separator, ",\n"), device, jsonString(name).c_str());
  for (const Span& span : recorder.spans)
    std::fprintf(file,
                 R"(%s{"ph":"X","name":%s,"pid":%d,"tid":%llu,"ts":%llu.%03d,"dur":%llu.%03d,)"
                 R"("args":{"bytes":%zu}})",
                 separator, jsonString(label(*span.what)).c_str(), span.what->first,
                 static_cast<unsigned long long>(span.stream),
                 static_cast<unsigned long long>(span.start / 1000),
                 static_cast<int>(span.start % 1000),
                 static_cast<unsigned long long>(span.nanoseconds / 1000),
                 static_cast<int>(span.nanoseconds % 1000), span.bytes);
  std::fputs("]}\n", file);
  if (std::fclose(file) != 0) warn("cannot write the trace to " + path);
}

} // namespace

bool isRecordingActivity() { return immortal<Recorder>().enabled; }

ActivitySpan::ActivitySpan(Stream& stream, std::string_view name, size_t bytes)
    : stream_(stream), name_(name), bytes_(bytes) {
  if (!isRecordingActivity()) return;
  hostTime_ = hostNanoseconds();
  first_ = stream.mark();
}

void ActivitySpan::add(const ClEvent& command) {
  if (!first_) return;
  if (!last_) first_ = command;
  last_ = command;
}

ActivitySpan::~ActivitySpan() {
  if (!first_ || std::uncaught_exceptions() != 0) return;
  guarded("recording activity", [&] {
    const ClEvent last = last_ ? last_ : stream_.mark();
    const Context& context = stream_.context;
    auto& recorder = immortal<Recorder>();
    const std::scoped_lock lock(recorder.mutex);
    recorder.deviceNames.try_emplace(context.ordinal, context.hardware.properties.name);
    auto& total = *recorder.totals.try_emplace({context.ordinal, std::string(name_)}).first;
    ++total.second.count;
    total.second.bytes += bytes_;
    recorder.pending.push_back({&total, stream_.id, bytes_, hostTime_, first_, last});
  });
}

void collectActivity() {
  auto& recorder = immortal<Recorder>();
  if (!recorder.enabled) return;
  const std::scoped_lock lock(recorder.mutex);
  std::erase_if(recorder.pending, [&](const Pending& work) {
    if (!hasEnded(work.last)) return false;
    const uint64_t start = eventTime(work.first, CL_PROFILING_COMMAND_START);
    const uint64_t duration = since(eventTime(work.last, CL_PROFILING_COMMAND_END), start);
    const uint64_t delay = since(start, eventTime(work.first, CL_PROFILING_COMMAND_QUEUED));
    work.total->second.nanoseconds += duration;
    if (!recorder.tracePath.empty())
      recorder.spans.push_back({&work.total->first, work.stream, work.bytes,
                                work.hostTime - recorder.epoch + delay, duration});
    return true;
  });
}

void reportActivity() {
  collectActivity();
  auto& recorder = immortal<Recorder>();
  const std::scoped_lock lock(recorder.mutex);
  if (isLogged(Topic::Summary)) printSummary(recorder);
  if (!recorder.tracePath.empty()) writeTrace(recorder);
}

std::string readableName(std::string_view mangled) {
  std::string name(mangled);
  if (!name.starts_with("_Z")) return name;
  const std::unique_ptr<char, decltype(&std::free)> demangled(
      abi::__cxa_demangle(name.c_str(), nullptr, nullptr, nullptr), std::free);
  if (!demangled) return name;
  name = demangled.get();
  int depth = 0;
  while (!name.empty() && (depth > 0 || name.back() == ')')) {
    depth += int{name.back() == ')'} - int{name.back() == '('};
    name.pop_back();
  }
  return name.starts_with("void ") ? name.substr(name.find(' ') + 1) : name;
}

} // namespace culantro::core
