/* cuDNN's descriptor API, and part of its graph API. */
#ifndef CUDNN_H_
#define CUDNN_H_

/* Older build scripts search this file for the version, and newer ones cudnn_version.h. */
#define CUDNN_MAJOR 9
#define CUDNN_MINOR 19
#define CUDNN_PATCHLEVEL 0

#include "cudnn_cnn.h"

#include "cudnn_backend.h"

#endif
