// Work on the coordinates of entries: conversions, and the pattern of a product.
#pragma once

#include "entries.cuh"

namespace culantro::sparse {

DEVICE void packKeys(const KeyArguments& arguments) {
  const Index entry = threadIndex();
  const Keys& keys = arguments.keys;
  if (entry >= keys.count) return;
  const Index line = lineOf(arguments.sparse, entry), place = placeOf(arguments.sparse, entry);
  keys.data[entry] = arguments.placeFirst ? place << keys.shift | line : line << keys.shift | place;
}

/// Leaves offsets to findOffsets.
DEVICE void unpackKeys(const KeyArguments& arguments) {
  const Index entry = threadIndex();
  const Keys& keys = arguments.keys;
  if (entry >= keys.count) return;
  const Index key = keys.data[entry], line = key >> keys.shift;
  if (!arguments.sparse.compressed) set(arguments.sparse.lines, entry, line);
  set(arguments.sparse.places, entry, key - (line << keys.shift));
}

DEVICE void findOffsets(const OffsetArguments& arguments) {
  const Index line = threadIndex();
  if (line + arguments.lengths > arguments.lines) return;
  const auto start = [&](Index wanted) {
    return partitionPoint(arguments.count, [&](Index entry) {
      return get(arguments.sorted, entry) >> arguments.shift < wanted;
    });
  };
  const Index offset = start(line);
  set(arguments.result, line, arguments.lengths ? start(line + 1) - offset : offset);
}

DEVICE void permute(const PermuteArguments& arguments) {
  const Index at = threadIndex();
  if (at >= arguments.count) return;
  const Index source = get(arguments.order, at);
  const int parts = arguments.parts;
  for (int part = 0; part < parts; part++) {
    if (arguments.to.bytes == 1)
      static_cast<char*>(arguments.to.data)[at * parts + part] =
          static_cast<const char*>(arguments.from.data)[source * parts + part];
    else
      set(arguments.to, at * parts + part, get(arguments.from, source * parts + part));
  }
}

/// The entries of A and B whose product is a term.
struct Factors {
  Index a, b;
};

DEVICE Factors factorsOf(const ExpansionArguments& arguments, Index term) {
  const Index entry = partitionPoint(
      arguments.a.entries, [&](Index other) { return arguments.firstTerms[other + 1] <= term; });
  return {entry,
          startOf(arguments.b, placeOf(arguments.a, entry)) + term - arguments.firstTerms[entry]};
}

DEVICE void expand(const ExpansionArguments& arguments) {
  const Sparse &a = arguments.a, &b = arguments.b;
  const Keys& terms = arguments.terms;
  const Index at = threadIndex();
  if (at >= (arguments.step == Expansion::CountTerms ? a.entries : terms.count)) return;
  if (arguments.step == Expansion::CountTerms) {
    arguments.firstTerms[at] = startOf(b, placeOf(a, at) + 1) - startOf(b, placeOf(a, at));
  } else if (arguments.step == Expansion::ListTerms) {
    const Factors factors = factorsOf(arguments, at);
    terms.data[at] = lineOf(a, factors.a) << terms.shift | placeOf(b, factors.b);
  } else {
    arguments.ranks[at] = at == 0 || terms.data[at] != terms.data[at - 1];
  }
}

template <class T>
DEVICE void sumTerms(const ExpansionArguments& arguments) {
  const Keys& terms = arguments.terms;
  const Index first = threadIndex();
  if (first >= terms.count || arguments.ranks[first] == arguments.ranks[first + 1]) return;
  const Index key = terms.data[first], entry = arguments.ranks[first];
  T sum = 0;
  for (Index at = first; at < terms.count && terms.data[at] == key; at++) {
    const Factors factors = factorsOf(arguments, arguments.order[at]);
    sum = multiplyAdd(read<T>(arguments.a.values, factors.a, 0),
                      read<T>(arguments.b.values, factors.b, 0), sum);
  }
  arguments.resultKeys[entry] = key;
  static_cast<T*>(arguments.resultValues)[entry] = sum;
}

} // namespace culantro::sparse
