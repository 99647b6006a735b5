culantro_api_library(cudart TITLE "Runtime API" SOVERSION 13 NOT_SUPPORTED 801
  FUNCTIONS functions.txt
  PER_THREAD_HEADERS cuda_runtime_api.h culantro/runtime/registration.h
    culantro/runtime/graph_functions.h culantro/runtime/memory_functions.h
  SOURCES copies.cpp devices.cpp errors.cpp graphs.cpp kernels.cpp memory.cpp registry.cpp
    streams.cpp textures.cpp)

culantro_static_library(cudart MISSING 35)

# Build systems link these by name. Kernels cannot launch kernels and NVTX is all in its headers,
# so they are empty archives.
foreach(name cudadevrt culibos nvToolsExt)
  file(CONFIGURE OUTPUT ${CULANTRO_TOOLKIT_DIR}/lib64/lib${name}.a CONTENT "!<arch>\n")
endforeach()
