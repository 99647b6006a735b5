// cudaCreateChannelDesc<T>: the channel format whose elements are T.
#pragma once
#define __CHANNEL_DESCRIPTOR_H__

#include "cuda_runtime_api.h"

#if defined(__cplusplus)
extern "C++" {

inline cudaChannelFormatDesc __culantro_channels(int count, int bits, cudaChannelFormatKind kind) {
  cudaChannelFormatDesc format = {bits, count > 1 ? bits : 0, count > 2 ? bits : 0,
                                  count > 3 ? bits : 0, kind};
  return format;
}

template <class T>
inline cudaChannelFormatDesc cudaCreateChannelDesc() {
  return __culantro_channels(0, 0, cudaChannelFormatKindNone);
}

#define __CULANTRO_CHANNELS(T, count, kind)                                                        \
  template <>                                                                                      \
  inline cudaChannelFormatDesc cudaCreateChannelDesc<T>() {                                        \
    return __culantro_channels(count, 8 * sizeof(T) / count, cudaChannelFormatKind##kind);         \
  }

#define __CULANTRO_CHANNEL_FAMILY(name, T, kind)                                                   \
  __CULANTRO_CHANNELS(T, 1, kind)                                                                  \
  __CULANTRO_CHANNELS(name##1, 1, kind)                                                            \
  __CULANTRO_CHANNELS(name##2, 2, kind)                                                            \
  __CULANTRO_CHANNELS(name##4, 4, kind)

#if defined(__CHAR_UNSIGNED__)
__CULANTRO_CHANNELS(char, 1, Unsigned)
#else
__CULANTRO_CHANNELS(char, 1, Signed)
#endif
__CULANTRO_CHANNEL_FAMILY(char, signed char, Signed)
__CULANTRO_CHANNEL_FAMILY(uchar, unsigned char, Unsigned)
__CULANTRO_CHANNEL_FAMILY(short, short, Signed)
__CULANTRO_CHANNEL_FAMILY(ushort, unsigned short, Unsigned)
__CULANTRO_CHANNEL_FAMILY(int, int, Signed)
__CULANTRO_CHANNEL_FAMILY(uint, unsigned int, Unsigned)
__CULANTRO_CHANNEL_FAMILY(float, float, Float)

#undef __CULANTRO_CHANNELS
#undef __CULANTRO_CHANNEL_FAMILY

inline cudaChannelFormatDesc cudaCreateChannelDescHalf() {
  return __culantro_channels(1, 16, cudaChannelFormatKindFloat);
}
inline cudaChannelFormatDesc cudaCreateChannelDescHalf1() { return cudaCreateChannelDescHalf(); }
inline cudaChannelFormatDesc cudaCreateChannelDescHalf2() {
  return __culantro_channels(2, 16, cudaChannelFormatKindFloat);
}
inline cudaChannelFormatDesc cudaCreateChannelDescHalf4() {
  return __culantro_channels(4, 16, cudaChannelFormatKindFloat);
}
}
#endif
