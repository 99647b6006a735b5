// Groups of four adjacent elements, which a GPU loads or stores in one access.
#pragma once

#include "numbers.cuh"

namespace culantro::blas {

template <class T>
struct alignas(sizeof(T) < 4 ? 4 * sizeof(T) : 16) Quad {
  T at[4];
};

template <class T>
using QuadVector __attribute__((aligned(alignof(Quad<T>)))) = T __attribute__((ext_vector_type(4)));

/// As a vector, a quad stays one access; the optimiser would take a struct apart.
template <class T>
DEVICE Quad<T> loadQuad(const T* from) {
  if constexpr (kComplex<T>) {
    return *reinterpret_cast<const Quad<T>*>(from);
  } else {
    const QuadVector<T> quad = *reinterpret_cast<const QuadVector<T>*>(from);
    return {{quad.x, quad.y, quad.z, quad.w}};
  }
}

template <class T>
DEVICE void storeQuad(T* to, const Quad<T>& quad) {
  if constexpr (kComplex<T>)
    *reinterpret_cast<Quad<T>*>(to) = quad;
  else
    *reinterpret_cast<QuadVector<T>*>(to) = {quad.at[0], quad.at[1], quad.at[2], quad.at[3]};
}

template <class T>
DEVICE bool startsQuad(const T* address) {
  return reinterpret_cast<unsigned long long>(address) % alignof(Quad<T>) == 0;
}

} // namespace culantro::blas
