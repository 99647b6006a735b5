// The compiler calls the registration functions from static constructors, so they only take notes.
#include "runtime/cudart/registry.h"

#include "runtime/api/modules.h"
#include "runtime/core/capability.h"
#include "runtime/cudart/entry.h"

#include <culantro/runtime/registration.h>

#include <cstdlib>
#include <memory>
#include <mutex>
#include <pthread.h>
#include <unordered_map>

namespace {

struct ManagedVariable {
  void** hostSlot;
  const char* name;
  size_t bytes;
};

class Program {
public:
  explicit Program(const api::FatBinaryWrapper& wrapper) : wrapper_(wrapper) {}

  void addManaged(ManagedVariable variable) { managed_.push_back(variable); }
  [[nodiscard]] const std::vector<ManagedVariable>& managed() const { return managed_; }

  /// Hands the code to the core on first use. A failure is met again by the next call.
  core::ModuleHandle module() {
    const std::scoped_lock lock(mutex_);
    if (!module_) {
      module_ = api::isImage(wrapper_.code) ? core::registerModule(wrapper_.code)
                                            : core::loadModule(api::imageOf(wrapper_));
      if (!managed_.empty()) core::makeVariablesManaged(module_);
    }
    for (; boundCount_ < managed_.size(); ++boundCount_) bind(managed_[boundCount_]);
    return module_;
  }

  void unload() {
    if (module_) core::unloadModule(module_);
  }

private:
  void bind(const ManagedVariable& variable);

  api::FatBinaryWrapper wrapper_;
  std::mutex mutex_;
  core::ModuleHandle module_ = nullptr;
  std::vector<ManagedVariable> managed_;
  size_t boundCount_ = 0;
};

struct Symbol {
  Program* program = nullptr;
  const char* name = nullptr;
  bool isKernel = false;
  core::KernelHandle kernel = nullptr; ///< Found at the first launch.
};

class Registry {
public:
  /// A forked child unregisters its modules when it exits, so it must not inherit a held lock.
  Registry() {
    const auto unlock = [] { api::immortal<Registry>().mutex_.unlock(); };
    pthread_atfork([] { api::immortal<Registry>().mutex_.lock(); }, unlock, unlock);
  }

  /// A template's stub has one address, and a registration from each file that uses it.
  void add(const void* address, Symbol symbol) {
    const std::scoped_lock lock(mutex_);
    symbols_[address].push_back(symbol);
    addresses_[symbol.program].push_back(address);
  }

  /// The earliest registration that is still loaded, or an empty one.
  Symbol find(const void* address) {
    const std::scoped_lock lock(mutex_);
    const auto found = symbols_.find(address);
    return found == symbols_.end() ? Symbol{} : found->second.front();
  }

  void rememberKernel(const void* address, core::KernelHandle kernel) {
    const std::scoped_lock lock(mutex_);
    symbols_.at(address).front().kernel = kernel;
  }

  const void* addressOf(core::KernelHandle kernel) {
    const std::scoped_lock lock(mutex_);
    for (const auto& [address, symbols] : symbols_)
      if (symbols.front().kernel == kernel) return address;
    return kernel;
  }

  void remove(const Program* program) {
    const std::scoped_lock lock(mutex_);
    for (const void* address : addresses_[program]) {
      std::vector<Symbol>& symbols = symbols_[address];
      std::erase_if(symbols, [&](const Symbol& symbol) { return symbol.program == program; });
      if (symbols.empty()) symbols_.erase(address);
    }
    addresses_.erase(program);
  }

private:
  std::mutex mutex_;
  std::unordered_map<const void*, std::vector<Symbol>> symbols_;
  /// A framework has hundreds of modules, and each is removed at exit.
  std::unordered_map<const Program*, std::vector<const void*>> addresses_;
};

Registry& registry() { return api::immortal<Registry>(); }

void Program::bind(const ManagedVariable& variable) {
  *variable.hostSlot = api::bindManagedVariable(module_, variable.name);
  registry().add(*variable.hostSlot, {this, variable.name});
}

/// Runs a lookup by name in the core, and gives its "not found" the runtime API's code.
template <typename Lookup>
auto orFail(cudaError_t code, Lookup lookup) {
  try {
    return lookup();
  } catch (const core::Error& error) {
    if (error.status() == core::Status::NotFound) api::fail(code, error.what());
    throw;
  }
}

} // namespace

