// The kernel image: all that the compiler and the runtime share. Images live on inside users'
// programs, so no number here ever changes its meaning. docs/image-format.md gives the bytes on
// disk, the build macros and the launch contract.
#pragma once

#include <cstddef>
#include <cstdint>
#include <stdexcept>
#include <string>
#include <string_view>
#include <vector>

namespace culantro::image {

inline constexpr std::string_view kMagic = "CULANTRO";
inline constexpr uint32_t kVersion = 1;
/// Magic, version, a reserved word and the image's total size.
inline constexpr size_t kHeaderBytes = 24;
/// The OpenCL name of every kernel; one kernel is one OpenCL program.
inline constexpr const char* kEntryPoint = "entry";

/// A damaged image, or one that needs a newer release.
struct FormatError : std::runtime_error {
  using std::runtime_error::runtime_error;
};

/// Bytes that stay compressed until they are needed.
struct Packed {
  std::string frame;

  static Packed from(std::string_view bytes);
  [[nodiscard]] std::string unpack() const;
  bool operator==(const Packed&) const = default;
};

/// One CUDA parameter's place in the kernel's parameter block.
struct Parameter {
  uint32_t offset = 0;
  uint32_t size = 0;
  bool operator==(const Parameter&) const = default;
};

/// What the runtime passes for one entry of an OpenCL kernel's argument list.
enum class ArgumentKind : uint8_t {
  Value = 1,               ///< `size` bytes at `offset` of the parameter block.
  Pointer = 2,             ///< The device pointer at `offset` of the parameter block.
  ParameterBlock = 3,      ///< A buffer holding the parameter block, then its offset as a uint.
  Variables = 4,           ///< A device pointer to the module's variables, passed like Pointer.
  VariablesAddress = 5,    ///< The same address as a ulong.
  HeapAddress = 6,         ///< The device heap's address as a ulong.
  GridBarrierAddress = 7,  ///< A ulong: the address of 16 bytes, zero at launch, or null.
  Messages = 8,            ///< The buffer that starts with a MessageHeader.
  Locks = 9,               ///< A buffer of kLockBytes, zeroed once per device.
  Shared = 10,             ///< Local memory: the form's arena, then the dynamic shared memory.
  DynamicSharedBytes = 11, ///< The launch's dynamic shared size as a uint.
  Exchange = 12,           ///< Local memory through which threads shuffle and vote.
  SlabTable = 13,          ///< Every slab, for pointers that the kernel loads or computes.
  Geometry = 14,           ///< The launch shape as a uint8; present only in a folded launch.
  BlockCounter = 15,       ///< A buffer of one uint, zero at launch; the kernel leaves it so.
  Allocations = 16,        ///< A buffer that lists the live allocations, for checked kernels.
};

/// What a kernel does through a pointer, if it can use the fact that its pointers lie apart.
enum class PointerUse : uint8_t { Unstated = 0, OnlyRead = 1, Written = 2 };

struct Argument {
  ArgumentKind kind = ArgumentKind::Value;
  uint32_t offset = 0;
  uint32_t size = 0;
  /// Non-zero if the source can use a Value, a pointer's alignment or the grid's size as a
  /// constant.
  uint32_t specialisable = 0;
  PointerUse use = PointerUse::Unstated;
  bool operator==(const Argument&) const = default;
};

/// What a form needs of the device, as bits. A form with an unknown bit is passed over.
enum Need : uint8_t {
  NeedsNativeWarp = 1,       ///< A trusted 32-lane shuffle and ballot.
  NeedsLooseBarriers = 2,    ///< Barriers that tolerate divergence and exited threads.
  NeedsIndependentLanes = 4, ///< Masked warp operations that meet across branches.
};

enum class FormKind : uint8_t {
  Plain = 1, ///< The kernel never synchronises, so this is its only form.
  Native = 2,
  Lockstep = 3,
  Resumable = 4,
};

/// One way to run a kernel.
struct Form {
  FormKind kind = FormKind::Plain;
  uint32_t needs = 0;
  /// Why the kernel has this form and no faster one, for the log.
  std::string reason;
  std::vector<Argument> arguments;
  /// The part of the static shared memory that lies at the start of the Shared argument.
  uint32_t arenaBytes = 0;
  /// The Exchange argument holds the fixed part plus this much per thread, in whole warps.
  uint32_t exchangeBytesPerThread = 0;
  uint32_t exchangeFixedBytes = 0;
  /// Non-zero if an argument is `restrict`, which is lost when pointers are passed as integers.
  uint32_t usesRestrict = 0;
  /// How many barriers stand in the source, which is what some drivers' build time hangs on.
  uint32_t barrierCount = 0;
  /// Non-zero if the form is right only where blockDim.x is a multiple of 32, unless it is native
  /// and the device has independent lanes.
  uint32_t needsRowsOfWholeWarps = 0;
  /// The source is these entries of Image::prelude, in order, followed by `body`.
  std::vector<uint32_t> preludeParts;
  Packed body;
  bool operator==(const Form&) const = default;

