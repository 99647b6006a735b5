#include "runtime/solver/spectra.h"

#include "runtime/blas/factors.h"
#include "runtime/blas/launch.h"
#include "runtime/solver/dense.h"
#include "runtime/solver/kernels/arguments.h"

#include <algorithm>
#include <cmath>
#include <numeric>

namespace culantro::solver {
namespace {

using blas::constant;
using blas::Temporary;

constexpr int kMostSweeps = 60;

constinit blas::KernelFamily rotateKernels(kernelModule, "rotate");

bool hasDoubles(const View& view) { return blas::realPart(view.type()) == CUDA_R_64F; }

/// Finds the unitary V that makes the columns of A V orthogonal.
class Rotations {
public:
  /// With `shift`, a Hermitian A first gets so much added to its diagonal that no eigenvalue is
  /// negative, and they become its singular values.
  Rotations(Stream stream, const View& a, bool shift, Order order)
      : stream_(stream), rows_(a.rows), columns_(a.columns), isSorted_(order == Order::Sorted),
        both_(stream, a.type(), rows_ + columns_, columns_),
        sizes_(stream, blas::realPart(a.type()), columns_ + 1, 1) {
    const View product = both_.view().part(0, 0, rows_, columns_);
    assign(stream, a, product);
    assign(stream, blas::kIdentity, both_.view().part(rows_, 0, columns_, columns_));
    // The largest column sum bounds the eigenvalues. Dividing by it keeps squares in range.
    const Reals sums = sweep(true);
    const double bound = std::ranges::max(sums);
    if (!std::ranges::all_of(sums, [](double sum) { return std::isfinite(sum); })) return;
    const double scale = std::ldexp(1.0, std::clamp(std::ilogb(bound), hasDoubles(a) ? -1000 : -120,
                                                    hasDoubles(a) ? 1000 : 120));
    const double added = shift ? bound : 0;
    combine(stream, constant(added / scale), blas::kIdentity, constant(1 / scale), product,
            product);

    Reals squares;
    for (; sweeps_ < kMostSweeps && !converged_; sweeps_++) {
      squares = sweep(false);
      converged_ = squares.back() == 0;
    }
    order_.resize(columns_);
    std::iota(order_.begin(), order_.end(), 0);
    std::ranges::sort(order_, {}, [&](Index j) { return shift ? squares[j] : -squares[j]; });
    values_.resize(columns_);
    for (Index j = 0; j < columns_; j++)
      values_[place(j)] = std::sqrt(squares[order_[j]]) * scale - added;
  }

  [[nodiscard]] bool converged() const { return converged_; }
  [[nodiscard]] int sweeps() const { return sweeps_; }
  /// Where the caller wants the column of rank j. Lengths rise with rank if there was a shift, and
  /// otherwise fall.
  [[nodiscard]] Index place(Index j) const { return isSorted_ ? j : order_[j]; }
  /// The lengths of A V's columns, less the shift, by place.
  [[nodiscard]] const Reals& values() const { return values_; }
  /// Columns of a multiple of A V, and of V, by rank.
  [[nodiscard]] View product(Index j) const { return both_.view().part(0, order_[j], rows_, 1); }
  [[nodiscard]] View vector(Index j) const {
    return both_.view().part(rows_, order_[j], columns_, 1);
  }

private:
  /// Returns RotateArguments::sizes.
  [[nodiscard]] Reals sweep(bool measure) const {
    const View& sizes = sizes_.view();
    core::fillAsync({.destination = sizes.matrix.data, .width = sizes.range().bytes}, stream_);
    const Index pairs = blas::piecesOf(columns_, 2);
    for (int round = 0; round < (measure ? 1 : 2 * pairs - 1); round++)
      rotateKernels.launch(stream_, both_.view().type(), pairs,
                           RotateArguments{both_.view().matrix, sizes.matrix.data,
                                           static_cast<int>(rows_), static_cast<int>(columns_),
                                           round, measure},
                           kPanel);
    return download(stream_, sizes);
  }

  Stream stream_;
  Index rows_, columns_;
  bool isSorted_;
  Temporary both_, sizes_;
  bool converged_ = false;
  int sweeps_ = 0;
  std::vector<Index> order_;
  Reals values_;
};

View columnOf(const View& matrix, Index j) { return matrix.part(0, j, matrix.rows, 1); }

} // namespace

Reals download(Stream stream, const View& vector) {
  const auto read = [&]<typename T>(std::vector<T> values) {
    core::copy({.destination = values.data(),
                .source = vector.matrix.data,
                .width = sizeof(T),
                .height = values.size(),
                .destinationPitch = sizeof(T),
                .sourcePitch = vector.matrix.rowStride * blas::sizeOf(vector.type())},
               stream);
    return Reals(values.begin(), values.end());
  };
  return hasDoubles(vector) ? read(Reals(vector.rows)) : read(std::vector<float>(vector.rows));
}

void upload(Stream stream, const Reals& values, const View& vector) {
  const std::vector<float> floats(values.begin(), values.end());
  core::copy(
      {.destination = vector.matrix.data,
       .source = hasDoubles(vector) ? static_cast<const void*>(values.data()) : floats.data(),
       .width = values.size() * blas::sizeOf(vector.type())},
      stream);
}

std::optional<int> findSingularValues(Stream stream, const View& a, const View& values,
                                      const View& u, const View& vt, Order order) {
  const Rotations rotations(stream, a, false, order);
  if (!rotations.converged()) return std::nullopt;
  upload(stream, rotations.values(), values);
  Reals signs(a.columns, 1);
  if (!u.empty()) {
    // The Q of A V is U but for signs, and has orthogonal columns where A V has none or zeros.
    const Temporary factors(stream, a.type(), a.rows, a.columns),
        tau(stream, a.type(), a.columns, 1);
    for (Index j = 0; j < a.columns; j++)
      assign(stream, rotations.product(j), columnOf(factors.view(), j));
    factorQr(stream, factors.view(), tau.view());
    assign(stream, blas::kIdentity, u);
    multiplyByQ(stream, factors.view(), tau.view(), false, u);
    const Matrix& r = factors.view().matrix;
    signs = download(stream, blas::vector({r.type, r.data, r.columnStride + 1}, a.columns));
    if (order == Order::Unsorted) {
      assign(stream, u.part(0, 0, a.rows, a.columns), factors.view());
      for (Index j = 0; j < a.columns; j++)
        assign(stream, columnOf(factors.view(), j), columnOf(u, rotations.place(j)));
    }
  }
  for (Index j = 0; j < vt.rows; j++)
    combine(stream, constant(signs[j] < 0 ? -1 : 1), rotations.vector(j).conjugated(), {}, {},
            columnOf(vt.transposed(), rotations.place(j)));
  return rotations.sweeps();
}

std::optional<int> findEigenvalues(Stream stream, const View& a, const View& values,
                                   const View& vectors, Order order) {
  const Rotations rotations(stream, a, true, order);
  if (!rotations.converged()) return std::nullopt;
  upload(stream, rotations.values(), values);
  for (Index j = 0; j < vectors.columns; j++)
    assign(stream, rotations.vector(j), columnOf(vectors, rotations.place(j)));
  return rotations.sweeps();
}

} // namespace culantro::solver
