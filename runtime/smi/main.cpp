// nvidia-smi's queries, answered through our NVML. It changes no setting of a device.
#include "runtime/core/internal/support.h"
#include "runtime/smi/reports.h"

#include <array>
#include <charconv>
#include <cstdio>
#include <deque>
#include <thread>

namespace {

using namespace culantro::smi;
using culantro::core::splitList;

constexpr const char* kUsage = R"(usage: nvidia-smi [OPTION...]
Culantro's stand-in lists OpenCL devices. What OpenCL does not show is N/A.

  -L, --list-gpus            One line for each device
  -q, --query                Details; -d KIND,... chooses some, and -x gives XML
  --query-gpu=FIELD,...      These fields; --help-query-gpu lists them
  --query-compute-apps=...   Only the header, since OpenCL shows no process
  --format=csv[,noheader][,nounits]
  -i, --id=ID,...            Only these devices: indices, UUIDs or PCI addresses
  -f, --filename=FILE        Write there
  -l, --loop[=SECONDS]       Repeat until interrupted; -lms counts milliseconds
  --version
)";

/// The exit statuses that NVIDIA's manual gives.
enum Status : uint8_t { BadArgument = 2, NotAvailable = 3, NotFound = 6, NoDriver = 9 };

struct Refusal {
  Status status;
  std::string message;
};

enum class Mode : uint8_t { Table, List, Details, Fields, Processes, Version, Help, FieldHelp };

struct Request {
  Mode mode = Mode::Table;
  std::vector<std::string> names, kinds, ids;
  CsvFormat format;
  bool xml = false;
  std::string file;
  std::chrono::milliseconds period{0};
};

bool isAmong(std::string_view word, std::initializer_list<std::string_view> words) {
  return std::ranges::count(words, word) != 0;
}

std::optional<unsigned> numberIn(const std::string& text) {
  unsigned number = 0;
  const char* end = text.data() + text.size();
  const auto [stop, error] = std::from_chars(text.data(), end, number);
  return stop == end && error == std::errc() ? std::optional(number) : std::nullopt;
}

CsvFormat parseFormat(const std::string& list) {
  CsvFormat format;
  for (const std::string& word : splitList(list)) {
    if (!isAmong(word, {"csv", "noheader", "nounits"}))
      throw Refusal{BadArgument, "\"" + word + "\" is not a valid format."};
    format.header &= word != "noheader";
    format.units &= word != "nounits";
  }
  return format;
}

/// Takes the first option, and its value, from `words`.
void parseOption(std::deque<std::string>& words, Request& request) {
  const std::string word = words.front();
  words.pop_front();
  const size_t equals = word.find('=');
  const std::string name = word.substr(0, equals);
  const auto value = [&](const char* otherwise = nullptr) -> std::string {
    if (equals != std::string::npos) return word.substr(equals + 1);
    if (words.empty() || words.front().starts_with('-')) {
      if (otherwise) return otherwise;
      throw Refusal{BadArgument, "Missing value for " + name + "."};
    }
    std::string next = words.front();
    words.pop_front();
    return next;
  };
  const auto is = [&](auto... names) { return isAmong(name, {names...}); };

  if (is("-h", "--help")) {
    request.mode = Mode::Help;
  } else if (is("--help-query-gpu")) {
    request.mode = Mode::FieldHelp;
  } else if (is("--version")) {
    request.mode = Mode::Version;
  } else if (is("-L", "--list-gpus")) {
    request.mode = Mode::List;
  } else if (is("-q", "--query", "-a", "-x", "--xml-format")) {
    request.mode = Mode::Details;
    request.xml |= is("-x", "--xml-format");
  } else if (is("-d", "--display")) {
    request.kinds = splitList(value());
    for (std::string& kind : request.kinds) std::ranges::transform(kind, kind.begin(), toupper);
  } else if (is("--query-gpu", "--query-compute-apps")) {
    request.mode = is("--query-gpu") ? Mode::Fields : Mode::Processes;
    request.names = splitList(value());
  } else if (is("--format")) {
    request.format = parseFormat(value());
  } else if (is("-i", "--id")) {
    request.ids = splitList(value());
  } else if (is("-f", "--filename")) {
    request.file = value();
  } else if (is("-l", "--loop", "-lms", "--loop-ms")) {
    const bool seconds = is("-l", "--loop");
    request.period = std::chrono::milliseconds(seconds ? 1000 : 1) *
                     numberIn(value(seconds ? "5" : "5000")).value_or(0);
    if (request.period.count() == 0) throw Refusal{BadArgument, "Invalid period for " + name + "."};
  } else if (is("topo", "dmon", "pmon", "nvlink", "mig", "-pm", "--persistence-mode", "-pl",
                "--power-limit", "-c", "--compute-mode", "-e", "--ecc-config", "-r", "--gpu-reset",
                "-ac", "-rac", "-lgc", "-rgc", "-lmc", "-rmc", "-mig")) {
    throw Refusal{NotAvailable, name + " is not supported on OpenCL devices."};
  } else {
    throw Refusal{BadArgument, "Invalid option " + word + "; see nvidia-smi -h."};
  }
}

