#include "compiler/driver/error.h"
#include "compiler/driver/option_table.h"

#include <gtest/gtest.h>

#include <set>

namespace culantro::driver {
namespace {

Options parse(std::string_view commandLine) { return parseOptions(splitWords(commandLine)); }

unsigned architectureOf(std::string_view flags) { return parse(flags).translation.architecture; }

std::string refusalOf(std::string_view commandLine) {
  try {
    parse(commandLine);
  } catch (const Fatal& error) {
    return error.what();
  }
  return "accepted";
}

TEST(Words, FollowAShellsQuotingAndExpandNothing) {
  EXPECT_EQ(splitWords(" a\\ b\r\n'c \\d' \"e \\\"f\\\"\"g '' $(h);"),
            (Words{"a b", "c \\d", "e \"f\"g", "", "$(h);"}));
  const Words awkward{"", "a b", "\"", "\\", "it's", "a\rb"};
  EXPECT_EQ(splitWords(joinWords(awkward)), awkward);
}

TEST(Words, ListsKeepProtectedCommas) {
  EXPECT_EQ(splitList(R"(,a,"b,c",d\,e,f(g,h),[i,j])"),
            (Words{"a", "\"b,c\"", "d,e", "f(g,h)", "[i,j]"}));
}

TEST(Options, EachNameMeansOneOption) {
  std::set<std::string_view> names;
  for (const OptionSpec& spec : optionTable()) {
    EXPECT_TRUE(names.insert(spec.longName).second) << spec.longName;
    if (spec.shortName.empty() || spec.shortName == spec.longName) continue;
    EXPECT_TRUE(names.insert(spec.shortName).second) << spec.shortName;
  }
}

TEST(Options, ValuesComeInEveryForm) {
  for (const char* flags : {"-Ia -Ib", "-I a,b", "-I=a,b", "--include-path a --include-path=b"})
    EXPECT_EQ(parse(flags).preprocessorFlags, (Words{"-I", "a", "-I", "b"})) << flags;
  EXPECT_EQ(parse("-DA=1,B -U C").preprocessorFlags, (Words{"-D", "A=1", "-D", "B", "-U", "C"}));
  EXPECT_EQ(parseOptions({R"(-DS=\"s\")", R"(-DT="a\"b")"}).preprocessorFlags,
            (Words{"-D", R"(S="s")", "-D", R"(T="a\"b")"}));
}

TEST(Options, WholeNamesWinOverAttachedValues) {
  const Options options = parse("-lineinfo -lib -lm -lcublas,curand -O3 -m64 -t4");
  EXPECT_EQ(options.phase, Phase::Library);
  EXPECT_EQ(options.libraries, (Words{"m", "cublas", "curand"}));
  EXPECT_EQ(options.hostFlags, Words{"-O3"});
}

TEST(Options, HostFlagsAreSplitAsBuildSystemsQuoteThem) {
  EXPECT_EQ(parseOptions({"-Xcompiler", R"(,"-fPIC","-DA=x y")", "--compiler-options", "-Wall -g"})
                .hostFlags,
            (Words{"-fPIC", "-DA=x y", "-Wall", "-g"}));
}

TEST(Options, UnknownOnesAreRefusedUnlessForwarded) {
  EXPECT_EQ(refusalOf("-fopenmp"), "Unknown option '-fopenmp'");
  EXPECT_EQ(parse("-march=native -Werror -Wl,-z,now -forward-unknown-to-host-compiler").hostFlags,
            (Words{"-march=native", "-Werror", "-Wl,-z,now"}));
}

TEST(Options, BadValuesAreNamed) {
  EXPECT_EQ(refusalOf("-rdc=maybe"),
            "Value 'maybe' is not defined for option 'relocatable-device-code'");
  EXPECT_EQ(refusalOf("-o"), "argument expected after '-o'");
  EXPECT_EQ(refusalOf("-arch=sm_13"), "Unsupported gpu architecture 'sm_13'");
  EXPECT_EQ(refusalOf("-gencode arch=compute_50"),
            "'-gencode arch=compute_50' needs both arch= and code=");
}

TEST(Options, InputsGetTheirLanguage) {
  std::vector<Language> languages;
  for (const char* line : {"a.cu b.cc c.c libd.so.1.2 -Xlinker -s e.txt", "f.cpp g.o -x cu"})
    for (const Input& input : parse(line).inputs) languages.push_back(input.language);
  using enum Language;
  EXPECT_EQ(languages, (std::vector{Cuda, Cxx, C, Binary, LinkerFlag, Unknown, Cuda, Binary}));
}

TEST(Options, TheLanguageCanBeNamed) {
  EXPECT_EQ(parse("-x c++ a.cu").inputs.at(0).language, Language::Cxx);
  EXPECT_EQ(parse("-x c a.cu").inputs.at(0).language, Language::C);
}

TEST(Options, AFloatFlagRefinesFastMathFromEitherSide) {
  const FloatOptions floats = parse("-fmad=false --use_fast_math -prec-div=true").floats();
  EXPECT_TRUE(!floats.contract && floats.preciseDivide);
  EXPECT_TRUE(!floats.preciseSqrt && floats.flushDenormals);
}

TEST(Architecture, IsTheOneThatOurDevicesWouldRun) {
  for (const char* flags : {"", "-arch=native", "-arch all-major", "-arch=all"})
    EXPECT_EQ(architectureOf(flags), 610U) << flags;
  EXPECT_EQ(architectureOf("-gencode arch=compute_30,code=sm_30 "
                           "-gencode arch=compute_50,code=[sm_50,compute_50] "
                           "-gencode=arch=compute_52,code=\\\"sm_52,compute_52\\\""),
            520U);
  EXPECT_EQ(
      architectureOf("-gencode arch=compute_60,code=sm_60 -gencode arch=compute_61,code=compute_61 "
                     "-gencode arch=compute_75,code=sm_75"),
      600U);
  EXPECT_EQ(architectureOf("-arch=compute_20 -code=sm_21,sm_60"), 200U);
}

TEST(Architecture, IsOtherwiseTheLowest) {
  EXPECT_EQ(
      architectureOf("-gencode arch=compute_90a,code=sm_90a -gencode arch=compute_80,code=lto_80"),
      800U);
  EXPECT_EQ(architectureOf("-arch=sm_120f"), 1200U);
}

} // namespace
} // namespace culantro::driver
