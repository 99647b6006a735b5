// The layouts that scripts parse. Each prints on standard output.
#pragma once

#include "runtime/smi/fields.h"

#include <span>

namespace culantro::smi {

using Devices = std::span<const nvmlDevice_t>;

struct CsvFormat {
  bool header = true;
  bool units = true;
};

void printTable(Devices devices);
void printList(Devices devices);
void printVersions();
void printCsv(Devices devices, std::span<const Field> fields, CsvFormat format);
/// -q. `kinds` are the words of -d, such as MEMORY; none means all.
void printDetails(Devices devices, std::span<const std::string> kinds);
/// -q -x.
void printXml(Devices devices);

} // namespace culantro::smi
