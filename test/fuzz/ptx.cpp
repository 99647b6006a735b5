// All that the runtime does with a module's text, up to the excerpt that it hands the compiler.
#include "compiler/ptx/text/check.h"
#include "test/fuzz/support.h"

using namespace culantro;

void fuzz(std::string_view input) {
  std::vector<std::string> excerpts;
  try {
    ptx::Program program(input, ptx::Dialect::Module);
    image::Image image;
    program.describeVariables(image);
    for (const ptx::Item* kernel : program.kernels()) excerpts.push_back(program.excerpt(*kernel));
    ptx::checkBodies(program);
    ptx::checkLinked(program);
  } catch (const ptx::Refusal&) {
    return;
  }
  // A refusal here would escape: the compiler must take what the runtime has accepted.
  for (const std::string& excerpt : excerpts)
    require(ptx::Program(excerpt, ptx::Dialect::Excerpt).kernels().size() == 1,
            "an excerpt has its kernel and no other");
}
