#include "compiler/driver/architecture.h"
#include "image/relocatable.h"
#include "image/text_form.h"
#include "runtime/core/compiler.h"
#include "runtime/nvrtc/cache.h"
#include "runtime/nvrtc/options.h"

#include <cuda.h>
#include <nvrtc.h>

#include <algorithm>
#include <memory>
#include <mutex>
#include <unordered_set>

using namespace culantro;

struct _nvrtcProgram {
  nvrtc::Request request;
  nvrtc::Result result;
  std::string text;
  bool compiled = false;
};

namespace {

/// The programs that exist, so that a stale handle is an error and not a crash.
class Programs {
public:
  nvrtcProgram add(std::unique_ptr<_nvrtcProgram> program) {
    const std::scoped_lock lock(mutex_);
    live_.insert(program.get());
    return program.release();
  }

  bool contains(nvrtcProgram program) {
    const std::scoped_lock lock(mutex_);
    return live_.contains(program);
  }

  bool destroy(nvrtcProgram program) {
    const std::scoped_lock lock(mutex_);
    if (live_.erase(program) == 0) return false;
    delete program;
    return true;
  }

private:
  std::mutex mutex_;
  std::unordered_set<nvrtcProgram> live_;
};

Programs& programs() {
  // Never destroyed: a static destructor may still destroy a program.
  static auto* all = new Programs;
  return *all;
}

template <class Work>
nvrtcResult guarded(Work work) {
  try {
    return work();
  } catch (const std::bad_alloc&) {
    return NVRTC_ERROR_OUT_OF_MEMORY;
  } catch (const std::exception&) {
    return NVRTC_ERROR_INTERNAL_ERROR;
  }
}

template <class Work>
nvrtcResult withProgram(nvrtcProgram program, bool inputIsValid, Work work) {
  if (!programs().contains(program)) return NVRTC_ERROR_INVALID_PROGRAM;
  return inputIsValid ? guarded(work) : NVRTC_ERROR_INVALID_INPUT;
}

using Output = std::string_view (*)(const _nvrtcProgram&);

std::string_view withNul(const std::string& text) { return {text.c_str(), text.size() + 1}; }
std::string_view logOf(const _nvrtcProgram& program) { return withNul(program.result.log); }
std::string_view textOf(const _nvrtcProgram& program) { return withNul(program.text); }
std::string_view relocatableOf(const _nvrtcProgram& program) {
  const std::string_view code = program.result.image;
  return code.starts_with(image::kRelocatableMagic) ? code : "";
}
std::string_view imageOf(const _nvrtcProgram& program) {
  return relocatableOf(program).empty() ? std::string_view(program.result.image) : "";
}

nvrtcResult getSize(nvrtcProgram program, Output output, size_t* size) {
  return withProgram(program, size, [&] {
    *size = output(*program).size();
    return NVRTC_SUCCESS;
  });
}

nvrtcResult getBytes(nvrtcProgram program, Output output, char* bytes) {
  return withProgram(program, bytes, [&] {
    std::ranges::copy(output(*program), bytes);
    return NVRTC_SUCCESS;
  });
}

bool allPresent(int count, const char* const* strings) {
  return count == 0 || (count > 0 && strings && std::count(strings, strings + count, nullptr) == 0);
}

nvrtcResult compile(_nvrtcProgram& program, std::span<const char* const> options) {
  program.result = {};
  program.text.clear();
  if (const auto unknown = nvrtc::applyOptions(options, program.request)) {
    program.result.log = "nvrtc: error: unrecognized option " + *unknown + " found\n";
    return NVRTC_ERROR_INVALID_OPTION;
  }
  std::optional<nvrtc::Result> result = nvrtc::compileOrRecall(program.request);
  if (!result) {
    program.result.log = "nvrtc: error: this program is not in the cache, and " +
                         core::compilerPath() + " is missing or lacks Clang's libraries\n";
    return NVRTC_ERROR_BUILTIN_OPERATION_FAILURE;
  }
  program.result = std::move(*result);
  if (program.result.log.starts_with("nvcc fatal")) return NVRTC_ERROR_INVALID_OPTION;
  program.compiled = true;
  if (program.result.image.empty()) return NVRTC_ERROR_COMPILATION;
  if (relocatableOf(program).empty()) program.text = image::toText(program.result.image);
  return NVRTC_SUCCESS;
}

} // namespace

