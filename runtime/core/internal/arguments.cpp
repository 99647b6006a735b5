#include "runtime/core/internal/arguments.h"

#include <cstring>

namespace culantro::core {
namespace {

using image::ArgumentKind;

/// A local argument may not be empty.
constexpr size_t kLeastLocalBytes = 16;

class ArgumentWriter {
public:
  ArgumentWriter(KernelCall& call, Variant& variant, const ArgumentSources& sources,
                 Submission& submission)
      : call_(call), variant_(variant), sources_(sources), submission_(submission),
        context_(submission.context),
        // A new buffer may have a released one's handle, so nothing is kept across slab changes.
        remembers_(std::exchange(variant.windowsVersion, 0) == sources.windows.version()) {}

  void writeAll(uint64_t firstBlock) {
    const image::Form& form = sources_.manifest.forms[variant_.recipe.form];
    call_.begin(variant_.kernel.get());
    for (const image::Argument& argument : form.arguments) write(form, argument, firstBlock);
    if (variant_.recipe.pointers == Pointers::RealAsIntegers) declareSlabs();
  }

private:
  void write(const image::Form& form, const image::Argument& argument, uint64_t firstBlock) {
    const LaunchShape& shape = sources_.shape;
    const char* parameter = sources_.parameters.data() + argument.offset;
    switch (argument.kind) {
    case ArgumentKind::Value: return bytes(parameter, argument.size);
    case ArgumentKind::Pointer: {
      uint64_t address = 0;
      std::memcpy(&address, parameter, sizeof address);
      return pointer(address);
    }
    case ArgumentKind::ParameterBlock: return parameterBlock();
    case ArgumentKind::Variables: return pointer(sources_.built.variables);
    case ArgumentKind::VariablesAddress: return value(cl_ulong{sources_.built.variables});
    case ArgumentKind::HeapAddress: return value(cl_ulong{sources_.built.heap});
    case ArgumentKind::GridBarrierAddress: return gridBarrier(form);
    case ArgumentKind::Messages: return streamBuffer(messageBufferOf(submission_.stream).buffer);
    case ArgumentKind::Locks: return value(context_.locks.get());
    case ArgumentKind::Shared:
      if (!variant_.recipe.sharedInGlobal) return local(form.arenaBytes + shape.dynamicSharedBytes);
      call_.usesPassingBuffer = true;
      streamBuffer(submission_.stream.sharedMemoryBuffer);
      return value(sharedSliceBytes(sources_.manifest, shape));
    case ArgumentKind::DynamicSharedBytes:
      return value(static_cast<cl_uint>(shape.dynamicSharedBytes));
    case ArgumentKind::Exchange: return local(sources_.plan.exchangeBytes);
    case ArgumentKind::SlabTable: return slabTable();
    case ArgumentKind::Allocations: return allocations();
    case ArgumentKind::BlockCounter: return blockCounter();
    case ArgumentKind::Geometry:
      if (!variant_.recipe.folded) return;
      return value(std::array{shape.grid.x, shape.grid.y, shape.grid.z, shape.block.x,
                              shape.block.y, shape.block.z, static_cast<uint32_t>(firstBlock),
                              static_cast<uint32_t>(firstBlock >> 32)});
    }
    throw Error(Status::NoKernelForDevice, "the kernel needs a newer Culantro");
  }

  /// Notes the next argument's bytes, and says whether the driver must be given them.
  bool isNew(const void* data, size_t size) {
    std::vector<char>& known = variant_.argumentBytes;
    const size_t offset = std::exchange(offset_, offset_ + size);
    if (remembers_ && std::memcmp(&known[offset], data, size) == 0) return false;
    if (known.size() < offset_) known.resize(offset_);
    std::memcpy(&known[offset], data, size);
    return true;
  }

  void bytes(const void* data, size_t size) {
    if (isNew(data, size)) call_.setArgument(index_, size, data);
    ++index_;
  }

  template <typename Value>
  void value(const Value& value) {
    bytes(static_cast<const void*>(&value), sizeof value);
  }

  void local(size_t size) {
    size = std::max(size, kLeastLocalBytes);
    call_.localBytes += size;
    if (isNew(&size, sizeof size)) call_.setArgument(index_, size, nullptr);
    ++index_;
  }

