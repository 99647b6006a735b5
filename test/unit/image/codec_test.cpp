#include "image/format.h"
#include "image/text_form.h"

#include <gtest/gtest.h>

#include <cstring>
#include <sys/resource.h>

namespace culantro::image {
namespace {

Image sample() {
  Form form;
  form.kind = FormKind::Lockstep;
  form.needs = NeedsNativeWarp;
  form.arguments = {{ArgumentKind::Pointer, 8, 8}, {ArgumentKind::Geometry}};
  form.preludeParts = {1, 0};
  form.body = Packed::from("body");
  Image image;
  image.kernels = {
      {.name = "k", .parameters = {{0, 4}, {8, 8}}, .parameterBytes = 16, .forms = {form}}};
  image.prelude = {"second ", "first "};
  image.variables = {{"v", 8, 8, 1}};
  image.variableBytes = 16;
  image.relocations = {8};
  return image;
}

std::string withField(std::string bytes, uint32_t tag) {
  const uint32_t size = 3;
  bytes.append(reinterpret_cast<const char*>(&tag), sizeof tag);
  bytes.append(reinterpret_cast<const char*>(&size), sizeof size);
  bytes += "new";
  const uint64_t total = bytes.size();
  std::memcpy(&bytes[kHeaderBytes - sizeof total], &total, sizeof total);
  return bytes;
}

TEST(Image, SurvivesEncoding) {
  const std::string bytes = encode(sample());
  EXPECT_EQ(encodedSize(bytes.data()), bytes.size());
  const Image image = decode(bytes + "trailing padding");
  EXPECT_TRUE(image == sample());
  EXPECT_EQ(image.source(image.kernels[0].forms[0]), "first second body");
}

TEST(Image, SkipsUnknownFieldsUnlessTheyAreEssential) {
  EXPECT_TRUE(decode(withField(encode(sample()), 999)) == sample());
  EXPECT_THROW(decode(withField(encode(sample()), 0x8000'0001)), FormatError);
}

TEST(Image, RefusesANewerVersion) {
  std::string bytes = encode(sample());
  ++bytes[kMagic.size()];
  EXPECT_THROW(decode(bytes), FormatError);
}

TEST(Image, RefusesEveryTruncation) {
  const std::string bytes = encode(sample());
  for (size_t size = 0; size < bytes.size(); ++size)
    EXPECT_THROW(decode(bytes.substr(0, size)), FormatError) << size;
}

TEST(Image, RefusesOffsetsPastTheirEnds) {
  Image image = sample();
  image.relocations = {9};
  EXPECT_THROW(decode(encode(image)), FormatError);
  image = sample();
  image.kernels[0].forms[0].arguments[0].offset = 12;
  EXPECT_THROW(decode(encode(image)), FormatError);
  image = sample();
  image.prelude.pop_back();
  EXPECT_THROW(decode(encode(image)), FormatError);
}

TEST(Image, RefusesWhatWouldBeHuge) {
  Image image = sample();
  image.kernels[0].forms[0].preludeParts = {1, 0, 1};
  EXPECT_THROW(decode(encode(image)), FormatError);

  std::string header = encode(sample());
  header[kHeaderBytes - 4] = 1;
  EXPECT_THROW(encodedSize(header.data()), FormatError);
}

TEST(Image, TakesMemoryOnlyForContentThatIsThere) {
  // A frame of one empty block, which claims 3 GiB.
  const Packed liar{std::string("\x28\xB5\x2F\xFD\xA0\0\0\0\xC0\x01\0\0", 12)};
  EXPECT_THROW((void)liar.unpack(), FormatError);
  rusage usage{};
  getrusage(RUSAGE_SELF, &usage);
  EXPECT_LT(usage.ru_maxrss, 1 << 20) << "KiB";

  const std::string dense(20 << 20, 'x');
  EXPECT_TRUE(Packed::from(dense).unpack() == dense);
}

TEST(Image, NoticesDamagedSource) {
  Packed packed = Packed::from("some source text");
  packed.frame[packed.frame.size() - 6] ^= 1;
  EXPECT_THROW((void)packed.unpack(), FormatError);
}

TEST(TextForm, KeepsEveryByteAndHasNoNul) {
  std::string bytes;
  for (int i = 0; i < 300; ++i) {
    bytes += static_cast<char>(i * 7);
    const std::string text = toText(bytes);
    ASSERT_EQ(text.find('\0'), std::string::npos);
    ASSERT_EQ(fromText(text), bytes);
  }
  EXPECT_EQ(fromText(".version 8.0\n"), std::nullopt);
}

} // namespace
} // namespace culantro::image
