# Targets are built straight into a relocatable folder shaped like a CUDA toolkit.
set(CULANTRO_TOOLKIT_DIR ${PROJECT_BINARY_DIR}/toolkit)
# Public headers that are made from tables while configuring, and copied into the toolkit.
set(CULANTRO_GENERATED_HEADERS ${PROJECT_BINARY_DIR}/generated_headers)
set(CMAKE_SKIP_BUILD_RPATH ON)

# Builds everything that a user's program needs, and none of the tests.
add_custom_target(toolkit ALL)

# Places an executable or library target in `folder` of the toolkit (bin, libexec or lib64).
function(culantro_ship target folder)
  set(directory ${CULANTRO_TOOLKIT_DIR}/${folder})
  set_target_properties(${target} PROPERTIES
    RUNTIME_OUTPUT_DIRECTORY ${directory}
    LIBRARY_OUTPUT_DIRECTORY ${directory}
    ARCHIVE_OUTPUT_DIRECTORY ${directory}
    BUILD_WITH_INSTALL_RPATH ON
    INSTALL_RPATH "$ORIGIN/../lib64;$ORIGIN")
  # The old kind of run path wins over an LD_LIBRARY_PATH that names NVIDIA's libraries.
  target_link_options(${target} PRIVATE
    $<$<STREQUAL:$<TARGET_PROPERTY:TYPE>,EXECUTABLE>:LINKER:--disable-new-dtags>)
  add_dependencies(toolkit ${target})
endfunction()
