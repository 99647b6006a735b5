#pragma once

#include <cerrno>
#include <cstdlib>
#include <filesystem>
#include <fstream>

namespace culantro::cli {

/// A temporary folder.
class Workplace {
public:
  Workplace() : path_(std::filesystem::temp_directory_path() / "culantro-doctor-XXXXXX") {
    if (!mkdtemp(path_.data())) throw std::system_error(errno, std::generic_category(), path_);
  }
  Workplace(const Workplace&) = delete;
  Workplace& operator=(const Workplace&) = delete;
  ~Workplace() {
    std::error_code ignored;
    std::filesystem::remove_all(path_, ignored);
  }

  [[nodiscard]] std::string file(const char* name, const std::string& text = "") const {
    std::string path = path_ + "/" + name;
    std::ofstream(path) << text;
    return path;
  }
  [[nodiscard]] const std::string& path() const { return path_; }

private:
  std::string path_;
};

} // namespace culantro::cli
