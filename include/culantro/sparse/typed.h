/* cuSPARSE's routines on plain arrays with 32-bit indices. Include cusparse.h instead. */
#pragma once

cusparseStatus_t cusparseXcoo2csr(cusparseHandle_t handle, const int* rowIndices, int entries,
                                  int rows, int* offsets, cusparseIndexBase_t base);
cusparseStatus_t cusparseXcsr2coo(cusparseHandle_t handle, const int* offsets, int entries,
                                  int rows, int* rowIndices, cusparseIndexBase_t base);

#define __CULANTRO_PROBLEM                                                                         \
  cusparseHandle_t handle, int rows, int columns, int entries, const void *values,                 \
      const int *offsets, const int *indices, void *newValues, int *newOffsets, int *newIndices,   \
      cudaDataType type, cusparseAction_t action, cusparseIndexBase_t base,                        \
      cusparseCsr2CscAlg_t algorithm
cusparseStatus_t cusparseCsr2cscEx2_bufferSize(__CULANTRO_PROBLEM, size_t* bytes);
cusparseStatus_t cusparseCsr2cscEx2(__CULANTRO_PROBLEM, void* buffer);
#undef __CULANTRO_PROBLEM

/* The sorts are stable, and move the elements of `permutation` along with the entries. */
cusparseStatus_t cusparseCreateIdentityPermutation(cusparseHandle_t handle, int size,
                                                   int* permutation);
#define __CULANTRO_PROBLEM cusparseHandle_t handle, int rows, int columns, int entries
cusparseStatus_t cusparseXcoosort_bufferSizeExt(__CULANTRO_PROBLEM, const int* rowIndices,
                                                const int* columnIndices, size_t* bytes);
cusparseStatus_t cusparseXcsrsort_bufferSizeExt(__CULANTRO_PROBLEM, const int* offsets,
                                                const int* indices, size_t* bytes);
cusparseStatus_t cusparseXcscsort_bufferSizeExt(__CULANTRO_PROBLEM, const int* offsets,
                                                const int* indices, size_t* bytes);
cusparseStatus_t cusparseXcoosortByRow(__CULANTRO_PROBLEM, int* rowIndices, int* columnIndices,
                                       int* permutation, void* buffer);
cusparseStatus_t cusparseXcoosortByColumn(__CULANTRO_PROBLEM, int* rowIndices, int* columnIndices,
                                          int* permutation, void* buffer);
cusparseStatus_t cusparseXcsrsort(__CULANTRO_PROBLEM, cusparseMatDescr_t description,
                                  const int* offsets, int* indices, int* permutation, void* buffer);
cusparseStatus_t cusparseXcscsort(__CULANTRO_PROBLEM, cusparseMatDescr_t description,
                                  const int* offsets, int* indices, int* permutation, void* buffer);
#undef __CULANTRO_PROBLEM

/* Incomplete LU and Cholesky factorisations without fill-in, in place. */
cusparseStatus_t cusparseCreateCsrilu02Info(csrilu02Info_t* state);
cusparseStatus_t cusparseDestroyCsrilu02Info(csrilu02Info_t state);
cusparseStatus_t cusparseXcsrilu02_zeroPivot(cusparseHandle_t handle, csrilu02Info_t state,
                                             int* row);
cusparseStatus_t cusparseCreateCsric02Info(csric02Info_t* state);
cusparseStatus_t cusparseDestroyCsric02Info(csric02Info_t state);
cusparseStatus_t cusparseXcsric02_zeroPivot(cusparseHandle_t handle, csric02Info_t state, int* row);

#define __CULANTRO_FACTORISATION(letter, T, name)                                                  \
  cusparseStatus_t cusparse##letter##name##_bufferSize(                                            \
      cusparseHandle_t handle, int rows, int entries, cusparseMatDescr_t description, T* values,   \
      const int* offsets, const int* indices, name##Info_t state, int* bytes);                     \
  cusparseStatus_t cusparse##letter##name##_analysis(                                              \
      cusparseHandle_t handle, int rows, int entries, cusparseMatDescr_t description,              \
      const T* values, const int* offsets, const int* indices, name##Info_t state,                 \
      cusparseSolvePolicy_t policy, void* buffer);                                                 \
  cusparseStatus_t cusparse##letter##name(                                                         \
      cusparseHandle_t handle, int rows, int entries, cusparseMatDescr_t description, T* values,   \
      const int* offsets, const int* indices, name##Info_t state, cusparseSolvePolicy_t policy,    \
      void* buffer);
#define __CULANTRO_TYPED(letter, T)                                                                \
  __CULANTRO_FACTORISATION(letter, T, csrilu02)                                                    \
  __CULANTRO_FACTORISATION(letter, T, csric02)                                                     \
  cusparseStatus_t cusparse##letter##nnz(cusparseHandle_t handle, cusparseDirection_t direction,   \
                                         int rows, int columns, cusparseMatDescr_t description,    \
                                         const T* dense, int leading, int* counts, int* total);
__CULANTRO_TYPED(S, float)
__CULANTRO_TYPED(D, double)
__CULANTRO_TYPED(C, cuComplex)
__CULANTRO_TYPED(Z, cuDoubleComplex)
#undef __CULANTRO_TYPED
#undef __CULANTRO_FACTORISATION
