// ONLY: pocl pocl7 intel
// Level 3, its batched forms and the factorisations against a reference, over random shapes.
#include "reference.h"

static void checkGemm(int m, int n, int k) {
  const auto left = anyOf<cublasOperation_t>(3), right = anyOf<cublasOperation_t>(3);
  const Scalar alpha = anyScalar(), beta = anyScalar();
  const Operand a = matrix(m, k, left), b = matrix(k, n, right), c = matrix(m, n);
  EACH(gemm, left, right, m, n, k, alpha, a, a.ld, b, b.ld, beta, c, c.ld);
  EXPECT_HOLDS(c, alpha * (a.after(left) * b.after(right)) + beta * c);
}

static Dense columnsOf(const Dense& all, int first, int count) {
  return {all.rows, count, [&](int i, int j) { return all(i, first + j); }};
}

static void checkBatched(int m, int n, int k, int count) {
  const auto left = anyOf<cublasOperation_t>(3), right = anyOf<cublasOperation_t>(3);
  const Scalar alpha(anyNumber()), beta = anyScalar();
  const Batch a = batchOf(count, left ? k : m, [&] { return anyDense(m, k).after(left); });
  const Batch b = batchOf(count, right ? n : k, [&] { return anyDense(k, n).after(right); });
  const Batch c = batchOf(count, m, [&] { return anyDense(m, n); });
  EACH(gemmBatched, left, right, m, n, k, alpha, a.pointers, a.ld, b.pointers, b.ld, beta,
       c.pointers, c.ld, count);
  const int increment = between(1, 3);
  const Batch x(count, [&] { return vector(k, increment); }),
      y(count, [&] { return vector(m, 2); });
  EACH(gemvBatched, left, a[0].rows, a[0].columns, alpha, a.pointers, a.ld, x.pointers, x.ld, beta,
       y.pointers, y.ld, count);
  for (int i = 0; i < count; i++) {
    EXPECT_HOLDS(c[i], alpha * (a[i].after(left) * b[i].after(right)) + beta * c[i]);
    EXPECT_HOLDS(y[i], alpha * (a[i].after(left) * x[i]) + beta * y[i]);
  }

  // With one A for all, a strided batch is one wide product.
  const Operand wide = matrix(k, n * count), result = matrix(m, n * count), few = matrix(m, count);
  EACH(gemmStridedBatched, left, CUBLAS_OP_N, m, n, k, alpha, a[0], a.ld, 0, wide, wide.ld,
       n * wide.ld, beta, result, result.ld, n * result.ld, count);
  EXPECT_HOLDS(result, alpha * (a[0].after(left) * wide) + beta * result);
  EACH(gemvStridedBatched, left, a[0].rows, a[0].columns, alpha, a[0], a.ld, 0, wide, 1, wide.ld,
       beta, few, 1, few.ld, count);
  EXPECT_HOLDS(few, alpha * (a[0].after(left) * columnsOf(wide, 0, count)) + beta * few);
}

