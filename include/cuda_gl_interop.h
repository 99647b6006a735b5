// Sharing with OpenGL. Programs that draw can be built, and run without drawing: these functions
// return cudaErrorNotSupported.
#pragma once

#include "cuda_runtime_api.h"

#include <GL/gl.h>

enum cudaGLDeviceList {
  cudaGLDeviceListAll = 1,
  cudaGLDeviceListCurrentFrame = 2,
  cudaGLDeviceListNextFrame = 3
};

#if defined(__cplusplus)
extern "C" {
#endif

cudaError_t cudaGraphicsGLRegisterBuffer(cudaGraphicsResource_t* resource, GLuint buffer,
                                         unsigned int flags);
cudaError_t cudaGraphicsGLRegisterImage(cudaGraphicsResource_t* resource, GLuint image,
                                        GLenum target, unsigned int flags);
cudaError_t cudaGLGetDevices(unsigned int* count, int* devices, unsigned int room,
                             enum cudaGLDeviceList which);
cudaError_t cudaGLSetGLDevice(int device);

#if defined(__cplusplus)
}
#endif
