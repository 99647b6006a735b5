culantro_api_library(cuda TITLE "Driver API" SOVERSION 1 UNVERSIONED NOT_SUPPORTED 801
  FUNCTIONS functions.txt
  PER_THREAD_HEADERS cuda.h culantro/driver/graph_functions.h culantro/driver/memory_functions.h
  SOURCES contexts.cpp copies.cpp devices.cpp graphs.cpp kernels.cpp memory.cpp modules.cpp
    streams.cpp textures.cpp)

# Build systems look for the driver's libraries in lib64/stubs.
file(MAKE_DIRECTORY ${CULANTRO_TOOLKIT_DIR}/lib64/stubs)
foreach(name cuda nvidia-ml)
  file(CONFIGURE OUTPUT ${CULANTRO_TOOLKIT_DIR}/lib64/stubs/lib${name}.so
    CONTENT "INPUT(../lib${name}.so.1)\n")
endforeach()
