#include "runtime/blas/clblast_call.h"

#include "runtime/blas/clblast_parameters.h"
#include "runtime/blas/launch.h"

#define CL_TARGET_OPENCL_VERSION 120
#include <clblast.h>

#include <algorithm>
#include <climits>
#include <complex>
#include <mutex>

namespace culantro::blas {
namespace {

using clblast::StatusCode;
using clblast::Transpose;

/// No device is known to want more for a sub-buffer's origin.
constexpr size_t kLargestAlignment = 4096;

void refuseUnless(bool condition, const char* message) {
  if (!condition) throw ClblastRefusal(message);
}

/// A column-major or row-major matrix, as CLBlast takes it.
struct Argument {
  Transpose operation;
  size_t leading;
};

std::optional<Argument> argumentFor(const View& view) {
  const Matrix& matrix = view.matrix;
  if (matrix.rowStride == 1 && matrix.columnStride >= view.rows && !matrix.conjugate)
    return Argument{Transpose::kNo, static_cast<size_t>(matrix.columnStride)};
  if (matrix.columnStride == 1 && matrix.rowStride >= view.columns)
    return Argument{matrix.conjugate ? Transpose::kConjugate : Transpose::kYes,
                    static_cast<size_t>(matrix.rowStride)};
  return {};
}

/// Of A, B and C.
std::array<core::MemoryRange, 3> memoryOf(const Product& product) {
  core::MemoryRange result = View{product.epilogue.d, product.a.rows, product.b.columns}.range();
  result.written = true;
  return {product.a.range(), product.b.range(), result};
}

uintptr_t addressOf(const core::MemoryRange& range) {
  return reinterpret_cast<uintptr_t>(range.pointer);
}

bool overlap(const core::MemoryRange& a, const core::MemoryRange& b) {
  return addressOf(a) < addressOf(b) + b.bytes && addressOf(b) < addressOf(a) + a.bytes;
}

/// CLBlast pads each side to its tile's, which is at most 128.
Index paddedElements(const Product& product) {
  const auto padded = [](Index side) { return piecesOf(side, 128) * 128; };
  const Index m = padded(product.a.rows), n = padded(product.b.columns);
  return (m * n) + ((m + n) * padded(product.a.columns));
}

/// CLBlast's offsets have 32 bits, so it gets a sub-buffer that starts as near to the matrix as the
/// device allows. With an offset of 0 it may do without a copy.
class Window {
public:
  Window(const core::BufferRange& range, size_t bytes, size_t alignment)
      : lead(range.offset % alignment) {
    const cl_buffer_region region{range.offset - lead, lead + bytes};
    buffer = clCreateSubBuffer(range.buffer, 0, CL_BUFFER_CREATE_TYPE_REGION, &region, nullptr);
    refuseUnless(buffer != nullptr, "no sub-buffer for CLBlast");
  }
  Window(const Window&) = delete;
  Window& operator=(const Window&) = delete;
  ~Window() { clReleaseMemObject(buffer); }

