// cuFFT's entry points. Scratch memory comes from the stream's pool, so no plan has a work area.
#include "runtime/api/version.h"
#include "runtime/core/device.h"
#include "runtime/core/immortal.h"
#include "runtime/fft/plan.h"

#include <map>
#include <mutex>

using namespace culantro;
using namespace culantro::fft;

namespace {

template <typename Body>
cufftResult guarded(const char* function, Body body) {
  cufftResult refusal = CUFFT_INTERNAL_ERROR;
  const core::Status status = core::guardedWithRefusal(function, refusal, body);
  switch (status) {
  case core::Status::Success: return CUFFT_SUCCESS;
  case core::Status::Unknown: return refusal;
  case core::Status::InvalidValue: return CUFFT_INVALID_VALUE;
  case core::Status::OutOfMemory: return CUFFT_ALLOC_FAILED;
  case core::Status::NotSupported: return CUFFT_NOT_SUPPORTED;
  case core::Status::NoDevice:
  case core::Status::NotInitialized: return CUFFT_SETUP_FAILED;
  default: return CUFFT_EXEC_FAILED;
  }
}

struct Plans {
  std::mutex mutex;
  std::map<cufftHandle, Plan> byHandle;
  cufftHandle last = 0;
};

Plans& plans() { return core::immortal<Plans>(); }

/// Calls `action` on the plan, under the table's lock.
template <typename Action>
auto with(cufftHandle handle, Action action) {
  const std::scoped_lock lock(plans().mutex);
  const auto found = plans().byHandle.find(handle);
  require(found != plans().byHandle.end(), CUFFT_INVALID_PLAN, "the handle is stale or foreign");
  return action(found->second);
}

template <typename Action>
cufftResult change(const char* function, cufftHandle handle, Action action) {
  return guarded(function, [&] { with(handle, action); });
}

void create(cufftHandle* handle, Plan plan) {
  require(handle, CUFFT_INVALID_VALUE, "the handle's address is null");
  core::openDevice(core::currentDevice());
  const std::scoped_lock lock(plans().mutex);
  plans().byHandle[*handle = ++plans().last] = std::move(plan);
}

// The entry points that describe a problem pass a function that builds it, which may throw.

auto basic(std::array<Index, kRank> sizes, int rank, cufftType type, int batch = 1) {
  return [=] { return Problem{{sizes.begin(), sizes.begin() + rank}, typesOf(type), batch}; };
}

template <typename Size>
struct GivenLayout {
  const Size* extents;
  Index stride, distance;
};

template <typename Size, typename GivenTypes>
auto advanced(int rank, const Size* sizes, GivenLayout<Size> input, GivenLayout<Size> output,
              GivenTypes types, Index batch) {
  return [=] {
    require(rank >= 1 && rank <= kRank && sizes, CUFFT_INVALID_VALUE, "the rank is not 1, 2 or 3");
    const auto layout = [&](GivenLayout<Size> given) {
      if (!input.extents || !output.extents) return Layout{};
      return Layout{{given.extents, given.extents + rank}, given.stride, given.distance};
    };
    Problem problem{{sizes, sizes + rank}, {}, batch, layout(input), layout(output)};
    if constexpr (std::is_same_v<GivenTypes, Types>)
      problem.types = types;
    else
      problem.types = typesOf(types);
    return problem;
  };
}

template <typename Describe>
Problem checked(Describe describe) {
  Problem problem = describe();
  check(problem);
  return problem;
}

void reportWorkArea(size_t* bytes) {
  require(bytes, CUFFT_INVALID_VALUE, "the size's address is null");
  *bytes = 0;
}

template <typename Describe>
cufftResult createAndMake(const char* function, cufftHandle* handle, Describe describe) {
  return guarded(function, [&] { create(handle, {checked(describe)}); });
}

template <typename Describe>
cufftResult make(const char* function, cufftHandle handle, size_t* bytes, Describe describe) {
  return change(function, handle, [&](Plan& plan) {
    plan.problem = checked(describe);
    if (bytes) reportWorkArea(bytes);
  });
}

template <typename Describe>
cufftResult estimate(const char* function, size_t* bytes, Describe describe) {
  return guarded(function, [&] {
    checked(describe);
    reportWorkArea(bytes);
  });
}

cufftResult run(const char* function, cufftHandle handle, std::optional<cufftType> type,
                void* input, void* output, int direction = 0) {
  return guarded(function, [&] {
    const Plan plan = with(handle, [](const Plan& found) { return found; });
    require(!type || !plan.problem || plan.problem->types == typesOf(*type), CUFFT_INVALID_TYPE,
            "the plan is for another type of transform");
    execute(plan, input, output, direction);
  });
}

} // namespace

