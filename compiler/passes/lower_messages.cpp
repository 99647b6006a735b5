// printf, assert and trap. OpenCL's own printf takes only literal strings and flushes when it
// likes, so a kernel appends an image::MessageRecord to a buffer and the host formats it.
#include "compiler/passes/passes.h"
#include "compiler/passes/support.h"

#include <llvm/Analysis/ValueTracking.h>
#include <llvm/IR/IntrinsicInst.h>
#include <llvm/Transforms/Utils/BasicBlockUtils.h>

using namespace llvm;

namespace culantro {
namespace {

constexpr uint32_t kLongestString = 1 << 20;

struct Text {
  Value* pointer;
  Value* limit; ///< At most this many bytes are read, as a precision asks.
};

struct Message {
  bool toError = false;
  Value* arguments = nullptr;
  StructType* argumentTypes = nullptr;
  SmallVector<Text> texts; ///< The format, then the strings.
};

Value* lengthOf(IRBuilder<>& builder, const Text& text) {
  StringRef known;
  if (getConstantStringInfo(text.pointer, known))
    return builder.CreateBinaryIntrinsic(Intrinsic::umin, builder.getInt32(known.size()),
                                         text.limit);
  BasicBlock* before = builder.GetInsertBlock();
  BasicBlock* after = before->splitBasicBlock(builder.GetInsertPoint(), "measured");
  auto* test = BasicBlock::Create(builder.getContext(), "measure", before->getParent(), after);
  auto* read = BasicBlock::Create(builder.getContext(), "read", before->getParent(), after);
  before->getTerminator()->setSuccessor(0, test);
  builder.SetInsertPoint(test);
  PHINode* length = builder.CreatePHI(builder.getInt32Ty(), 2, "length");
  builder.CreateCondBr(builder.CreateICmpULT(length, text.limit), read, after);
  builder.SetInsertPoint(read);
  Value* byte = builder.CreateLoad(builder.getInt8Ty(), builder.CreatePtrAdd(text.pointer, length));
  length->addIncoming(builder.getInt32(0), before);
  length->addIncoming(builder.CreateAdd(length, builder.getInt32(1)), read);
  builder.CreateCondBr(builder.CreateIsNull(byte), after, test);
  builder.SetInsertPoint(after, after->begin());
  return length;
}

void appendRecord(CallInst* call, const Message& message) {
  IRBuilder<> builder(call);
  const uint32_t argumentBytes =
      message.arguments ? call->getDataLayout().getTypeAllocSize(message.argumentTypes) : 0;
  const uint32_t textStart = sizeof(image::MessageRecord) + argumentBytes;
  SmallVector<Value*> lengths;
  Value* size = builder.getInt32(textStart + message.texts.size() + 7);
  for (const Text& text : message.texts) {
    lengths.push_back(lengthOf(builder, text));
    size = builder.CreateAdd(size, lengths.back());
  }
  size = builder.CreateAnd(size, ~7U);

  Value* messages = kernelArgument(*call->getFunction(), {{image::ArgumentKind::Messages}},
                                   builder.getPtrTy(kGlobalSpace), "messages");
  Value* offset = callBuiltin(builder, "reserve_message", builder.getInt32Ty(), {messages, size},
                              Effect::Memory);
  builder.SetInsertPoint(
      SplitBlockAndInsertIfThen(builder.CreateIsNotNull(offset), call->getIterator(), false));
  Value* record = builder.CreatePtrAdd(messages, offset, "record");
  const auto at = [&](uint32_t bytes) {
    return builder.CreatePtrAdd(record, builder.getInt32(bytes));
  };
  using Record = image::MessageRecord;
  builder.CreateStore(size, at(offsetof(Record, size)));
  builder.CreateStore(builder.getInt32(message.toError), at(offsetof(Record, toError)));
  builder.CreateStore(builder.getInt32(argumentBytes), at(offsetof(Record, argumentBytes)));
  builder.CreateStore(builder.getInt32(message.texts.size() - 1),
                      at(offsetof(Record, stringCount)));
  if (message.arguments)
    builder.CreateMemCpy(at(sizeof(Record)), Align(8), message.arguments, Align(4), argumentBytes);
  Value* cursor = at(textStart);
  for (const auto [text, length] : zip(message.texts, lengths)) {
    builder.CreateMemCpy(cursor, Align(1), text.pointer, Align(1), length);
    cursor = builder.CreatePtrAdd(cursor, length);
    builder.CreateStore(builder.getInt8(0), cursor);
    cursor = builder.CreatePtrAdd(cursor, builder.getInt32(1));
  }
}

/// Calls `take` with the type of each argument that `format` reads, and for a string, with its
/// precision too: a number, or -1 if the argument before gives it.
void forEachArgument(IRBuilder<>& builder, StringRef format,
                     function_ref<void(Type*, std::optional<int64_t>)> take) {
  while (format = format.drop_until([](char c) { return c == '%'; }), format.consume_front("%")) {
    if (format.consume_front("%")) continue;
    format = format.ltrim("-+ #0123456789");
    if (format.consume_front("*")) take(builder.getInt32Ty(), {});
    int64_t precision = kLongestString;
    if (format.consume_front(".*")) {
      take(builder.getInt32Ty(), {});
      precision = -1;
    } else if (format.consume_front(".")) {
      uint32_t digits = 0;
      format.consumeInteger(10, digits);
      precision = digits;
    }
    const StringRef length = format.take_front(format.find_first_not_of("hljztL"));
    format = format.drop_front(length.size());
    if (format.starts_with("s"))
      take(builder.getPtrTy(), precision);
    else if (format.find_first_of("aAeEfFgG") == 0)
      take(builder.getDoubleTy(), {});
    else if (!format.empty())
      take(builder.getIntNTy(format.starts_with("p") || !length.ltrim('h').empty() ? 64 : 32), {});
  }
}

/// Adds the strings that `format` prints, as far as the arguments match it.
void addStrings(IRBuilder<>& builder, StringRef format, Message& message) {
  const auto argument = [&](unsigned index, Type* type) -> Value* {
    if (index >= message.argumentTypes->getNumElements() ||
        message.argumentTypes->getElementType(index) != type)
      return nullptr;
    return builder.CreateLoad(
        type, builder.CreateStructGEP(message.argumentTypes, message.arguments, index));
  };
  unsigned next = 0;
  bool matches = true;
  forEachArgument(builder, format, [&](Type* type, std::optional<int64_t> precision) {
    const unsigned index = next++;
    if (!precision || !matches) return;
    Value* text = argument(index, type);
    matches = text != nullptr;
    if (!matches) return;
    Value* limit = builder.getInt32(*precision < 0 ? kLongestString : *precision);
    if (Value* given = *precision < 0 ? argument(index - 1, builder.getInt32Ty()) : nullptr)
      limit = builder.CreateBinaryIntrinsic(Intrinsic::umin, limit, given);
    text = builder.CreateSelect(builder.CreateIsNull(text), builder.CreateGlobalString("(null)"),
                                text);
    message.texts.push_back({text, limit});
  });
}

/// Null if nothing tells the arguments' layout or their extent.
StructType* argumentTypesOf(IRBuilder<>& builder, CallInst* call) {
  const DataLayout& layout = call->getDataLayout();
  APInt offset(64, 0);
  const auto* array = dyn_cast<AllocaInst>(
      call->getArgOperand(1)->stripAndAccumulateConstantOffsets(layout, offset, true));
  // Clang packs the arguments into a struct on the stack.
  if (auto* packed = array ? dyn_cast<StructType>(array->getAllocatedType()) : nullptr;
      packed && offset.isZero())
    return packed;
  SmallVector<Type*> types;
  if (StringRef format; getConstantStringInfo(call->getArgOperand(0), format)) {
    forEachArgument(builder, format, [&](Type* type, auto) { types.push_back(type); });
  } else if (array && array->isStaticAlloca() && offset.ule(fixedBytes(*array)) &&
             call->use_empty()) {
    // CUDA's printf takes at most 32 arguments.
    types.assign(std::min<uint64_t>(fixedBytes(*array) - offset.getZExtValue(), 256) / 4,
                 builder.getInt32Ty());
  } else {
    return nullptr;
  }
  return StructType::get(builder.getContext(), types);
}

Error lowerPrintf(CallInst* call) {
  IRBuilder<> builder(call);
  Message message;
  message.texts.push_back({call->getArgOperand(0), builder.getInt32(kLongestString)});
  if (Value* arguments = call->getArgOperand(1); !isa<ConstantPointerNull>(arguments)) {
    message.arguments = arguments;
    message.argumentTypes = argumentTypesOf(builder, call);
    if (!message.argumentTypes)
      return refuse(*call, "vprintf is not supported with a format that is not a literal, unless "
                           "its arguments are in a local array and its result is unused");
    if (StringRef format; getConstantStringInfo(call->getArgOperand(0), format))
      addStrings(builder, format, message);
  }
  appendRecord(call, message);
  // CUDA's printf returns the number of its arguments.
  replace(call, builder.getInt32(message.arguments ? message.argumentTypes->getNumElements() : 0));
  return Error::success();
}

void endThread(CallInst* call, image::Fault fault) {
  IRBuilder<> builder(call);
  endThreadWithFault(builder, fault);
  call->eraseFromParent();
}

void addThreadIndices(IRBuilder<>& builder, SmallVectorImpl<Value*>& arguments) {
  for (const StringRef index : {"block_index_", "thread_index_"})
    for (const StringRef axis : {"x", "y", "z"})
      arguments.push_back(callBuiltin(builder, index + axis, builder.getInt32Ty(), {}));
}

/// Prints to stderr, with each pointer among the arguments as a string, and ends the thread.
void reportAndEnd(CallInst* call, Value* format, ArrayRef<Value*> arguments, image::Fault fault) {
  IRBuilder<> builder(call);
  SmallVector<Type*> types;
  for (const Value* argument : arguments) types.push_back(argument->getType());
  Message message{.toError = true, .argumentTypes = StructType::get(call->getContext(), types)};
  message.arguments = entryAlloca(*call->getFunction(), message.argumentTypes, "report");
  message.texts.push_back({format, builder.getInt32(kLongestString)});
  for (const auto [index, argument] : enumerate(arguments)) {
    builder.CreateStore(argument,
                        builder.CreateStructGEP(message.argumentTypes, message.arguments, index));
    if (argument->getType()->isPointerTy())
      message.texts.push_back({argument, builder.getInt32(kLongestString)});
  }
  appendRecord(call, message);
  endThread(call, fault);
}

void lowerAssert(CallInst* call) {
  IRBuilder<> builder(call);
  SmallVector<Value*> arguments = {call->getArgOperand(1), call->getArgOperand(2),
                                   call->getArgOperand(3)};
  addThreadIndices(builder, arguments);
  arguments.push_back(call->getArgOperand(0));
  Value* format = builder.CreateGlobalString(
      "%s:%u: %s: block: [%u,%u,%u], thread: [%u,%u,%u] Assertion `%s` failed.\n");
  reportAndEnd(call, format, arguments, image::Fault::Assert);
}

/// What check-bounds calls, with a format and all its arguments but the thread's indices.
void lowerAccessReport(CallInst* call) {
  IRBuilder<> builder(call);
  SmallVector<Value*> arguments(drop_begin(call->args()));
  addThreadIndices(builder, arguments);
  reportAndEnd(call, call->getArgOperand(0), arguments, image::Fault::OutOfBounds);
}

} // namespace

Error lowerMessages(Function& function) {
  for (CallInst* call : collect<CallInst>(function)) {
    const Function* callee = call->getCalledFunction();
    if (!callee || !callee->isDeclaration()) continue;
    const StringRef name = callee->getName();
    if (name == "vprintf") {
      if (Error error = lowerPrintf(call)) return error;
    } else if (name == "__assert_fail" || name == "__assertfail") {
      lowerAssert(call);
    } else if (builtinName(call) == "report_access") {
      lowerAccessReport(call);
    } else if (is_contained({"llvm.trap", "llvm.debugtrap", "llvm.ubsantrap", "abort"}, name)) {
      endThread(call, image::Fault::Trap);
    }
  }
  return Error::success();
}

} // namespace culantro
