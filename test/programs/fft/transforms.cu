// Transforms of each kind, rank and layout, against the definition in double precision.
// FLAGS: -lcufft
// ONLY: pocl pocl7 intel
#include "../device_array.h"
#include "../returns.h"

#include <complex>
#include <cuda_fp16.h>
#include <cufftXt.h>
#include <random>

using Complex = std::complex<double>;
using Sizes = std::vector<long long>;
enum Kind { Forward, Inverse, FromReal, ToReal };
enum Storage { Packed, InPlace, Strided };

std::vector<Complex> byDefinition(std::vector<Complex> x, const Sizes& sizes, int sign) {
  size_t inner = 1;
  for (auto n = sizes.rbegin(); n != sizes.rend(); inner *= *n++) {
    std::vector<Complex> y(x.size());
    for (size_t i = 0; i < x.size(); i++)
      for (long long k = i / inner % *n, j = 0; j < *n; j++)
        y[i] += x[i + (j - k) * inner] * std::polar(1.0, sign * 2 * M_PI * (j * k % *n) / *n);
    x = y;
  }
  return x;
}

/// Where one of the two arrays keeps each element of the whole signal or spectrum.
struct Layout {
  Sizes sizes, extents;
  long long stored, parts, stride, distance;

  Layout(const Sizes& logical, bool real, bool half, Storage storage, int spacing)
      : sizes(logical), extents(logical), stored(half ? logical.back() / 2 + 1 : logical.back()),
        parts(real ? 1 : 2), stride(storage == Strided ? spacing : 1), distance(stride) {
    extents.back() = real && storage == InPlace ? 2 * (stored / 2 + 1) : stored;
    for (long long& extent : extents) distance *= extent += storage == Strided;
  }

  /// Calls visit(index in the whole, index of the scalar, part) for each stored scalar.
  template <class Visit>
  void forEach(size_t elements, Visit visit) const {
    for (size_t i = 0; i < elements; i++) {
      if (static_cast<long long>(i % sizes.back()) >= stored) continue;
      long long at = 0, rest = i, step = stride;
      for (int axis = sizes.size(); axis-- > 0; rest /= sizes[axis], step *= extents[axis])
        at += rest % sizes[axis] * step;
      for (int part = 0; part < parts; part++)
        visit(i, (at + rest * distance) * parts + part, part);
    }
  }
};

template <class T>
void check(Sizes sizes, Kind kind, Storage storage, int batch = 2) {
  constexpr int kPrecision = sizeof(T) / 4;
  constexpr cudaDataType kReals[] = {CUDA_R_16F, CUDA_R_32F, CUDA_R_64F};
  constexpr cudaDataType kComplexes[] = {CUDA_C_16F, CUDA_C_32F, CUDA_C_64F};
  constexpr double kTolerances[] = {3e-3, 3e-6, 1e-14}, kUntouched = 77;
  size_t elements = batch;
  for (const long long size : sizes) elements *= size;

  std::mt19937 random(elements);
  std::uniform_real_distribution<double> uniform(-1, 1);
  std::vector<Complex> input(elements);
  for (Complex& x : input) x = {uniform(random), kind >= FromReal ? 0 : uniform(random)};
  if (kind == ToReal) input = byDefinition(input, sizes, CUFFT_FORWARD);
  const int direction = kind == Inverse || kind == ToReal ? CUFFT_INVERSE : CUFFT_FORWARD;
  const std::vector<Complex> wanted = byDefinition(input, sizes, direction);

  Layout from(sizes, kind == FromReal, kind == ToReal, storage, 2);
  Layout to(sizes, kind == ToReal, kind == FromReal, storage, 3);
  std::vector<T> scalars(from.distance * from.parts * batch);
  const auto partOf = [](Complex x, int part) { return part ? x.imag() : x.real(); };
  from.forEach(elements,
               [&](size_t i, size_t at, int part) { scalars[at] = partOf(input[i], part); });
  const DeviceArray<T> source(scalars);
  const DeviceArray<T> target(std::vector<T>(to.distance * to.parts * batch, T(kUntouched)));

  cufftHandle plan;
  size_t workBytes;
  DRV_OK(cufftCreate(&plan));
  const auto extents = [&](Layout& side) {
    return storage == Strided ? side.extents.data() : nullptr;
  };
  const auto type = [&](Layout& side) {
    return (side.parts == 1 ? kReals : kComplexes)[kPrecision];
  };
  DRV_OK(cufftXtMakePlanMany(plan, sizes.size(), sizes.data(), extents(from), from.stride,
                             from.distance, type(from), extents(to), to.stride, to.distance,
                             type(to), batch, &workBytes, kComplexes[kPrecision]));
  const DeviceArray<T>& output = storage == InPlace ? source : target;
  DRV_OK(cufftXtExec(plan, source, output, direction));
  DRV_OK(cufftDestroy(plan));

  std::vector<T> got = output.read();
  double error = 0, norm = 0;
  to.forEach(elements, [&](size_t i, size_t at, int part) {
    error += std::pow(double(got[at]) - partOf(wanted[i], part), 2);
    norm += std::pow(partOf(wanted[i], part), 2);
    got[at] = kUntouched;
  });
  if (!(std::sqrt(error / norm) < kTolerances[kPrecision])) {
    std::printf("%zu elements of %zu bytes, kind %d, storage %d: relative error %g\n", elements,
                sizeof(T), kind, storage, std::sqrt(error / norm));
    wrongCodes++;
  }
  if (storage != InPlace)
    for (const T value : got) EXPECT(double(value) == kUntouched);
}

void checkPlans() {
  cufftHandle plan;
  RETURNS(CUFFT_INVALID_SIZE, cufftPlan1d(&plan, 0, CUFFT_C2C, 1));
  RETURNS(CUFFT_INVALID_TYPE, cufftPlan2d(&plan, 2, 2, cufftType(0)));
  DRV_OK(cufftPlan2d(&plan, 2, 4, CUFFT_C2R));

  // What is not Hermitian in a spectrum is ignored.
  std::vector<cufftComplex> spectrum(6);
  spectrum[0] = {1, 5}, spectrum[3] = {2, 7}, spectrum[2] = {4, 9};
  const DeviceArray<cufftComplex> input(spectrum);
  const DeviceArray<float> output(8), tooShort(7);
  DRV_OK(cufftExecC2R(plan, input, output));
  EXPECT(output.read() == std::vector<float>{7, -1, 7, -1, 3, -5, 3, -5});
  RETURNS(CUFFT_INVALID_VALUE, cufftExecC2R(plan, input, tooShort));
  RETURNS(CUFFT_INVALID_TYPE, cufftExecR2C(plan, output, input));
  DRV_OK(cufftDestroy(plan));
  RETURNS(CUFFT_INVALID_PLAN, cufftExecC2R(plan, input, output));
}

int main() {
  for (const Sizes& sizes : {Sizes{1}, {2}, {17}, {38}, {4, 3, 6}, {17, 1, 3}, {3, 4}})
    for (const Kind kind : {Forward, Inverse, FromReal, ToReal})
      for (const Storage storage : {Packed, InPlace, Strided}) check<float>(sizes, kind, storage);
  for (const long long length : {512, 8 * 5 * 7, 3 * 11 * 13})
    check<float>({length}, Inverse, InPlace, 1);
  check<__half>({4, 8}, FromReal, Packed);
  check<double>({3, 32}, ToReal, Strided);
  check<double>({67}, Forward, InPlace);
  checkPlans();
  return verdict();
}
