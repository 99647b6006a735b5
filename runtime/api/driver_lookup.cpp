#include "runtime/api/driver_lookup.h"

#include "runtime/api/checks.h"

#include <dlfcn.h>

namespace culantro::api {
namespace {

struct Revision {
  std::string_view name;
  int since;
  const char* suffix;
};

/// The functions whose meaning changed after CUDA 3.2, newest revision first. Any other has at most
/// one revision that a caller can mean.
constexpr Revision kRevisions[] = {
    {"cuCtxCreate", 12050, "_v4"},
    {"cuCtxCreate", 11040, "_v3"},
    {"cuCtxCreate", 0, "_v2"},
    {"cuCtxGetDevice", 13000, "_v2"},
    {"cuCtxSynchronize", 13000, "_v2"},
    {"cuGetProcAddress", 12000, "_v2"},
    {"cuGraphAddDependencies", 12030, "_v2"},
    {"cuGraphAddKernelNode", 12000, "_v2"},
    {"cuGraphExecKernelNodeSetParams", 12000, "_v2"},
    {"cuGraphExecUpdate", 12000, "_v2"},
    {"cuGraphGetEdges", 12030, "_v2"},
    {"cuGraphKernelNodeGetParams", 12000, "_v2"},
    {"cuGraphKernelNodeSetParams", 12000, "_v2"},
    {"cuGraphNodeGetDependencies", 12030, "_v2"},
    {"cuGraphNodeGetDependentNodes", 12030, "_v2"},
    {"cuGraphRemoveDependencies", 12030, "_v2"},
    {"cuMemAdvise", 12020, "_v2"},
    {"cuMemPrefetchAsync", 12020, "_v2"},
    {"cuStreamGetCaptureInfo", 12030, "_v3"},
    {"cuStreamGetCaptureInfo", 11030, "_v2"},
    {"cuStreamGetCtx", 12050, "_v2"},
    {"cuStreamUpdateCaptureDependencies", 12030, "_v2"},
};

/// Ours, found by its path, since the loader's search might give NVIDIA's.
void* driverLibrary() {
  static void* const library = [] {
    Dl_info self{};
    dladdr(kRevisions, &self);
    std::string path = self.dli_fname;
    path.replace(path.rfind('/') + 1, std::string::npos, "libcuda.so.1");
    return dlopen(path.c_str(), RTLD_NOW | RTLD_LOCAL);
  }();
  require(library != nullptr, cudaErrorSharedObjectInitFailed,
          "libcuda.so.1 is not beside libculantro.so.1");
  return library;
}

void* findSymbol(const std::string& name, bool perThread) {
  if (perThread)
    for (const char* suffix : {"_ptsz", "_ptds"})
      if (void* function = dlsym(driverLibrary(), (name + suffix).c_str())) return function;
  return dlsym(driverLibrary(), name.c_str());
}

void* findRevision(const std::string& name, int version, bool perThread) {
  // Other names would be found in the libraries that libcuda depends on.
  if (!name.starts_with("cu") || name.size() < 3 || name[2] < 'A' || name[2] > 'Z' ||
      name.find('_') != std::string::npos)
    return nullptr;
  bool changed = false;
  for (const Revision& revision : kRevisions) {
    if (revision.name != name) continue;
    if (version >= revision.since) return findSymbol(name + revision.suffix, perThread);
    changed = true;
  }
  if (!changed)
    for (const char* suffix : {"_v3", "_v2"})
      if (void* function = findSymbol(name + suffix, perThread)) return function;
  return findSymbol(name, perThread);
}

} // namespace

void* findDriverFunction(const char* name, int version, unsigned long long flags,
                         bool perThreadByDefault, cudaDriverEntryPointQueryResult* result) {
  requireValue(flags <= cudaEnablePerThreadDefaultStream, "unknown flags");
  const bool perThread =
      flags == cudaEnableDefault ? perThreadByDefault : flags == cudaEnablePerThreadDefaultStream;
  void* function = findRevision(nonNull(name), version, perThread);
  setIfWanted(result, function ? cudaDriverEntryPointSuccess : cudaDriverEntryPointSymbolNotFound);
  return function;
}

} // namespace culantro::api
