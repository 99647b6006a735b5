# The command line, apart from Clang, so that its tests build quickly.
add_library(culantro_options STATIC architecture.cpp option_table.cpp options.cpp words.cpp)
target_link_libraries(culantro_options PUBLIC culantro::llvm)

# Clang's headers take most of the time to compile here, so the files that need Sema share one
# translation unit. Little time is spent in them, so they are not optimised much.
add_library(culantro_frontend STATIC
  frontend/declarations.cpp frontend/dialect.cpp frontend/error_repairs.cpp frontend/frontend.cpp
  frontend/pragma_macros.cpp frontend/syntax_repairs.cpp frontend/token_edits.cpp)
set_target_properties(culantro_frontend PROPERTIES UNITY_BUILD ON)
target_compile_options(culantro_frontend PRIVATE -O1)
target_link_libraries(culantro_frontend PUBLIC culantro::clang)

# Likewise in two units: the files that include LLVM's IR, and the rest.
set(ir_sources cuda_compiler.cpp device_link.cpp execution_spaces.cpp host_support.cpp managed.cpp
  registration.cpp rtc.cpp)
set(other_sources build.cpp clang_arguments.cpp dependencies.cpp host_commands.cpp listing.cpp
  main.cpp system.cpp toolkit.cpp)
add_executable(nvcc ${ir_sources} ${other_sources})
set_source_files_properties(${ir_sources} PROPERTIES UNITY_GROUP ir)
set_source_files_properties(${other_sources} PROPERTIES UNITY_GROUP other)
set_target_properties(nvcc PROPERTIES UNITY_BUILD ON UNITY_BUILD_MODE GROUP)
target_compile_definitions(nvcc PRIVATE CULANTRO_VERSION="${PROJECT_VERSION}"
  CULANTRO_LLVM_TOOLS_DIRECTORY="${LLVM_TOOLS_BINARY_DIR}")
target_link_libraries(nvcc PRIVATE culantro_frontend culantro_options culantro_ptx_module culantro_translate culantro_image)
target_link_options(nvcc PRIVATE "LINKER:-rpath,${LLVM_LIBRARY_DIRS}")
add_dependencies(nvcc toolkit_headers)
culantro_ship(nvcc bin)
configure_file(openmp_bridge.inc ${CULANTRO_TOOLKIT_DIR}/share/culantro/openmp_bridge.inc COPYONLY)
configure_file(host-link ${CULANTRO_TOOLKIT_DIR}/libexec/host-link COPYONLY)
