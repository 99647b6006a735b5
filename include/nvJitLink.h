/* nvJitLink: links device code while the program runs. */
#ifndef nvJitLink_INCLUDED
#define nvJitLink_INCLUDED

#include <stdint.h>
#include <stdlib.h>

typedef enum {
  NVJITLINK_SUCCESS = 0,
  NVJITLINK_ERROR_UNRECOGNIZED_OPTION = 1,
  NVJITLINK_ERROR_MISSING_ARCH = 2,
  NVJITLINK_ERROR_INVALID_INPUT = 3,
  NVJITLINK_ERROR_PTX_COMPILE = 4,
  NVJITLINK_ERROR_NVVM_COMPILE = 5,
  NVJITLINK_ERROR_INTERNAL = 6,
  NVJITLINK_ERROR_THREADPOOL = 7,
  NVJITLINK_ERROR_UNRECOGNIZED_INPUT = 8,
  NVJITLINK_ERROR_FINALIZE = 9,
  NVJITLINK_ERROR_NULL_INPUT = 10,
  NVJITLINK_ERROR_INCOMPATIBLE_OPTIONS = 11,
  NVJITLINK_ERROR_INCORRECT_INPUT_TYPE = 12,
  NVJITLINK_ERROR_ARCH_MISMATCH = 13,
  NVJITLINK_ERROR_OUTDATED_LIBRARY = 14,
  NVJITLINK_ERROR_MISSING_FATBIN = 15,
  NVJITLINK_ERROR_UNRECOGNIZED_ARCH = 16,
  NVJITLINK_ERROR_UNSUPPORTED_ARCH = 17,
  NVJITLINK_ERROR_LTO_NOT_ENABLED = 18
} nvJitLinkResult;

/* An input's kind is read from its contents, whichever of these is named. */
typedef enum {
  NVJITLINK_INPUT_NONE = 0,
  NVJITLINK_INPUT_CUBIN = 1,
  NVJITLINK_INPUT_PTX = 2,
  NVJITLINK_INPUT_LTOIR = 3,
  NVJITLINK_INPUT_FATBIN = 4,
  NVJITLINK_INPUT_OBJECT = 5,
  NVJITLINK_INPUT_LIBRARY = 6,
  NVJITLINK_INPUT_INDEX = 7,
  NVJITLINK_INPUT_ANY = 10
} nvJitLinkInputType;

typedef struct nvJitLink* nvJitLinkHandle;

#ifdef __cplusplus
extern "C" {
#endif

nvJitLinkResult nvJitLinkVersion(unsigned int* major, unsigned int* minor);

nvJitLinkResult nvJitLinkCreate(nvJitLinkHandle* link, uint32_t optionCount, const char** options);
nvJitLinkResult nvJitLinkDestroy(nvJitLinkHandle* link);
nvJitLinkResult nvJitLinkAddData(nvJitLinkHandle link, nvJitLinkInputType type, const void* code,
                                 size_t bytes, const char* name);
nvJitLinkResult nvJitLinkAddFile(nvJitLinkHandle link, nvJitLinkInputType type, const char* path);
nvJitLinkResult nvJitLinkComplete(nvJitLinkHandle link);

nvJitLinkResult nvJitLinkGetLinkedCubinSize(nvJitLinkHandle link, size_t* bytes);
nvJitLinkResult nvJitLinkGetLinkedCubin(nvJitLinkHandle link, void* code);
nvJitLinkResult nvJitLinkGetLinkedPtxSize(nvJitLinkHandle link, size_t* bytes);
nvJitLinkResult nvJitLinkGetLinkedPtx(nvJitLinkHandle link, char* text);
nvJitLinkResult nvJitLinkGetErrorLogSize(nvJitLinkHandle link, size_t* bytes);
nvJitLinkResult nvJitLinkGetErrorLog(nvJitLinkHandle link, char* text);
nvJitLinkResult nvJitLinkGetInfoLogSize(nvJitLinkHandle link, size_t* bytes);
nvJitLinkResult nvJitLinkGetInfoLog(nvJitLinkHandle link, char* text);

#ifdef __cplusplus
}
#endif

#endif
