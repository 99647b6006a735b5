// What the host passes to cuSPARSE's kernels. Also compiled as C++.
#pragma once

#include "runtime/blas/kernels/operands.h"

namespace culantro::sparse {

using blas::Index;
using blas::kThreads;
using blas::Matrix;
using blas::Scalar;
using blas::Type;

/// An array of integers of any width, which count from `base`. With no width there is no array,
/// and element i is i * step.
struct Integers {
  void* data = nullptr;
  int bytes = 0;
  int base = 0;
  Index step = 0;
};

/// Entries in lines, which are the rows of CSR and COO and the columns of CSC. Kernels see the
/// lines as rows, so the host transposes the other operands to match.
struct Sparse {
  Integers lines;  ///< Where each starts if `compressed`, and otherwise each entry's line.
  Integers places; ///< Each entry's position along its line.
  Matrix values;   ///< A vector.
  Index lineCount = 0;
  Index placeCount = 0;
  Index entries = 0;
  Index lineBatchStride = 0; ///< `places` has the batch stride of `values`.
  bool compressed = false;
};

/// C = alpha A B + beta C, for one of them sparse.
struct ProductArguments {
  Sparse sparse;
  Matrix left, right; ///< The dense ones, in that order.
  Scalar alpha, beta;
  Index width = 0; ///< The dimension that the sparse matrix does not have.
  Index batch = 1;
  int laneShift = 0;    ///< 2^laneShift threads share a sum.
  Index longLength = 0; ///< A whole block may share a longer line.
};

/// How many entries one thread takes in a product that adds atomically.
inline constexpr int kRun = 4;

enum class Exchange : unsigned char { Gather, Scatter, AddScaled };

struct ExchangeArguments {
  Exchange exchange;
  Sparse sparse;
  Matrix dense;
  Scalar alpha;
};

/// How many elements one thread takes in a search for nonzeros.
inline constexpr Index kChunk = 64;

/// An entry's coordinates in one number, the first above the low `shift` bits.
struct Keys {
  Index* data = nullptr;
  Index count = 0;
  int shift = 0;
};

/// Counts each chunk's nonzeros; or, given room for keys, lists them where the counts say.
struct NonzeroArguments {
  Matrix dense;
  Index rows = 0, columns = 0;
  Index* counts = nullptr;
  Keys keys;
};

struct KeyArguments {
  Sparse sparse;
  Keys keys;
  bool placeFirst = false;
};

struct OffsetArguments {
  Integers sorted;
  Index count = 0;
  int shift = 0;
  Integers result;
  Index lines = 0;
  bool lengths = false; ///< Instead of offsets.
};

/// to[i] = from[order[i]], for elements of `parts` integers.
struct PermuteArguments {
  Integers from, to, order;
  Index count = 0;
  int parts = 1;
};

/// A block sums one chunk; to `spread`, it also replaces each element by the sum of those before
/// it.
struct ScanArguments {
  Index* values = nullptr;
  Index count = 0;
  Index chunkLength = 0;
  const Index* bases = nullptr; ///< What each chunk's sums start from; optional.
  Index* totals = nullptr;      ///< Gets each chunk's sum; optional.
  bool spread = false;
};

/// A sorting block has a thread for each value of a digit, and takes this many keys.
inline constexpr int kDigitBits = 8, kSortedPerBlock = 4 * kThreads;
static_assert(1 << kDigitBits == kThreads);

/// One pass of a radix sort.
struct SortArguments {
  const Index* keys = nullptr;
  Integers order;
  Index count = 0;
  int bit = 0;
  /// By digit, then block: how many keys have it, and after the scan, how many in earlier blocks.
  Index* counts = nullptr;
  const Index* totals = nullptr; ///< By digit.
  Index* newKeys = nullptr;
  Index* newOrder = nullptr;
};

/// The steps of a product of two CSR matrices, whose terms are numbered by A's entry and then B's.
enum class Expansion : unsigned char { CountTerms, ListTerms, MarkFirsts };

struct ExpansionArguments {
  Expansion step;
  Sparse a, b;
  Index* firstTerms = nullptr; ///< For each of A's entries.
  Keys terms;
  const Index* order = nullptr; ///< Each term's number, once their keys are sorted.
  Index* ranks = nullptr;       ///< Which entry of the result a sorted term begins.
  Index* resultKeys = nullptr;
  void* resultValues = nullptr;
};

/// One triangle of a matrix as CSR without its diagonal, with the rows in levels. A row depends
/// only on rows of earlier levels.
struct Triangle {
  const int* levelStarts = nullptr;
  const int* rows = nullptr;
  const int* offsets = nullptr;
  const int* columns = nullptr;
  const int* sources = nullptr;   ///< Where each entry's value is.
  const int* diagonals = nullptr; ///< The same for each row's diagonal, or -1.
  int* zeroPivot = nullptr;       ///< The first row whose pivot has been zero.
};

/// Several levels need a launch of one block.
struct LevelArguments {
  Triangle triangle;
  Sparse matrix;
  Matrix unknowns;
  Index width = 1;
  bool unitDiagonal = false;
  bool cholesky = false;
  int firstLevel = 0, endLevel = 0;
};

} // namespace culantro::sparse
