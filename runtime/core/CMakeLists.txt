# libculantro.so.1 holds all state, so that every API library shares it. It never links LLVM.
add_library(culantro SHARED
  cache_files.cpp
  capability.cpp
  compiler.cpp
  device.cpp
  disk_cache.cpp
  error.cpp
  event.cpp
  executable.cpp
  graph.cpp
  internal/activity.cpp
  internal/address_space.cpp
  internal/arguments.cpp
  internal/background_builder.cpp
  internal/built_kernel.cpp
  internal/capture.cpp
  internal/command_log.cpp
  internal/context.cpp
  internal/copy.cpp
  internal/discovery.cpp
  internal/driver_files.cpp
  internal/files.cpp
  internal/fill.cpp
  internal/graph_memory.cpp
  internal/hardware.cpp
  internal/host_access.cpp
  internal/host_worker.cpp
  internal/kernel_call.cpp
  internal/launch_facts.cpp
  internal/launch_plan.cpp
  internal/launch_relay.cpp
  internal/launcher.cpp
  internal/messages.cpp
  internal/migration.cpp
  internal/parallel_copy.cpp
  internal/pool.cpp
  internal/preloader.cpp
  internal/printf_format.cpp
  internal/process.cpp
  internal/program.cpp
  internal/ptx_module.cpp
  internal/quirks.cpp
  internal/range_allocator.cpp
  internal/region.cpp
  internal/slab.cpp
  internal/specialiser.cpp
  internal/staging.cpp
  internal/stream_state.cpp
  internal/time_trial.cpp
  internal/warp_test.cpp
  internal/windows.cpp
  launch.cpp
  library.cpp
  log.cpp
  memory.cpp
  module.cpp
  settings.cpp
  stream.cpp)
set_target_properties(culantro PROPERTIES SOVERSION 1 LINK_DEPENDS ${CMAKE_CURRENT_SOURCE_DIR}/exports.map)
set_source_files_properties(disk_cache.cpp PROPERTIES
  COMPILE_DEFINITIONS CULANTRO_VERSION="${PROJECT_VERSION}")
target_compile_options(culantro PRIVATE -fno-semantic-interposition)
target_link_libraries(culantro PRIVATE
  culantro_image culantro_ptx_text PkgConfig::OpenCL PkgConfig::Zstd Threads::Threads ${CMAKE_DL_LIBS})
# Its exit and fault handlers must outlive any dlclose.
target_link_options(culantro PRIVATE "LINKER:-z,nodelete,-z,defs,-Bsymbolic-functions"
  "LINKER:--version-script,${CMAKE_CURRENT_SOURCE_DIR}/exports.map")
culantro_kernel_image(culantro internal/warp_test.cu culantroWarpTestImage)
culantro_ship(culantro lib64)