cufftResult cufftGetVersion(int* version) {
  if (version) *version = CUFFT_VERSION;
  return version ? CUFFT_SUCCESS : CUFFT_INVALID_VALUE;
}

cufftResult cufftGetProperty(libraryPropertyType type, int* value) {
  return api::versionProperty({CUFFT_VER_MAJOR, CUFFT_VER_MINOR, CUFFT_VER_PATCH}, type, value)
             ? CUFFT_SUCCESS
             : CUFFT_INVALID_VALUE;
}

cufftResult cufftCreate(cufftHandle* plan) {
  return guarded(__func__, [&] { create(plan, {}); });
}

cufftResult cufftDestroy(cufftHandle plan) {
  return change(__func__, plan, [&](Plan&) { plans().byHandle.erase(plan); });
}

#define PARAMETERS(...) __VA_ARGS__
/// The entry points that take a handle and describe a problem by `parameters`.
#define MAKERS(maker, sizer, parameters, describe)                                                 \
  cufftResult maker(cufftHandle plan, PARAMETERS parameters, size_t* workBytes) {                  \
    return make(__func__, plan, workBytes, describe);                                              \
  }                                                                                                \
  cufftResult sizer(cufftHandle, PARAMETERS parameters, size_t* workBytes) {                       \
    return estimate(__func__, workBytes, describe);                                                \
  }
/// Those, and the two that need no handle.
#define PLANNERS(form, parameters, describe)                                                       \
  MAKERS(cufftMakePlan##form, cufftGetSize##form, parameters, describe)                            \
  cufftResult cufftPlan##form(cufftHandle* plan, PARAMETERS parameters) {                          \
    return createAndMake(__func__, plan, describe);                                                \
  }                                                                                                \
  cufftResult cufftEstimate##form(PARAMETERS parameters, size_t* workBytes) {                      \
    return estimate(__func__, workBytes, describe);                                                \
  }
#define MANY(Size)                                                                                 \
  (int rank, Size* n, Size* inputExtents, Size inputStride, Size inputDistance,                    \
   Size* outputExtents, Size outputStride, Size outputDistance, cufftType type, Size batch)
#define ADVANCED(types)                                                                            \
  advanced(rank, n, {inputExtents, inputStride, inputDistance},                                    \
           {outputExtents, outputStride, outputDistance}, types, batch)

PLANNERS(1d, (int n, cufftType type, int batch), basic({n}, 1, type, batch))
PLANNERS(2d, (int n0, int n1, cufftType type), basic({n0, n1}, 2, type))
PLANNERS(3d, (int n0, int n1, int n2, cufftType type), basic({n0, n1, n2}, 3, type))
PLANNERS(Many, MANY(int), ADVANCED(type))
MAKERS(cufftMakePlanMany64, cufftGetSizeMany64, MANY(long long), ADVANCED(type))

