# Gives each function of the library a second name, which forward.h explains.
function(_export_aliases newer)
  get_target_property(aliases ${newer} CULANTRO_EXPORTS)
  list(TRANSFORM aliases REPLACE "^.+$" "__culantro13_\\0 = \\0")
  list(JOIN aliases ";\n" aliases)
  set(script ${CMAKE_CURRENT_BINARY_DIR}/${newer}_aliases.ld)
  _culantro_write(${script} "${aliases};\nVERSION { CULANTRO { global: __culantro13_*; }; }\n")
  target_link_options(${newer} PRIVATE ${script})
  set_property(TARGET ${newer} APPEND PROPERTY LINK_DEPENDS ${script})
endfunction()

# cuda12_library(NEWER SOVERSION [FUNCTIONS file SOURCES ...]) builds CUDA 12's soname of the library
# NEWER. It exports all of NEWER's functions under its own symbol version, and holds no state.
# FUNCTIONS lists the exceptions, in the form that cmake/ApiLibrary.cmake reads.
function(cuda12_library newer soversion)
  cmake_parse_arguments(PARSE_ARGV 2 ARG "" "FUNCTIONS" "SOURCES")
  set(target ${newer}_cuda12)
  add_library(${target} SHARED ${ARG_SOURCES})
  target_link_libraries(${target} PRIVATE ${newer} culantro)
  _export_aliases(${newer})

  set(aliases "")
  if(ARG_FUNCTIONS)
    set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS ${ARG_FUNCTIONS})
    _culantro_read_functions(${CMAKE_CURRENT_SOURCE_DIR}/${ARG_FUNCTIONS})
    _culantro_add_stubs(${target} 801 ${missing})
  endif()

  get_target_property(same ${newer} CULANTRO_EXPORTS)
  list(TRANSFORM aliases REPLACE "=.*" "" OUTPUT_VARIABLE renamed)
  list(REMOVE_ITEM same "" ${defined} ${missing} ${renamed})
  set(source "#include \"runtime/cuda12/forward.h\"\n")
  foreach(function ${same})
    string(APPEND source "CULANTRO_FORWARD(${function}, ${function})\n")
  endforeach()
  foreach(alias ${aliases})
    string(REPLACE "=" ", " alias ${alias})
    string(APPEND source "CULANTRO_FORWARD(${alias})\n")
  endforeach()
  _culantro_write(${target}_forwards.cpp "${source}")
  target_sources(${target} PRIVATE ${CMAKE_CURRENT_BINARY_DIR}/${target}_forwards.cpp)

  set(exports ${same} ${defined} ${missing} ${renamed})
  list(JOIN exports ";\n" globals)
  set(script ${CMAKE_CURRENT_BINARY_DIR}/${target}.map)
  _culantro_write(${script} "lib${newer}.so.${soversion} {\nglobal:\n${globals};\nlocal: *;\n};\n")
  target_link_options(${target} PRIVATE
    LINKER:--version-script=${script},--no-undefined-version,-z,defs,-z,nodelete)
  # No plain .so name: that one is CUDA 13's.
  set_target_properties(${target} PROPERTIES
    OUTPUT_NAME ${newer} SUFFIX .so.${soversion} LINK_DEPENDS ${script})
  culantro_ship(${target} lib64)
endfunction()

# cuRAND, cuDNN, cuSPARSE, NCCL and the driver's libraries kept their sonames.
cuda12_library(cudart 12 FUNCTIONS functions.txt SOURCES layouts.cpp signatures.cpp)
cuda12_library(cublas 12)
cuda12_library(cublasLt 12)
cuda12_library(nvrtc 12)
cuda12_library(cufft 11)
cuda12_library(cusolver 11)
