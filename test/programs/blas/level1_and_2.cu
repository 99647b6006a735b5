// ONLY: pocl pocl7 intel
// Levels 1 and 2 against a reference, over random sizes, increments, offsets and storage formats.
#include "reference.h"

static void checkMaps(int n) {
  const Scalar alpha(anyNumber()), real(anyNumber(realType()), realType());
  {
    const Operand x = vector(n), y = vector(n), z = vector(n), w = vector(n, between(1, 3));
    EACH(axpy, n, alpha, x, x.ld, y, y.ld);
    EXPECT_HOLDS(y, alpha * x + y);
    EACH(copy, n, x, x.ld, y, y.ld);
    EACH(swap, n, y, y.ld, z, z.ld);
    EXPECT(y.holds(z) && z.holds(x));
    EACH(scal, n, alpha, w, w.ld);
    EITHER(Sscal, Dscal, Csscal, Zdscal, n, real, w, w.ld);
    EXPECT_HOLDS(w, Wide(real) * Wide(alpha) * w);
  }
  const Operand x = vector(n), y = vector(n);
  EACH(rot, n, x, x.ld, y, y.ld, real, alpha);
  EXPECT(x.holds(real * x + alpha * y) && y.holds(real * y + -std::conj(Wide(alpha)) * x));
}

static void checkReductions(int n) {
  const Operand x = vector(n, between(1, 3)), y = vector(n);
  const Scalar result(7), real(7, realType()), index(7, CUDA_R_32I);
  const double tolerance = 10 * toleranceOf(precision);
  EITHER(Sdot, Ddot, Cdotu, Zdotu, n, x, x.ld, y, y.ld, result);
  EXPECT_HOLDS(result, (x.after(CUBLAS_OP_T) * y)(0), tolerance);
  EITHER(Sdot, Ddot, Cdotc, Zdotc, n, x, x.ld, y, y.ld, result);
  EXPECT_HOLDS(result, (x.after(CUBLAS_OP_C) * y)(0), tolerance);
  EITHER(Snrm2, Dnrm2, Scnrm2, Dznrm2, n, x, x.ld, real);
  EXPECT_HOLDS(real, std::sqrt((x.after(CUBLAS_OP_C) * x)(0)));

  const auto size = [&](int i) {
    const double sum = std::abs(x(i).real()) + std::abs(x(i).imag());
    return isDouble() ? sum : float(sum);
  };
  double sum = 0;
  int largest = 0, smallest = 0;
  for (int i = 0; i < n; i++) {
    sum += size(i);
    if (size(i) > size(largest)) largest = i;
    if (size(i) < size(smallest)) smallest = i;
  }
  EITHER(Sasum, Dasum, Scasum, Dzasum, n, x, x.ld, real);
  EXPECT_HOLDS(real, sum);
  EITHER(Isamax, Idamax, Icamax, Izamax, n, x, x.ld, index);
  EXPECT_HOLDS(index, largest + 1);
  EITHER(Isamin, Idamin, Icamin, Izamin, n, x, x.ld, index);
  EXPECT_HOLDS(index, smallest + 1);
}

/// A constructed rotation zeroes the second element.
static void checkGivens() {
  const Scalar a(anyNumber()), b(anyNumber()), cosine(0, realType()), sine(0);
  const Operand x = vector(single(a)), y = vector(single(b));
  EACH(rotg, a, b, cosine, sine);
  EACH(rot, 1, x, 1, y, 1, cosine, sine);
  EXPECT(y.holds(single(0)) && a.holds(x.fetch()(0)));
  if (isComplex()) return;

  const Scalar d1(std::pow(10, between(-9, 9))), d2(between(1, 9)), first(1.5), second(-2);
  const Operand u = vector(single(first)), v = vector(single(second));
  const Operand onDevice = vector(5, 1);
  double onHost[5];
  void* parameters = scalarsOnDevice ? static_cast<void*>(onDevice) : onHost;
  struct {
    void* address;
    operator float*() const { return static_cast<float*>(address); }
    operator double*() const { return static_cast<double*>(address); }
  } transform{parameters};
  REAL(Srotmg, Drotmg, d1, d2, first, second, transform);
  REAL(Srotm, Drotm, 1, u, 1, v, 1, transform);
  EXPECT(v.holds(single(0)) && first.holds(u.fetch()(0)));
}

static Operand banded(const Dense& values, int below, int above) {
  const int ld = below + above + between(1, 2);
  return {values, ld, [=](int i, int j) {
            return i - j > below || j - i > above ? -1 : above + i - j + long(j) * ld;
          }};
}

static Operand packed(const Dense& values, cublasFillMode_t fill) {
  const long n = values.rows;
  return {values, 0, [=](int i, int j) {
            if (!isIn(fill, i, j)) return -1L;
            return i + j * (fill == CUBLAS_FILL_MODE_UPPER ? j + 1 : 2 * n - j - 1) / 2;
          }};
}

static void checkGeneral(int m, int n) {
  const auto operation = anyOf<cublasOperation_t>(3);
  const Scalar alpha = anyScalar(), beta = anyScalar();
  const int below = between(0, 9), above = between(0, 9);
  const Operand a = matrix(m, n), band = banded(a, below, above);
  const Operand x = vector(operation ? m : n), y = vector(operation ? n : m), z = vector(y.rows);
  EACH(gemv, operation, m, n, alpha, a, a.ld, x, x.ld, beta, y, y.ld);
  EXPECT_HOLDS(y, alpha * (a.after(operation) * x) + beta * y);
  EACH(gbmv, operation, m, n, below, above, alpha, band, band.ld, x, x.ld, beta, z, z.ld);
  EXPECT_HOLDS(z, alpha * (band.after(operation) * x) + beta * z);

  const Operand u = vector(m), v = vector(n);
  EITHER(Sger, Dger, Cgeru, Zgeru, m, n, alpha, u, u.ld, v, v.ld, a, a.ld);
  EITHER(Sger, Dger, Cgerc, Zgerc, m, n, beta, u, u.ld, v, v.ld, a, a.ld);
  EXPECT_HOLDS(a, a + u * (alpha * v.after(CUBLAS_OP_T) + beta * v.after(CUBLAS_OP_C)));
}