// The computing type is always the arrays' own, or float for narrower ones.
cufftResult cufftXtMakePlanMany(cufftHandle plan, int rank, long long* n, long long* inputExtents,
                                long long inputStride, long long inputDistance,
                                cudaDataType inputType, long long* outputExtents,
                                long long outputStride, long long outputDistance,
                                cudaDataType outputType, long long batch, size_t* workBytes,
                                cudaDataType) {
  return make(__func__, plan, workBytes, ADVANCED(Types(inputType, outputType)));
}

cufftResult cufftXtGetSizeMany(cufftHandle, int rank, long long* n, long long* inputExtents,
                               long long inputStride, long long inputDistance,
                               cudaDataType inputType, long long* outputExtents,
                               long long outputStride, long long outputDistance,
                               cudaDataType outputType, long long batch, size_t* workBytes,
                               cudaDataType) {
  return estimate(__func__, workBytes, ADVANCED(Types(inputType, outputType)));
}

cufftResult cufftGetSize(cufftHandle plan, size_t* workBytes) {
  return change(__func__, plan, [&](Plan&) { reportWorkArea(workBytes); });
}

cufftResult cufftXtSetWorkAreaPolicy(cufftHandle plan, cufftXtWorkAreaPolicy, size_t*) {
  return change(__func__, plan, [](Plan&) {});
}

cufftResult cufftSetAutoAllocation(cufftHandle plan, int) {
  return change(__func__, plan, [](Plan&) {});
}

cufftResult cufftSetWorkArea(cufftHandle plan, void*) {
  return change(__func__, plan, [](Plan&) {});
}

cufftResult cufftSetStream(cufftHandle plan, cudaStream_t stream) {
  return change(__func__, plan, [&](Plan& found) { found.stream = stream; });
}

cufftResult fft::culantroFftSetCallback(cufftHandle plan, cufftXtCallbackType type,
                                        const Callback* callback) {
  return change(__func__, plan, [&](Plan& found) {
    constexpr std::array kElements{CUDA_C_32F, CUDA_C_64F, CUDA_R_32F, CUDA_R_64F};
    if (!found.problem) throw Refusal(CUFFT_INVALID_PLAN, "the plan has not been made");
    const bool loads = type < CUFFT_CB_ST_COMPLEX;
    const auto [input, output] = found.problem->types;
    require(type < CUFFT_CB_UNDEFINED &&
                kElements[type % kElements.size()] == (loads ? input : output),
            CUFFT_INVALID_TYPE, "the callback is for another type of element");
    (loads ? found.load : found.store) = callback ? *callback : Callback{};
  });
}

cufftResult cufftXtClearCallback(cufftHandle plan, cufftXtCallbackType type) {
  return culantroFftSetCallback(plan, type, nullptr);
}

cufftResult cufftExecC2C(cufftHandle plan, cufftComplex* input, cufftComplex* output,
                         int direction) {
  return run(__func__, plan, CUFFT_C2C, input, output, direction);
}

cufftResult cufftExecR2C(cufftHandle plan, cufftReal* input, cufftComplex* output) {
  return run(__func__, plan, CUFFT_R2C, input, output);
}

cufftResult cufftExecC2R(cufftHandle plan, cufftComplex* input, cufftReal* output) {
  return run(__func__, plan, CUFFT_C2R, input, output);
}

cufftResult cufftExecZ2Z(cufftHandle plan, cufftDoubleComplex* input, cufftDoubleComplex* output,
                         int direction) {
  return run(__func__, plan, CUFFT_Z2Z, input, output, direction);
}

cufftResult cufftExecD2Z(cufftHandle plan, cufftDoubleReal* input, cufftDoubleComplex* output) {
  return run(__func__, plan, CUFFT_D2Z, input, output);
}

cufftResult cufftExecZ2D(cufftHandle plan, cufftDoubleComplex* input, cufftDoubleReal* output) {
  return run(__func__, plan, CUFFT_Z2D, input, output);
}

cufftResult cufftXtExec(cufftHandle plan, void* input, void* output, int direction) {
  return run(__func__, plan, std::nullopt, input, output, direction);
}