core::KernelHandle cudart::findKernel(const void* kernel) {
  api::require(kernel != nullptr, cudaErrorInvalidDeviceFunction, "the kernel is null");
  const Symbol symbol = registry().find(kernel);
  if (symbol.kernel) return symbol.kernel;
  if (!symbol.isKernel) return static_cast<core::KernelHandle>(const_cast<void*>(kernel));
  core::KernelHandle handle = orFail(cudaErrorInvalidDeviceFunction, [&] {
    return core::findKernel(symbol.program->module(), symbol.name);
  });
  registry().rememberKernel(kernel, handle);
  return handle;
}

const void* cudart::stubOf(core::KernelHandle kernel) { return registry().addressOf(kernel); }

core::DeviceVariable cudart::findSymbol(const void* symbol) {
  const Symbol found = registry().find(symbol);
  api::require(found.program && !found.isKernel, cudaErrorInvalidSymbol,
               "not a __device__ or __constant__ variable");
  return orFail(cudaErrorInvalidSymbol,
                [&] { return core::findVariable(found.program->module(), found.name); });
}

extern "C" {

void* __cudaRegisterFatBinary(const api::FatBinaryWrapper* wrapper) {
  if (api::isImage(wrapper->code)) core::noteEmbeddedImage(wrapper->code);
  return new Program(*wrapper);
}

void __cudaRegisterFatBinaryEnd(void* /*program*/) {}

void __cudaUnregisterFatBinary(void* handle) {
  const std::unique_ptr<Program> program(static_cast<Program*>(handle));
  registry().remove(program.get());
  core::guarded(__func__, [&] { program->unload(); });
}

void __cudaRegisterFunction(void* program, const void* stub, char* /*deviceStub*/,
                            const char* name) {
  registry().add(stub, {static_cast<Program*>(program), name, true});
}

void __cudaRegisterVar(void* program, const void* shadow, char* /*deviceAddress*/,
                       const char* name) {
  registry().add(shadow, {static_cast<Program*>(program), name});
}

void __cudaRegisterManagedVar(void* program, void** hostSlot, char* /*deviceAddress*/,
                              const char* name, int /*isExtern*/, size_t bytes) {
  static_cast<Program*>(program)->addManaged({hostSlot, name, bytes});
}

/// NVIDIA's compiler asks once for each kernel and ignores a failure, so the handle is the stub,
/// which every launch looks up anew.
cudaError_t __cudaGetKernel(const void** handle, const void* stub) {
  *handle = stub;
  return cudaSuccess;
}

cudaError_t __cudaLaunchKernel(const void* handle, dim3 grid, dim3 block, void** arguments,
                               size_t sharedBytes, cudaStream_t stream) {
  return cudaLaunchKernel(handle, grid, block, arguments, sharedBytes, stream);
}

cudaError_t __cudaLaunchKernel_ptsz(const void* handle, dim3 grid, dim3 block, void** arguments,
                                    size_t sharedBytes, cudaStream_t stream) {
  return cudaLaunchKernel_ptsz(handle, grid, block, arguments, sharedBytes, stream);
}

/// Host code calls this before it first touches a __managed__ variable.
char __cudaInitModule(void* handle) {
  auto* program = static_cast<Program*>(handle);
  if (query([&] { program->module(); }) == cudaSuccess) return 1;
  // The caller cannot check, so give it memory to touch until a CUDA call tells it the error.
  for (const ManagedVariable& variable : program->managed())
    if (!*variable.hostSlot) *variable.hostSlot = std::calloc(1, variable.bytes);
  return 0;
}
}

cudaError_t cudaGetSymbolAddress(void** address, const void* symbol) {
  return run([&] { Result(address).set(cudart::findSymbol(symbol).address); });
}

cudaError_t cudaGetSymbolSize(size_t* bytes, const void* symbol) {
  return run([&] { Result(bytes).set(cudart::findSymbol(symbol).size); });
}
