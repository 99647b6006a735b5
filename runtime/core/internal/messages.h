// What kernels say: printf, failed asserts and faults.
#pragma once

#include "runtime/core/error.h"
#include "runtime/core/internal/opencl.h"

#include <cstdint>
#include <functional>
#include <string_view>

namespace culantro::core {

struct Context;
struct Stream;
class Submission;

/// A stream writes to one buffer until its last writer has ended. The reader then takes the buffer
/// away, so no kernel ever appends while it is read.
struct MessageBuffer {
  ClBuffer buffer;
  uint32_t capacity = 0;
  uint64_t firstUse = 0;
  uint64_t lastUse = 0;      ///< Its stream's serial.
  bool faultWasRead = false; ///< Since that use, by readFault().
};

/// For the submission that is open on the stream.
MessageBuffer& messageBufferOf(Stream& stream);

/// Reads the stream's image::Fault in stream order, into a word that lasts as long as the
/// submission's commands. Null if no kernel can have set it since it was last read.
const uint32_t* readFault(Submission& submission);
Status statusOfFault(uint32_t fault);

/// Prints what finished kernels wrote, and makes their faults the device's sticky error.
void printMessages(Context& context);

using StringReader = std::function<std::string(uint64_t address)>;

/// The text of one image::MessageRecord, given with its header.
std::string formatRecord(std::string_view record, const StringReader& readString);

} // namespace culantro::core
