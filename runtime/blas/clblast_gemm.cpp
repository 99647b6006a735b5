#include "runtime/blas/clblast_gemm.h"

#include "runtime/core/log.h"
#include "runtime/core/settings.h"

#define CL_TARGET_OPENCL_VERSION 120
#include <clblast_c.h>

#include <algorithm>
#include <mutex>
#include <utility>

namespace culantro::blas {
namespace {

enum class Choice : uint8_t { Automatic, Own, Clblast };

Choice readChoice() {
  const std::string value = core::readSetting(core::Setting::Gemm).value_or("auto");
  if (value == "own") return Choice::Own;
  if (value == "clblast") return Choice::Clblast;
  if (value != "auto") core::warn("CULANTRO_GEMM is none of auto, own and clblast; using auto");
  return Choice::Automatic;
}

/// A column-major or row-major matrix, as CLBlast takes it.
struct Argument {
  CLBlastTranspose operation;
  size_t leading;
};

std::optional<Argument> argumentFor(const View& view) {
  const Matrix& matrix = view.matrix;
  if (matrix.rowStride == 1 && matrix.columnStride >= view.rows && !matrix.conjugate)
    return Argument{CLBlastTransposeNo, static_cast<size_t>(matrix.columnStride)};
  if (matrix.columnStride == 1 && matrix.rowStride >= view.columns)
    return Argument{matrix.conjugate ? CLBlastTransposeConjugate : CLBlastTransposeYes,
                    static_cast<size_t>(matrix.rowStride)};
  return {};
}

/// CLBlast has one type per call, takes its scalars from the host, and updates C in place.
bool canTake(const GemmDevice& device, const Product& product) {
  const Epilogue& epilogue = product.epilogue;
  const Type type = product.a.type();
  return product.isPlain() && product.batch == 1 && !product.a.matrix.listed &&
         type == product.computeType() && !epilogue.alpha.pointer && !epilogue.beta.pointer &&
         !epilogue.alpha.conjugate && epilogue.c.data == epilogue.d.data &&
         epilogue.c.columnStride == epilogue.d.columnStride && epilogue.d.rowStride == 1 &&
         epilogue.d.columnStride >= product.a.rows && argumentFor(product.a) &&
         argumentFor(product.b) &&
         (realPart(type) == CUDA_R_32F || core::deviceAbilities(device.ordinal).doubles);
}

/// Our kernels are faster on the CPUs and NVIDIA GPUs that we have timed. GPUs that only get our
/// small tiles have tuned ones in CLBlast, and a large product repays the seconds of its first
/// call.
bool isWorthIt(const GemmDevice& device, const Product& product) {
  constexpr Index kShortestSide = 2048;
  const Index side = std::min({product.a.rows, product.a.columns, product.b.columns});
  if (const TypeTuning* tuning = device.tuningFor(product.a.type()))
    return tuning->clblastFrom != 0 && std::cmp_greater_equal(side, tuning->clblastFrom);
  return !device.isCpu && !device.manyRegisters && side >= kShortestSide;
}

/// CLBlast writes C only in its last command, so after this our own kernels can still do the work.
struct Refusal : core::Error {
  explicit Refusal(const std::string& message) : Error(core::Status::LaunchFailed, message) {}
};

/// CLBlast's offsets have 32 bits, so it gets a sub-buffer that starts near the matrix.
class Window {
public:
  Window(const core::BufferRange& range, size_t bytes, size_t elementBytes) {
    constexpr size_t kAlignment = 4096;
    const size_t lead = range.offset % kAlignment;
    const cl_buffer_region region{range.offset - lead, lead + bytes};
    cl_int error = CL_SUCCESS;
    buffer = clCreateSubBuffer(range.buffer, 0, CL_BUFFER_CREATE_TYPE_REGION, &region, &error);
    if (error != CL_SUCCESS) throw Refusal("no sub-buffer for CLBlast");
    offset = lead / elementBytes;
  }
  Window(const Window&) = delete;
  Window& operator=(const Window&) = delete;
  ~Window() { clReleaseMemObject(buffer); }

