// The warp-wide matrix instructions, emulated with shuffles.
#include "compiler/ptx/instructions.h"
#include "compiler/ptx/matrix.h"
#include "compiler/ptx/reals.h"

#include <array>

namespace culantro::ptx {
namespace {

Value transposeTile(const Value& word, const Lane& lane) {
  Values halves;
  for (unsigned i = 0; i < 2; ++i) {
    const Value line = (lane.member * 2) + i;
    const Value source = fromLane(word, (line * 4) + (lane.group >> 1));
    halves.push_back((source >> ((lane.group & 1) * 16)).to(kU16));
  }
  return pack(halves);
}

void moveMatrix(Site& site) {
  requireWholeWarp(site);
  site.require("m8n8");
  site.require("trans");
  site.takeType("b16");
  const Lane lane(site.builder());
  site.write(0, transposeTile(site.read(1, kU32), lane));
}

/// ldmatrix and stmatrix: lane 8 * tile + line gives that line's address in shared memory.
void transferMatrix(Site& site) {
  requireWholeWarp(site);
  site.require("m8n8");
  site.takeType("b16");
  site.take("shared shared::cta");
  const unsigned tiles = 1U << site.requireIndex("x1 x2 x4");
  const bool transposed = site.take("trans");
  const bool loads = site.opcode() == "ldmatrix";

  Builder& builder = site.builder();
  const Lane lane(builder);
  const Value offset = builder.address(site.readAddress(loads ? 1 : 0, Space::Shared)).to(kU32);
  Values words = loads ? Values(tiles) : site.readVector(1, kU32, tiles);
  for (unsigned tile = 0; tile < tiles; ++tile) {
    const Value line = fromLane(offset, lane.group + (8 * tile));
    const Pointer pointer = builder.sharedPointer(line + (lane.member * 4));
    if (loads) words[tile] = builder.load(pointer, kU32, 1).front();
    if (transposed) words[tile] = transposeTile(words[tile], lane);
    if (!loads) builder.store(pointer, {words[tile]});
  }
  // On the hardware all lanes have made their accesses before any goes on.
  syncWarp(builder);
  if (loads) site.writeVector(0, words);
}

struct Product {
  unsigned rows = 0;
  unsigned depth = 0;
  Type d, a, b, c;
};

/// Row `line` of A or column `line` of B in the m8n8k4 shape, where a lane holds either four
/// elements of one line, or one element of four lines.
Values voltaLine(const Values& words, bool holdsLines, const Value& line, const Lane& lane) {
  const Value first = (lane.index & 12) + ((line & 4) * 4);
  const auto wordsOf = [&](const Value& source) {
    return pack({fromLane(words[0], source), fromLane(words[1], source)});
  };
  if (holdsLines) return unpack(wordsOf(first + (line & 3)), kF16);
  Values elements;
  for (unsigned k = 0; k < 4; ++k) {
    const Value held = wordsOf(first + k);
    elements.push_back(widen((held >> ((line & 3) * 16)).field(kF16, 0)));
  }
  return elements;
}

/// m8n8k4 on halves: each eight lanes (0-3 with 16-19, and so on) compute a product of their own.
void multiplyVolta(Site& site, const Product& product, bool aByRows, bool bByColumns) {
  if (product.c != product.d) site.refuse("unsupported mix of accumulator types");
  const Lane lane(site.builder());
  const Values a = site.readVector(1, kU32, 2);
  const Values b = site.readVector(2, kU32, 2);
  Values sums = readAccumulators(site, product.c, 8);

  // With floats, bit 1 of an accumulator's index chooses the row and bit 1 of the lane the column.
  const bool floats = product.d == kF32;
  const Value firstRow = ((lane.index >> 2) & 4) + (lane.index & (floats ? 1 : 3));
  std::array<Values, 2> rows{voltaLine(a, aByRows, firstRow, lane)};
  if (floats) rows[1] = voltaLine(a, aByRows, firstRow + 2, lane);
  std::array<Values, 8> columns;
  for (unsigned i = 0; i < 8; ++i) {
    const unsigned column = floats ? i & 5 : i;
    if (columns[column].empty())
      columns[column] = voltaLine(b, bByColumns, (lane.index & (floats ? 2 : 0)) + column, lane);
    sums[i] = addProducts(sums[i], rows[floats ? (i >> 1) & 1 : 0], columns[column], "");
  }
  writeAccumulators(site, product.d, sums);
}

/// The factors by which a block-scaled product multiplies each stretch of A's rows and B's columns.
class BlockScales {
public:
  BlockScales(Site& site, const Lane& lane) {
    if (!site.take("block_scale")) return;
    site.require("kind::mxf4 kind::mxf4nvf4");
    perLine_ = site.takeOneOf("scale_vec::2X scale_vec::4X") == "scale_vec::4X" ? 4 : 2;
    powersOfTwo_ = site.require("ue8m0 ue4m3") == "ue8m0";
    const Values a = site.readVector(5, kU16, 2);
    const Values b = site.readVector(7, kU16, 2);
    for (unsigned i = 0; i < 2; ++i) {
      const Value column = (lane.member * 2) + i;
      rows_[i] = fromLane(site.read(4, kU32), (lane.group * 4) + (a[1] * 2) + i) >> (a[0] * 8);
      columns_[i] = fromLane(site.read(6, kU32), (column * 4) + b[1]) >> (b[0] * 8);
    }
  }

