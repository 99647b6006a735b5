/* cuFFT's extensions: plans by data type, callbacks, and several devices. */
#ifndef _CUFFTXT_H_
#define _CUFFTXT_H_

#include "cudalibxt.h"
#include "cufft.h"

typedef enum cufftXtSubFormat_t {
  CUFFT_XT_FORMAT_INPUT = 0,
  CUFFT_XT_FORMAT_OUTPUT = 1,
  CUFFT_XT_FORMAT_INPLACE = 2,
  CUFFT_XT_FORMAT_INPLACE_SHUFFLED = 3,
  CUFFT_XT_FORMAT_1D_INPUT_SHUFFLED = 4,
  CUFFT_XT_FORMAT_DISTRIBUTED_INPUT = 5,
  CUFFT_XT_FORMAT_DISTRIBUTED_OUTPUT = 6,
  CUFFT_FORMAT_UNDEFINED = 7
} cufftXtSubFormat;

typedef enum cufftXtCopyType_t {
  CUFFT_COPY_HOST_TO_DEVICE = 0,
  CUFFT_COPY_DEVICE_TO_HOST = 1,
  CUFFT_COPY_DEVICE_TO_DEVICE = 2,
  CUFFT_COPY_UNDEFINED = 3
} cufftXtCopyType;

typedef enum cufftXtWorkAreaPolicy_t {
  CUFFT_WORKAREA_MINIMAL = 0,
  CUFFT_WORKAREA_USER = 1,
  CUFFT_WORKAREA_PERFORMANCE = 2
} cufftXtWorkAreaPolicy;

typedef enum cufftXtCallbackType_t {
  CUFFT_CB_LD_COMPLEX = 0,
  CUFFT_CB_LD_COMPLEX_DOUBLE = 1,
  CUFFT_CB_LD_REAL = 2,
  CUFFT_CB_LD_REAL_DOUBLE = 3,
  CUFFT_CB_ST_COMPLEX = 4,
  CUFFT_CB_ST_COMPLEX_DOUBLE = 5,
  CUFFT_CB_ST_REAL = 6,
  CUFFT_CB_ST_REAL_DOUBLE = 7,
  CUFFT_CB_UNDEFINED = 8
} cufftXtCallbackType;

/* Device functions that stand in for a transform's loads and stores. Offsets count elements. */
#define __CULANTRO_CALLBACKS(letter, Element)                                                      \
  typedef Element (*cufftCallbackLoad##letter)(void* input, size_t offset, void* userData,         \
                                               void* shared);                                      \
  typedef void (*cufftCallbackStore##letter)(void* output, size_t offset, Element value,           \
                                             void* userData, void* shared);
__CULANTRO_CALLBACKS(C, cufftComplex)
__CULANTRO_CALLBACKS(Z, cufftDoubleComplex)
__CULANTRO_CALLBACKS(R, cufftReal)
__CULANTRO_CALLBACKS(D, cufftDoubleReal)
#undef __CULANTRO_CALLBACKS

#ifdef __cplusplus
extern "C" {
#endif

cufftResult cufftXtMakePlanMany(cufftHandle plan, int rank, long long* n, long long* inputExtents,
                                long long inputStride, long long inputDistance,
                                cudaDataType inputType, long long* outputExtents,
                                long long outputStride, long long outputDistance,
                                cudaDataType outputType, long long batch, size_t* workBytes,
                                cudaDataType computeType);
cufftResult cufftXtGetSizeMany(cufftHandle plan, int rank, long long* n, long long* inputExtents,
                               long long inputStride, long long inputDistance,
                               cudaDataType inputType, long long* outputExtents,
                               long long outputStride, long long outputDistance,
                               cudaDataType outputType, long long batch, size_t* workBytes,
                               cudaDataType computeType);
cufftResult cufftXtExec(cufftHandle plan, void* input, void* output, int direction);
cufftResult cufftXtSetWorkAreaPolicy(cufftHandle plan, cufftXtWorkAreaPolicy policy,
                                     size_t* workBytes);

cufftResult cufftXtSetCallback(cufftHandle plan, void** function, cufftXtCallbackType type,
                               void** userData);
cufftResult cufftXtClearCallback(cufftHandle plan, cufftXtCallbackType type);
cufftResult cufftXtSetCallbackSharedSize(cufftHandle plan, cufftXtCallbackType type, size_t bytes);

cufftResult cufftXtSetGPUs(cufftHandle plan, int count, int* devices);
cufftResult cufftXtSetWorkArea(cufftHandle plan, void** areas);
cufftResult cufftXtMalloc(cufftHandle plan, cudaLibXtDesc** array, cufftXtSubFormat format);
cufftResult cufftXtMemcpy(cufftHandle plan, void* to, void* from, cufftXtCopyType type);
cufftResult cufftXtFree(cudaLibXtDesc* array);
cufftResult cufftXtExecDescriptor(cufftHandle plan, cudaLibXtDesc* input, cudaLibXtDesc* output,
                                  int direction);
cufftResult cufftXtExecDescriptorC2C(cufftHandle plan, cudaLibXtDesc* input, cudaLibXtDesc* output,
                                     int direction);
cufftResult cufftXtExecDescriptorZ2Z(cufftHandle plan, cudaLibXtDesc* input, cudaLibXtDesc* output,
                                     int direction);
cufftResult cufftXtExecDescriptorR2C(cufftHandle plan, cudaLibXtDesc* input, cudaLibXtDesc* output);
cufftResult cufftXtExecDescriptorC2R(cufftHandle plan, cudaLibXtDesc* input, cudaLibXtDesc* output);
cufftResult cufftXtExecDescriptorD2Z(cufftHandle plan, cudaLibXtDesc* input, cudaLibXtDesc* output);
cufftResult cufftXtExecDescriptorZ2D(cufftHandle plan, cudaLibXtDesc* input, cudaLibXtDesc* output);

#ifdef __cplusplus
}
#endif

#endif
