// The `ml` and `warp` kernels as an OpenCL 1.2 programmer would write them, with the same names,
// parameters and launch shapes.

__kernel void saxpy(int n, float a, __global const float* x, __global float* y) {
  int i = get_global_id(0);
  if (i < n) y[i] = a * x[i] + y[i];
}

__kernel void gelu(__global float* out, __global const float* in, int n) {
  for (int i = get_global_id(0); i < n; i += get_global_size(0)) {
    float x = in[i];
    out[i] = 0.5f * x * (1.0f + tanh(0.79788456f * (x + 0.044715f * x * x * x)));
  }
}

__kernel void biasLeakyRelu(__global float* out, __global const float* in,
                            __global const float* bias, int channels, int pixels, int n) {
  int i = get_global_id(0);
  if (i >= n) return;
  float x = in[i] + bias[i / pixels % channels];
  out[i] = x > 0 ? x : 0.1f * x;
}

typedef struct {
  float rate, beta1, beta2, epsilon, decay;
  int step;
} AdamSettings;

__kernel void adamW(__global float* weights, __global const float* gradients, __global float* means,
                    __global float* variances, ulong n, AdamSettings s) {
  size_t i = get_global_id(0);
  if (i >= n) return;
  float g = gradients[i];
  float m = means[i] = s.beta1 * means[i] + (1 - s.beta1) * g;
  float v = variances[i] = s.beta2 * variances[i] + (1 - s.beta2) * g * g;
  m /= 1 - pow(s.beta1, (float)s.step);
  v /= 1 - pow(s.beta2, (float)s.step);
  weights[i] -= s.rate * (m / (sqrt(v) + s.epsilon) + s.decay * weights[i]);
}

__kernel void sigmoidCrossEntropy(__global float* loss, __global const float* logits,
                                  __global const float* targets, int n) {
  int i = get_global_id(0);
  if (i >= n) return;
  float p = 1.0f / (1.0f + exp(-logits[i]));
  loss[i] = -(targets[i] * log(p) + (1.0f - targets[i]) * log(1.0f - p));
}

__kernel void im2col(int n, __global const float* image, int size, int window, int pad, int stride,
                     int outSize, __global float* columns) {
  for (int i = get_global_id(0); i < n; i += get_global_size(0)) {
    int outX = i % outSize, outY = i / outSize % outSize, channel = i / outSize / outSize;
    __global float* out = columns + (channel * window * window * outSize + outY) * outSize + outX;
    for (int dy = 0; dy < window; ++dy) {
      for (int dx = 0; dx < window; ++dx) {
        int y = outY * stride - pad + dy, x = outX * stride - pad + dx;
        bool inside = y >= 0 && x >= 0 && y < size && x < size;
        *out = inside ? image[(channel * size + y) * size + x] : 0.0f;
        out += outSize * outSize;
      }
    }
  }
}

__kernel void maxPool(int n, __global const float* in, int size, int window, int pad, int stride,
                      int outSize, __global float* out, __global int* winners) {
  int i = get_global_id(0);
  if (i >= n) return;
  int outX = i % outSize, outY = i / outSize % outSize, plane = i / outSize / outSize;
  int top = outY * stride - pad, left = outX * stride - pad;
  float best = -FLT_MAX;
  int winner = -1;
  for (int y = max(top, 0); y < min(top + window, size); ++y) {
    for (int x = max(left, 0); x < min(left + window, size); ++x) {
      int index = (plane * size + y) * size + x;
      if (in[index] > best) {
        best = in[index];
        winner = index;
      }
    }
  }
  out[i] = best;
  winners[i] = winner;
}

__kernel void depthwiseConvolution(__global const float* restrict in,
                                   __global const float* restrict filters,
                                   __global float* restrict out, int size) {
  int x = get_global_id(0), y = get_global_id(1), plane = get_group_id(2);
  if (x >= size || y >= size) return;
  float sum = 0;
#pragma unroll
  for (int dy = 0; dy < 5; ++dy) {
#pragma unroll
    for (int dx = 0; dx < 5; ++dx) {
      int inY = y + dy - 2, inX = x + dx - 2;
      if (inY >= 0 && inY < size && inX >= 0 && inX < size)
        sum += in[(plane * size + inY) * size + inX] * filters[(plane * 5 + dy) * 5 + dx];
    }
  }
  out[(plane * size + y) * size + x] = sum;
}