  [[nodiscard]] bool arePresent() const { return perLine_ != 0; }
  /// Each scales the elements of one of a line's eight words.
  void applyToRow(Values& elements, unsigned row, unsigned word) const {
    apply(elements, rows_[row], word);
  }
  void applyToColumn(Values& elements, unsigned column, unsigned word) const {
    apply(elements, columns_[column], word);
  }

private:
  void apply(Values& elements, const Value& scales, unsigned word) const {
    if (perLine_ == 0) return;
    const Value code = scales.field(kU8, word * perLine_ / 8);
    const Value factor = powersOfTwo_ ? widenE8m0(code) : widen(code.as({Type::Kind::E4M3, 8}));
    for (Value& element : elements) element = element * factor;
  }

  unsigned perLine_ = 0;
  bool powersOfTwo_ = false;
  std::array<Value, 2> rows_, columns_;
};

/// A lane's accumulators are, for each tile of rows, columns 2 * member and the next in row
/// `group`.
void multiplyTiles(Site& site, const Product& product) {
  const Type word = product.a == kF64 ? kF64 : kU32;
  const unsigned rowTiles = product.rows / 8;
  const unsigned depthTiles = product.depth * product.a.bits / (4 * word.bits);
  if (depthTiles == 0 || depthTiles > 4) site.refuse("the shape does not suit the types");
  const std::string bitwise = product.a.bits == 1 ? site.require("xor and") : "";
  if (!bitwise.empty()) site.require("popc");
  const bool saturates = !product.d.isReal() && site.take("satfinite");

  const Lane lane(site.builder());
  const BlockScales scales(site, lane);
  const Values a = site.readVector(1, word, rowTiles * depthTiles);
  const Values b = site.readVector(2, word, depthTiles);
  const Values start = readAccumulators(site, product.c, 2 * rowTiles);
  Values sums = saturates ? Values(start.size(), site.builder().constant(kS32, 0)) : start;

  // dp4a takes four bytes as they are, in a fraction of the code.
  const bool dotsWords = !product.d.isReal() && product.a.bits == 8;
  const auto elementsOf = [&](const Value& held, Type type) {
    return dotsWords ? Values{held} : unpack(held, type);
  };
  const auto addDotProduct = [&](const Value& sum, const Values& row, const Values& column) {
    if (!dotsWords) return addProducts(sum, row, column, bitwise);
    const auto isSigned = [&](Type type) { return site.builder().u32(type.isSigned() ? 1 : 0); };
    return pureCall("dp4a", kU32,
                    {row[0], column[0], sum.asUnsigned(), isSigned(product.a), isSigned(product.b)})
        .as(kS32);
  };
  const bool asLoop = site.builder().isWholeFunction() && !scales.arePresent();
  for (unsigned depth = 0; depth < depthTiles; ++depth) {
    forEachMember(sums, asLoop, [&](const Value& member) {
      const unsigned step = (4 * depth) + member.constant().value_or(0);
      std::array<Values, 2> rows;
      std::array<Values, 2> columns;
      for (unsigned i = 0; i < rowTiles; ++i) {
        rows[i] =
            elementsOf(fromLane(a[(depth * rowTiles) + i], (lane.group * 4) + member), product.a);
        scales.applyToRow(rows[i], i, step);
      }
      for (unsigned i = 0; i < 2; ++i) {
        columns[i] =
            elementsOf(fromLane(b[depth], (lane.member * 8) + (member + (4 * i))), product.b);
        scales.applyToColumn(columns[i], i, step);
      }
      for (size_t i = 0; i < sums.size(); ++i)
        sums[i] = addDotProduct(sums[i], rows[i / 2], columns[i % 2]);
    });
  }
  for (size_t i = 0; i < sums.size() && saturates; ++i)
    sums[i] = intrinsic("sadd.sat", {sums[i], start[i]});
  writeAccumulators(site, product.d, sums);
}

Product takeProduct(Site& site) {
  const std::string shape = site.require("m8n8k4 m8n8k16 m8n8k32 m8n8k128 m16n8k4 m16n8k8 m16n8k16 "
                                         "m16n8k32 m16n8k64 m16n8k128 m16n8k256");
  Product product{.rows = shape.starts_with("m8") ? 8U : 16U,
                  .depth = static_cast<unsigned>(std::stoul(shape.substr(shape.find('k') + 1))),
                  .d = site.takeType("f16 f32 f64 s32")};
  std::string_view inputs = "f16 bf16 tf32 e4m3 e5m2 e2m1";
  std::string_view accumulators = "f16 f32";
  if (product.d == kF64) inputs = accumulators = "f64";
  if (product.d == kS32) {
    inputs = "s8 u8 s4 u4 b1";
    accumulators = "s32";
  }
  product.a = site.takeType(inputs);
  product.b = site.takeType(inputs);
  product.c = site.takeType(accumulators);
  if (product.a.bits != product.b.bits) site.refuse("the factors' types differ in width");
  return product;
}

void multiplyMatrices(Site& site) {
  if (site.take("sp sp::ordered_metadata")) site.refuse("sparse matrices are not supported");
  requireWholeWarp(site);
  const Product product = takeProduct(site);
  const bool aByRows = site.require("row col") == "row";
  const bool bByColumns = site.require("row col") == "col";
  if (product.a == kF16 && product.rows == 8 && product.depth == 4)
    multiplyVolta(site, product, aByRows, bByColumns);
  else if (aByRows && bByColumns)
    multiplyTiles(site, product);
  else
    site.refuse("this shape needs '.row.col'");
}

constexpr auto kOpcodes = std::to_array<Opcode>({
    {"mma", multiplyMatrices},
    {"ldmatrix", transferMatrix},
    {"stmatrix", transferMatrix},
    {"movmatrix", moveMatrix},
});

} // namespace

std::span<const Opcode> matrixOpcodes() { return kOpcodes; }

} // namespace culantro::ptx
