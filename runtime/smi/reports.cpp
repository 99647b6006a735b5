#include "runtime/smi/reports.h"

#include <algorithm>
#include <cstdio>

namespace culantro::smi {
namespace {

constexpr const char* kDate = "%a %b %e %H:%M:%S %Y";

/// A line of -q and its element of -x: a field, or the heading of several.
struct Detail {
  const char* label;
  const char* tag;
  const char* field = nullptr;
  /// The word of -d that shows it.
  std::string_view kind;
  std::vector<Detail> parts;
};

Detail group(const char* label, const char* tag, std::string_view kind, std::vector<Detail> parts) {
  return {label, tag, nullptr, kind, std::move(parts)};
}

const std::vector<Detail>& details() {
  static const std::vector<Detail> all{
      {"Product Name", "product_name", "name"},
      {"Persistence Mode", "persistence_mode", "persistence_mode"},
      {"Serial Number", "serial", "serial"},
      {"GPU UUID", "uuid", "uuid"},
      {"VBIOS Version", "vbios_version", "vbios_version"},
      group("PCI", "pci", "",
            {{"Bus", "pci_bus", "pci.bus"},
             {"Device", "pci_device", "pci.device"},
             {"Domain", "pci_domain", "pci.domain"},
             {"Bus Id", "pci_bus_id", "pci.bus_id"}}),
      {"Fan Speed", "fan_speed", "fan.speed"},
      {"Performance State", "performance_state", "pstate", "PERFORMANCE"},
      group("FB Memory Usage", "fb_memory_usage", "MEMORY",
            {{"Total", "total", "memory.total"},
             {"Reserved", "reserved", "memory.reserved"},
             {"Used", "used", "memory.used"},
             {"Free", "free", "memory.free"}}),
      {"Compute Mode", "compute_mode", "compute_mode", "COMPUTE"},
      group("Utilization", "utilization", "UTILIZATION",
            {{"GPU", "gpu_util", "utilization.gpu"},
             {"Memory", "memory_util", "utilization.memory"}}),
      group("ECC Mode", "ecc_mode", "ECC", {{"Current", "current_ecc", "ecc.mode.current"}}),
      group("Temperature", "temperature", "TEMPERATURE",
            {{"GPU Current Temp", "gpu_temp", "temperature.gpu"}}),
      group("GPU Power Readings", "gpu_power_readings", "POWER",
            {{"Power Draw", "power_draw", "power.draw"},
             {"Current Power Limit", "current_power_limit", "power.limit"}}),
      group("Clocks", "clocks", "CLOCK",
            {{"Graphics", "graphics_clock", "clocks.gr"},
             {"SM", "sm_clock", "clocks.sm"},
             {"Memory", "mem_clock", "clocks.mem"}}),
      group("Max Clocks", "max_clocks", "CLOCK",
            {{"Graphics", "graphics_clock", "clocks.max.gr"},
             {"SM", "sm_clock", "clocks.max.sm"},
             {"Memory", "mem_clock", "clocks.max.mem"}}),
  };
  return all;
}

std::string show(nvmlDevice_t device, const char* field, bool withUnit = true) {
  return findField(field)->of(device, withUnit).value_or("N/A");
}

void printLine(int indent, const char* label, const std::string& value) {
  std::printf("%*s%-*s: %s\n", indent, "", 42 - indent, label, value.c_str());
}

void printDetail(nvmlDevice_t device, const Detail& detail, int indent) {
  if (detail.field) return printLine(indent, detail.label, show(device, detail.field));
  std::printf("%*s%s\n", indent, "", detail.label);
  for (const Detail& part : detail.parts) printDetail(device, part, indent + 4);
}

void printElement(int depth, const char* tag, const std::string& value) {
  std::printf("%s<%s>", std::string(depth, '\t').c_str(), tag);
  for (const char letter : value) {
    if (letter == '&' || letter == '<' || letter == '>')
      std::printf("&#%d;", letter);
    else
      std::putchar(letter);
  }
  std::printf("</%s>\n", tag);
}

void printElements(nvmlDevice_t device, const Detail& detail, int depth) {
  if (detail.field) return printElement(depth, detail.tag, show(device, detail.field));
  const std::string indent(depth, '\t');
  std::printf("%s<%s>\n", indent.c_str(), detail.tag);
  for (const Detail& part : detail.parts) printElements(device, part, depth + 1);
  std::printf("%s</%s>\n", indent.c_str(), detail.tag);
}

void printRule(char edge, char line, char joint) {
  std::printf("%c%s%c%s%c%s%c\n", edge, std::string(41, line).c_str(), joint,
              std::string(24, line).c_str(), joint, std::string(22, line).c_str(), edge);
}

void printCells(const std::string& left, const std::string& middle, const char* right) {
  std::printf("| %-39s | %22s | %20s |\n", left.c_str(), middle.c_str(), right);
}

} // namespace

void printTable(Devices devices) {
  std::printf("%s\n", now(kDate).c_str());
  printRule('+', '-', '-');
  std::printf("| NVIDIA-SMI %-22s Driver Version: %-14s CUDA Version: %-8s |\n",
              driverVersion().c_str(), driverVersion().c_str(), cudaVersion().c_str());
  printRule('+', '-', '+');
  printCells("GPU  Name                 Persistence-M", "Bus-Id          Disp.A",
             "Volatile Uncorr. ECC");
  printCells("Fan  Temp   Perf          Pwr:Usage/Cap", "Memory-Usage", "GPU-Util  Compute M.");
  printRule('|', '=', '+');
  for (nvmlDevice_t device : devices) {
    std::string name = show(device, "name");
    if (name.size() > 29) name.replace(26, name.size(), "...");
    std::printf("| %3s  %-29s  N/A | %18s N/A | %20s |\n", show(device, "index").c_str(),
                name.c_str(), show(device, "pci.bus_id").c_str(), "N/A");
    printCells("N/A   N/A    N/A             N/A /  N/A",
               "N/A / " + show(device, "memory.total", false) + "MiB", "N/A      Default");
    printRule('+', '-', '+');
  }
  std::puts("These are OpenCL devices, shown by Culantro. `culantro devices` says more.");
}

void printList(Devices devices) {
  for (nvmlDevice_t device : devices)
    std::printf("GPU %s: %s (UUID: %s)\n", show(device, "index").c_str(),
                show(device, "name").c_str(), show(device, "uuid").c_str());
}

void printVersions() {
  const std::string driver = driverVersion();
  std::printf("NVIDIA-SMI version  : %s\nNVML version        : %s\nDRIVER version      : %s\n"
              "CUDA Version        : %s\n",
              driver.c_str(), driver.c_str(), driver.c_str(), cudaVersion().c_str());
}

void printCsv(Devices devices, std::span<const Field> fields, CsvFormat format) {
  const auto printRow = [&](const auto& cellOf) {
    for (const Field& field : fields)
      std::printf("%s%s", cellOf(field).c_str(), &field == &fields.back() ? "\n" : ", ");
  };
  if (format.header)
    printRow([](const Field& field) {
      std::string heading(field.name);
      return field.unit.empty() ? heading : heading.append(" [").append(field.unit) + "]";
    });
  for (nvmlDevice_t device : devices)
    printRow([&](const Field& field) {
      std::string cell = field.of(device, format.units).value_or("[N/A]");
      // Scripts split a row at its commas, and Mesa's names have some.
      std::erase(cell, ',');
      return cell;
    });
}

void printDetails(Devices devices, std::span<const std::string> kinds) {
  std::puts("\n==============NVSMI LOG==============\n");
  printLine(0, "Timestamp", now(kDate));
  printLine(0, "Driver Version", driverVersion());
  printLine(0, "CUDA Version", cudaVersion());
  std::puts("");
  printLine(0, "Attached GPUs", std::to_string(deviceCount()));
  for (nvmlDevice_t device : devices) {
    std::printf("GPU %s\n", show(device, "pci.bus_id").c_str());
    for (const Detail& detail : details())
      if (kinds.empty() || std::ranges::count(kinds, detail.kind) != 0)
        printDetail(device, detail, 4);
    std::puts("");
  }
}

void printXml(Devices devices) {
  std::puts("<?xml version=\"1.0\" ?>\n<nvidia_smi_log>");
  printElement(1, "timestamp", now(kDate));
  printElement(1, "driver_version", driverVersion());
  printElement(1, "cuda_version", cudaVersion());
  printElement(1, "attached_gpus", std::to_string(deviceCount()));
  for (nvmlDevice_t device : devices) {
    std::printf("\t<gpu id=\"%s\">\n", show(device, "pci.bus_id").c_str());
    for (const Detail& detail : details()) printElements(device, detail, 2);
    std::puts("\t</gpu>");
  }
  std::puts("</nvidia_smi_log>");
}

} // namespace culantro::smi
