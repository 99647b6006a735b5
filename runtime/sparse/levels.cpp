#include "runtime/sparse/levels.h"

#include <algorithm>
#include <numeric>

namespace culantro::sparse {
namespace {

using Ints = std::vector<int>;

/// Throws unless all are below `bound`.
Ints downloadIntegers(Stream stream, const Integers& array, Index count, Index bound) {
  const auto read = [&]<typename T>(std::vector<T> given) {
    if (array.data && count > 0)
      core::copy({.destination = given.data(), .source = array.data, .width = count * sizeof(T)},
                 stream);
    Ints result;
    for (const Index value : given) {
      requireValid(value >= array.base && value - array.base < bound, "an index is out of range");
      result.push_back(static_cast<int>(value - array.base));
    }
    return result;
  };
  return array.bytes == 8 ? read(std::vector<Index>(count)) : read(Ints(count));
}

Ints linesOfEntries(Stream stream, const Sparse& matrix) {
  if (!matrix.compressed)
    return downloadIntegers(stream, matrix.lines, matrix.entries, matrix.lineCount);
  const Ints offsets =
      downloadIntegers(stream, matrix.lines, matrix.lineCount + 1, matrix.entries + 1);
  requireValid(offsets.front() == 0 && offsets.back() == matrix.entries &&
                   std::ranges::is_sorted(offsets),
               "the offsets do not rise from the first entry to the last");
  Ints lines;
  for (int line = 0; line < matrix.lineCount; line++) lines.resize(offsets[line + 1], line);
  return lines;
}

/// The indices of the keys in stable order, and where each key's run starts. Keys of -1 are
/// dropped.
struct Groups {
  Ints starts, members;

  Groups(const Ints& keys, int bound) : starts(bound + 1) {
    for (const int key : keys) starts[key + 1] += key >= 0;
    std::partial_sum(starts.begin(), starts.end(), starts.begin());
    members.resize(starts.back());
    Ints next = starts;
    for (size_t index = 0; index < keys.size(); index++)
      if (keys[index] >= 0) members[next[keys[index]]++] = static_cast<int>(index);
  }
};

} // namespace

Levels::Levels(Stream stream, const SparseOperand& matrix, bool lower)
    : entries_(matrix.storage.entries) {
  requireValid(matrix.rows() == matrix.columns(), "the matrix is not square");
  requireSupported(std::max(matrix.rows(), entries_) < INT32_MAX,
                   "the matrix has 2^31 rows or entries");
  const auto order = static_cast<int>(matrix.rows());
  Ints rows = linesOfEntries(stream, matrix.storage);
  Ints columns = downloadIntegers(stream, matrix.storage.places, entries_, order);
  if (matrix.linesAreColumns) std::swap(rows, columns);

  Ints diagonals(order, -1);
  for (int entry = 0; entry < entries_; entry++) {
    if (rows[entry] == columns[entry]) diagonals[rows[entry]] = entry;
    if (lower ? rows[entry] <= columns[entry] : rows[entry] >= columns[entry]) rows[entry] = -1;
  }
  const auto missing = std::ranges::find(diagonals, -1);
  firstMissingPivot_ =
      missing == diagonals.end() ? INT32_MAX : static_cast<int>(missing - diagonals.begin());
  const Groups byRow(rows, order);
  Ints keptColumns;
  for (const int entry : byRow.members) keptColumns.push_back(columns[entry]);

  Ints levels(order);
  for (int step = 0; step < order; step++) {
    const int row = lower ? step : order - 1 - step;
    for (int at = byRow.starts[row]; at < byRow.starts[row + 1]; at++)
      levels[row] = std::max(levels[row], levels[keptColumns[at]] + 1);
  }
  const Groups byLevel(levels, order ? std::ranges::max(levels) + 1 : 0);
  levelStarts_ = byLevel.starts;

  const std::pair<const int**, const Ints*> arrays[] = {
      {&triangle_.levelStarts, &byLevel.starts}, {&triangle_.rows, &byLevel.members},
      {&triangle_.offsets, &byRow.starts},       {&triangle_.columns, &keptColumns},
      {&triangle_.sources, &byRow.members},      {&triangle_.diagonals, &diagonals}};
  Ints all{firstMissingPivot_};
  for (const auto& [pointer, array] : arrays) all.insert(all.end(), array->begin(), array->end());
  triangle_.zeroPivot = memory_.emplace(all.size() * sizeof(int)).get<int>();
  core::copy(
      {.destination = triangle_.zeroPivot, .source = all.data(), .width = all.size() * sizeof(int)},
      stream);
  const int* next = triangle_.zeroPivot + 1;
  for (const auto& [pointer, array] : arrays) *pointer = std::exchange(next, next + array->size());
}

bool Levels::fits(const SparseOperand& matrix) const {
  return matrix.storage.entries == entries_ && matrix.rows() == levelStarts_.back() &&
         matrix.columns() == matrix.rows();
}

// A wide level has a launch of its own, and one block takes a run of narrow ones.
void Levels::run(Stream stream, KernelFamily& kernels, LevelArguments arguments) const {
  // Some drivers end long loops.
  constexpr int kLevelsPerLaunch = 1024;
  const auto levels = static_cast<int>(levelStarts_.size() - 1);
  const auto itemsOf = [&](int level) {
    return (levelStarts_[level + 1] - levelStarts_[level]) * arguments.width;
  };
  const auto isNarrow = [&](int level) {
    return level < levels && itemsOf(level) <= 4 * Index{kThreads};
  };
  arguments.triangle = triangle_;
  for (int first = 0; first < levels; first = arguments.endLevel) {
    arguments.firstLevel = first, arguments.endLevel = first + 1;
    while (isNarrow(first) && isNarrow(arguments.endLevel) &&
           arguments.endLevel - first < kLevelsPerLaunch)
      arguments.endLevel++;
    launch(kernels, stream, arguments.matrix.values.type, isNarrow(first) ? 1 : itemsOf(first),
           arguments);
  }
}

std::optional<int> Levels::zeroPivot(Stream stream) const {
  const int row = download(stream, triangle_.zeroPivot);
  return row == INT32_MAX ? std::nullopt : std::optional(row);
}

void Levels::forgetZeroPivots(Stream stream) const {
  core::fillAsync({.destination = triangle_.zeroPivot,
                   .value = static_cast<uint32_t>(firstMissingPivot_),
                   .elementBytes = sizeof(int),
                   .width = 1},
                  stream);
}

} // namespace culantro::sparse
