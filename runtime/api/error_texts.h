#pragma once

namespace culantro::api {

/// One error's names in the two APIs, which share its number. A name is null in an API that lacks
/// it.
struct ErrorText {
  int code;
  const char* runtimeName;
  const char* driverName;
  const char* description;
};

/// Null for a number that neither API has.
const ErrorText* findErrorText(int code);

} // namespace culantro::api