static void checkSided(int m, int n) {
  const auto side = anyOf<cublasSideMode_t>(2);
  const auto fill = anyOf<cublasFillMode_t>(2);
  const auto operation = anyOf<cublasOperation_t>(3);
  const auto diagonal = anyOf<cublasDiagType_t>(2);
  const auto times = [&](const Dense& square, const Dense& other) {
    return side == CUBLAS_SIDE_LEFT ? square * other : other * square;
  };
  const int order = side == CUBLAS_SIDE_LEFT ? m : n;
  const Scalar alpha = anyScalar(), beta = anyScalar();
  const Operand a = matrix(dominant(order), fill), b = matrix(m, n);
  const Operand c = matrix(m, n), d = matrix(m, n), x = vector(order, between(1, 3));
  EACH(symm, side, fill, m, n, alpha, a, a.ld, b, b.ld, beta, c, c.ld);
  EXPECT_HOLDS(c, alpha * times(a.mirrored(CUBLAS_OP_T), b) + beta * c);
  EITHER(Ssymm, Dsymm, Chemm, Zhemm, side, fill, m, n, alpha, a, a.ld, b, b.ld, beta, d, d.ld);
  EXPECT_HOLDS(d, alpha * times(a.mirrored(CUBLAS_OP_C), b) + beta * d);
  EACH(dgmm, side, m, n, b, b.ld, x, x.ld, c, c.ld);
  EXPECT_HOLDS(c,
               b.map([&](int i, int j) { return b(i, j) * x(side == CUBLAS_SIDE_LEFT ? i : j); }));

  // In place, and undone by the solve.
  EACH(trmm, side, fill, operation, diagonal, m, n, alpha, a, a.ld, b, b.ld, b, b.ld);
  EXPECT_HOLDS(b, alpha * times(a.with(diagonal).after(operation), b));
  EACH(trsm, side, fill, operation, diagonal, m, n, beta, a, a.ld, b, b.ld);
  EXPECT_HOLDS(b, Wide(alpha) * Wide(beta) * b);

  const Batch triangles = batchOf(2, order, [&] { return dominant(order); }, fill);
  const Batch sides = batchOf(2, m, [&] { return anyDense(m, n); });
  EACH(trsmBatched, side, fill, operation, diagonal, m, n, alpha, triangles.pointers, triangles.ld,
       sides.pointers, sides.ld, 2);
  for (int i = 0; i < 2; i++)
    EXPECT(isClose(times(triangles[i].with(diagonal).after(operation), sides[i].fetch()),
                   alpha * sides[i], toleranceOf(precision)));

  const auto other = anyOf<cublasOperation_t>(3);
  const Operand first = matrix(m, n, operation), second = matrix(m, n, other);
  EACH(geam, operation, other, m, n, alpha, first, first.ld, beta, second, second.ld, c, c.ld);
  EXPECT_HOLDS(c, alpha * first.after(operation) + beta * second.after(other));
}

static void checkRankK(int n, int k, cublasOperation_t mirror) {
  const auto fill = anyOf<cublasFillMode_t>(2);
  const auto operation = between(0, 1) ? mirror : CUBLAS_OP_N;
  const cudaDataType plain = mirror == CUBLAS_OP_C ? realType() : precision;
  const Scalar alpha(anyNumber()), factor(anyNumber(plain), plain), beta = anyScalar(plain);
  const Operand a = matrix(n, k, operation), b = matrix(n, k, operation);
  const Operand c = matrix(anyDense(n, n), fill), d = matrix(c, fill), e = matrix(c, fill);
  if (mirror == CUBLAS_OP_C) {
    REAL(Cherk, Zherk, fill, operation, n, k, factor, a, a.ld, beta, c, c.ld);
    REAL(Cher2k, Zher2k, fill, operation, n, k, alpha, a, a.ld, b, b.ld, beta, d, d.ld);
    REAL(Cherkx, Zherkx, fill, operation, n, k, Scalar(factor, precision), a, a.ld, a, a.ld, beta,
         e, e.ld);
  } else {
    EACH(syrk, fill, operation, n, k, factor, a, a.ld, beta, c, c.ld);
    EACH(syr2k, fill, operation, n, k, alpha, a, a.ld, b, b.ld, beta, d, d.ld);
    EACH(syrkx, fill, operation, n, k, factor, a, a.ld, a, a.ld, beta, e, e.ld);
  }
  const Dense left = a.after(operation), old = beta * c.mirrored(mirror);
  const Dense once = factor * (left * left.after(mirror)) + old;
  const Dense half = alpha * (left * b.after(operation).after(mirror));
  EXPECT(c.holds(once) && e.holds(once) && d.holds(half + half.after(mirror) + old));
}

