// Small dense matrices in double precision, to check cuSPARSE and cuSOLVER against.
#pragma once

#include "../device_array.h"
#include "../returns.h"

#include <complex>
#include <random>

using Wide = std::complex<double>;
/// The type that the libraries are given. It is complex so that a missed conjugate shows.
using Number = std::complex<float>;

/// Column-major.
struct Matrix {
  int rows, columns;
  std::vector<Wide> values;

  Matrix(int height, int width) : rows(height), columns(width), values(height * width) {}
  template <class T>
  Matrix(int height, int width, const std::vector<T>& given)
      : rows(height), columns(width), values(given.begin(), given.end()) {}

  Wide& operator()(int i, int j) { return values[i + j * rows]; }
  Wide operator()(int i, int j) const { return values[i + j * rows]; }
  std::vector<Number> narrowed() const { return {values.begin(), values.end()}; }
};

template <class Element>
Matrix tabulated(int rows, int columns, Element element) {
  Matrix result(rows, columns);
  for (int j = 0; j < columns; j++)
    for (int i = 0; i < rows; i++) result(i, j) = element(i, j);
  return result;
}

/// About `density` of the elements are not zero.
inline Matrix randomMatrix(int rows, int columns, double density = 1) {
  static std::mt19937 engine;
  std::uniform_real_distribution<float> uniform(-1, 1);
  return tabulated(rows, columns, [&](int, int) {
    return std::abs(uniform(engine)) <= density ? Wide{uniform(engine), uniform(engine)} : 0;
  });
}

inline Matrix identity(int rows, int columns) {
  return tabulated(rows, columns, [](int i, int j) { return i == j; });
}

inline Matrix diagonal(int rows, const std::vector<float>& values) {
  return tabulated(rows, values.size(), [&](int i, int j) { return i == j ? values[j] : 0; });
}

/// Operations are numbered as in both libraries: none, transpose, conjugate transpose.
inline Matrix applied(int operation, const Matrix& a) {
  if (operation == 0) return a;
  return tabulated(a.columns, a.rows,
                   [&](int i, int j) { return operation == 1 ? a(j, i) : conj(a(j, i)); });
}

inline Matrix triangle(const Matrix& a, bool lower, bool unit = false) {
  return tabulated(a.rows, a.columns, [&](int i, int j) {
    return i == j && unit ? 1 : (lower ? i >= j : i <= j) ? a(i, j) : 0;
  });
}

/// A, where `pattern` is not zero.
inline Matrix masked(const Matrix& a, const Matrix& pattern) {
  return tabulated(a.rows, a.columns,
                   [&](int i, int j) { return pattern(i, j) == 0.0 ? 0 : a(i, j); });
}

inline Matrix operator*(const Matrix& a, const Matrix& b) {
  return tabulated(a.rows, b.columns, [&](int i, int j) {
    Wide sum;
    for (int k = 0; k < a.columns; k++) sum += a(i, k) * b(k, j);
    return sum;
  });
}

inline Matrix operator*(Wide factor, const Matrix& a) {
  return tabulated(a.rows, a.columns, [&](int i, int j) { return factor * a(i, j); });
}

inline Matrix operator+(const Matrix& a, const Matrix& b) {
  return tabulated(a.rows, a.columns, [&](int i, int j) { return a(i, j) + b(i, j); });
}

inline bool isClose(const Matrix& got, const Matrix& wanted, double tolerance = 2e-5) {
  double error = 0, norm = 0;
  for (size_t i = 0; i < wanted.values.size(); i++)
    error += std::norm(got.values.at(i) - wanted.values[i]), norm += std::norm(wanted.values[i]);
  return std::sqrt(error) <= tolerance * std::sqrt(norm);
}

struct DeviceMatrix : DeviceArray<Number> {
  int rows, columns;

  DeviceMatrix(const Matrix& a) : DeviceArray(a.narrowed()), rows(a.rows), columns(a.columns) {}
  operator float2*() const { return reinterpret_cast<float2*>(data()); }
  Matrix matrix() const { return {rows, columns, read()}; }
};
