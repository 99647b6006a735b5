// The Fortran BLAS on top of cublas.h, to be preloaded into the reference test programs. Each call
// copies its arrays to the device and back.
#include <cublas.h>

#include <cctype>
#include <cstdio>
#include <cstdlib>
#include <cstring>
#include <tuple>
#include <type_traits>
#include <vector>

namespace {

void require(bool condition, const char* what) {
  if (condition) return;
  std::printf("FATAL: %s failed\n", what);
  std::exit(1);
}

/// One call. Fortran passes every argument by address.
struct Call {
  std::vector<void*> arguments;

  int number(int at) const { return *static_cast<int*>(arguments[at]); }
  bool is(int at, char letter) const {
    return std::toupper(*static_cast<char*>(arguments[at])) == letter;
  }

  // The elements of an array, by the positions of the arguments that describe it.
  long vector(int n, int increment) const {
    return number(n) > 0 ? 1 + (number(n) - 1L) * std::abs(number(increment)) : 0;
  }
  long matrix(int columns, int leading) const { return long{number(columns)} * number(leading); }
  long packed(int n) const { return number(n) * (number(n) + 1L) / 2; }

  /// `extents` has one entry per array; pointers beyond them stay on the host.
  template <class Result, class... Parameters>
  Result run(Result (*function)(Parameters...), const std::vector<long>& extents) {
    return std::apply(function, std::tuple<Parameters...>{next<Parameters>(extents)...});
  }

  ~Call() {
    require(cublasGetError() == CUBLAS_STATUS_SUCCESS, "cuBLAS");
    for (const auto& [host, device, bytes] : outputs)
      require(cudaMemcpy(host, device, bytes, cudaMemcpyDeviceToHost) == cudaSuccess, "a copy");
  }

  template <class T>
  T next(const std::vector<long>& extents) {
    void* const host = arguments[used++];
    if constexpr (std::is_pointer_v<T>) {
      if (arrays == extents.size()) return static_cast<T>(host);
      constexpr size_t kRoom = 1 << 20;
      static void* buffers[3];
      const size_t bytes = extents[arrays] * sizeof *T();
      void*& device = buffers[arrays++];
      require(bytes <= kRoom && (device || cudaMalloc(&device, kRoom) == cudaSuccess) &&
                  cudaMemcpy(device, host, bytes, cudaMemcpyHostToDevice) == cudaSuccess,
              "a copy");
      if (!std::is_const_v<std::remove_pointer_t<T>>) outputs.push_back({host, device, bytes});
      return static_cast<T>(device);
    } else {
      T value;
      std::memcpy(&value, host, sizeof value);
      return value;
    }
  }

  size_t used = 0, arrays = 0;
  std::vector<std::tuple<void*, void*, size_t>> outputs;
};

} // namespace

