// The make rules that -M and its relatives write.
#pragma once

#include "compiler/driver/options.h"

namespace culantro::driver {

struct Dependency {
  std::string path;
  bool isSystemHeader = false;
};

/// The output that `source` gets when -o names none: its stem with `extension`, under -odir.
std::string defaultOutput(const Options& options, const std::string& source,
                          std::string_view extension);

std::string ruleTarget(const Options& options, const std::string& source);
/// Where -MD puts the rule when `source` is compiled to `object`.
std::string ruleFile(const Options& options, const std::string& source, const std::string& object);

/// `files` may repeat itself and the source.
std::string makeRule(const Options& options, const std::string& source,
                     const std::vector<Dependency>& files);

} // namespace culantro::driver
