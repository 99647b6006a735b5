// Modules, libraries and the linker.
#include "runtime/api/modules.h"

#include "runtime/api/handle_table.h"
#include "runtime/api/linker.h"
#include "runtime/driver/entry.h"

using api::moduleOf;

namespace {

struct Link {
  api::JitLogs logs;
  api::Linker linker;
};

auto& links() { return api::immortal<api::HandleTable<CUlinkState, Link>>(); }

void addInput(CUlinkState handle, std::string_view code) {
  links().with(handle, [&](Link& link) { link.logs.during([&] { link.linker.add(code); }); });
}

} // namespace

CUresult cuModuleLoad(CUmodule* module, const char* path) {
  return run([&] { Result(module).set(api::loadModule(api::readCodeFile(path))); });
}

CUresult cuModuleLoadData(CUmodule* module, const void* code) {
  return cuModuleLoadDataEx(module, code, 0, nullptr, nullptr);
}

CUresult cuModuleLoadDataEx(CUmodule* module, const void* code, unsigned count,
                            CUjit_option* options, void** values) {
  return run([&] {
    api::JitLogs(count, options, values).during([&] {
      Result(module).set(api::loadModule(api::codeAt(code)));
    });
  });
}

CUresult cuModuleLoadFatBinary(CUmodule* module, const void* code) {
  return cuModuleLoadData(module, code);
}

CUresult cuModuleUnload(CUmodule module) {
  return query([&] { api::unloadModule(module); });
}

CUresult cuModuleGetLoadingMode(CUmoduleLoadingMode* mode) {
  return query([&] { Result(mode).set(CU_MODULE_LAZY_LOADING); });
}

CUresult cuModuleGetFunction(CUfunction* function, CUmodule module, const char* name) {
  return query([&] { Result(function).set(core::findKernel(module, nonNull(name))); });
}

CUresult cuModuleGetFunctionCount(unsigned* count, CUmodule module) {
  return query([&] { Result(count).set(core::moduleKernels(module).size()); });
}

CUresult cuModuleEnumerateFunctions(CUfunction* functions, unsigned count, CUmodule module) {
  return query([&] { api::listKernels(module, functions, count); });
}

CUresult cuModuleGetGlobal(CUdeviceptr* address, size_t* bytes, CUmodule module, const char* name) {
  return run([&] {
    void* variable = nullptr;
    api::describeVariable(module, name, address ? &variable : nullptr, bytes);
    api::setIfWanted(address, addressOf(variable));
  });
}

CUresult cuLibraryLoadData(CUlibrary* library, const void* code, CUjit_option* jitOptions,
                           void** jitValues, unsigned jitCount, CUlibraryOption* /*options*/,
                           void** /*values*/, unsigned /*count*/) {
  return query([&] {
    Result(library).set(api::loadLibrary(api::codeAt(code), {jitCount, jitOptions, jitValues}));
  });
}

CUresult cuLibraryLoadFromFile(CUlibrary* library, const char* path, CUjit_option* jitOptions,
                               void** jitValues, unsigned jitCount, CUlibraryOption* /*options*/,
                               void** /*values*/, unsigned /*count*/) {
  return query([&] {
    Result(library).set(
        api::loadLibrary(api::readCodeFile(path), {jitCount, jitOptions, jitValues}));
  });
}

CUresult cuLibraryUnload(CUlibrary library) { return cuModuleUnload(moduleOf(library)); }

CUresult cuLibraryGetModule(CUmodule* module, CUlibrary library) {
  return run([&] {
    core::moduleKernels(moduleOf(library));
    Result(module).set(moduleOf(library));
  });
}

CUresult cuLibraryGetKernel(CUkernel* kernel, CUlibrary library, const char* name) {
  return query([&] {
    Result(kernel).set(api::kernelOf(core::findKernel(moduleOf(library), nonNull(name))));
  });
}

CUresult cuLibraryGetKernelCount(unsigned* count, CUlibrary library) {
  return cuModuleGetFunctionCount(count, moduleOf(library));
}

CUresult cuLibraryEnumerateKernels(CUkernel* kernels, unsigned count, CUlibrary library) {
  return cuModuleEnumerateFunctions(twinAt<CUfunction>(kernels), count, moduleOf(library));
}

CUresult cuLibraryGetGlobal(CUdeviceptr* address, size_t* bytes, CUlibrary library,
                            const char* name) {
  return cuModuleGetGlobal(address, bytes, moduleOf(library), name);
}

CUresult cuLibraryGetManaged(CUdeviceptr* address, size_t* bytes, CUlibrary library,
                             const char* name) {
  return cuLibraryGetGlobal(address, bytes, library, name);
}

CUresult cuLinkCreate(unsigned count, CUjit_option* options, void** values, CUlinkState* link) {
  return run([&] { Result(link).set(links().add({{count, options, values}})); });
}

CUresult cuLinkAddData(CUlinkState link, CUjitInputType /*type*/, void* code, size_t bytes,
                       const char* /*name*/, unsigned /*count*/, CUjit_option* /*options*/,
                       void** /*values*/) {
  return query([&] { addInput(link, {static_cast<const char*>(nonNull(code)), bytes}); });
}

CUresult cuLinkAddFile(CUlinkState link, CUjitInputType /*type*/, const char* path,
                       unsigned /*count*/, CUjit_option* /*options*/, void** /*values*/) {
  return query([&] { addInput(link, api::readCodeFile(path)); });
}

CUresult cuLinkComplete(CUlinkState link, void** code, size_t* bytes) {
  return query([&] {
    links().with(link, [&](Link& state) {
      const std::string& linked = *state.logs.during([&] { return &state.linker.complete(); });
      Result(code).set(const_cast<char*>(linked.data()));
      // Callers copy this many bytes and load the copy, so text needs its NUL.
      api::setIfWanted(bytes, linked.size() + (core::isPtx(linked) ? 1 : 0));
    });
  });
}

CUresult cuLinkDestroy(CUlinkState link) {
  return query([&] { links().take(link); });
}
