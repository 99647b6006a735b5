#include "runtime/core/internal/messages.h"

#include "runtime/core/internal/handle_table.h"
#include "runtime/core/internal/migration.h"
#include "runtime/core/internal/stream_state.h"
#include "runtime/core/log.h"

#include <cstdio>
#include <cstring>

namespace culantro::core {
namespace {

using image::MessageHeader;
using image::MessageRecord;

std::string readDeviceString(Context& context, uint64_t address) {
  constexpr size_t kLongestString = 64 * kKibibyte;
  const std::optional<Allocation> allocation = addressSpace().allocationAt(address);
  if (!allocation) return "(invalid)";
  std::string text(std::min(kLongestString, allocation->end() - address), '\0');
  Slab& slab = *allocation->slab;
  if (slab.kind != MemoryKind::Device) {
    if (slab.migrates()) bringHome(slab);
    std::memcpy(text.data(), pointerTo(address), text.size());
  } else if (slab.owner == &context) {
    context.readNow(slab.buffer.get(), address - slab.begin, text.size(), text.data());
  }
  return text.substr(0, text.find('\0'));
}

void printRecords(Context& context, std::string_view records) {
  const auto readString = [&](uint64_t address) { return readDeviceString(context, address); };
  MessageRecord header{};
  while (records.size() >= sizeof header) {
    std::memcpy(&header, records.data(), sizeof header);
    if (header.size < sizeof header || header.size > records.size()) break;
    const std::string text = formatRecord(records.substr(0, header.size), readString);
    std::fwrite(text.data(), 1, text.size(), header.toError != 0 ? stderr : stdout);
    records.remove_prefix(header.size);
  }
  std::fflush(stdout);
}

void explainFault(uint32_t fault) {
  switch (static_cast<image::Fault>(fault)) {
  case image::Fault::Trap:
  case image::Fault::Assert:
  case image::Fault::OutOfBounds: break;
  case image::Fault::StackOverflow:
    warn("a kernel ran out of stack; raise cudaLimitStackSize");
    break;
  case image::Fault::BadFunctionPointer:
    warn("a kernel called through an invalid function pointer");
    break;
  default: warn("a kernel stopped with fault " + std::to_string(fault));
  }
}

void clear(Context& context, const MessageBuffer& messages) {
  const MessageHeader header{0, 0, messages.capacity, 0};
  context.writeNow(messages.buffer.get(), 0, sizeof header, &header);
}

void printAndClear(Context& context, const MessageBuffer& messages) {
  MessageHeader header{};
  context.readNow(messages.buffer.get(), 0, sizeof header, &header);
  if ((header.fault | header.used | header.dropped) == 0) return;
  std::string records(std::min(header.used, messages.capacity), '\0');
  context.readNow(messages.buffer.get(), sizeof header, records.size(), records.data());
  printRecords(context, records);
  if (header.dropped != 0 && header.fault == 0)
    warnOnce("some printf output did not fit; raise cudaLimitPrintfFifoSize");
  if (header.fault != 0) {
    explainFault(header.fault);
    context.fail(statusOfFault(header.fault));
  }
  clear(context, messages);
}

} // namespace

MessageBuffer& messageBufferOf(Stream& stream) {
  if (stream.messages) {
    stream.messages->lastUse = stream.enqueued + 1;
    stream.messages->faultWasRead = false;
    return *stream.messages;
  }
  Context& context = stream.context;
  auto& spares = context.spareMessageBuffers;
  const auto capacity = static_cast<uint32_t>(context.printfBytes);
  std::erase_if(spares, [&](const MessageBuffer& spare) { return spare.capacity != capacity; });
  if (spares.empty()) {
    MessageBuffer fresh{context.createBuffer(sizeof(MessageHeader) + capacity), capacity};
    clear(context, fresh);
    spares.push_back(std::move(fresh));
  }
  MessageBuffer& messages = stream.messages.emplace(std::move(spares.back()));
  spares.pop_back();
  messages.firstUse = uniqueId();
  messages.lastUse = stream.enqueued + 1;
  messages.faultWasRead = false;
  return messages;
}

const uint32_t* readFault(Submission& submission) {
  Stream& stream = submission.stream;
  if (!stream.messages || stream.messages->faultWasRead) return nullptr;
  void* word = stream.staging.take(stream, sizeof(uint32_t));
  submission.enqueue("reading a kernel's fault", clEnqueueReadBuffer, stream.messages->buffer.get(),
                     CL_FALSE, offsetof(MessageHeader, fault), sizeof(uint32_t), word);
  stream.messages->faultWasRead = true;
  return static_cast<const uint32_t*>(word);
}

Status statusOfFault(uint32_t fault) {
  switch (static_cast<image::Fault>(fault)) {
  case image::Fault::None: return Status::Success;
  case image::Fault::Assert: return Status::Assert;
  case image::Fault::OutOfBounds:
  case image::Fault::StackOverflow: return Status::IllegalAddress;
  case image::Fault::BadFunctionPointer: return Status::InvalidProgramCounter;
  default: return Status::LaunchFailed;
  }
}

void printMessages(Context& context) {
  const std::scoped_lock printing(context.messageMutex);
  std::vector<MessageBuffer> finished;
  {
    const ContextLock lock(context.mutex);
    for (const auto& stream : context.streams) {
      std::optional<MessageBuffer>& messages = stream->messages;
      if (!messages || messages->lastUse > stream->completed) continue;
      finished.push_back(std::move(*messages));
      messages.reset();
    }
  }
  std::ranges::sort(finished, {}, &MessageBuffer::firstUse);
  for (MessageBuffer& messages : finished) {
    printAndClear(context, messages);
    const ContextLock lock(context.mutex);
    context.spareMessageBuffers.push_back(std::move(messages));
  }
}

} // namespace culantro::core
