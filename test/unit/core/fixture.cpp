#include "test/unit/core/fixture.h"

#include <filesystem>
#include <numeric>

namespace culantro::core {
namespace {

using enum image::ArgumentKind;

/// Gives the tests an empty cache of their own, and PoCL two devices.
struct Environment : testing::Environment {
  std::string cache = testing::TempDir() + "culantro-test-XXXXXX";
  void SetUp() override {
    setenv("CULANTRO_CACHE_DIR", mkdtemp(cache.data()), 1);
    setenv("POCL_DEVICES", "pthread pthread", 0);
  }
  void TearDown() override { std::filesystem::remove_all(cache); }
};
const auto* const kEnvironment = testing::AddGlobalTestEnvironment(new Environment);

constexpr const char* kPrelude = R"(
#if CULANTRO_POINTERS == 0
#define POINTER(name) global char* name##Buffer, long name##Offset
#define AT(type, name) ((global type*)(name##Buffer + name##Offset))
#elif CULANTRO_POINTERS == 1
#define POINTER(name) global char* name
#define AT(type, name) ((global type*)name)
#else
#define POINTER(name) ulong name
#define AT(type, name) ((global type*)name)
#endif
#if CULANTRO_POINTERS != 0
#define SLABS
#define RESOLVE(address) ((global char*)(address))
#else
#define FOUR(F, a, b, c, d) F(a) F(b) F(c) F(d)
#if CULANTRO_SLABS == 4
#define EACH(F) FOUR(F, 0, 1, 2, 3)
#elif CULANTRO_SLABS == 8
#define EACH(F) FOUR(F, 0, 1, 2, 3) FOUR(F, 4, 5, 6, 7)
#endif
#define SLAB(n) , global char* slab##n
#define SLABS , global const ulong* table EACH(SLAB)
#define TRY(n) if (at >= table[2 * n]) found = slab##n + (at - table[2 * n + 1]);
#define RESOLVE(address) ({ ulong at = address; global char* found = 0; EACH(TRY) found; })
#endif
)";

constexpr const char* kAffine = R"(
kernel void entry(POINTER(out), POINTER(in), int factor, int add
#if CULANTRO_FOLDED
    , uint8 shape) {
  for (uint thread = get_local_id(0); thread < shape.s3; thread += get_local_size(0)) {
    size_t i = (shape.s6 + get_group_id(0)) * shape.s3 + thread;
#else
    ) {
  {
    size_t i = get_global_id(0);
#endif
    AT(int, out)[i] = factor == 0 ? add : AT(int, in)[i] * factor + add;
  }
})";

constexpr const char* kChase = R"(
kernel void entry(global char* block, uint offset, POINTER(variables) SLABS) {
  ulong row = *(global ulong*)RESOLVE(*(global ulong*)(block + offset));
  int amount = ((global int*)(block + offset + 8))[999];
  *(global int*)RESOLVE(row) += amount + *(global int*)RESOLVE(*AT(ulong, variables));
})";

constexpr const char* kReverse = R"(
#define THREADS(t) for (uint t = get_local_id(0); t < shape.s3; t += get_local_size(0))
kernel void entry(POINTER(data),
#if CULANTRO_SHARED_IN_GLOBAL
    global int* slices, uint sliceBytes, uint bytes, uint8 shape) {
  global int* shared = slices + get_group_id(0) * sliceBytes / 4;
#else
    local int* shared, uint bytes, uint8 shape) {
#endif
  global int* part = AT(int, data) + (shape.s6 + get_group_id(0)) * shape.s3;
  THREADS(t) shared[bytes / 4 - 1 - t] = part[t];
  barrier(CLK_LOCAL_MEM_FENCE | CLK_GLOBAL_MEM_FENCE);
  THREADS(t) part[t] = shared[bytes / 4 - shape.s3 + t];
})";

constexpr const char* kSpeak = R"(
constant char format[12] = "fault %d\n";
kernel void entry(int fault, global uint* messages) {
  global uint* record = messages + 4 + messages[1] / 4;
  messages[0] = fault;
  messages[1] += 32;
  record[0] = 32, record[1] = 0, record[2] = 4, record[3] = 0, record[4] = fault;
  for (int i = 0; i < 12; i++) ((global char*)(record + 5))[i] = format[i];
})";

image::Kernel makeKernel(const char* name, const char* body,
                         std::vector<image::Parameter> parameters,
                         std::vector<image::Argument> arguments,
                         image::FormKind kind = image::FormKind::Plain) {
  const uint32_t bytes = parameters.empty() ? 0 : parameters.back().offset + parameters.back().size;
  image::Kernel kernel{name, std::move(parameters), bytes};
  kernel.forms.push_back({.kind = kind,
                          .arguments = std::move(arguments),
                          .preludeParts = {0},
                          .body = image::Packed::from(body)});
  return kernel;
}

} // namespace

image::Image testImage() {
  image::Image image;
  image.prelude = {kPrelude};
  image.kernels = {
      makeKernel("affine", kAffine, {{0, 8}, {8, 8}, {16, 4}, {20, 4}},
                 {{Pointer, 0, 8}, {Pointer, 8, 8}, {Value, 16, 4}, {Value, 20, 4}, {Geometry}}),
      makeKernel("chase", kChase, {{0, sizeof(Link)}},
                 {{ParameterBlock}, {Variables}, {SlabTable}}),
      makeKernel("reverse", kReverse, {{0, 8}},
                 {{Pointer, 0, 8}, {Shared}, {DynamicSharedBytes}, {Geometry}},
                 image::FormKind::Resumable),
      makeKernel("speak", kSpeak, {{0, 4}}, {{Value, 0, 4}, {Messages}}),
      makeKernel("broken", "kernel void entry() { undeclared_name; }", {}, {})};
  image.variables = {{"pointer", 0, 8}, {"seven", 8, 4}, {"zero", 12, 4}};
  image.variableBytes = 16;
  image.variableAlignment = 8;
  image.initialBytes = image::Packed::from({"\10\0\0\0\0\0\0\0\7", 9});
  image.relocations = {0};
  return image;
}

ModuleHandle testModule() {
  static ModuleHandle module = loadModule(image::encode(testImage()));
  return module;
}

void affine(int* out, const int* in, int factor, int add, uint32_t count, StreamHandle stream) {
  launchWith(findKernel(testModule(), "affine"), {{count}, {1}}, stream, out, in, factor, add);
}

void chase(int** table, int amount, ModuleHandle module) {
  Link link{table, {}};
  link.amounts.back() = amount;
  launchWith(findKernel(module, "chase"), {}, nullptr, link);
}

Ints download(const int* device, size_t count) {
  Ints values(count);
  copy({values.data(), device, count * sizeof(int)});
  return values;
}

DeviceInts::DeviceInts(const Ints& values)
    : count_(values.size()), pointer_(static_cast<int*>(allocateDevice(count_ * sizeof(int)))) {
  copy({pointer_, values.data(), count_ * sizeof(int)});
}

DeviceInts::~DeviceInts() {
  guarded("test", [&] { freeDevice(pointer_); });
}

Ints sequence(size_t count) {
  Ints values(count);
  std::iota(values.begin(), values.end(), 0);
  return values;
}

} // namespace culantro::core
