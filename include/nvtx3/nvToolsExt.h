// NVTX marks ranges for NVIDIA's profilers. As with no profiler attached, nothing happens.
#pragma once

#include <stddef.h>
#include <stdint.h>

#define NVTX_VERSION 3
#define NVTX_API
#define NVTX_SUCCESS 0
#define NVTX_FAIL 1
#define NVTX_NO_PUSH_POP_TRACKING (-2)

typedef uint64_t nvtxRangeId_t;
typedef struct nvtxDomainRegistration_st* nvtxDomainHandle_t;
typedef struct nvtxStringRegistration_st* nvtxStringHandle_t;

typedef enum nvtxColorType_t { NVTX_COLOR_UNKNOWN = 0, NVTX_COLOR_ARGB = 1 } nvtxColorType_t;

typedef enum nvtxMessageType_t {
  NVTX_MESSAGE_UNKNOWN = 0,
  NVTX_MESSAGE_TYPE_ASCII = 1,
  NVTX_MESSAGE_TYPE_UNICODE = 2,
  NVTX_MESSAGE_TYPE_REGISTERED = 3,
} nvtxMessageType_t;

typedef enum nvtxPayloadType_t {
  NVTX_PAYLOAD_UNKNOWN = 0,
  NVTX_PAYLOAD_TYPE_UNSIGNED_INT64 = 1,
  NVTX_PAYLOAD_TYPE_INT64 = 2,
  NVTX_PAYLOAD_TYPE_DOUBLE = 3,
  NVTX_PAYLOAD_TYPE_UNSIGNED_INT32 = 4,
  NVTX_PAYLOAD_TYPE_INT32 = 5,
  NVTX_PAYLOAD_TYPE_FLOAT = 6,
} nvtxPayloadType_t;

typedef union nvtxMessageValue_t {
  const char* ascii;
  const wchar_t* unicode;
  nvtxStringHandle_t registered;
} nvtxMessageValue_t;

typedef struct nvtxEventAttributes_v2 {
  uint16_t version;
  uint16_t size;
  uint32_t category;
  int32_t colorType;
  uint32_t color;
  int32_t payloadType;
  int32_t reserved0;
  union {
    uint64_t ullValue;
    int64_t llValue;
    double dValue;
    uint32_t uiValue;
    int32_t iValue;
    float fValue;
  } payload;
  int32_t messageType;
  nvtxMessageValue_t message;
} nvtxEventAttributes_t;

#define NVTX_EVENT_ATTRIB_STRUCT_SIZE ((uint16_t)sizeof(nvtxEventAttributes_t))

// These define a function of one argument, or of two, whose body is `result`.
#define __CULANTRO_NVTX1(Return, name, A, result)                                                  \
  static __inline__ Return name(A __a) {                                                           \
    (void)__a;                                                                                     \
    result;                                                                                        \
  }
#define __CULANTRO_NVTX2(Return, name, A, B, result)                                               \
  static __inline__ Return name(A __a, B __b) {                                                    \
    (void)__a, (void)__b;                                                                          \
    result;                                                                                        \
  }
#define __CULANTRO_NVTX_NAMER(name, Thing)                                                         \
  __CULANTRO_NVTX2(void, name##A, Thing, const char*, )                                            \
  __CULANTRO_NVTX2(void, name##W, Thing, const wchar_t*, )
#define __CULANTRO_NVTX_EVENT(Return, name, result)                                                \
  __CULANTRO_NVTX1(Return, nvtx##name##A, const char*, result)                                     \
  __CULANTRO_NVTX1(Return, nvtx##name##W, const wchar_t*, result)                                  \
  __CULANTRO_NVTX1(Return, nvtx##name##Ex, const nvtxEventAttributes_t*, result)                   \
  __CULANTRO_NVTX2(Return, nvtxDomain##name##Ex, nvtxDomainHandle_t, const nvtxEventAttributes_t*, \
                   result)

__CULANTRO_NVTX_EVENT(void, Mark, )
__CULANTRO_NVTX_EVENT(nvtxRangeId_t, RangeStart, return 0)
__CULANTRO_NVTX_EVENT(int, RangePush, return NVTX_NO_PUSH_POP_TRACKING)
__CULANTRO_NVTX1(void, nvtxInitialize, const void*, )
__CULANTRO_NVTX1(void, nvtxRangeEnd, nvtxRangeId_t, )
__CULANTRO_NVTX2(void, nvtxDomainRangeEnd, nvtxDomainHandle_t, nvtxRangeId_t, )
__CULANTRO_NVTX1(int, nvtxDomainRangePop, nvtxDomainHandle_t, return NVTX_NO_PUSH_POP_TRACKING)
__CULANTRO_NVTX1(nvtxDomainHandle_t, nvtxDomainCreateA, const char*, return NULL)
__CULANTRO_NVTX1(nvtxDomainHandle_t, nvtxDomainCreateW, const wchar_t*, return NULL)
__CULANTRO_NVTX1(void, nvtxDomainDestroy, nvtxDomainHandle_t, )
__CULANTRO_NVTX2(nvtxStringHandle_t, nvtxDomainRegisterStringA, nvtxDomainHandle_t, const char*,
                 return NULL)
__CULANTRO_NVTX2(nvtxStringHandle_t, nvtxDomainRegisterStringW, nvtxDomainHandle_t, const wchar_t*,
                 return NULL)
__CULANTRO_NVTX_NAMER(nvtxNameCategory, uint32_t)
__CULANTRO_NVTX_NAMER(nvtxNameOsThread, uint32_t)

static __inline__ int nvtxRangePop(void) { return NVTX_NO_PUSH_POP_TRACKING; }

static __inline__ void nvtxDomainNameCategoryA(nvtxDomainHandle_t domain, uint32_t category,
                                               const char* name) {
  (void)domain, (void)category, (void)name;
}

#define nvtxMark nvtxMarkA
#define nvtxRangeStart nvtxRangeStartA
#define nvtxRangePush nvtxRangePushA
#define nvtxNameCategory nvtxNameCategoryA
#define nvtxNameOsThread nvtxNameOsThreadA
#define nvtxDomainCreate nvtxDomainCreateA
#define nvtxDomainRegisterString nvtxDomainRegisterStringA
#define nvtxDomainNameCategory nvtxDomainNameCategoryA
