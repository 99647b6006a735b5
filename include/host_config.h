// CUDA checks the host compiler's version here; we take any.
#pragma once
#define __HOST_CONFIG_H__