  /// Never skipped: streams' buffers come and go.
  void streamBuffer(const ClBuffer& buffer) {
    call_.setArgument(index_, sizeof(cl_mem), static_cast<const void*>(buffer.list()));
    ++index_;
  }

  void realPointer(uint64_t address) {
    // OpenCL 2.0 promises a null only as a buffer.
    if (address == 0) return value(cl_mem{});
    if (isNew(&address, sizeof address)) call_.setSvmPointer(index_, pointerTo(address));
    ++index_;
  }

  void pointer(uint64_t address) {
    if (variant_.recipe.pointers == Pointers::RealAsIntegers) {
      value(address);
    } else if (variant_.recipe.pointers == Pointers::RealAsOffsets) {
      value(cl_mem{});
      value(address);
    } else if (variant_.recipe.pointers == Pointers::Real) {
      realPointer(address);
    } else {
      const Window* window = sources_.windows.nearest(address);
      value(window ? window->buffer : nullptr);
      value(address - (window ? window->origin : 0));
    }
  }

  /// The queue is in order, so one buffer per stream serves every launch.
  void parameterBlock() {
    ClBuffer& buffer = submission_.stream.parameterBuffer;
    if (!buffer) buffer = context_.createBuffer(Staging::kLargestCopy);
    submission_.writeStaged(buffer.get(), 0, sources_.parameters.data(),
                            sources_.parameters.size());
    streamBuffer(buffer);
    value(cl_uint{0});
  }

  /// Given none, grid.sync() traps where it could otherwise wait for ever. A stored kernel that
  /// cannot trap would follow the null instead.
  void gridBarrier(const image::Form& form) {
    const bool traps =
        sources_.shape.grid.volume() > residentBlocks(context_.hardware.properties) &&
        hasArgument(form, ArgumentKind::Messages);
    value(cl_ulong{traps ? 0 : sources_.built.gridBarrier});
  }

  void blockCounter() {
    ClBuffer& buffer = submission_.stream.blockCounter;
    if (!buffer) {
      const cl_uint zero = 0;
      buffer = context_.createBuffer(sizeof zero);
      submission_.writeStaged(buffer.get(), 0, &zero, sizeof zero);
    }
    streamBuffer(buffer);
  }

  void allocations() {
    std::vector<cl_ulong> words{0};
    for (const AddressRange& range : addressSpace().allocationsIn({0, UINTPTR_MAX}))
      words.insert(words.end(), {range.begin, range.end});
    words[0] = words.size() / 2;
    variant_.allocations =
        context_.createBuffer(words.size() * sizeof(cl_ulong), CL_MEM_COPY_HOST_PTR, words.data());
    call_.usesPassingBuffer = true;
    streamBuffer(variant_.allocations);
  }

  void slabTable() {
    if (variant_.recipe.pointers == Pointers::Real) declareSlabs();
    if (variant_.recipe.pointers != Pointers::Virtual) return;
    const std::span<const Window> windows = sources_.windows.all();
    call_.usesPassingBuffer = true;
    value(sources_.windows.table(context_).get());
    for (size_t entry = 0; entry < variant_.recipe.slabs; ++entry)
      value(entry < windows.size() ? windows[entry].buffer : nullptr);
  }

  void declareSlabs() {
    if (remembers_ || context_.hardware.quirks.has(Quirk::ReachesUndeclaredSlabs)) return;
    std::vector<void*> slabs;
    for (const Window& window : sources_.windows.all()) slabs.push_back(pointerTo(window.begin));
    call_.declareSlabs(std::move(slabs));
  }

  KernelCall& call_;
  Variant& variant_;
  const ArgumentSources& sources_;
  Submission& submission_;
  Context& context_;
  bool remembers_;
  cl_uint index_ = 0;
  size_t offset_ = 0;
};

} // namespace

uint32_t sharedSliceBytes(const image::Kernel& manifest, const LaunchShape& shape) {
  return roundUp(manifest.staticSharedBytes + shape.dynamicSharedBytes, 128);
}

void writeArguments(KernelCall& call, Variant& variant, const ArgumentSources& sources,
                    Submission& submission, uint64_t firstBlock) {
  ArgumentWriter(call, variant, sources, submission).writeAll(firstBlock);
}

} // namespace culantro::core
