#include "runtime/core/internal/capture.h"
#include "runtime/core/internal/launcher.h"

#include <cstring>

namespace culantro::core {
namespace {

void pack(const image::Kernel& kernel, const void* const* arguments, char* block) {
  require(arguments || kernel.parameters.empty(), Status::InvalidValue, "the arguments are null");
  for (const image::Parameter& parameter : kernel.parameters) {
    const void* argument = *arguments++;
    require(argument != nullptr, Status::InvalidValue, "an argument is null");
    std::memcpy(&block[parameter.offset], argument, parameter.size);
  }
}

void dispatch(KernelHandle handle, const Kernel& kernel, const LaunchShape& shape,
              std::string_view parameters, StreamHandle streamHandle) {
  const std::shared_ptr<Stream> stream = streamOf(streamHandle);
  require(parameters.size() <= Staging::kLargestCopy, Status::InvalidValue,
          "the parameters are too large");
  if (isCaptured(*stream)) {
    checkLaunch(kernel, shape, stream->context);
    captureStep(*stream, {KernelLaunch{handle, shape, std::string(parameters)}});
    return;
  }
  keepPace(*stream);
  enqueueLaunch(kernel, shape, parameters, *stream);
  if (stream->context.hardware.launchesBlock) waitForStream(*stream);
}

} // namespace

std::string packParameters(KernelHandle handle, const void* const* arguments) {
  const image::Kernel& manifest = kernelOf(handle)->manifest;
  std::string block(manifest.parameterBytes, '\0');
  pack(manifest, arguments, block.data());
  return block;
}

void launch(KernelHandle handle, const LaunchShape& shape, const void* const* arguments,
            StreamHandle stream) {
  const std::shared_ptr<Kernel> kernel = kernelOf(handle);
  const size_t bytes = kernel->manifest.parameterBytes;
  std::array<char, 4 * kKibibyte> block; // Cleared below, only as far as it is used.
  if (bytes > block.size()) {
    dispatch(handle, *kernel, shape, packParameters(handle, arguments), stream);
    return;
  }
  std::memset(block.data(), 0, bytes);
  pack(kernel->manifest, arguments, block.data());
  dispatch(handle, *kernel, shape, {block.data(), bytes}, stream);
}

void launchPacked(KernelHandle handle, const LaunchShape& shape, std::string_view parameters,
                  StreamHandle stream) {
  const std::shared_ptr<Kernel> kernel = kernelOf(handle);
  const image::Kernel& manifest = kernel->manifest;
  if (parameters.size() == manifest.parameterBytes &&
      !addressSpace().slabAt(addressOf(parameters.data()))) {
    dispatch(handle, *kernel, shape, parameters, stream);
    return;
  }
  // The block may differ in its padding at the end, or lie in managed memory that is about to move.
  for (const image::Parameter& parameter : manifest.parameters)
    require(parameter.offset + parameter.size <= parameters.size(), Status::InvalidValue,
            "the parameter block is too small");
  std::string block(parameters.substr(0, manifest.parameterBytes));
  block.resize(manifest.parameterBytes);
  dispatch(handle, *kernel, shape, block, stream);
}

} // namespace culantro::core