const char* nvrtcGetErrorString(nvrtcResult result) {
#define NAME(code)                                                                                 \
  case code: return #code;
  switch (result) {
    NAME(NVRTC_SUCCESS)
    NAME(NVRTC_ERROR_OUT_OF_MEMORY)
    NAME(NVRTC_ERROR_PROGRAM_CREATION_FAILURE)
    NAME(NVRTC_ERROR_INVALID_INPUT)
    NAME(NVRTC_ERROR_INVALID_PROGRAM)
    NAME(NVRTC_ERROR_INVALID_OPTION)
    NAME(NVRTC_ERROR_COMPILATION)
    NAME(NVRTC_ERROR_BUILTIN_OPERATION_FAILURE)
    NAME(NVRTC_ERROR_NO_NAME_EXPRESSIONS_AFTER_COMPILATION)
    NAME(NVRTC_ERROR_NO_LOWERED_NAMES_BEFORE_COMPILATION)
    NAME(NVRTC_ERROR_NAME_EXPRESSION_NOT_VALID)
    NAME(NVRTC_ERROR_INTERNAL_ERROR)
    NAME(NVRTC_ERROR_TIME_FILE_WRITE_FAILED)
    NAME(NVRTC_ERROR_NO_PCH_CREATE_ATTEMPTED)
    NAME(NVRTC_ERROR_PCH_CREATE_HEAP_EXHAUSTED)
    NAME(NVRTC_ERROR_PCH_CREATE)
    NAME(NVRTC_ERROR_CANCELLED)
    NAME(NVRTC_ERROR_TIME_TRACE_FILE_WRITE_FAILED)
  }
#undef NAME
  return "NVRTC_ERROR unknown";
}

nvrtcResult nvrtcVersion(int* major, int* minor) {
  if (!major || !minor) return NVRTC_ERROR_INVALID_INPUT;
  *major = CUDA_VERSION / 1000;
  *minor = CUDA_VERSION % 1000 / 10;
  return NVRTC_SUCCESS;
}

nvrtcResult nvrtcGetNumSupportedArchs(int* count) {
  if (!count) return NVRTC_ERROR_INVALID_INPUT;
  *count = driver::kKnownArchitectures.size();
  return NVRTC_SUCCESS;
}

nvrtcResult nvrtcGetSupportedArchs(int* architectures) {
  if (!architectures) return NVRTC_ERROR_INVALID_INPUT;
  std::ranges::copy(driver::kKnownArchitectures, architectures);
  return NVRTC_SUCCESS;
}

nvrtcResult nvrtcCreateProgram(nvrtcProgram* program, const char* source, const char* name,
                               int headerCount, const char* const* headers,
                               const char* const* includeNames) {
  if (!program) return NVRTC_ERROR_INVALID_PROGRAM;
  if (!source || !allPresent(headerCount, headers) || !allPresent(headerCount, includeNames))
    return NVRTC_ERROR_INVALID_INPUT;
  return guarded([&] {
    auto created = std::make_unique<_nvrtcProgram>();
    created->request = {source, name && *name ? name : "default_program"};
    for (int i = 0; i < headerCount; ++i)
      created->request.headers.emplace(includeNames[i], headers[i]);
    *program = programs().add(std::move(created));
    return NVRTC_SUCCESS;
  });
}

nvrtcResult nvrtcDestroyProgram(nvrtcProgram* program) {
  if (!program || !programs().destroy(*program)) return NVRTC_ERROR_INVALID_PROGRAM;
  *program = nullptr;
  return NVRTC_SUCCESS;
}

nvrtcResult nvrtcAddNameExpression(nvrtcProgram program, const char* expression) {
  return withProgram(program, expression, [&] {
    if (program->compiled) return NVRTC_ERROR_NO_NAME_EXPRESSIONS_AFTER_COMPILATION;
    program->request.nameExpressions.emplace_back(expression);
    return NVRTC_SUCCESS;
  });
}

nvrtcResult nvrtcCompileProgram(nvrtcProgram program, int optionCount, const char* const* options) {
  return withProgram(program, allPresent(optionCount, options), [&] {
    return compile(*program, {options, static_cast<size_t>(optionCount)});
  });
}

nvrtcResult nvrtcGetLoweredName(nvrtcProgram program, const char* expression, const char** name) {
  return withProgram(program, expression && name, [&] {
    if (program->result.image.empty()) return NVRTC_ERROR_NO_LOWERED_NAMES_BEFORE_COMPILATION;
    const auto& expressions = program->request.nameExpressions;
    const auto found = std::ranges::find(expressions, expression);
    if (found == expressions.end()) return NVRTC_ERROR_NAME_EXPRESSION_NOT_VALID;
    *name = program->result.loweredNames.at(found - expressions.begin()).c_str();
    return NVRTC_SUCCESS;
  });
}

nvrtcResult nvrtcGetProgramLogSize(nvrtcProgram program, size_t* size) {
  return getSize(program, logOf, size);
}
nvrtcResult nvrtcGetProgramLog(nvrtcProgram program, char* log) {
  return getBytes(program, logOf, log);
}
nvrtcResult nvrtcGetPTXSize(nvrtcProgram program, size_t* size) {
  return getSize(program, textOf, size);
}
nvrtcResult nvrtcGetPTX(nvrtcProgram program, char* ptx) { return getBytes(program, textOf, ptx); }
nvrtcResult nvrtcGetCUBINSize(nvrtcProgram program, size_t* size) {
  return getSize(program, imageOf, size);
}
nvrtcResult nvrtcGetCUBIN(nvrtcProgram program, char* cubin) {
  return getBytes(program, imageOf, cubin);
}
nvrtcResult nvrtcGetLTOIRSize(nvrtcProgram program, size_t* size) {
  return getSize(program, relocatableOf, size);
}
nvrtcResult nvrtcGetLTOIR(nvrtcProgram program, char* code) {
  return getBytes(program, relocatableOf, code);
}