  size_t lead; ///< The bytes before the matrix.
  cl_mem buffer;
};

/// CLBlast keeps parameters for the device, and builds its kernels again for each new set.
void useParameters(cl_device_id device, clblast::Precision precision, ClblastParameters wanted) {
  std::unordered_map<std::string, size_t> inUse;
  refuseUnless(clblast::RetrieveParameters(device, "Xgemm", precision, inUse) ==
                   StatusCode::kSuccess,
               "CLBlast has no parameters for the device");
  // Before 1.6.3 this kernel pads wrongly unless its tiles are square, and some CPUs get it.
  if (wanted.empty() && !CULANTRO_CLBLAST_IS_FIXED && inUse["GEMMK"] == 1 &&
      inUse["MWG"] != inUse["NWG"])
    wanted = startingParameters();
  if (wanted.empty()) return;
  // Smaller products would go to another kernel, which these do not tune.
  refuseUnless(
      clblast::OverrideParameters(device, "Xgemm", precision, {wanted.begin(), wanted.end()}) ==
              StatusCode::kSuccess &&
          clblast::OverrideParameters(device, "GemmRoutine", precision,
                                      {{"XGEMM_MIN_INDIRECT_SIZE", 1}}) == StatusCode::kSuccess,
      "CLBlast refuses the tuned parameters");
}

template <typename T>
T hostValue(const Scalar& scalar) {
  if constexpr (std::is_floating_point_v<T>)
    return static_cast<T>(scalar.real);
  else
    return T(std::complex(scalar.real, scalar.imaginary));
}

/// The buffers are those of A, B, C and the workspace.
template <typename T>
void call(clblast::Precision precision, const Product& product, const ClblastParameters& parameters,
          cl_command_queue queue, std::span<const core::BufferRange> buffers) {
  cl_device_id device = nullptr;
  cl_uint bits = 0;
  clGetCommandQueueInfo(queue, CL_QUEUE_DEVICE, sizeof(cl_device_id), static_cast<void*>(&device),
                        nullptr);
  clGetDeviceInfo(device, CL_DEVICE_MEM_BASE_ADDR_ALIGN, sizeof bits, &bits, nullptr);
  const size_t alignment = bits / CHAR_BIT;
  refuseUnless(alignment >= sizeof(T) && alignment <= kLargestAlignment,
               "the device's sub-buffers do not suit CLBlast");

  const auto memory = memoryOf(product);
  const Window a(buffers[0], memory[0].bytes, alignment), b(buffers[1], memory[1].bytes, alignment);
  const Window c(buffers[2], memory[2].bytes, alignment);
  // The workspace can have no offset.
  const Window workspace({buffers[3].buffer, buffers[3].offset + (-buffers[3].offset % alignment)},
                         paddedElements(product) * sizeof(T), alignment);
  const Argument left = argumentFor(product.a).value(), right = argumentFor(product.b).value();
  const Epilogue& epilogue = product.epilogue;
  useParameters(device, precision, parameters);
  const StatusCode status =
      clblast::Gemm<T>(clblast::Layout::kColMajor, left.operation, right.operation, product.a.rows,
                       product.b.columns, product.a.columns, hostValue<T>(epilogue.alpha), a.buffer,
                       a.lead / sizeof(T), left.leading, b.buffer, b.lead / sizeof(T),
                       right.leading, hostValue<T>(epilogue.beta), c.buffer, c.lead / sizeof(T),
                       epilogue.d.columnStride, &queue, nullptr, workspace.buffer);
  if (status != StatusCode::kSuccess)
    throw ClblastRefusal("CLBlast's GEMM returned " + std::to_string(static_cast<int>(status)));
}

void callAnyType(const Product& product, const auto&... rest) {
  using enum clblast::Precision;
  // Parameters belong to the process, and first calls that race can throw before CLBlast 1.6.1.
  static std::mutex mutex;
  const std::lock_guard lock(mutex);
  switch (product.a.type()) {
  case CUDA_R_32F: return call<float>(kSingle, product, rest...);
  case CUDA_R_64F: return call<double>(kDouble, product, rest...);
  case CUDA_C_32F: return call<std::complex<float>>(kComplexSingle, product, rest...);
  default: return call<std::complex<double>>(kComplexDouble, product, rest...);
  }
}

} // namespace

// CLBlast has one type per call, takes its scalars from the host, and updates C in place.
bool clblastCanTake(const Product& product) {
  const Epilogue& epilogue = product.epilogue;
  const Type type = product.a.type();
  if (!product.isPlain() || product.batch != 1 || product.a.matrix.listed ||
      type != product.computeType() || epilogue.alpha.pointer || epilogue.beta.pointer ||
      epilogue.alpha.conjugate || epilogue.c.data != epilogue.d.data ||
      epilogue.c.columnStride != epilogue.d.columnStride || epilogue.d.rowStride != 1 ||
      epilogue.d.columnStride < product.a.rows || !argumentFor(product.a) ||
      !argumentFor(product.b))
    return false;
  const auto memory = memoryOf(product);
  const auto isIndexable = [&](const core::MemoryRange& range) {
    return range.bytes <= INT32_MAX && addressOf(range) % sizeOf(type) == 0;
  };
  // Blocks of one matrix interleave, and OpenCL forbids writing to sub-buffers that overlap.
  return std::ranges::all_of(memory, isIndexable) && paddedElements(product) <= INT32_MAX &&
         !overlap(memory[2], memory[0]) && !overlap(memory[2], memory[1]);
}

size_t clblastWorkspaceBytes(const Product& product) {
  return (paddedElements(product) * sizeOf(product.a.type())) + kLargestAlignment;
}

void enqueueClblast(Stream stream, const Product& product, const ClblastParameters& parameters,
                    void* workspace) {
  const auto [a, b, c] = memoryOf(product);
  const std::array memory{a, b, c,
                          core::MemoryRange{workspace, clblastWorkspaceBytes(product), true}};
  core::enqueueOpenCl(stream, "CLBlast GEMM", memory,
                      [=](cl_command_queue queue, std::span<const core::BufferRange> buffers) {
                        callAnyType(product, parameters, queue, buffers);
                      });
}

} // namespace culantro::blas
