// What a texture or surface object points at. Kernels sample in software, so an object's value is
// the device address of one of these records, which the runtime writes when it creates the object.
// Built programs read this layout: it may grow only through `reserved`.
#pragma once

enum culantroChannelKind {
  culantroChannelSigned = 0,
  culantroChannelUnsigned = 1,
  culantroChannelFloat = 2
};

/// The values of cudaTextureAddressMode.
enum culantroAddressMode {
  culantroAddressWrap = 0,
  culantroAddressClamp = 1,
  culantroAddressMirror = 2,
  culantroAddressBorder = 3
};

enum culantroTextureFlag {
  culantroTextureLinearFilter = 1,
  culantroTextureNormalizedCoordinates = 2,
  /// Integers of 8 and 16 bits are read as floats in [0, 1] or [-1, 1].
  culantroTextureNormalizedRead = 4,
  culantroTextureSrgb = 8,
  culantroTextureLinearMipmapFilter = 16
};

/// One mipmap level. Texel (x, y, z) is at data + (z * height + y) * rowBytes + x * its size.
struct culantroTextureLevel {
  /// A device address. It and `rowBytes` are multiples of the texel's size.
  unsigned long long data;
  unsigned long long rowBytes;
  /// In texels, and 1 where unused. `depth` also counts layers, six to a cubemap.
  unsigned width, height, depth;
  unsigned reserved;
};

struct culantroTextureDescriptor {
  unsigned char channelKind;  ///< A culantroChannelKind.
  unsigned char channelBytes; ///< 1, 2 or 4; a float of 2 is a half.
  unsigned char channels;     ///< 1, 2 or 4.
  unsigned char flags;        ///< culantroTextureFlag bits.
  /// culantroAddressMode for x, y and z. Without normalised coordinates, wrap and mirror clamp.
  unsigned char addressMode[3];
  unsigned char levelCount;
  unsigned reserved[3];
  float levelBias, minLevel, maxLevel;
  float borderColor[4];
  /// The other `levelCount - 1` levels follow in memory.
  struct culantroTextureLevel level;
};
