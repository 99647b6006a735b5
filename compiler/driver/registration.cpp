#include "compiler/driver/registration.h"

#include "compiler/driver/managed.h"

#include <llvm/IR/IRBuilder.h>
#include <llvm/IR/Module.h>
#include <llvm/Transforms/Utils/ModuleUtils.h>

namespace culantro::driver {
namespace {

using llvm::Function;
using llvm::GlobalValue;
using llvm::GlobalVariable;
using llvm::Value;

constexpr uint32_t kWrapperMagic = 0x466243b1;
/// The first priority open to programs, since their static constructors may launch kernels.
constexpr int kConstructorPriority = 101;

class Emitter : public llvm::IRBuilder<> {
public:
  explicit Emitter(llvm::Module& module) : IRBuilder(module.getContext()), module_(module) {}

  /// void registrar(void** handle), which registers each symbol that the unit defines.
  Function* emitRegistrar(const std::vector<SharedSymbol>& symbols) {
    Function* registrar = start("__culantro_register_symbols", {getPtrTy()});
    Value* handle = registrar->getArg(0);
    GlobalVariable* savedHandle = addPointer("__culantro_unit_handle");
    CreateStore(handle, savedHandle);
    for (const SharedSymbol& symbol : symbols) {
      if (symbol.kind == SharedSymbol::Managed)
        registerManaged(symbol, handle, *savedHandle);
      else if (symbol.value->isDeclarationForLinker())
        continue;
      else if (symbol.kind == SharedSymbol::Kernel)
        registerKernel(symbol, handle);
      else
        registerVariable("__cudaRegisterVar", symbol, handle, symbol.value);
    }
    CreateRetVoid();
    return registrar;
  }

  /// void load(registrar), which registers `image` the first time and then calls its argument.
  Function* emitLoader(const std::string& image) {
    GlobalVariable* handle = addPointer("__culantro_image_handle");
    Function* unload = start("__culantro_unload", {});
    call("__cudaUnregisterFatBinary", getVoidTy(), {CreateLoad(getPtrTy(), handle)});
    CreateRetVoid();

    Function* load = start("__culantro_load", {getPtrTy()});
    unlessSet(handle, [&] {
      CreateStore(call("__cudaRegisterFatBinary", getPtrTy(), {addWrapper(image)}), handle);
      call("atexit", getInt32Ty(), {unload});
    });
    Value* loaded = CreateLoad(getPtrTy(), handle);
    CreateCall(load->getFunctionType(), load->getArg(0), {loaded});
    call("__cudaRegisterFatBinaryEnd", getVoidTy(), {loaded});
    CreateRetVoid();
    return load;
  }

  void emitConstructor(llvm::StringRef loader, Function* registrar) {
    Function* constructor = start("__culantro_construct", {});
    call(loader, getVoidTy(), {registrar});
    CreateRetVoid();
    llvm::appendToGlobalCtors(module_, constructor, kConstructorPriority);
  }

private:
  Function* start(const char* name, llvm::ArrayRef<llvm::Type*> parameters) {
    Function* function =
        Function::createWithDefaultAttr(llvm::FunctionType::get(getVoidTy(), parameters, false),
                                        GlobalValue::InternalLinkage, 0, name, &module_);
    SetInsertPoint(llvm::BasicBlock::Create(getContext(), "", function));
    return function;
  }

  Value* call(llvm::StringRef name, llvm::Type* result, llvm::ArrayRef<Value*> arguments) {
    llvm::SmallVector<llvm::Type*> types;
    for (const Value* argument : arguments) types.push_back(argument->getType());
    return CreateCall(
        module_.getOrInsertFunction(name, llvm::FunctionType::get(result, types, false)),
        arguments);
  }

  void unlessSet(GlobalVariable* pointer, llvm::function_ref<void()> emitBody) {
    Function* function = GetInsertBlock()->getParent();
    auto* body = llvm::BasicBlock::Create(getContext(), "", function);
    auto* after = llvm::BasicBlock::Create(getContext(), "", function);
    CreateCondBr(CreateIsNull(CreateLoad(getPtrTy(), pointer)), body, after);
    SetInsertPoint(body);
    emitBody();
    CreateBr(after);
    SetInsertPoint(after);
  }

