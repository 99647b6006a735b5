// nvJitLink's entry points. Its options tune NVIDIA's compiler, and are ignored.
#include "image/text_form.h"
#include "runtime/api/linker.h"
#include "runtime/api/modules.h"

#include <algorithm>
#include <cuda.h>
#include <nvJitLink.h>

using namespace culantro;

struct nvJitLink {
  api::Linker linker;
  std::string code, text, errors;
};

namespace {

template <typename Action>
nvJitLinkResult attempt(nvJitLinkHandle link, const void* input, nvJitLinkResult failure,
                        Action action) {
  if (!link || !input) return NVJITLINK_ERROR_NULL_INPUT;
  try {
    action();
    return NVJITLINK_SUCCESS;
  } catch (const std::exception& error) {
    link->errors += std::string(error.what()) + "\n";
    return failure;
  }
}

using Output = std::string_view (*)(const nvJitLink&);

std::string_view terminated(const std::string& text) {
  return {text.c_str(), text.empty() ? 0 : text.size() + 1};
}
std::string_view codeOf(const nvJitLink& link) {
  return core::isPtx(link.code) ? terminated(link.code) : std::string_view(link.code);
}
std::string_view textOf(const nvJitLink& link) { return terminated(link.text); }
std::string_view errorsOf(const nvJitLink& link) { return terminated(link.errors); }
std::string_view nothing(const nvJitLink&) { return {}; }

nvJitLinkResult getSize(nvJitLinkHandle link, Output output, size_t* bytes) {
  return attempt(link, bytes, NVJITLINK_ERROR_INTERNAL, [&] { *bytes = output(*link).size(); });
}

nvJitLinkResult getBytes(nvJitLinkHandle link, Output output, void* to) {
  return attempt(link, to, NVJITLINK_ERROR_INTERNAL,
                 [&] { std::ranges::copy(output(*link), static_cast<char*>(to)); });
}

} // namespace

nvJitLinkResult nvJitLinkVersion(unsigned int* major, unsigned int* minor) {
  if (!major || !minor) return NVJITLINK_ERROR_NULL_INPUT;
  *major = CUDA_VERSION / 1000;
  *minor = CUDA_VERSION % 1000 / 10;
  return NVJITLINK_SUCCESS;
}

nvJitLinkResult nvJitLinkCreate(nvJitLinkHandle* link, uint32_t, const char**) {
  if (!link) return NVJITLINK_ERROR_NULL_INPUT;
  *link = new (std::nothrow) nvJitLink;
  return *link ? NVJITLINK_SUCCESS : NVJITLINK_ERROR_INTERNAL;
}

nvJitLinkResult nvJitLinkDestroy(nvJitLinkHandle* link) {
  if (!link) return NVJITLINK_ERROR_NULL_INPUT;
  delete *link;
  *link = nullptr;
  return NVJITLINK_SUCCESS;
}

nvJitLinkResult nvJitLinkAddData(nvJitLinkHandle link, nvJitLinkInputType, const void* code,
                                 size_t bytes, const char*) {
  return attempt(link, code, NVJITLINK_ERROR_INVALID_INPUT,
                 [&] { link->linker.add({static_cast<const char*>(code), bytes}); });
}

nvJitLinkResult nvJitLinkAddFile(nvJitLinkHandle link, nvJitLinkInputType, const char* path) {
  return attempt(link, path, NVJITLINK_ERROR_INVALID_INPUT,
                 [&] { link->linker.add(api::readCodeFile(path)); });
}

nvJitLinkResult nvJitLinkComplete(nvJitLinkHandle link) {
  return attempt(link, link, NVJITLINK_ERROR_FINALIZE, [&] {
    link->code = link->linker.complete();
    link->text = core::isPtx(link->code) ? link->code : image::toText(link->code);
  });
}

nvJitLinkResult nvJitLinkGetLinkedCubinSize(nvJitLinkHandle link, size_t* bytes) {
  return getSize(link, codeOf, bytes);
}
nvJitLinkResult nvJitLinkGetLinkedCubin(nvJitLinkHandle link, void* code) {
  return getBytes(link, codeOf, code);
}
nvJitLinkResult nvJitLinkGetLinkedPtxSize(nvJitLinkHandle link, size_t* bytes) {
  return getSize(link, textOf, bytes);
}
nvJitLinkResult nvJitLinkGetLinkedPtx(nvJitLinkHandle link, char* text) {
  return getBytes(link, textOf, text);
}
nvJitLinkResult nvJitLinkGetErrorLogSize(nvJitLinkHandle link, size_t* bytes) {
  return getSize(link, errorsOf, bytes);
}
nvJitLinkResult nvJitLinkGetErrorLog(nvJitLinkHandle link, char* text) {
  return getBytes(link, errorsOf, text);
}
nvJitLinkResult nvJitLinkGetInfoLogSize(nvJitLinkHandle link, size_t* bytes) {
  return getSize(link, nothing, bytes);
}
nvJitLinkResult nvJitLinkGetInfoLog(nvJitLinkHandle link, char* text) {
  return getBytes(link, nothing, text);
}
