#include "image/format.h"
#include "image/peek.h"
#include "image/text_form.h"
#include "test/fuzz/support.h"

#include <cstring>
#include <tuple>

using namespace culantro::image;

void fuzz(std::string_view input) {
  const std::string_view start = input.substr(0, 120);
  require(start.empty() || fromText(toText(start)) == start, "the text form keeps every byte");
  std::string bytes = fromText(input).value_or(std::string(input));
  // Most changes of length would otherwise stop at the header's total.
  const uint64_t size = bytes.size();
  if (size >= kHeaderBytes && size % 8 != 0)
    std::memcpy(&bytes[kHeaderBytes - sizeof size], &size, sizeof size);
  try {
    const Image image = decode(bytes);
    require(decode(encode(image)) == image, "an image survives encoding");
    for (const Kernel& kernel : image.kernels)
      for (const Form& form : kernel.forms) std::ignore = image.source(form);
    std::ignore = image.initialBytes.unpack();
    std::ignore = image.bitcode.unpack();
    encodedArchitecture(bytes.data());
  } catch (const FormatError&) {
  }
}
