#include "runtime/core/error.h"

#include "image/format.h"
#include "runtime/core/log.h"

namespace culantro::core {
namespace {

Status logged(Status status, const char* function, const char* message) {
  if (status != Status::NotReady && isLogged(Topic::Errors))
    warn(std::string(function) + " failed with error " + std::to_string(static_cast<int>(status)) +
         ": " + message);
  return status;
}

} // namespace

Status statusOfCurrentException(const char* function) noexcept {
  try {
    throw;
  } catch (const Error& error) {
    return logged(error.status(), function, error.what());
  } catch (const image::FormatError& error) {
    warnOnce(error.what());
    return logged(Status::InvalidImage, function, error.what());
  } catch (const std::bad_alloc&) {
    return Status::OutOfMemory;
  } catch (const std::exception& error) {
    warnOnce(std::string(function) + " failed: " + error.what());
  } catch (...) {
    warnOnce(std::string(function) + " failed with an unknown exception");
  }
  return Status::Unknown;
}

} // namespace culantro::core