__kernel void bilinearResize(int n, __global const float* in, int size, __global float* out,
                             int outSize) {
  int i = get_global_id(0);
  if (i >= n) return;
  float scale = (float)size / outSize;
  float x = fmax((i % outSize + 0.5f) * scale - 0.5f, 0.0f);
  float y = fmax((i / outSize % outSize + 0.5f) * scale - 0.5f, 0.0f);
  int x0 = x, y0 = y, x1 = min(x0 + 1, size - 1), y1 = min(y0 + 1, size - 1);
  __global const float* plane = in + i / (outSize * outSize) * size * size;
  float right = x - x0, down = y - y0;
  out[i] = (1 - down) * ((1 - right) * plane[y0 * size + x0] + right * plane[y0 * size + x1]) +
           down * ((1 - right) * plane[y1 * size + x0] + right * plane[y1 * size + x1]);
}

__kernel void stencil(__global const float* in, __global float* out, int size,
                      __constant float* weights) {
  __local float tile[10][34];
  int left = get_group_id(0) * 32, top = get_group_id(1) * 8;
  int column = get_local_id(0), row = get_local_id(1);
  for (int ty = row; ty < 10; ty += 8) {
    for (int tx = column; tx < 34; tx += 32) {
      int y = top + ty - 1, x = left + tx - 1;
      tile[ty][tx] = y >= 0 && y < size && x >= 0 && x < size ? in[y * size + x] : 0.0f;
    }
  }
  barrier(CLK_LOCAL_MEM_FENCE);
  float sum = 0;
  for (int dy = 0; dy < 3; ++dy)
    for (int dx = 0; dx < 3; ++dx) sum += weights[dy * 3 + dx] * tile[row + dy][column + dx];
  out[(top + row) * size + left + column] = sum;
}

__kernel void histogram(__global const int* values, int n, __global uint* counts) {
  __local uint partial[256];
  for (int bin = get_local_id(0); bin < 256; bin += get_local_size(0)) partial[bin] = 0;
  barrier(CLK_LOCAL_MEM_FENCE);
  for (int i = get_global_id(0); i < n; i += get_global_size(0)) atomic_inc(&partial[values[i]]);
  barrier(CLK_LOCAL_MEM_FENCE);
  for (int bin = get_local_id(0); bin < 256; bin += get_local_size(0))
    atomic_add(&counts[bin], partial[bin]);
}

__kernel void embeddingGather(__global float4* out, __global const float4* table,
                              __global const int* tokens, int quads, int n) {
  int i = get_global_id(0);
  if (i < n) out[i] = table[tokens[i / quads] * quads + i % quads];
}

void addAtomically(__global float* place, float value) {
  volatile __global uint* word = (volatile __global uint*)place;
  uint old, seen = *word;
  do {
    old = seen;
    seen = atomic_cmpxchg(word, old, as_uint(as_float(old) + value));
  } while (seen != old);
}

__kernel void embeddingScatter(__global float* table, __global const float* gradients,
                               __global const int* tokens, int width, int n) {
  int i = get_global_id(0);
  if (i < n) addAtomically(&table[tokens[i / width] * width + i % width], gradients[i]);
}

__kernel void tiledMatmul(__global const float* a, __global const float* b, __global float* c,
                          int n) {
  __local float tileA[16][16], tileB[16][16];
  int tx = get_local_id(0), ty = get_local_id(1), row = get_global_id(1), column = get_global_id(0);
  float sum = 0;
  for (int start = 0; start < n; start += 16) {
    tileA[ty][tx] = row < n && start + tx < n ? a[row * n + start + tx] : 0.0f;
    tileB[ty][tx] = start + ty < n && column < n ? b[(start + ty) * n + column] : 0.0f;
    barrier(CLK_LOCAL_MEM_FENCE);
    for (int k = 0; k < 16; ++k) sum += tileA[ty][k] * tileB[k][tx];
    barrier(CLK_LOCAL_MEM_FENCE);
  }
  if (row < n && column < n) c[row * n + column] = sum;
}

__kernel void registerMatmul(__global const float* restrict a, __global const float* restrict b,
                             __global float* c, int n) {
  __local float sliceA[8][128], sliceB[8][128];
  int t = get_local_id(0), cellRow = t / 16 * 8, cellColumn = t % 16 * 8;
  int top = get_group_id(1) * 128, left = get_group_id(0) * 128;
  a += (top + t / 2) * n + t % 2 * 4;
  b += t / 32 * n + left + t % 32 * 4;
  float sums[8][8] = {0};
  for (int start = 0; start < n; start += 8) {
    float4 four = vload4(0, a + start);
    sliceA[t % 2 * 4 + 0][t / 2] = four.x;
    sliceA[t % 2 * 4 + 1][t / 2] = four.y;
    sliceA[t % 2 * 4 + 2][t / 2] = four.z;
    sliceA[t % 2 * 4 + 3][t / 2] = four.w;
    vstore4(vload4(0, b + start * n), t % 32, sliceB[t / 32]);
    barrier(CLK_LOCAL_MEM_FENCE);
#pragma unroll
    for (int k = 0; k < 8; ++k)
      for (int i = 0; i < 8; ++i)
        for (int j = 0; j < 8; ++j)
          sums[i][j] += sliceA[k][cellRow + i] * sliceB[k][cellColumn + j];
    barrier(CLK_LOCAL_MEM_FENCE);
  }
  c += (top + cellRow) * n + left + cellColumn;
  for (int i = 0; i < 8; ++i)
    for (int j = 0; j < 8; ++j) c[i * n + j] = sums[i][j];
}

