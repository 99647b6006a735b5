#include "compiler/passes/support.h"

#include <llvm/ADT/PostOrderIterator.h>
#include <llvm/Demangle/Demangle.h>
#include <llvm/IR/CFG.h>
#include <llvm/IR/DebugInfoMetadata.h>
#include <llvm/Transforms/Utils/Local.h>

using namespace llvm;

namespace culantro {
namespace {

constexpr StringLiteral kArgumentMarker = "culantro.argument";
constexpr StringLiteral kSharedArrayMarker = "culantro.shared_array";
constexpr StringLiteral kBranchlessAttribute = "culantro-branchless";

bool isLibraryFile(StringRef path) {
  return path.contains("/include/culantro/") || path.contains("/include/c++/");
}

FunctionCallee declare(Module& module, const Twine& name, Type* result, ArrayRef<Value*> arguments,
                       Effect effect) {
  SmallVector<Type*> parameters;
  for (const Value* argument : arguments) parameters.push_back(argument->getType());
  FunctionCallee callee =
      module.getOrInsertFunction(name.str(), FunctionType::get(result, parameters, false));
  auto* function = cast<Function>(callee.getCallee());
  function->setDoesNotThrow();
  function->setWillReturn();
  if (effect == Effect::Synchronises) function->setConvergent();
  if (effect == Effect::None) {
    function->setDoesNotAccessMemory();
    function->setSpeculatable();
  }
  return callee;
}

Value* addMarker(Function& function, const Twine& marker, Type* type, ArrayRef<uint32_t> numbers,
                 const Twine& name) {
  IRBuilder<> builder(&function.getEntryBlock(), function.getEntryBlock().begin());
  SmallVector<Value*> operands;
  for (const uint32_t number : numbers) operands.push_back(builder.getInt32(number));
  return builder.CreateCall(declare(*function.getParent(), marker, type, operands, Effect::None),
                            operands, name);
}

StringRef calleeName(const Value* value) {
  const auto* call = dyn_cast<CallInst>(value);
  const auto* callee = call ? dyn_cast<Function>(call->getCalledOperand()) : nullptr;
  return callee ? callee->getName() : StringRef();
}

uint32_t markerNumber(const Value* marker, unsigned index) {
  return cast<ConstantInt>(cast<CallInst>(marker)->getArgOperand(index))->getZExtValue();
}

} // namespace

bool isKernel(const Function& function) {
  return function.getCallingConv() == CallingConv::PTX_Kernel && !function.isDeclaration();
}

bool isLegalInteger(const Type* type) {
  return type->isIntegerTy(8) || type->isIntegerTy(16) || type->isIntegerTy(32) ||
         type->isIntegerTy(64);
}

uint64_t fixedBytes(const AllocaInst& array) {
  const uint64_t size = *array.getAllocationSize(array.getDataLayout());
  return array.hasMetadata(kStackMetadata) ? size - kStackPlaceholder : size;
}

uint64_t storeBytes(const Module& module, Type* type) {
  return module.getDataLayout().getTypeStoreSize(type);
}

const DILocation* userLocation(const Instruction& instruction) {
  const DILocation* location = instruction.getDebugLoc().get();
  while (location && location->getInlinedAt() &&
         (location->getLine() == 0 || isLibraryFile(location->getFilename())))
    location = location->getInlinedAt();
  return location && location->getLine() != 0 ? location : nullptr;
}

Error refuse(const Instruction& where, const Twine& message) {
  const DILocation* location = userLocation(where);
  if (!location) return refuse(*where.getFunction(), message);
  return createStringError(location->getFilename() + ":" + Twine(location->getLine()) + ":" +
                           Twine(location->getColumn()) + ": error: " + message);
}

Error refuse(const Function& where, const Twine& message) {
  if (const DISubprogram* source = where.getSubprogram())
    return createStringError(source->getFilename() + ":" + Twine(source->getLine()) +
                             ":1: error: " + message);
  return createStringError(where.getParent()->getSourceFileName() + ": error: " + message);
}

Error refuse(const GlobalVariable& where, const Twine& message) {
  SmallVector<const User*> users(where.users());
  while (!users.empty()) {
    const User* user = users.pop_back_val();
    if (const auto* instruction = dyn_cast<Instruction>(user)) return refuse(*instruction, message);
    if (!isa<GlobalValue>(user)) append_range(users, user->users());
  }
  return createStringError(where.getParent()->getSourceFileName() + ": error: " + message);
}

std::string readableName(const GlobalValue& value) { return demangle(value.getName()); }

std::string describe(const Type* type) {
  std::string text;
  raw_string_ostream(text) << *type;
  return text;
}

CallInst* callBuiltin(IRBuilderBase& builder, const Twine& name, Type* result,
                      ArrayRef<Value*> arguments, Effect effect) {
  Module& module = *builder.GetInsertBlock()->getModule();
  return builder.CreateCall(declare(module, kBuiltinPrefix + name, result, arguments, effect),
                            arguments);
}

void markBranchless(CallInst& call) {
  // One declaration serves calls of every type, for which LLVM 19 names no called function.
  cast<Function>(call.getCalledOperand())->addFnAttr(kBranchlessAttribute);
}

bool isBranchless(const CallInst& call) { return call.hasFnAttr(kBranchlessAttribute); }

StringRef builtinName(const Value* value) {
  StringRef name = calleeName(value);
  return name.consume_front(kBuiltinPrefix) ? name : StringRef();
}

void endThreadWithFault(IRBuilderBase& builder, image::Fault fault) {
  Value* messages =
      kernelArgument(*builder.GetInsertBlock()->getParent(), {{image::ArgumentKind::Messages}},
                     builder.getPtrTy(kGlobalSpace), "messages");
  callBuiltin(builder, "raise_fault", builder.getVoidTy(),
              {messages, builder.getInt32(static_cast<uint32_t>(fault))}, Effect::Memory);
  Module& module = *builder.GetInsertBlock()->getModule();
  builder
      .CreateCall(module.getOrInsertFunction((kBuiltinPrefix + "exit").str(), builder.getVoidTy()))
      ->setDoesNotReturn();
}

Value* kernelArgument(Function& function, const KernelArgument& argument, Type* type,
                      const Twine& name) {
  const std::string suffix =
      type->isPointerTy() ? "p" + std::to_string(type->getPointerAddressSpace()) : describe(type);
  return addMarker(function, kArgumentMarker + "." + suffix, type,
                   {static_cast<uint32_t>(argument.source.kind), argument.source.offset,
                    argument.source.size, argument.isRestrict, argument.isReadOnly},
                   name);
}

std::optional<KernelArgument> asKernelArgument(const Value* value) {
  if (!calleeName(value).starts_with(kArgumentMarker)) return std::nullopt;
  return KernelArgument{{static_cast<image::ArgumentKind>(markerNumber(value, 0)),
                         markerNumber(value, 1), markerNumber(value, 2)},
                        markerNumber(value, 3) != 0,
                        markerNumber(value, 4) != 0};
}

Value* sharedArray(Function& function, const SharedArray& array, const Twine& name) {
  return addMarker(function, kSharedArrayMarker,
                   PointerType::get(function.getContext(), kSharedSpace),
                   {array.offset, array.size, array.alignment}, name);
}

std::optional<SharedArray> asSharedArray(const Value* value) {
  if (calleeName(value) != kSharedArrayMarker) return std::nullopt;
  return SharedArray{markerNumber(value, 0), markerNumber(value, 1), markerNumber(value, 2)};
}

AllocaInst* entryAlloca(Function& function, Type* type, const Twine& name) {
  IRBuilder<> builder(&function.getEntryBlock(), function.getEntryBlock().begin());
  return builder.CreateAlloca(type, nullptr, name);
}

void replace(Instruction* old, Value* replacement) {
  if (isa<Instruction>(replacement) && !replacement->hasName() && old->hasName())
    replacement->takeName(old);
  old->replaceAllUsesWith(replacement);
  old->eraseFromParent();
}

void eraseAll(ArrayRef<Instruction*> instructions) {
  for (Instruction* instruction : instructions) {
    if (!instruction->getType()->isVoidTy())
      instruction->replaceAllUsesWith(PoisonValue::get(instruction->getType()));
    instruction->eraseFromParent();
  }
}

SmallVector<Instruction*, 0> inDominanceOrder(Function& function) {
  removeUnreachableBlocks(function);
  SmallVector<Instruction*, 0> ordered;
  for (BasicBlock* block : ReversePostOrderTraversal<Function*>(&function))
    for (Instruction& instruction : *block) ordered.push_back(&instruction);
  return ordered;
}

} // namespace culantro
