// 3D copies place every byte; arrays of each kind feed textures and surfaces; bad shapes are
// refused.
// ONLY: pocl oclgrind
#include "returns.h"
#include <cmath>
#include <vector>

constexpr int W = 8, H = 4, D = 3;

struct Objects {
  cudaTextureObject_t volume, layers, mipmap, bytes;
  cudaSurfaceObject_t surface;
};

__global__ void sample(Objects objects, float* out) {
  out[0] = tex3D<float>(objects.volume, 2.5f, 1.5f, 2.5f);
  out[1] = tex2DLayered<float>(objects.layers, 3.5f, 2.5f, 1);
  out[2] = tex2DLod<float>(objects.mipmap, 0.4f, 0.75f, 1);
  out[3] = tex2D<float>(objects.bytes, 1.5f, 1.5f);
  surf3Dwrite(-1.f, objects.surface, 5 * sizeof(float), 3, 1);
}

static float cells[D][H][W];

static cudaMemcpy3DParms fromCells(cudaExtent extent) {
  cudaMemcpy3DParms copy = {};
  copy.srcPtr = make_cudaPitchedPtr(cells, sizeof cells[0][0], W, H);
  copy.extent = extent;
  copy.kind = cudaMemcpyHostToDevice;
  return copy;
}

static void fill(cudaArray_t array, cudaExtent extent) {
  cudaMemcpy3DParms copy = fromCells(extent);
  copy.dstArray = array;
  CUDA_OK(cudaMemcpy3D(&copy));
}

static cudaResourceDesc resourceOf(cudaArray_t array) {
  cudaResourceDesc resource = {};
  resource.resType = cudaResourceTypeArray;
  resource.res.array.array = array;
  return resource;
}

static cudaTextureObject_t textureOf(cudaResourceDesc resource, cudaTextureDesc sampling = {}) {
  cudaTextureObject_t texture;
  CUDA_OK(cudaCreateTextureObject(&texture, &resource, &sampling, nullptr));
  return texture;
}

static void checkPitchedVolume() {
  const cudaExtent whole = make_cudaExtent(sizeof cells[0][0], H, D);
  cudaPitchedPtr volume;
  CUDA_OK(cudaMalloc3D(&volume, whole));
  CUDA_OK(cudaMemset3D(volume, 0, whole));
  cudaMemcpy3DParms in = fromCells(make_cudaExtent(3 * sizeof(float), 2, 2));
  in.srcPos = make_cudaPos(sizeof(float), 2, 0);
  in.dstPtr = volume;
  in.dstPos = make_cudaPos(4 * sizeof(float), 1, 1);
  CUDA_OK(cudaMemcpy3D(&in));

  float back[D][H][W];
  cudaMemcpy3DParms out = {};
  out.srcPtr = volume;
  out.dstPtr = make_cudaPitchedPtr(back, sizeof back[0][0], W, H);
  out.extent = whole;
  out.kind = cudaMemcpyDefault;
  CUDA_OK(cudaMemcpy3DAsync(&out));
  CUDA_OK(cudaDeviceSynchronize());
  for (int z = 0; z < D; z++)
    for (int y = 0; y < H; y++)
      for (int x = 0; x < W; x++) {
        const bool copied = x >= 4 && x < 7 && y >= 1 && y < 3 && z >= 1;
        EXPECT(back[z][y][x] == (copied ? cells[z - 1][y + 1][x - 3] : 0));
      }
  in.dstPos.z = 2;
  RETURNS(cudaErrorInvalidValue, cudaMemcpy3D(&in));
  CUDA_OK(cudaFree(volume.ptr));
}

static void checkPlaneCopies(const cudaChannelFormatDesc& format) {
  constexpr size_t row = sizeof cells[0][0];
  cudaArray_t first, second;
  float back[2] = {};
  CUDA_OK(cudaMallocArray(&first, &format, W, H));
  CUDA_OK(cudaMallocArray(&second, &format, W, H));
  CUDA_OK(cudaMemcpyToArray(first, 0, 0, cells, sizeof cells[0], cudaMemcpyHostToDevice));
  CUDA_OK(cudaMemcpy2DArrayToArray(second, 4, 0, first, 8, 2, 8, 2));
  CUDA_OK(cudaMemcpy2DFromArray(back, 4, second, 8, 0, 4, 2, cudaMemcpyDeviceToHost));
  EXPECT(back[0] == cells[0][2][3] && back[1] == cells[0][3][3]);
  RETURNS(cudaErrorInvalidValue,
          cudaMemcpy2DToArray(first, 4, 0, cells, row, row, 1, cudaMemcpyDefault));
  RETURNS(cudaErrorInvalidValue,
          cudaMemcpy2DToArray(first, 0, 1, cells, row, row, H, cudaMemcpyDefault));
  RETURNS(cudaErrorInvalidMemcpyDirection,
          cudaMemcpy2DToArray(first, 0, 0, cells, row, row, 1, cudaMemcpyDeviceToHost));
  CUDA_OK(cudaFreeArray(first));
  CUDA_OK(cudaFreeArray(second));
}