// The longest routine has 13 arguments, and those that were not passed are never used.
#define ADAPT(symbol, function, ...)                                                               \
  extern "C" auto symbol##_(void* a0, void* a1, void* a2, void* a3, void* a4, void* a5, void* a6,  \
                            void* a7, void* a8, void* a9, void* a10, void* a11, void* a12) {       \
    Call c{{a0, a1, a2, a3, a4, a5, a6, a7, a8, a9, a10, a11, a12}};                               \
    return c.run(cublas##function, {__VA_ARGS__});                                                 \
  }
#define REAL(name, ...) ADAPT(s##name, S##name, __VA_ARGS__) ADAPT(d##name, D##name, __VA_ARGS__)
#define COMPLEX(name, ...) ADAPT(c##name, C##name, __VA_ARGS__) ADAPT(z##name, Z##name, __VA_ARGS__)
#define EITHER(real, complex, ...) REAL(real, __VA_ARGS__) COMPLEX(complex, __VA_ARGS__)
#define EACH(name, ...) EITHER(name, name, __VA_ARGS__)

ADAPT(isamax, Isamax, c.vector(0, 2))
ADAPT(idamax, Idamax, c.vector(0, 2))
ADAPT(icamax, Icamax, c.vector(0, 2))
ADAPT(izamax, Izamax, c.vector(0, 2))
ADAPT(scasum, Scasum, c.vector(0, 2))
ADAPT(dzasum, Dzasum, c.vector(0, 2))
ADAPT(scnrm2, Scnrm2, c.vector(0, 2))
ADAPT(dznrm2, Dznrm2, c.vector(0, 2))
ADAPT(csscal, Csscal, c.vector(0, 3))
ADAPT(zdscal, Zdscal, c.vector(0, 3))
REAL(asum, c.vector(0, 2))
REAL(nrm2, c.vector(0, 2))
EACH(scal, c.vector(0, 3))
EACH(axpy, c.vector(0, 3), c.vector(0, 5))
EACH(copy, c.vector(0, 2), c.vector(0, 4))
EACH(swap, c.vector(0, 2), c.vector(0, 4))
EITHER(dot, dotu, c.vector(0, 2), c.vector(0, 4))
COMPLEX(dotc, c.vector(0, 2), c.vector(0, 4))
REAL(rot, c.vector(0, 2), c.vector(0, 4))
REAL(rotm, c.vector(0, 2), c.vector(0, 4))
EACH(rotg, )
REAL(rotmg, )

EACH(gemv, c.matrix(2, 5), c.vector(c.is(0, 'N') ? 2 : 1, 7), c.vector(c.is(0, 'N') ? 1 : 2, 10))
EACH(gbmv, c.matrix(2, 7), c.vector(c.is(0, 'N') ? 2 : 1, 9), c.vector(c.is(0, 'N') ? 1 : 2, 12))
EITHER(symv, hemv, c.matrix(1, 4), c.vector(1, 6), c.vector(1, 9))
EITHER(sbmv, hbmv, c.matrix(1, 5), c.vector(1, 7), c.vector(1, 10))
EITHER(spmv, hpmv, c.packed(1), c.vector(1, 5), c.vector(1, 8))
EACH(trmv, c.matrix(3, 5), c.vector(3, 7))
EACH(trsv, c.matrix(3, 5), c.vector(3, 7))
EACH(tbmv, c.matrix(3, 6), c.vector(3, 8))
EACH(tbsv, c.matrix(3, 6), c.vector(3, 8))
EACH(tpmv, c.packed(3), c.vector(3, 6))
EACH(tpsv, c.packed(3), c.vector(3, 6))
EITHER(ger, geru, c.vector(0, 4), c.vector(1, 6), c.matrix(1, 8))
COMPLEX(gerc, c.vector(0, 4), c.vector(1, 6), c.matrix(1, 8))
EITHER(syr, her, c.vector(1, 4), c.matrix(1, 6))
EITHER(spr, hpr, c.vector(1, 4), c.packed(1))
EITHER(syr2, her2, c.vector(1, 4), c.vector(1, 6), c.matrix(1, 8))
EITHER(spr2, hpr2, c.vector(1, 4), c.vector(1, 6), c.packed(1))

#define SIDED c.matrix(c.is(0, 'L') ? 2 : 3, 6), c.matrix(3, 8), c.matrix(3, 11)
#define TRIANGULAR c.matrix(c.is(0, 'L') ? 4 : 5, 8), c.matrix(5, 10)
#define FACTOR(leading) c.matrix(c.is(1, 'N') ? 3 : 2, leading)
EACH(gemm, c.matrix(c.is(0, 'N') ? 4 : 2, 7), c.matrix(c.is(1, 'N') ? 3 : 4, 9), c.matrix(3, 12))
EACH(symm, SIDED)
COMPLEX(hemm, SIDED)
EACH(trmm, TRIANGULAR)
EACH(trsm, TRIANGULAR)
EACH(syrk, FACTOR(6), c.matrix(2, 9))
COMPLEX(herk, FACTOR(6), c.matrix(2, 9))
EACH(syr2k, FACTOR(6), FACTOR(8), c.matrix(2, 11))
COMPLEX(her2k, FACTOR(6), FACTOR(8), c.matrix(2, 11))