  llvm::Constant* null() { return llvm::Constant::getNullValue(getPtrTy()); }

  GlobalVariable* addGlobal(llvm::Constant* value, bool isConstant, const char* name) {
    auto* global = new GlobalVariable(module_, value->getType(), isConstant,
                                      GlobalValue::InternalLinkage, value, name);
    global->setAlignment(llvm::Align(8));
    return global;
  }

  GlobalVariable* addPointer(const char* name) { return addGlobal(null(), false, name); }

  GlobalVariable* addWrapper(const std::string& image) {
    GlobalVariable* bytes = addGlobal(
        llvm::ConstantDataArray::getString(getContext(), image, false), true, "__culantro_image");
    bytes->setSection(".culantro.image");
    return addGlobal(
        llvm::ConstantStruct::getAnon({getInt32(kWrapperMagic), getInt32(1), bytes, null()}), true,
        "__culantro_wrapper");
  }

  void registerKernel(const SharedSymbol& kernel, Value* handle) {
    Value* name = CreateGlobalString(kernel.deviceName);
    call("__cudaRegisterFunction", getVoidTy(),
         {handle, kernel.value, name, name, getInt32(-1), null(), null(), null(), null(), null()});
    // A host compiler knows a kernel by its plain name, and Clang calls the stub something else.
    if (kernel.value->hasExternalLinkage() && !module_.getNamedValue(kernel.deviceName))
      llvm::GlobalAlias::create(kernel.deviceName, kernel.value)
          ->setVisibility(kernel.value->getVisibility());
  }

  void registerVariable(const char* function, const SharedSymbol& variable, Value* handle,
                        Value* key) {
    Value* name = CreateGlobalString(variable.deviceName);
    const uint64_t size = module_.getDataLayout().getTypeAllocSize(variable.value->getValueType());
    call(function, getVoidTy(),
         {handle, key, name, name, getInt32(0), getInt64(size),
          getInt32(variable.kind == SharedSymbol::Constant), getInt32(0)});
  }

  void registerManaged(const SharedSymbol& variable, Value* handle, GlobalVariable& savedHandle) {
    Function& accessor = redirectManagedOnHost(*llvm::cast<GlobalVariable>(variable.value));
    if (variable.value->isDeclaration()) return;
    GlobalVariable* slot = addPointer("__culantro_managed_slot");
    registerVariable("__cudaRegisterManagedVar", variable, handle, slot);

    // Allocating at the first use keeps a program that never gets there from opening a device.
    const InsertPointGuard guard(*this);
    SetInsertPoint(llvm::BasicBlock::Create(getContext(), "", &accessor));
    unlessSet(slot, [&] {
      call("__cudaInitModule", getInt8Ty(), {CreateLoad(getPtrTy(), &savedHandle)});
    });
    // With no device there is no managed memory, and the program should live to report that.
    Value* address = CreateLoad(getPtrTy(), slot);
    CreateRet(CreateSelect(CreateIsNull(address), variable.value, address));
  }

  llvm::Module& module_;
};

} // namespace

std::string registrationSymbol(const std::string& unitId) {
  return "__culantro_register_" + unitId;
}

void registerWholeProgram(Unit& host, const std::string& image) {
  if (host.symbols.empty()) return;
  Emitter emitter(*host.module);
  Function* registrar = emitter.emitRegistrar(host.symbols);
  emitter.emitConstructor(emitter.emitLoader(image)->getName(), registrar);
}

void registerRelocatable(Unit& host, const std::string& unitId) {
  if (host.symbols.empty()) return;
  Emitter emitter(*host.module);
  emitter.emitConstructor(registrationSymbol(unitId), emitter.emitRegistrar(host.symbols));
}

void registerLinked(llvm::Module& module, const std::string& image, const Words& unitIds) {
  Function* loader = Emitter(module).emitLoader(image);
  for (const std::string& id : unitIds)
    llvm::GlobalAlias::create(GlobalValue::ExternalLinkage, registrationSymbol(id), loader)
        ->setVisibility(GlobalValue::HiddenVisibility);
}

} // namespace culantro::driver