static void checkRefusals(const cudaChannelFormatDesc& format) {
  cudaArray_t array;
  const cudaChannelFormatDesc three =
      cudaCreateChannelDesc(8, 8, 8, 0, cudaChannelFormatKindSigned);
  const cudaChannelFormatDesc integers = cudaCreateChannelDesc<int>();
  RETURNS(cudaErrorInvalidChannelDescriptor, cudaMallocArray(&array, &three, 4));
  RETURNS(cudaErrorInvalidValue, cudaMalloc3DArray(&array, &format, {4, 0, 4}));
  RETURNS(cudaErrorInvalidValue, cudaMalloc3DArray(&array, &format, {4, 4, 5}, cudaArrayCubemap));
  RETURNS(cudaSuccess, cudaFreeArray(nullptr));
  RETURNS(cudaSuccess, cudaDestroyTextureObject(0));

  CUDA_OK(cudaMallocArray(&array, &integers, 4));
  const cudaResourceDesc resource = resourceOf(array);
  cudaTextureObject_t texture;
  cudaTextureDesc filtered = {}, normalized = {};
  filtered.filterMode = cudaFilterModeLinear;
  normalized.readMode = cudaReadModeNormalizedFloat;
  RETURNS(cudaErrorInvalidFilterSetting,
          cudaCreateTextureObject(&texture, &resource, &filtered, nullptr));
  RETURNS(cudaErrorInvalidNormSetting,
          cudaCreateTextureObject(&texture, &resource, &normalized, nullptr));
  CUDA_OK(cudaFreeArray(array));
  cudaGetLastError();
}

int main() {
  for (int i = 0; i < D * H * W; i++) cells[i / (H * W)][i / W % H][i % W] = i + 1;
  const cudaChannelFormatDesc format = cudaCreateChannelDesc<float>();
  checkPitchedVolume();
  checkPlaneCopies(format);
  checkRefusals(format);

  cudaArray_t volume, layers, level;
  cudaMipmappedArray_t mipmap;
  cudaExtent extent;
  CUDA_OK(cudaMalloc3DArray(&volume, &format, {W, H, D}, cudaArraySurfaceLoadStore));
  CUDA_OK(cudaMalloc3DArray(&layers, &format, {W, H, D}, cudaArrayLayered));
  CUDA_OK(cudaMallocMipmappedArray(&mipmap, &format, {W, H, 0}, 3));
  CUDA_OK(cudaGetMipmappedArrayLevel(&level, mipmap, 1));
  CUDA_OK(cudaArrayGetInfo(nullptr, &extent, nullptr, level));
  EXPECT(extent.width == W / 2 && extent.height == H / 2 && extent.depth == 0);
  fill(volume, {W, H, D});
  fill(layers, {W, H, D});
  fill(level, {W / 2, H / 2, 1});

  cudaResourceDesc levels = {}, image = {};
  levels.resType = cudaResourceTypeMipmappedArray;
  levels.res.mipmap.mipmap = mipmap;
  image.resType = cudaResourceTypePitch2D;
  auto& pitched = image.res.pitch2D;
  pitched.desc = cudaCreateChannelDesc<unsigned char>();
  pitched.width = pitched.height = 2;
  const unsigned char pixels[] = {1, 2, 3, 51};
  CUDA_OK(cudaMallocPitch(&pitched.devPtr, &pitched.pitchInBytes, 2, 2));
  CUDA_OK(cudaMemcpy2D(pitched.devPtr, pitched.pitchInBytes, pixels, 2, 2, 2, cudaMemcpyDefault));
  cudaTextureDesc byLevel = {}, asFloat = {};
  byLevel.normalizedCoords = 1;
  byLevel.maxMipmapLevelClamp = 2;
  asFloat.readMode = cudaReadModeNormalizedFloat;

  cudaResourceDesc resource = resourceOf(volume);
  Objects objects{textureOf(resource), textureOf(resourceOf(layers)), textureOf(levels, byLevel),
                  textureOf(image, asFloat)};
  CUDA_OK(cudaCreateSurfaceObject(&objects.surface, &resource));
  CUDA_OK(cudaGetTextureObjectResourceDesc(&resource, objects.layers));
  EXPECT(resource.res.array.array == layers);

  float* out;
  CUDA_OK(cudaMallocHost(&out, 5 * sizeof(float)));
  sample<<<1, 1>>>(objects, out);
  cudaMemcpy3DParms written = {};
  written.srcArray = volume;
  written.srcPos = {5, 3, 1};
  written.dstPtr = make_cudaPitchedPtr(out + 4, sizeof(float), 1, 1);
  written.extent = {1, 1, 1};
  written.kind = cudaMemcpyDeviceToHost;
  CUDA_OK(cudaMemcpy3D(&written));
  EXPECT(out[0] == cells[2][1][2] && out[1] == cells[1][2][3] && out[2] == cells[0][1][1]);
  EXPECT(std::fabs(out[3] - 0.2f) < 1e-6f && out[4] == -1);

  CUDA_OK(cudaDestroyTextureObject(objects.mipmap));
  CUDA_OK(cudaDestroySurfaceObject(objects.surface));
  CUDA_OK(cudaFreeMipmappedArray(mipmap));
#ifdef __CULANTRO__ // CUDA may crash on a stale handle.
  RETURNS(cudaErrorInvalidValue, cudaDestroyTextureObject(objects.mipmap));
  RETURNS(cudaErrorInvalidResourceHandle, cudaArrayGetInfo(nullptr, &extent, nullptr, level));
  CUDA_OK(cudaDeviceReset());
  RETURNS(cudaErrorInvalidResourceHandle, cudaFreeArray(volume));
#endif
  return verdict();
}