  cl_mem buffer;
  size_t offset;
};

/// CLBlast keeps them for the device, so that is done only when they change.
void useParameters(cl_command_queue queue, Type type, const ClblastParameters& parameters) {
  static auto& inUse = *new std::map<std::pair<cl_device_id, Type>, ClblastParameters>;
  cl_device_id device = nullptr;
  clGetCommandQueueInfo(queue, CL_QUEUE_DEVICE, sizeof(cl_device_id), static_cast<void*>(&device),
                        nullptr);
  if (parameters.empty() || inUse[{device, type}] == parameters) return;
  std::vector<const char*> names;
  std::vector<size_t> values;
  for (const auto& [name, value] : parameters) {
    names.push_back(name.c_str());
    values.push_back(value);
  }
  const auto precision = type == CUDA_R_32F ? CLBlastPrecisionSingle : CLBlastPrecisionDouble;
  // Smaller products would go to another kernel, which these do not tune.
  const char* threshold = "XGEMM_MIN_INDIRECT_SIZE";
  const size_t always = 1;
  core::require(CLBlastOverrideParameters(device, "Xgemm", precision, names.size(), names.data(),
                                          values.data()) == CLBlastSuccess &&
                    CLBlastOverrideParameters(device, "GemmRoutine", precision, 1, &threshold,
                                              &always) == CLBlastSuccess,
                core::Status::LaunchFailed, "CLBlast refuses the tuned parameters");
  inUse[{device, type}] = parameters;
}

void enqueue(const Product& product, const ClblastParameters& parameters,
             const std::array<core::MemoryRange, 3>& memory, cl_command_queue queue,
             std::span<const core::BufferRange> buffers) {
  const Type type = product.a.type();
  const Window a(buffers[0], memory[0].bytes, sizeOf(type));
  const Window b(buffers[1], memory[1].bytes, sizeOf(type));
  const Window c(buffers[2], memory[2].bytes, sizeOf(type));
  const Argument left = *argumentFor(product.a), right = *argumentFor(product.b);
  const Scalar &alpha = product.epilogue.alpha, &beta = product.epilogue.beta;
  const auto call = [&](auto gemm, auto first, auto second) {
    return gemm(CLBlastLayoutColMajor, left.operation, right.operation, product.a.rows,
                product.b.columns, product.a.columns, first, a.buffer, a.offset, left.leading,
                b.buffer, b.offset, right.leading, second, c.buffer, c.offset,
                product.epilogue.d.columnStride, &queue, nullptr);
  };
  // First calls that race can throw before CLBlast 1.6.1.
  static std::mutex mutex;
  const std::lock_guard lock(mutex);
  useParameters(queue, type, parameters);
  CLBlastStatusCode status = CLBlastSuccess;
  switch (type) {
  case CUDA_R_32F: status = call(CLBlastSgemm, alpha.realFloat, beta.realFloat); break;
  case CUDA_R_64F: status = call(CLBlastDgemm, alpha.real, beta.real); break;
  case CUDA_C_32F:
    status = call(CLBlastCgemm, cl_float2{{alpha.realFloat, alpha.imaginaryFloat}},
                  cl_float2{{beta.realFloat, beta.imaginaryFloat}});
    break;
  default:
    status = call(CLBlastZgemm, cl_double2{{alpha.real, alpha.imaginary}},
                  cl_double2{{beta.real, beta.imaginary}});
  }
  if (status != CLBlastSuccess) throw Refusal("CLBlast's GEMM returned " + std::to_string(status));
}

} // namespace

bool isClblastTrusted(const GemmDevice& device) {
  return CULANTRO_CLBLAST_IS_FIXED || device.isCpu || device.isNvidia;
}

bool multiplyWithClblast(Stream stream, const GemmDevice& device, const Product& product) {
  static const Choice choice = readChoice();
  if (choice == Choice::Own || (choice == Choice::Automatic && !isWorthIt(device, product)) ||
      !canTake(device, product))
    return false;
  if (!isClblastTrusted(device)) {
    if (choice == Choice::Automatic) return false;
    core::warnOnce("CLBlast before 1.6.3 gives wrong results on some GPUs; unset CULANTRO_GEMM");
  }
  std::array memory{product.a.range(), product.b.range(),
                    View{product.epilogue.d, product.a.rows, product.b.columns}.range()};
  memory[2].written = true;
  for (const core::MemoryRange& range : memory)
    if (range.bytes > INT32_MAX) return false;
  const TypeTuning* tuning = device.tuningFor(product.a.type());
  const ClblastParameters parameters = tuning ? tuning->clblastParameters : ClblastParameters{};
  try {
    core::enqueueOpenCl(stream, "CLBlast GEMM", memory,
                        [=](cl_command_queue queue, std::span<const core::BufferRange> buffers) {
                          enqueue(product, parameters, memory, queue, buffers);
                        });
  } catch (const Refusal& refusal) {
    if (device.isBeingTuned) throw;
    core::warnOnce(std::string(refusal.what()) + "; using our own kernels");
    return false;
  }
  return true;
}

} // namespace culantro::blas