static void checkLu(int n, int columns) {
  constexpr int kCount = 3;
  // Reversed rows need pivoting, and are still well conditioned.
  const Batch a = batchOf(kCount, n, [&] {
    const Dense values = dominant(n);
    return values.map([&](int i, int j) { return values(n - 1 - i, j); });
  });
  const Batch b = batchOf(kCount, n, [&] { return anyDense(n, columns); });
  const Batch inverse = batchOf(kCount, n, [&] { return anyDense(n, n); });
  const Memory pivots(std::vector<int>(n * kCount)), info(std::vector<int>(kCount, 9));
  const auto expectInverses = [&] {
    const Dense identity = (0.0 * a[0]).with(CUBLAS_DIAG_UNIT);
    for (int i = 0; i < kCount; i++)
      EXPECT(isClose(a[i] * inverse[i].fetch(), identity, toleranceOf(precision)));
    EXPECT(info.fetch<int>() == std::vector<int>(kCount));
  };
  if (n <= 32) {
    EACH(matinvBatched, n, a.pointers, a.ld, inverse.pointers, inverse.ld, info, kCount);
    expectInverses();
  }
  const auto operation = anyOf<cublasOperation_t>(3);
  int status = 9;
  EACH(getrfBatched, n, a.pointers, a.ld, pivots, info, kCount);
  EXPECT(pivots.fetch<int>()[n] == n);
  EACH(getrsBatched, operation, n, columns, a.pointers, a.ld, pivots, b.pointers, b.ld, &status,
       kCount);
  EACH(getriBatched, n, a.pointers, a.ld, pivots, inverse.pointers, inverse.ld, info, kCount);
  expectInverses();
  for (int i = 0; i < kCount; i++)
    EXPECT(status == 0 &&
           isClose(a[i].after(operation) * b[i].fetch(), b[i], toleranceOf(precision)));

  const Batch singular = batchOf(
      1, 3, [] { return Dense(3, 3, [](int i, int j) { return j == 1 ? 0 : 1 + i * j; }); });
  EACH(getrfBatched, 3, singular.pointers, singular.ld, nullptr, info, 1);
  EXPECT(info.fetch<int>()[0] == 2);
}

static void checkQr(int m, int n, int columns) {
  const auto tall = [&] {
    const Dense top = dominant(n);
    return Dense(m, n, [&](int i, int j) { return i < n ? top(i, j) : anyNumber() / 4.0; });
  };
  const Batch a = batchOf(2, m, tall), again = batchOf(2, m, tall);
  const Batch tau = batchOf(2, n, [&] { return anyDense(n, 1); });
  const Batch b = batchOf(2, m, [&] { return anyDense(m, columns); });
  const Memory info(std::vector<int>(2, 9));
  int status = 9;
  EACH(geqrfBatched, m, n, a.pointers, a.ld, tau.pointers, &status, 2);
  EACH(gelsBatched, CUBLAS_OP_N, m, n, columns, again.pointers, again.ld, b.pointers, b.ld, &status,
       info, 2);
  EXPECT(status == 0 && info.fetch<int>() == std::vector<int>(2));
  for (int i = 0; i < 2; i++) {
    const Dense factors = a[i].fetch(), scales = tau[i].fetch(), solved = b[i].fetch();
    Dense product = factors.map([&](int r, int c) { return r <= c ? factors(r, c) : 0; });
    for (int j = n - 1; j >= 0; j--) {
      const Dense v(m, 1, [&](int r, int) { return r < j ? 0 : r == j ? 1 : factors(r, j); });
      product = product + -scales(j) * (v * (v.after(CUBLAS_OP_C) * product));
    }
    EXPECT(isClose(product, a[i], toleranceOf(precision)));
    const Dense x(n, columns, [&](int r, int c) { return solved(r, c); });
    const Dense adjoint = again[i].after(CUBLAS_OP_C);
    EXPECT(isClose(adjoint * (again[i] * x), adjoint * b[i], toleranceOf(precision)));
  }
}

int main() {
  return runTrials(6, [](int trial) {
    checkGemm(between(1, 140), between(1, 140), between(1, 70));
    checkGemm(between(1, 4), between(1, 70), between(1, 70));
    // Deep enough to split k on any device.
    if (trial < 2) checkGemm(between(5, 20), between(5, 20), between(4100, 4200));
    checkBatched(between(1, 70), between(1, 20), between(1, 40), between(1, 3));
    checkSided(between(1, 75), between(1, 75));
    checkRankK(between(1, 80), between(1, 30), CUBLAS_OP_T);
    if (isComplex()) checkRankK(between(1, 80), between(1, 30), CUBLAS_OP_C);
    if (trial >= 3) return;
    checkLu(trial == 0 ? 40 : between(1, 20), between(1, 10));
    checkQr(between(12, 40), between(1, 12), between(1, 4));
  });
}
