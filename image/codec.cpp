// Images as bytes: a header, then tagged fields, which nest.
#include "image/format.h"
#include "image/peek.h"
#include "image/zstandard.h"

#include <bit>
#include <cstring>
#include <limits>
#include <memory>
#include <set>
#include <type_traits>

#include <zstd.h>

namespace culantro::image {
namespace {

static_assert(std::endian::native == std::endian::little, "images are little-endian");

/// A reader skips an unknown field unless its tag has this bit.
constexpr uint32_t kEssentialTag = 0x8000'0000;
/// Of an image, and of each section once it is unpacked.
constexpr uint64_t kMaxBytes = uint64_t{1} << 32;
constexpr int kCompressionLevel = 3;

// Each record's fields and their tags, listed once for both directions.
template <class T, class Record>
concept Is = std::is_same_v<std::remove_const_t<T>, Record>;

void fields(Is<Parameter> auto& record, auto&& field) {
  field(1, record.offset);
  field(2, record.size);
}

void fields(Is<Argument> auto& record, auto&& field) {
  field(1, record.kind);
  field(2, record.offset);
  field(3, record.size);
  field(4, record.specialisable);
  field(5, record.use);
}

void fields(Is<Form> auto& record, auto&& field) {
  field(1, record.kind);
  field(2, record.needs);
  field(3, record.reason);
  field(4, record.arguments);
  field(5, record.arenaBytes);
  field(6, record.exchangeBytesPerThread);
  field(7, record.exchangeFixedBytes);
  field(8, record.preludeParts);
  field(9, record.body.frame);
  field(10, record.barrierCount);
  field(11, record.usesRestrict);
  field(12, record.needsRowsOfWholeWarps);
}

void fields(Is<Kernel> auto& record, auto&& field) {
  field(1, record.name);
  field(2, record.parameters);
  field(3, record.parameterBytes);
  field(4, record.staticSharedBytes);
  field(5, record.privateBytes);
  field(6, record.maxThreads);
  field(7, record.minBlocks);
  field(8, record.recurses);
  field(9, record.forms);
}

void fields(Is<Variable> auto& record, auto&& field) {
  field(1, record.name);
  field(2, record.offset);
  field(3, record.size);
  field(4, record.isConstant);
}

void fields(Is<Image> auto& record, auto&& field) {
  field(1, record.architecture);
  field(2, record.flushDenormals);
  field(3, record.kernels);
  field(4, record.prelude);
  field(5, record.variables);
  field(6, record.variableBytes);
  field(7, record.variableAlignment);
  field(8, record.initialBytes.frame);
  field(9, record.relocations);
  field(10, record.bitcode.frame);
}

template <class T>
concept Number = std::is_integral_v<T> || std::is_enum_v<T>;
template <class T>
constexpr bool kIsList = false;
template <class T>
constexpr bool kIsList<std::vector<T>> = true;

template <Number T>
void append(std::string& out, T value) {
  out.append(reinterpret_cast<const char*>(&value), sizeof value);
}

template <class T>
void writeField(std::string& out, uint32_t tag, const T& value) {
  if constexpr (kIsList<T>) {
    for (const auto& element : value) writeField(out, tag, element);
  } else {
    std::string payload;
    if constexpr (Number<T>)
      append(payload, value);
    else if constexpr (std::is_same_v<T, std::string>)
      payload = value;
    else
      fields(value,
             [&](uint32_t inner, const auto& member) { writeField(payload, inner, member); });
    if (payload.size() > std::numeric_limits<uint32_t>::max())
      throw FormatError("a section of the kernel image exceeds 4 GiB");
    append(out, tag);
    append(out, static_cast<uint32_t>(payload.size()));
    out += payload;
  }
}

std::string_view takeBytes(std::string_view& in, uint64_t count) {
  if (count > in.size()) throw FormatError("the kernel image is truncated");
  const std::string_view taken = in.substr(0, count);
  in.remove_prefix(count);
  return taken;
}

template <Number T>
T take(std::string_view& in) {
  T value;
  std::memcpy(&value, takeBytes(in, sizeof value).data(), sizeof value);
  return value;
}

template <class T>
void readField(std::string_view in, T& value) {
  if constexpr (kIsList<T>) {
    readField(in, value.emplace_back());
  } else if constexpr (Number<T>) {
    value = take<T>(in);
    if (!in.empty()) throw FormatError("a number in the kernel image has the wrong size");
  } else if constexpr (std::is_same_v<T, std::string>) {
    value = in;
  } else {
    while (!in.empty()) {
      const auto tag = take<uint32_t>(in);
      const std::string_view payload = takeBytes(in, take<uint32_t>(in));
      if (tag & kEssentialTag) throw FormatError("the kernel image needs a newer Culantro");
      fields(value, [&](uint32_t known, auto& member) {
        if (known == tag) readField(payload, member);
      });
    }
  }
}

void require(bool condition, const char* what) {
  if (!condition) throw FormatError(std::string("the kernel image is damaged: ") + what);
}

bool fits(uint64_t offset, uint64_t size, uint64_t limit) {
  return size <= limit && offset <= limit - size;
}

/// Checks every index and offset, so that readers of an Image need not.
void validate(const Image& image) {
  require(std::has_single_bit(image.variableAlignment), "bad alignment of variables");
  for (const Variable& variable : image.variables)
    require(fits(variable.offset, variable.size, image.variableBytes), "a variable overruns");
  for (const uint64_t offset : image.relocations)
    require(fits(offset, sizeof(uint64_t), image.variableBytes), "a relocation overruns");
  for (const Kernel& kernel : image.kernels) {
    require(!kernel.forms.empty(), "a kernel has no form");
    for (const Parameter& parameter : kernel.parameters)
      require(fits(parameter.offset, parameter.size, kernel.parameterBytes), "bad parameter");
    for (const Form& form : kernel.forms) {
      for (const uint32_t part : form.preludeParts)
        require(part < image.prelude.size(), "a prelude part is missing");
      // Or a small image could have a huge source.
      require(std::set(form.preludeParts.begin(), form.preludeParts.end()).size() ==
                  form.preludeParts.size(),
              "a prelude part is repeated");
      for (const Argument& argument : form.arguments) {
        require(fits(argument.offset, argument.size, kernel.parameterBytes), "bad argument");
        require(argument.kind != ArgumentKind::Pointer || argument.size == sizeof(uint64_t),
                "bad pointer argument");
      }
    }
  }
}

} // namespace

Packed Packed::from(std::string_view bytes) {
  if (bytes.empty()) return {};
  const std::unique_ptr<ZSTD_CCtx, decltype(&ZSTD_freeCCtx)> context(ZSTD_createCCtx(),
                                                                     ZSTD_freeCCtx);
  ZSTD_CCtx_setParameter(context.get(), ZSTD_c_compressionLevel, kCompressionLevel);
  ZSTD_CCtx_setParameter(context.get(), ZSTD_c_checksumFlag, 1);
  std::string frame(ZSTD_compressBound(bytes.size()), '\0');
  const size_t size =
      ZSTD_compress2(context.get(), frame.data(), frame.size(), bytes.data(), bytes.size());
  if (ZSTD_isError(size)) throw FormatError(ZSTD_getErrorName(size));
  frame.resize(size);
  return {std::move(frame)};
}

std::string Packed::unpack() const {
  if (frame.empty()) return {};
  const uint64_t size = ZSTD_getFrameContentSize(frame.data(), frame.size());
  require(size <= kMaxBytes, "bad size of a compressed section");
  std::optional<std::string> bytes = unpackFrame(frame, size);
  require(bytes.has_value(), "a compressed section does not unpack");
  return std::move(*bytes);
}

std::string Image::source(const Form& form) const {
  std::string text;
  for (const uint32_t part : form.preludeParts) text += prelude[part];
  return text + form.body.unpack();
}

std::string encode(const Image& image) {
  std::string sections;
  fields(image, [&](uint32_t tag, const auto& member) { writeField(sections, tag, member); });
  if (kHeaderBytes + sections.size() > kMaxBytes)
    throw FormatError("the kernel image is larger than 4 GiB");
  std::string out(kMagic);
  append(out, kVersion);
  append(out, uint32_t{0});
  append(out, static_cast<uint64_t>(kHeaderBytes + sections.size()));
  return out + sections;
}

bool hasMagic(std::string_view bytes) { return bytes.starts_with(kMagic); }

size_t encodedSize(const void* header) {
  std::string_view in(static_cast<const char*>(header), kHeaderBytes);
  if (takeBytes(in, kMagic.size()) != kMagic) throw FormatError("this is not a Culantro image");
  if (const auto version = take<uint32_t>(in); version == 0 || version > kVersion)
    throw FormatError("the kernel image has format version " + std::to_string(version) +
                      "; this Culantro reads versions 1 to " + std::to_string(kVersion));
  take<uint32_t>(in);
  const auto size = take<uint64_t>(in);
  require(size >= kHeaderBytes, "bad total size");
  if (size > kMaxBytes) throw FormatError("the kernel image is larger than 4 GiB");
  return size;
}

uint32_t encodedArchitecture(const void* bytes) {
  std::string_view in(static_cast<const char*>(bytes), encodedSize(bytes));
  in.remove_prefix(kHeaderBytes);
  // Every release has written it first.
  require(take<uint32_t>(in) == 1, "no architecture");
  uint32_t architecture = 0;
  readField(takeBytes(in, take<uint32_t>(in)), architecture);
  return architecture;
}

Image decode(std::string_view bytes) {
  const size_t size = encodedSize(takeBytes(bytes, kHeaderBytes).data());
  Image image;
  readField(takeBytes(bytes, size - kHeaderBytes), image);
  validate(image);
  return image;
}

} // namespace culantro::image
