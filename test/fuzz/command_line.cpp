// The input is a command line, and also the options file `f`.
#include "compiler/driver/error.h"
#include "compiler/driver/options.h"
#include "test/fuzz/support.h"

#include <algorithm>
#include <fstream>

using namespace culantro::driver;

void fuzz(std::string_view input) {
  // So that no options file outside this folder can be named.
  std::string text(input);
  std::ranges::replace(text, '/', '_');
  std::erase(text, '\0');
  const Words words = splitWords(text);
  require(splitWords(joinWords(words)) == words, "--dryrun's quoting keeps every word");
  std::ofstream("f") << text;
  try {
    parseOptions(words);
  } catch (const Fatal&) {
  }
}
