// The linker behind cuLink and nvJitLink.
#pragma once

#include <string>
#include <string_view>
#include <vector>

namespace culantro::api {

/// Takes one of three things: PTX files, which it joins; relocatable code from our nvcc or NVRTC,
/// which our nvcc links; or one image, which is linked already.
class Linker {
public:
  void add(std::string_view code);
  /// An image or PTX, which lasts as long as the linker is unchanged.
  const std::string& complete();

private:
  std::string result_;
  std::vector<std::string> relocatables_;
};

} // namespace culantro::api
