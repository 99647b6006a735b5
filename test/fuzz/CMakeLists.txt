add_custom_target(fuzzers)

# Each libFuzzer target compiles the code that it tests again, to see its coverage.
function(culantro_fuzzer name)
  cmake_parse_arguments(PARSE_ARGV 1 ARG "" "" "SOURCES;LIBRARIES")
  list(TRANSFORM ARG_SOURCES PREPEND ${PROJECT_SOURCE_DIR}/)
  add_executable(fuzz_${name} ${name}.cpp ${ARG_SOURCES})
  target_compile_options(fuzz_${name} PRIVATE -fsanitize=fuzzer)
  target_compile_definitions(fuzz_${name} PRIVATE CULANTRO_VERSION="${PROJECT_VERSION}")
  target_link_options(fuzz_${name} PRIVATE -fsanitize=fuzzer)
  target_link_libraries(fuzz_${name} PRIVATE ${ARG_LIBRARIES})
  set_target_properties(fuzz_${name} PROPERTIES RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/bin)
  add_dependencies(fuzzers fuzz_${name})
endfunction()

culantro_fuzzer(image SOURCES image/codec.cpp image/text_form.cpp LIBRARIES PkgConfig::Zstd)
culantro_fuzzer(fat_binary SOURCES runtime/api/fat_binary.cpp
  LIBRARIES PkgConfig::Lz4 PkgConfig::Zstd)
culantro_fuzzer(cache
  SOURCES runtime/core/cache_files.cpp runtime/core/disk_cache.cpp runtime/core/internal/files.cpp
    runtime/core/log.cpp runtime/core/settings.cpp
  LIBRARIES PkgConfig::Zstd)
culantro_fuzzer(command_line
  SOURCES compiler/driver/architecture.cpp compiler/driver/option_table.cpp
    compiler/driver/options.cpp compiler/driver/words.cpp
  LIBRARIES culantro::llvm)
get_target_property(ptx_sources culantro_ptx_text SOURCES)
list(TRANSFORM ptx_sources PREPEND compiler/ptx/)
culantro_fuzzer(ptx SOURCES ${ptx_sources} image/codec.cpp LIBRARIES PkgConfig::Zstd)
