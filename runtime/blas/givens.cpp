// Constructs Givens rotations. These few operations run on the host; in the device pointer mode
// their operands are copied there and back.
#include "runtime/blas/routines.h"

#include <cmath>
#include <complex>
#include <cstring>

namespace culantro::blas {
namespace {

/// A copy of one of the caller's values.
template <typename T>
class Staged {
public:
  Staged(Handle& h, const void* pointer) : handle_(h), pointer_(const_cast<void*>(pointer)) {
    requireValid(pointer != nullptr, "an operand is null");
    if (h.scalarsOnDevice()) core::checkRange(h.stream, {pointer, sizeof(T)});
    transfer(&value, pointer);
  }
  void commit() { transfer(pointer_, &value); }

  T value;

private:
  void transfer(void* to, const void* from) {
    if (!handle_.scalarsOnDevice())
      std::memcpy(to, from, sizeof(T));
    else
      core::copy({.destination = to, .source = from, .width = sizeof(T)}, handle_.stream);
  }

  Handle& handle_;
  void* pointer_;
};

/// b becomes the one number from which the rotation can be rebuilt.
template <typename R>
void givens(R& a, R& b, R& cosine, R& sine) {
  if (b == 0) {
    cosine = 1, sine = 0;
    return;
  }
  const bool aLeads = std::abs(a) > std::abs(b);
  const R length = std::copysign(std::hypot(a, b), aLeads ? a : b);
  cosine = a / length, sine = b / length;
  a = length;
  b = aLeads ? sine : cosine != 0 ? 1 / cosine : 1;
}

template <typename R>
void givens(std::complex<R>& a, std::complex<R>& b, R& cosine, std::complex<R>& sine) {
  const R size = std::abs(a), length = std::hypot(size, std::abs(b));
  const std::complex<R> phase = size == 0 ? 1 : a / size;
  cosine = length == 0 ? 1 : size / length;
  sine = length == 0 ? 0 : phase * (std::conj(b) / length);
  a = phase * length;
}

template <typename T, typename R>
void stagedGivens(Handle& h, void* first, void* second, void* cosine, void* sine) {
  Staged<T> a(h, first), b(h, second), s(h, sine);
  Staged<R> c(h, cosine);
  givens(a.value, b.value, c.value, s.value);
  a.commit(), b.commit(), c.commit(), s.commit();
}

/// The flag, then the matrix by columns. A flag of 0 implies a unit diagonal, 1 implies the other
/// two entries, -1 nothing and -2 the identity; implied entries are not written.
template <typename R>
using Modified = std::array<R, 5>;

template <typename R>
void modifiedGivens(R& d1, R& d2, R& x, R y, Modified<R>& result) {
  const R weightedX = d1 * x, weightedY = d2 * y;
  if (d1 >= 0 && weightedY == 0) {
    result[0] = -2;
    return;
  }
  const bool xLeads = std::abs(weightedX * x) > std::abs(weightedY * y);
  Modified<R> h = xLeads ? Modified<R>{0, 1, -y / x, weightedY / weightedX, 1}
                         : Modified<R>{1, weightedX / weightedY, -1, 1, x / y};
  const R determinant = h[1] * h[4] - h[2] * h[3];
  if (d1 < 0 || (xLeads ? determinant <= 0 : weightedY * y < 0)) {
    d1 = d2 = x = 0;
    result = {-1, 0, 0, 0, 0};
    return;
  }
  if (!xLeads) std::swap(d1, d2);
  d1 /= determinant, d2 /= determinant;
  x = (xLeads ? x : y) * determinant;

  // Keeps a weight within 2^-24 to 2^24, and returns by how much its row grows.
  const auto rescale = [&](R& weight, R& left, R& right) {
    constexpr R kStep = 4096, kLimit = kStep * kStep;
    R total = 1;
    while (weight != 0 && std::isfinite(weight) &&
           (std::abs(weight) <= 1 / kLimit || std::abs(weight) >= kLimit)) {
      const R factor = std::abs(weight) < 1 ? 1 / kStep : kStep;
      weight /= factor * factor;
      left *= factor, right *= factor, total *= factor;
      h[0] = -1;
    }
    return total;
  };
  x *= rescale(d1, h[1], h[3]);
  rescale(d2, h[2], h[4]);
  result[0] = h[0];
  if (h[0] != 0) result[1] = h[1], result[4] = h[4];
  if (h[0] != 1) result[2] = h[2], result[3] = h[3];
}

template <typename R>
void stagedModifiedGivens(Handle& h, void* first, void* second, void* x1, const void* y1,
                          void* parameters) {
  Staged<R> d1(h, first), d2(h, second), x(h, x1), y(h, y1);
  Staged<Modified<R>> result(h, parameters);
  modifiedGivens(d1.value, d2.value, x.value, y.value, result.value);
  d1.commit(), d2.commit(), x.commit(), result.commit();
}

} // namespace

void rotg(Handle& h, Type type, void* a, void* b, void* cosine, void* sine) {
  switch (type) {
  case CUDA_R_32F: return stagedGivens<float, float>(h, a, b, cosine, sine);
  case CUDA_R_64F: return stagedGivens<double, double>(h, a, b, cosine, sine);
  case CUDA_C_32F: return stagedGivens<std::complex<float>, float>(h, a, b, cosine, sine);
  default: return stagedGivens<std::complex<double>, double>(h, a, b, cosine, sine);
  }
}

void rotmg(Handle& h, Type type, void* d1, void* d2, void* x1, const void* y1, void* parameters) {
  if (type == CUDA_R_32F)
    stagedModifiedGivens<float>(h, d1, d2, x1, y1, parameters);
  else
    stagedModifiedGivens<double>(h, d1, d2, x1, y1, parameters);
}

} // namespace culantro::blas
