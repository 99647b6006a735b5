// wmma. PTX leaves its fragments' layout open; ours are mma's tiles. A lane's words of A and B go
// through the tiles across the matrix and then along its depth. Its accumulators are two
// neighbours in a row, for the tiles down a column and then across.
#include "compiler/ptx/instructions.h"
#include "compiler/ptx/matrix.h"

#include <array>

namespace culantro::ptx {
namespace {

constexpr std::string_view kFactorTypes = "f16 bf16 tf32 f64 s8 u8 s4 u4 b1";
constexpr std::string_view kSumTypes = "f16 f32 f64 s32";

struct Shape {
  explicit Shape(Site& site) {
    site.require("sync");
    site.take("aligned");
    const std::string name =
        site.require("m16n16k16 m8n32k16 m32n8k16 m16n16k8 m8n8k4 m8n8k32 m8n8k128");
    rows = std::stoul(name.substr(1));
    columns = std::stoul(name.substr(name.find('n') + 1));
    depth = std::stoul(name.substr(name.find('k') + 1));
  }

  unsigned rows;
  unsigned columns;
  unsigned depth;
};

/// A or B, whose `lines` are its rows or its columns.
struct Factor {
  Factor(Site& site, Type element, unsigned lines, unsigned depth)
      : element(element), word(element == kF64 ? kF64 : kU32), lineTiles(lines / 8),
        depthTiles(depth * element.bits / (4 * word.bits)) {
    if (depthTiles == 0 || depthTiles > 2 || words() > 8)
      site.refuse("the shape does not suit the types");
  }

  [[nodiscard]] unsigned words() const { return lineTiles * depthTiles; }
  /// Halves always take eight, so the words repeat.
  [[nodiscard]] unsigned registers() const { return element == kF16 ? 8 : words(); }

  Type element;
  Type word;
  unsigned lineTiles;
  unsigned depthTiles;
};

/// A matrix in memory, seen as lines and places along them.
class Matrix {
public:
  Matrix(Site& site, size_t operand, Type element, bool linesAreContiguous, unsigned denseStride)
      : start_(site.readAddress(operand, site.takeSpace())), bits_(element.bits),
        stride_(site.operandCount() > 2 ? site.read(2, kU32) : site.builder().u32(denseStride)),
        linesAreContiguous_(linesAreContiguous) {}

