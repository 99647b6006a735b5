// Kernels written in OpenCL C to docs/image-format.md, so that the core is tested without the
// compiler, and helpers around the core's interface.
#pragma once

#include "runtime/core/device.h"
#include "runtime/core/graph.h"
#include "runtime/core/library.h"
#include "runtime/core/stream.h"

#include <gtest/gtest.h>

#define EXPECT_STATUS(status, ...) EXPECT_EQ(guarded("test", [&] { __VA_ARGS__; }), Status::status)

namespace culantro::core {

using Ints = std::vector<int>;

/// Its kernels:
///   affine(int* out, const int* in, int factor, int add): out[i] = in[i] * factor + add;
///     `in` is not read if the factor is 0
///   chase(Link link): **link.table += link.amounts[last] + *variable `pointer`
///   reverse(int* data): reverses each block's part through dynamic shared memory
///   speak(int fault): prints "fault N" and raises that fault
///   broken(): does not compile
/// Its variables: `pointer`, which points to `seven`, and `zero`.
image::Image testImage();
ModuleHandle testModule();

struct Link {
  int** table;
  std::array<int, 1000> amounts;
};

void affine(int* out, const int* in, int factor, int add, uint32_t count,
            StreamHandle stream = nullptr);
void chase(int** table, int amount, ModuleHandle module = testModule());

Ints download(const int* device, size_t count);

/// Device memory that lasts as long as the object.
class DeviceInts {
public:
  explicit DeviceInts(const Ints& values);
  DeviceInts(const DeviceInts&) = delete;
  DeviceInts& operator=(const DeviceInts&) = delete;
  ~DeviceInts();

  operator int*() const { return pointer_; }
  [[nodiscard]] Ints read() const { return download(pointer_, count_); }

private:
  size_t count_;
  int* pointer_;
};

Ints sequence(size_t count);

} // namespace culantro::core
