#include "compiler/ptx/module/module_reader.h"

#include "compiler/llvm_versions.h"
#include "compiler/passes/support.h"
#include "compiler/ptx/builder.h"

namespace culantro::ptx {
namespace {

constexpr const char* kDataLayout = "e-i64:64-i128:128-v16:16-v32:32-n16:32:64";

llvm::Constant* asGeneric(llvm::GlobalVariable* variable) {
  return llvm::ConstantExpr::getAddrSpaceCast(variable,
                                              llvm::PointerType::get(variable->getContext(), 0));
}

llvm::ArrayType* bytesType(llvm::Module& module, uint64_t count) {
  return llvm::ArrayType::get(llvm::Type::getInt8Ty(module.getContext()), count);
}

llvm::FunctionType* typeOf(const Item& item, llvm::LLVMContext& context) {
  llvm::IRBuilder<> ir(context);
  const Builder builder(ir);
  const Signature& signature = item.signature;
  const auto passed = [&](const Declaration& parameter) -> llvm::Type* {
    if (parameter.type.bits == 0)
      throw Refusal("texture and surface references are not supported", item.line);
    if (parameter.space == "reg" && !parameter.isScalar())
      throw Refusal("'" + parameter.name + "' must be a scalar or a '.param'", item.line);
    return parameter.isScalar() ? builder.irType(parameter.type) : ir.getPtrTy();
  };
  std::vector<llvm::Type*> parameters;
  llvm::Type* result = ir.getVoidTy();
  for (const Declaration& declaration : signature.results) {
    llvm::Type* type = passed(declaration);
    if (returnsValue(signature))
      result = type;
    else
      parameters.push_back(ir.getPtrTy());
  }
  for (const Declaration& parameter : signature.parameters) parameters.push_back(passed(parameter));
  return llvm::FunctionType::get(result, parameters, false);
}

void describeKernel(const Item& item, llvm::Function& kernel) {
  if (!item.clusterDirective.empty())
    throw Refusal("clusters ('" + item.clusterDirective + "') are not supported", item.line);
  kernel.setCallingConv(llvm::CallingConv::PTX_Kernel);
  if (item.maxThreads != 0) kernel.addFnAttr("nvvm.maxntid", std::to_string(item.maxThreads));
  if (item.minBlocks != 0) kernel.addFnAttr("nvvm.minctasm", std::to_string(item.minBlocks));
  for (const auto [argument, parameter] : llvm::zip(kernel.args(), item.signature.parameters)) {
    if (parameter.space != "param")
      throw Refusal("a kernel's parameters must be '.param'", item.line);
    if (parameter.isScalar() && parameter.effectiveAlignment() != parameter.bytes())
      throw Refusal("'.align' on a scalar parameter is not supported", item.line);
    if (parameter.isScalar()) continue;
    llvm::AttrBuilder attributes(kernel.getContext());
    attributes.addByValAttr(bytesType(*kernel.getParent(), parameter.bytes()));
    argument.addAttrs(attributes.addAlignmentAttr(parameter.effectiveAlignment()));
  }
}

} // namespace

bool ModuleReader::run() {
  module_.setTargetTriple(tripleArgument("nvptx64-nvidia-cuda"));
  module_.setDataLayout(kDataLayout);
  module_.addModuleFlag(llvm::Module::Max, kFromPtxFlag, 1);
  for (const Item* kernel : program_.kernels()) function(*kernel);
  while (!unread_.empty()) {
    const Item* item = unread_.back();
    unread_.pop_back();
    readFunction(*this, *item, *functions_.at(item));
  }
  llvm::Function* flush = module_.getFunction("__culantro_f32_flush");
  if (flush == nullptr || keepsSubnormals_ || !flushesSubnormals_) return false;
  flush->setName("__culantro_f32_flush_unless_built_in");
  return true;
}

void ModuleReader::noteFlushing(const std::vector<Statement>& body) {
  static constexpr auto kComputing = std::to_array<std::string_view>(
      {"add",  "sub", "mul",  "fma", "mad", "div",  "rcp", "sqrt", "rsqrt",
       "abs",  "neg", "min",  "max", "sin", "cos",  "lg2", "ex2",  "tanh",
       "setp", "set", "slct", "cvt", "mma", "wmma", "tex"});
  for (const Statement& statement : body) {
    const auto* instruction = std::get_if<Instruction>(&statement.node);
    if (instruction == nullptr || !llvm::is_contained(kComputing, instruction->opcode)) continue;
    const auto has = [&](const char* word) {
      return llvm::is_contained(instruction->modifiers, word);
    };
    // No integer or half is a subnormal float, and every subnormal float is a zero half.
    const bool cannotTell =
        instruction->opcode == "cvt" && has("f32") &&
        ((has("rn") && (has("f16") || has("f16x2"))) ||
         llvm::StringRef(instruction->modifiers.back()).find_first_of("su") == 0 ||
         instruction->modifiers.back() == "f16");
    if (has("f32") && !cannotTell) (has("ftz") ? flushesSubnormals_ : keepsSubnormals_) = true;
  }
}

llvm::Function* ModuleReader::function(const Item& item) {
  if (!item.isDefined) return runtimeFunction(item);
  llvm::Function*& function = functions_[&item];
  if (function != nullptr) return function;
  const bool isKernel = item.kind == Item::Kind::Kernel;
  // The prefix keeps a function from being taken for the C library's of that name.
  function = llvm::Function::Create(typeOf(item, module_.getContext()),
                                    isKernel ? llvm::Function::ExternalLinkage
                                             : llvm::Function::InternalLinkage,
                                    (isKernel ? "" : "ptx.") + item.name, module_);
  function->setConvergent();
  function->setDoesNotThrow();
  function->addFnAttr("no-builtins");
  if (isKernel) describeKernel(item, *function);
  unread_.push_back(&item);
  return function;
}

llvm::Function* ModuleReader::runtimeFunction(const Item& item) {
  llvm::IRBuilder<> ir(module_.getContext());
  llvm::Type* pointer = ir.getPtrTy();
  const auto declare = [&](llvm::Type* result, llvm::ArrayRef<llvm::Type*> parameters) {
    const Signature& signature = item.signature;
    const auto matches = [&](const Declaration& declared, llvm::Type* type) {
      return declared.isScalar() && declared.type.isInteger() &&
             declared.bytes() == storeBytes(module_, type);
    };
    if (!std::ranges::equal(signature.parameters, parameters, matches) ||
        !std::ranges::equal(signature.results,
                            llvm::ArrayRef(result).drop_front(result->isVoidTy() ? 1 : 0), matches))
      throw Refusal("'" + item.name + "' is declared with the wrong parameters");
    auto* type = llvm::FunctionType::get(result, parameters, false);
    return llvm::cast<llvm::Function>(module_.getOrInsertFunction(item.name, type).getCallee());
  };
  if (item.name == "vprintf") return declare(ir.getInt32Ty(), {pointer, pointer});
  if (item.name == "malloc") return declare(pointer, {ir.getInt64Ty()});
  if (item.name == "free") return declare(ir.getVoidTy(), {pointer});
  if (item.name == "__assertfail")
    return declare(ir.getVoidTy(), {pointer, pointer, ir.getInt32Ty(), pointer, ir.getInt64Ty()});
  throw Refusal("undefined device function '" + item.name + "'");
}

llvm::Constant* ModuleReader::variable(const Item& item) {
  llvm::Constant*& pointer = variables_[&item];
  if (pointer != nullptr) return pointer;
  if (item.variable.type.bits == 0)
    throw Refusal("texture and surface references are not supported");
  if (item.variable.space == "local") throw Refusal("'.local' outside a function is not supported");
  return pointer = item.isInDeviceMemory() ? newDeviceVariable(item)
                                           : newSharedArray(item.variable, !item.isDefined);
}

llvm::Constant* ModuleReader::newSharedArray(const Declaration& declaration, bool isDynamic) {
  llvm::Type* type = bytesType(module_, isDynamic ? 0 : declaration.bytes());
  auto* array = new llvm::GlobalVariable(
      module_, type, false,
      isDynamic ? llvm::GlobalValue::ExternalLinkage : llvm::GlobalValue::InternalLinkage,
      isDynamic ? nullptr : llvm::UndefValue::get(type), declaration.name, nullptr,
      llvm::GlobalValue::NotThreadLocal, kSharedSpace);
  array->setAlignment(llvm::Align(declaration.effectiveAlignment()));
  return asGeneric(array);
}

llvm::Constant* ModuleReader::reservedShared() {
  if (reservedShared_ == nullptr)
    reservedShared_ = newSharedArray({.type = kU64, .name = "reserved", .dimensions = {64}}, false);
  return reservedShared_;
}

llvm::Constant* ModuleReader::newDeviceVariable(const Item& item) {
  if (!item.isDefined) throw Refusal("undefined device variable '" + item.name + "'");
  llvm::Constant* contents = nullptr;
  if (item.isLiteral()) {
    std::string bytes = item.initialBytes;
    bytes.resize(item.variable.bytes());
    contents = llvm::ConstantDataArray::getString(module_.getContext(), bytes, false);
  }
  auto* variable =
      new llvm::GlobalVariable(module_, bytesType(module_, item.variable.bytes()), item.isLiteral(),
                               llvm::GlobalValue::ExternalLinkage, contents, item.name, nullptr,
                               llvm::GlobalValue::NotThreadLocal,
                               item.variable.space == "const" ? kConstantSpace : kGlobalSpace);
  variable->setAlignment(llvm::Align(item.variable.effectiveAlignment()));
  variable->addAttribute(kOffsetAttribute, std::to_string(item.offset));
  return asGeneric(variable);
}

bool readKernels(Program& program, llvm::Module& module) {
  return ModuleReader(program, module).run();
}

} // namespace culantro::ptx