  /// Whether a work-group may have fewer work-items than the block has threads.
  [[nodiscard]] bool threadsMayShareWorkItems() const {
    return kind == FormKind::Plain || kind == FormKind::Resumable;
  }
};

struct Kernel {
  std::string name; ///< Mangled, as the host registers it.
  std::vector<Parameter> parameters;
  uint32_t parameterBytes = 0;
  uint32_t staticSharedBytes = 0; ///< Padding included; dynamic shared memory may follow directly.
  uint32_t privateBytes = 0;      ///< Per thread, without the recursion stack.
  uint32_t maxThreads = 0;        ///< From __launch_bounds__, or 0.
  uint32_t minBlocks = 0;         ///< From __launch_bounds__, or 0.
  uint32_t recurses = 0;          ///< Non-zero if the source reads CULANTRO_STACK_BYTES.
  std::vector<Form> forms;        ///< Fastest first; the last needs nothing.
  bool operator==(const Kernel&) const = default;
};

/// A __device__ or __constant__ variable, or a literal. `name` is empty unless the host can use it.
struct Variable {
  std::string name;
  uint64_t offset = 0;
  uint64_t size = 0;
  uint32_t isConstant = 0;
  bool operator==(const Variable&) const = default;
};

struct Image {
  uint32_t architecture = 0;   ///< The __CUDA_ARCH__ that the code saw.
  uint32_t flushDenormals = 0; ///< Non-zero if built with -ftz=true.
  std::vector<Kernel> kernels;
  std::vector<std::string> prelude;

  /// All variables are one allocation: `initialBytes`, then zeros up to `variableBytes`.
  std::vector<Variable> variables;
  uint64_t variableBytes = 0;
  uint64_t variableAlignment = 1;
  Packed initialBytes;
  /// Offsets of 64-bit words to which the allocation's address is added.
  std::vector<uint64_t> relocations;

  Packed bitcode; ///< The linked module before lowering.
  bool operator==(const Image&) const = default;

  /// The whole OpenCL C program of one form.
  [[nodiscard]] std::string source(const Form& form) const;
};

std::string encode(const Image& image);
/// Throws FormatError; never reads outside `bytes`.
Image decode(std::string_view bytes);
/// Whether `bytes` starts as an image does.
bool hasMagic(std::string_view bytes);
/// The total size recorded in the kHeaderBytes at `header`. Throws FormatError.
size_t encodedSize(const void* header);

inline constexpr size_t kLockBytes = 4096;

/// Why a kernel stopped a thread. The first fault stays until the runtime clears it.
enum class Fault : uint8_t {
  None = 0,
  Trap = 1,
  Assert = 2,
  StackOverflow = 3,
  BadFunctionPointer = 4,
  OutOfBounds = 5,
};

/// Starts the Messages buffer; `capacity` bytes of records follow it.
struct MessageHeader {
  uint32_t fault;
  uint32_t used; ///< Bytes of records, never above `capacity`.
  uint32_t capacity;
  uint32_t dropped; ///< Non-zero once a record did not fit.
};

/// One printf or failed assert. After it come `argumentBytes` of arguments, each promoted and
/// aligned to its size as in C; the format; and `stringCount` strings, which stand for the first
/// %s arguments. Each string ends in NUL. Any further %s is read from device memory.
struct MessageRecord {
  uint32_t size;    ///< With this header; a multiple of 8.
  uint32_t toError; ///< Non-zero for stderr.
  uint32_t argumentBytes;
  uint32_t stringCount;
};

} // namespace culantro::image
