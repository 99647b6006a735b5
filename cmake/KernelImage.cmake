set(CULANTRO_NVCC nvcc CACHE STRING "The nvcc that compiles our own kernels, if not this build's")

# culantro_kernel_image(TARGET SOURCE SYMBOL [FLAGS ...]) compiles the CUDA file SOURCE with our own
# nvcc and adds its encoded image to TARGET, as
#   extern "C" const char SYMBOL[];
# image::encodedSize gives its length.
function(culantro_kernel_image target source symbol)
  cmake_parse_arguments(PARSE_ARGV 3 ARG "" "" "FLAGS")
  cmake_path(ABSOLUTE_PATH source)
  set(image ${CMAKE_CURRENT_BINARY_DIR}/${symbol}.fatbin)
  add_custom_command(OUTPUT ${image} DEPENDS ${source} ${CULANTRO_NVCC} DEPFILE ${image}.d
    COMMAND ${CULANTRO_NVCC} -fatbin -std=c++20 -I${PROJECT_SOURCE_DIR} ${ARG_FLAGS}
      -MD -MF ${image}.d -o ${image} ${source}
    VERBATIM)

  set(wrapper ${CMAKE_CURRENT_BINARY_DIR}/${symbol}.c)
  file(CONFIGURE OUTPUT ${wrapper} @ONLY CONTENT [[
__asm__(".pushsection .rodata\n.balign 8\n.globl @symbol@\n.hidden @symbol@\n"
        "@symbol@:\n.incbin \"@image@\"\n.popsection");
]])
  # A unity build would lose the dependency, and keep an old image.
  set_source_files_properties(${wrapper} PROPERTIES OBJECT_DEPENDS ${image}
    SKIP_UNITY_BUILD_INCLUSION ON)
  target_sources(${target} PRIVATE ${wrapper})
endfunction()