std::vector<nvmlDevice_t> findDevices(std::vector<std::string> ids) {
  if (ids.empty())
    for (unsigned index = 0; index < deviceCount(); ++index) ids.push_back(std::to_string(index));
  std::vector<nvmlDevice_t> devices;
  for (const std::string& id : ids) {
    nvmlDevice_t* device = &devices.emplace_back();
    const std::optional<unsigned> index = numberIn(id);
    if ((index ? nvmlDeviceGetHandleByIndex(*index, device)
         : id.starts_with("GPU-")
             ? nvmlDeviceGetHandleByUUID(id.c_str(), device)
             : nvmlDeviceGetHandleByPciBusId(id.c_str(), device)) != NVML_SUCCESS)
      throw Refusal{NotFound, "No devices were found"};
  }
  return devices;
}

std::vector<Field> findFields(const Request& request) {
  std::vector<Field> fields;
  for (const std::string& name : request.names) {
    const std::optional<Field> field = request.mode == Mode::Fields ? findField(name) : Field{name};
    if (!field) throw Refusal{BadArgument, "Field \"" + name + "\" is not a valid field to query."};
    fields.push_back(*field);
  }
  return fields;
}

void answer(Request request) {
  if (request.mode == Mode::Help || request.mode == Mode::FieldHelp) {
    std::fputs(request.mode == Mode::Help ? kUsage : describeFields().c_str(), stdout);
    return;
  }
  const std::vector<Field> fields = findFields(request);
  if (nvmlInit() != NVML_SUCCESS)
    throw Refusal{NoDriver, "NVIDIA-SMI has failed because Culantro found no OpenCL device."};
  const std::vector<nvmlDevice_t> devices = findDevices(request.ids);
  if (!request.file.empty() && !std::freopen(request.file.c_str(), "w", stdout))
    throw Refusal{BadArgument, "Cannot write " + request.file + "."};
  while (true) {
    switch (request.mode) {
    case Mode::List: printList(devices); break;
    case Mode::Details:
      request.xml ? printXml(devices) : printDetails(devices, request.kinds);
      break;
    case Mode::Fields: printCsv(devices, fields, request.format); break;
    case Mode::Processes: printCsv({}, fields, request.format); break;
    case Mode::Version: printVersions(); break;
    default: printTable(devices);
    }
    if (std::fflush(stdout) != 0) throw Refusal{BadArgument, "Cannot write the output."};
    if (request.period.count() == 0) return;
    request.format.header = false;
    std::this_thread::sleep_for(request.period);
  }
}

} // namespace

int main(int count, char** arguments) {
  try {
    Request request;
    for (std::deque<std::string> words(arguments + 1, arguments + count); !words.empty();)
      parseOption(words, request);
    answer(request);
    return 0;
  } catch (const Refusal& refusal) {
    // Not on standard output, where a script would count it as a device.
    std::fprintf(stderr, "%s\n", refusal.message.c_str());
    return refusal.status;
  }
}
