// Texture fetches and surface accesses. They call the sampler that CUDA sources use, through the
// functions of module/textures.cuh, whose names carry their template arguments.
#include "compiler/ptx/instructions.h"

#include <array>

namespace culantro::ptx {
namespace {

struct Geometry {
  std::string_view name;
  unsigned axes;
  bool isLayered;
  bool isCube;
};

constexpr auto kGeometries = std::to_array<Geometry>({
    {"1d", 1, false, false},
    {"2d", 2, false, false},
    {"3d", 3, false, false},
    {"a1d", 1, true, false},
    {"a2d", 2, true, false},
    {"cube", 3, false, true},
    {"acube", 3, true, true},
});

/// As in textures.cuh.
enum Lookup : uint8_t { Base, Level, Gradient, Fetch, Gather };

/// The first `count` elements of `{a, b, ...}`, from `first` on, and then zeros up to three.
Values readPoint(Site& site, const Operand& vector, Type type, unsigned first, unsigned count) {
  const std::span<const Operand> given =
      vector.kind == Operand::Kind::Vector ? std::span(vector.elements) : std::span(&vector, 1);
  if (given.size() < first + count) site.refuse("too few coordinates");
  Values values(3, site.builder().constant(type, 0));
  for (unsigned i = 0; i < count; ++i) values[i] = site.read(given[first + i], type);
  return values;
}

/// `[object, {layer, coordinates}]`.
struct Place {
  Place(Site& site, size_t index, const Geometry& geometry, Type type) {
    if (!site.builder().isWholeFunction()) site.refuse("an asm statement cannot use textures");
    const Operand& address = site.operand(index);
    if (address.kind != Operand::Kind::Address || address.elements.size() != 2)
      site.refuse("expected an object and coordinates in brackets");
    object = site.read(address.elements[0], kU64);
    const unsigned layers = geometry.isLayered ? 1 : 0;
    layer = readPoint(site, address.elements[1], kU32, 0, layers)[0];
    at = readPoint(site, address.elements[1], type, layers, geometry.axes);
  }

  Value object;
  Value layer;
  Values at;
};

void fetchTexture(Site& site) {
  Builder& builder = site.builder();
  const bool gathers = site.opcode() == "tld4";
  const unsigned channel = gathers ? site.requireIndex("r g b a") : 0;
  const Geometry& geometry = kGeometries.at(
      gathers ? site.requireIndex("2d") + 1 : site.requireIndex("1d 2d 3d a1d a2d cube acube"));
  site.take("base");
  site.require("v4");
  const Type result = site.takeType("u32 s32 f32");
  const Type coordinate = site.takeType(geometry.name == "1d" ? "s32 f32" : "f32");
  const Place place(site, 1, geometry, coordinate);

  Lookup lookup = gathers ? Gather : Base;
  Values extra(6, builder.constant(kF32, 0));
  if (coordinate == kS32) {
    lookup = Fetch;
  } else if (!gathers && site.take("level")) {
    lookup = Level;
    extra[0] = site.read(2, kF32);
  } else if (!gathers && site.take("grad")) {
    lookup = Gradient;
    for (unsigned i = 0; i < 2; ++i)
      std::ranges::copy(readPoint(site, site.operand(2 + i), kF32, 0, geometry.axes),
                        &extra[size_t{3} * i]);
  }

  const Pointer texel = builder.allocate(16, 16, "texel");
  Values arguments{builder.address(texel), place.object,
                   gathers ? builder.u32(channel) : place.layer};
  for (const Value& value : place.at) arguments.push_back(value.as(kF32));
  arguments.insert(arguments.end(), extra.begin(), extra.end());
  builder.call("ptx_texture_" + std::to_string(geometry.isCube ? 0 : geometry.axes) + "_" +
                   std::to_string(lookup) + (result == kF32 ? "_float4" : "_int4"),
               arguments);
  site.writeVector(0, builder.load(texel, result, 4));
}

void accessSurface(Site& site) {
  Builder& builder = site.builder();
  const bool loads = site.opcode() == "suld";
  site.require("b");
  const Geometry& geometry = kGeometries.at(site.requireIndex("1d 2d 3d a1d a2d"));
  site.take("ca cg cs cv wb wt");
  const std::string vector = site.takeOneOf("v2 v4");
  const unsigned count = vector.empty() ? 1 : vector.back() - '0';
  const Type type = site.takeType("b8 b16 b32 b64");
  // In the order of cudaSurfaceBoundaryMode.
  const Value mode = builder.u32(site.requireIndex("zero clamp trap"));
  const Place place(site, loads ? 1 : 0, geometry, kU32);
  const Value address = builder.call("ptx_surface_" + std::to_string(count * type.bits / 8), kU64,
                                     {place.object, place.at[0], place.at[1],
                                      geometry.isLayered ? place.layer : place.at[2], mode});

  if (loads) site.writeVector(0, Values(count, builder.constant(type, 0)));
  builder.when(address != 0, [&] {
    const Pointer element = builder.globalPointer(address);
    if (loads)
      site.writeVector(0, builder.load(element, type, count));
    else
      builder.store(element, site.readVector(1, type, count));
  });
}

constexpr auto kOpcodes = std::to_array<Opcode>({
    {"tex", fetchTexture},
    {"tld4", fetchTexture},
    {"suld", accessSurface},
    {"sust", accessSurface},
});

} // namespace

std::span<const Opcode> textureOpcodes() { return kOpcodes; }

} // namespace culantro::ptx
