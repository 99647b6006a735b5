// Finds and launches the embedded kernels.
#pragma once

#include "runtime/blas/view.h"

#include <atomic>

namespace culantro::blas {

/// The kernels of kernels/gemm.cu, and those of kernels/routines.cu, which cuBLASLt lacks.
core::ModuleHandle gemmModule();
core::ModuleHandle routinesModule();

/// S, D, C or Z as in BLAS; H for both 16-bit types, and I for integers.
char letterOf(Type type);

/// Kernels that share a name, but for a last letter that says which type they are for.
class KernelFamily {
public:
  constexpr KernelFamily(core::ModuleHandle (*module)(), const char* name)
      : module_(module), name_(name) {}

  template <typename Arguments>
  void launch(Stream stream, Type type, Index blocks, const Arguments& arguments,
              int threads = kThreads) {
    if (blocks > 0) core::launchWith(find(type), shape(blocks, threads), stream, arguments);
  }

  /// Launches with a thread per element, after filling in the arguments' sweep.
  template <typename Arguments>
  void sweep(Stream stream, Type type, Index rows, Index columns, Index batch,
             Arguments arguments) {
    const Index blocks = spread(arguments.sweep, rows, columns) * batch;
    launch(stream, type, blocks, arguments);
  }

  [[nodiscard]] const char* name() const { return name_; }

private:
  static constexpr std::string_view kLetters = "SDCZHI";

  core::KernelHandle find(Type type);
  static core::LaunchShape shape(Index blocks, int threads);
  static Index spread(Sweep& sweep, Index rows, Index columns);

  core::ModuleHandle (*module_)();
  const char* name_;
  std::array<std::atomic<core::KernelHandle>, kLetters.size()> found_{};
};

inline Index piecesOf(Index total, Index piece) { return (total + piece - 1) / piece; }

/// The type that `combine` computes in, which its operands must agree on.
inline Type combinedIn(Type type) { return sizeOf(type) < 8 ? CUDA_R_32F : type; }

/// result = alpha * a + beta * b. A zero scalar keeps its matrix from being read.
void combine(Stream stream, const Scalar& alpha, const View& a, const Scalar& beta, const View& b,
             const View& result, Index batch = 1);
/// Converts the type and the storage.
void assign(Stream stream, const View& from, const View& to, Index batch = 1);
/// result = a * b, element by element.
void multiplyElements(Stream stream, const View& a, const View& b, const View& result);

} // namespace culantro::blas
