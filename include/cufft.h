/* cuFFT: discrete Fourier transforms, which are not normalised. */
#ifndef _CUFFT_H_
#define _CUFFT_H_

#include "cuComplex.h"
#include "driver_types.h"
#include "library_types.h"

#define CUFFT_VER_MAJOR 12
#define CUFFT_VER_MINOR 0
#define CUFFT_VER_PATCH 0
#define CUFFT_VER_BUILD 0
#define CUFFT_VERSION (CUFFT_VER_MAJOR * 1000 + CUFFT_VER_MINOR * 100 + CUFFT_VER_PATCH)

#ifndef CUFFTAPI
#define CUFFTAPI
#endif

/* The sign of the exponent. */
#define CUFFT_FORWARD (-1)
#define CUFFT_INVERSE 1

#define CUFFT_PLAN_NULL (-1)
#define CUFFT_COMPATIBILITY_DEFAULT CUFFT_COMPATIBILITY_FFTW_PADDING

typedef enum cufftResult_t {
  CUFFT_SUCCESS = 0,
  CUFFT_INVALID_PLAN = 1,
  CUFFT_ALLOC_FAILED = 2,
  CUFFT_INVALID_TYPE = 3,
  CUFFT_INVALID_VALUE = 4,
  CUFFT_INTERNAL_ERROR = 5,
  CUFFT_EXEC_FAILED = 6,
  CUFFT_SETUP_FAILED = 7,
  CUFFT_INVALID_SIZE = 8,
  CUFFT_UNALIGNED_DATA = 9,
  CUFFT_INCOMPLETE_PARAMETER_LIST = 10,
  CUFFT_INVALID_DEVICE = 11,
  CUFFT_PARSE_ERROR = 12,
  CUFFT_NO_WORKSPACE = 13,
  CUFFT_NOT_IMPLEMENTED = 14,
  CUFFT_LICENSE_ERROR = 15,
  CUFFT_NOT_SUPPORTED = 16,
  CUFFT_MISSING_DEPENDENCY = 17,
  CUFFT_NVRTC_FAILURE = 18,
  CUFFT_NVJITLINK_FAILURE = 19,
  CUFFT_NVSHMEM_FAILURE = 20
} cufftResult;

typedef enum cufftType_t {
  CUFFT_C2C = 41,
  CUFFT_R2C = 42,
  CUFFT_C2R = 44,
  CUFFT_Z2Z = 105,
  CUFFT_D2Z = 106,
  CUFFT_Z2D = 108
} cufftType;

typedef enum cufftCompatibility_t { CUFFT_COMPATIBILITY_FFTW_PADDING = 1 } cufftCompatibility;

typedef int cufftHandle;
typedef float cufftReal;
typedef double cufftDoubleReal;
typedef cuComplex cufftComplex;
typedef cuDoubleComplex cufftDoubleComplex;

#ifdef __cplusplus
extern "C" {
#endif

cufftResult cufftGetVersion(int* version);
cufftResult cufftGetProperty(libraryPropertyType type, int* value);

/* These create a handle and make its plan. The last dimension is the contiguous one. */
cufftResult cufftPlan1d(cufftHandle* plan, int n, cufftType type, int batch);
cufftResult cufftPlan2d(cufftHandle* plan, int n0, int n1, cufftType type);
cufftResult cufftPlan3d(cufftHandle* plan, int n0, int n1, int n2, cufftType type);
cufftResult cufftPlanMany(cufftHandle* plan, int rank, int* n, int* inputExtents, int inputStride,
                          int inputDistance, int* outputExtents, int outputStride,
                          int outputDistance, cufftType type, int batch);

cufftResult cufftCreate(cufftHandle* plan);
cufftResult cufftDestroy(cufftHandle plan);
cufftResult cufftMakePlan1d(cufftHandle plan, int n, cufftType type, int batch, size_t* workBytes);
cufftResult cufftMakePlan2d(cufftHandle plan, int n0, int n1, cufftType type, size_t* workBytes);
cufftResult cufftMakePlan3d(cufftHandle plan, int n0, int n1, int n2, cufftType type,
                            size_t* workBytes);
cufftResult cufftMakePlanMany(cufftHandle plan, int rank, int* n, int* inputExtents,
                              int inputStride, int inputDistance, int* outputExtents,
                              int outputStride, int outputDistance, cufftType type, int batch,
                              size_t* workBytes);
cufftResult cufftMakePlanMany64(cufftHandle plan, int rank, long long* n, long long* inputExtents,
                                long long inputStride, long long inputDistance,
                                long long* outputExtents, long long outputStride,
                                long long outputDistance, cufftType type, long long batch,
                                size_t* workBytes);

cufftResult cufftEstimate1d(int n, cufftType type, int batch, size_t* workBytes);
cufftResult cufftEstimate2d(int n0, int n1, cufftType type, size_t* workBytes);
cufftResult cufftEstimate3d(int n0, int n1, int n2, cufftType type, size_t* workBytes);
cufftResult cufftEstimateMany(int rank, int* n, int* inputExtents, int inputStride,
                              int inputDistance, int* outputExtents, int outputStride,
                              int outputDistance, cufftType type, int batch, size_t* workBytes);
cufftResult cufftGetSize(cufftHandle plan, size_t* workBytes);
cufftResult cufftGetSize1d(cufftHandle plan, int n, cufftType type, int batch, size_t* workBytes);
cufftResult cufftGetSize2d(cufftHandle plan, int n0, int n1, cufftType type, size_t* workBytes);
cufftResult cufftGetSize3d(cufftHandle plan, int n0, int n1, int n2, cufftType type,
                           size_t* workBytes);
cufftResult cufftGetSizeMany(cufftHandle plan, int rank, int* n, int* inputExtents, int inputStride,
                             int inputDistance, int* outputExtents, int outputStride,
                             int outputDistance, cufftType type, int batch, size_t* workBytes);
cufftResult cufftGetSizeMany64(cufftHandle plan, int rank, long long* n, long long* inputExtents,
                               long long inputStride, long long inputDistance,
                               long long* outputExtents, long long outputStride,
                               long long outputDistance, cufftType type, long long batch,
                               size_t* workBytes);

cufftResult cufftSetStream(cufftHandle plan, cudaStream_t stream);
cufftResult cufftSetAutoAllocation(cufftHandle plan, int enabled);
cufftResult cufftSetWorkArea(cufftHandle plan, void* area);

cufftResult cufftExecC2C(cufftHandle plan, cufftComplex* input, cufftComplex* output,
                         int direction);
cufftResult cufftExecR2C(cufftHandle plan, cufftReal* input, cufftComplex* output);
cufftResult cufftExecC2R(cufftHandle plan, cufftComplex* input, cufftReal* output);
cufftResult cufftExecZ2Z(cufftHandle plan, cufftDoubleComplex* input, cufftDoubleComplex* output,
                         int direction);
cufftResult cufftExecD2Z(cufftHandle plan, cufftDoubleReal* input, cufftDoubleComplex* output);
cufftResult cufftExecZ2D(cufftHandle plan, cufftDoubleComplex* input, cufftDoubleReal* output);

#ifdef __cplusplus
}
#endif

#endif