static void checkSymmetric(int n) {
  const auto fill = anyOf<cublasFillMode_t>(2);
  const int width = between(0, 40);
  const Scalar alpha(anyNumber()), beta = anyScalar(), real(anyNumber(realType()), realType());
  const Operand a = matrix(anyDense(n, n), fill), pack = packed(a, fill);
  const Operand band = banded(a, fill ? 0 : width, fill ? width : 0), x = vector(n);
  const Operand y[] = {vector(n), vector(n), vector(n), vector(n)};
  EACH(symv, fill, n, alpha, a, a.ld, x, x.ld, beta, y[0], y[0].ld);
  EITHER(Ssymv, Dsymv, Chemv, Zhemv, fill, n, alpha, a, a.ld, x, x.ld, beta, y[1], y[1].ld);
  EITHER(Sspmv, Dspmv, Chpmv, Zhpmv, fill, n, alpha, pack, x, x.ld, beta, y[2], y[2].ld);
  EITHER(Ssbmv, Dsbmv, Chbmv, Zhbmv, fill, n, width, alpha, band, band.ld, x, x.ld, beta, y[3],
         y[3].ld);
  for (int i = 0; i < 4; i++)
    EXPECT_HOLDS(y[i], alpha * ((i == 3 ? band : a).mirrored(i ? CUBLAS_OP_C : CUBLAS_OP_T) * x) +
                           beta * y[i]);

  const Operand v = vector(n), plain = matrix(a, fill);
  EITHER(Ssyr, Dsyr, Cher, Zher, fill, n, real, x, x.ld, a, a.ld);
  EITHER(Ssyr2, Dsyr2, Cher2, Zher2, fill, n, alpha, x, x.ld, v, v.ld, a, a.ld);
  EITHER(Sspr, Dspr, Chpr, Zhpr, fill, n, real, x, x.ld, pack);
  EITHER(Sspr2, Dspr2, Chpr2, Zhpr2, fill, n, alpha, x, x.ld, v, v.ld, pack);
  EACH(syr, fill, n, beta, x, x.ld, plain, plain.ld);
  EACH(syr2, fill, n, alpha, x, x.ld, v, v.ld, plain, plain.ld);
  const auto updated = [&](cublasOperation_t mirror, Wide factor) {
    const Dense half = alpha * (x * v.after(mirror));
    return a.mirrored(mirror) + factor * (x * x.after(mirror)) + half + half.after(mirror);
  };
  EXPECT(a.holds(updated(CUBLAS_OP_C, real)) && pack.holds(updated(CUBLAS_OP_C, real)));
  EXPECT_HOLDS(plain, updated(CUBLAS_OP_T, beta));

  const Operand repacked = packed(anyDense(n, n), fill);
  EACH(tpttr, fill, n, pack, plain, plain.ld);
  EACH(trttp, fill, n, plain, plain.ld, repacked);
  EXPECT(plain.holds(pack.fetch()) && repacked.holds(pack.fetch()));
}

/// Each solve undoes the product before it.
static void checkTriangular(int n) {
  const auto fill = anyOf<cublasFillMode_t>(2);
  const auto operation = anyOf<cublasOperation_t>(3);
  const auto diagonal = anyOf<cublasDiagType_t>(2);
  const int width = between(0, 40);
  const Operand a = matrix(dominant(n), fill), pack = packed(a, fill);
  const Operand band = banded(a, fill ? 0 : width, fill ? width : 0);
  const Operand x = vector(n), y = vector(n), z = vector(n);
  EACH(trmv, fill, operation, diagonal, n, a, a.ld, x, x.ld);
  EACH(tpmv, fill, operation, diagonal, n, pack, y, y.ld);
  EACH(tbmv, fill, operation, diagonal, n, width, band, band.ld, z, z.ld);
  EXPECT_HOLDS(x, a.with(diagonal).after(operation) * x);
  EXPECT_HOLDS(y, a.with(diagonal).after(operation) * y);
  EXPECT_HOLDS(z, band.with(diagonal).after(operation) * z);
  EACH(trsv, fill, operation, diagonal, n, a, a.ld, x, x.ld);
  EACH(tpsv, fill, operation, diagonal, n, pack, y, y.ld);
  EACH(tbsv, fill, operation, diagonal, n, width, band, band.ld, z, z.ld);
  EXPECT(x.holds(x) && y.holds(y) && z.holds(z));
}

int main() {
  return runTrials(9, [](int trial) {
    const int length = trial < 2 ? between(2049, 6000) : between(1, 300);
    checkMaps(length);
    checkReductions(length);
    checkGivens();
    // A long and narrow matrix makes gemv split its sums.
    if (trial < 4) checkGeneral(trial % 2 ? 5000 : 3, trial % 2 ? 3 : 5000);
    checkGeneral(between(1, 90), between(1, 90));
    checkSymmetric(between(1, 70));
    checkTriangular(trial == 0 ? 100 : between(1, 70));
  });
}