__kernel void transpose(__global float* out, __global const float* in, int n) {
  __local float tile[32][33];
  int column = get_local_id(0), row = get_local_id(1);
  int left = get_group_id(0) * 32, top = get_group_id(1) * 32;
  for (int j = 0; j < 32; j += 8) tile[row + j][column] = in[(top + row + j) * n + left + column];
  barrier(CLK_LOCAL_MEM_FENCE);
  for (int j = 0; j < 32; j += 8) out[(left + row + j) * n + top + column] = tile[column][row + j];
}

// Without shuffles, reductions are trees in local memory, over groups of `width` work-items.
float reduce(__local float* values, float value, int width, bool takeLargest) {
  int self = get_local_id(0), place = self % width;
  values[self] = value;
  barrier(CLK_LOCAL_MEM_FENCE);
  for (int step = width / 2; step > 0; step /= 2) {
    if (place < step)
      values[self] = takeLargest ? fmax(values[self], values[self + step])
                                 : values[self] + values[self + step];
    barrier(CLK_LOCAL_MEM_FENCE);
  }
  value = values[self - place];
  barrier(CLK_LOCAL_MEM_FENCE);
  return value;
}

__kernel void softmax(__global float* out, __global const float* in, int width) {
  __local float values[256];
  in += get_group_id(0) * width;
  out += get_group_id(0) * width;
  float highest = -FLT_MAX, total = 0;
  for (int i = get_local_id(0); i < width; i += 256) highest = fmax(highest, in[i]);
  highest = reduce(values, highest, 256, true);
  for (int i = get_local_id(0); i < width; i += 256) total += exp(in[i] - highest);
  total = reduce(values, total, 256, false);
  for (int i = get_local_id(0); i < width; i += 256) out[i] = exp(in[i] - highest) / total;
}

__kernel void layerNorm(__global float* out, __global const float* in, __global const float* scale,
                        __global const float* shift, int rows, int width) {
  __local float values[256];
  int lane = get_local_id(0) % 32, row = get_global_id(0) / 32, end = row < rows ? width : 0;
  in += row * width;
  out += row * width;
  float sum = 0, squares = 0;
  for (int i = lane; i < end; i += 32) sum += in[i];
  float mean = reduce(values, sum, 32, false) / width;
  for (int i = lane; i < end; i += 32) squares += (in[i] - mean) * (in[i] - mean);
  float factor = rsqrt(reduce(values, squares, 32, false) / width + 1e-5f);
  for (int i = lane; i < end; i += 32) out[i] = (in[i] - mean) * factor * scale[i] + shift[i];
}

__kernel void fullReduction(__global const float* in, int n, __global float* total) {
  __local float values[256];
  float sum = 0;
  for (int i = get_global_id(0); i < n; i += get_global_size(0)) sum += in[i];
  sum = reduce(values, sum, 256, false);
  if (get_local_id(0) == 0) addAtomically(total, sum);
}

__kernel void scanBlocks(__global const int4* in, __global int4* out, __global int* blockTotals,
                         int quads) {
  __local int sums[256];
  int i = get_global_id(0), self = get_local_id(0);
  int4 v = i < quads ? in[i] : 0;
  v.y += v.x;
  v.z += v.y;
  v.w += v.z;
  int through = v.w;
  for (int step = 1; step < 256; step *= 2) {
    sums[self] = through;
    barrier(CLK_LOCAL_MEM_FENCE);
    through += self >= step ? sums[self - step] : 0;
    barrier(CLK_LOCAL_MEM_FENCE);
  }
  if (i < quads) out[i] = v + (through - v.w);
  if (self == 255) blockTotals[get_group_id(0)] = through;
}

__kernel void addBlockOffsets(__global int4* values, __global const int* scannedTotals, int quads) {
  int i = get_global_id(0);
  if (get_group_id(0) > 0 && i < quads) values[i] += scannedTotals[get_group_id(0) - 1];
}
