culantro_api_library(cudart TITLE "Runtime API" SOVERSION 13 NOT_SUPPORTED 801
  FUNCTIONS functions.txt
  PER_THREAD_HEADERS cuda_runtime_api.h culantro/runtime/registration.h
    culantro/runtime/graph_functions.h culantro/runtime/memory_functions.h
  SOURCES copies.cpp devices.cpp errors.cpp graphs.cpp kernels.cpp memory.cpp registry.cpp
    streams.cpp textures.cpp)

get_target_property(functions cudart CULANTRO_EXPORTS)
list(JOIN functions ")\nFUNCTION(" functions)
file(CONFIGURE OUTPUT cudart_functions.inc CONTENT "FUNCTION(${functions})\n")
add_library(cudart_static STATIC static_stubs.c)
target_include_directories(cudart_static PRIVATE ${CMAKE_CURRENT_BINARY_DIR})
target_compile_definitions(cudart_static PRIVATE
  CULANTRO_LIBRARY_DIR="${CULANTRO_TOOLKIT_DIR}/lib64"
  CULANTRO_INSTALLED_LIBRARY_DIR="${CMAKE_INSTALL_PREFIX}/lib64")
target_link_libraries(cudart_static PUBLIC culantro_headers ${CMAKE_DL_LIBS})
add_dependencies(cudart_static cudart)
culantro_ship(cudart_static lib64)

# Build systems link these by name. Kernels cannot launch kernels and NVTX is all in its headers,
# so they are empty archives.
foreach(name cudadevrt culibos nvToolsExt)
  file(CONFIGURE OUTPUT ${CULANTRO_TOOLKIT_DIR}/lib64/lib${name}.a CONTENT "!<arch>\n")
endforeach()