  [[nodiscard]] Pointer at(const Value& line, const Value& place) const {
    const Value index = ((linesAreContiguous_ ? line : place).to(kU64) * stride_) +
                        (linesAreContiguous_ ? place : line);
    return line.builder().advance(start_, bits_ >= 8 ? index * (bits_ / 8) : index / (8 / bits_));
  }

private:
  Pointer start_;
  unsigned bits_;
  Value stride_;
  bool linesAreContiguous_;
};

void loadFactor(Site& site, const Shape& shape, bool isA) {
  Builder& builder = site.builder();
  const bool contiguous = (site.require("row col") == "row") == isA;
  const unsigned lines = isA ? shape.rows : shape.columns;
  const Factor factor(site, site.takeType(kFactorTypes), lines, shape.depth);
  if (!contiguous && factor.element.bits < 8) site.refuse("this type needs the other layout");
  const Matrix matrix(site, 1, factor.element, contiguous, contiguous ? shape.depth : lines);
  const unsigned perWord = factor.word.bits / factor.element.bits;
  const Type piece = contiguous ? factor.word.asUnsigned() : factor.element.asUnsigned();
  const Lane lane(builder);
  Values words;
  for (unsigned i = 0; i < factor.words(); ++i) {
    const Value line = lane.group + (8 * (i % factor.lineTiles));
    const Value first = (lane.member + (4 * (i / factor.lineTiles))) * perWord;
    Values pieces;
    for (unsigned k = 0; k < factor.word.bits / piece.bits; ++k)
      pieces.push_back(builder.load(matrix.at(line, first + k), piece, 1).front());
    words.push_back(pack(pieces));
  }
  for (unsigned i = 0; words.size() < factor.registers(); ++i) words.push_back(Value(words[i]));
  site.writeVector(0, words);
}

void transferSums(Site& site, const Shape& shape, bool loads) {
  Builder& builder = site.builder();
  const bool byRows = site.require("row col") == "row";
  const Type type = site.takeType(kSumTypes).asUnsigned();
  const Matrix matrix(site, loads ? 1 : 0, type, byRows, byRows ? shape.columns : shape.rows);
  const unsigned count = shape.rows * shape.columns / 32;
  const unsigned perRegister = type.bits == 16 ? 2 : 1;
  const Lane lane(builder);
  Values registers =
      loads ? Values(count / perRegister)
            : site.readVector(1, type.withBits(type.bits * perRegister), count / perRegister);
  for (unsigned r = 0; r < registers.size(); ++r) {
    Values pieces;
    for (unsigned part = 0; part < perRegister; ++part) {
      const unsigned i = (r * perRegister) + part;
      const Value row = lane.group + (8 * (i / 2 % (shape.rows / 8)));
      const Value column = (lane.member * 2) + ((8 * (i / 2 / (shape.rows / 8))) + (i % 2));
      if (loads)
        pieces.push_back(builder.load(matrix.at(row, column), type, 1).front());
      else
        builder.store(matrix.at(row, column), {registers[r].field(type, part)});
    }
    if (loads) registers[r] = pack(pieces);
  }
  if (loads) site.writeVector(0, registers);
}

void multiply(Site& site, const Shape& shape) {
  // Loading has put both layouts in one order.
  site.require("row col");
  site.require("row col");
  site.take("rn");
  const Type d = site.takeType(kSumTypes);
  // A product of halves names only the types of D and C.
  const bool isHalfProduct = site.peekType() == kF16 || site.peekType() == kF32;
  const Factor a(site, isHalfProduct ? kF16 : site.takeType(kFactorTypes), shape.rows, shape.depth);
  const Factor b(site, isHalfProduct ? kF16 : site.takeType(kFactorTypes), shape.columns,
                 shape.depth);
  const Type c = site.takeType(d == kF16 || d == kF32 ? "f16 f32" : d == kF64 ? "f64" : "s32");
  if (a.element.bits != b.element.bits || a.element.isReal() != d.isReal() ||
      b.element.isReal() != d.isReal() || (a.element == kF64) != (d == kF64))
    site.refuse("the types do not suit each other");
  const std::string bitwise = a.element.bits == 1 ? site.require("xor and") : "";
  if (!bitwise.empty()) site.require("popc");
  const bool saturates = d == kS32 && site.take("satfinite");

  const Lane lane(site.builder());
  const Values left = site.readVector(1, a.word, a.registers());
  const Values right = site.readVector(2, b.word, b.registers());
  const Values start = readAccumulators(site, c, shape.rows * shape.columns / 32);
  Values sums = saturates ? Values(start.size(), site.builder().constant(kS32, 0)) : start;
  for (unsigned depth = 0; depth < a.depthTiles; ++depth) {
    forEachMember(sums, true, [&](const Value& member) {
      std::vector<Values> rows;
      for (unsigned tile = 0; tile < a.lineTiles; ++tile)
        rows.push_back(unpack(
            fromLane(left[(depth * a.lineTiles) + tile], (lane.group * 4) + member), a.element));
      for (unsigned j = 0; j < 2 * b.lineTiles; ++j) {
        const Value holder = (lane.member * 8) + (member + (4 * (j % 2)));
        const Values column =
            unpack(fromLane(right[(depth * b.lineTiles) + (j / 2)], holder), b.element);
        for (unsigned tile = 0; tile < a.lineTiles; ++tile) {
          Value& sum = sums[(2 * ((j / 2 * a.lineTiles) + tile)) + (j % 2)];
          sum = addProducts(sum, rows[tile], column, bitwise);
        }
      }
    });
  }
  for (size_t i = 0; i < sums.size() && saturates; ++i)
    sums[i] = intrinsic("sadd.sat", {sums[i], start[i]});
  writeAccumulators(site, d, sums);
}

void operate(Site& site) {
  const std::string operation = site.require("load store mma");
  const Shape shape(site);
  if (operation == "mma") return multiply(site, shape);
  // The warp acts as one, so a lane may read what another has just written.
  syncWarp(site.builder());
  const std::string matrix = site.require(operation == "load" ? "a b c" : "d");
  if (matrix == "a" || matrix == "b")
    loadFactor(site, shape, matrix == "a");
  else
    transferSums(site, shape, matrix == "c");
  syncWarp(site.builder());
}

constexpr auto kOpcodes = std::to_array<Opcode>({{"wmma", operate}});

} // namespace

std::span<const Opcode> wmmaOpcodes() { return kOpcodes; }

} // namespace culantro::ptx
