# One list of functions per library gives its exports, its stubs and its page in docs/support.
#
#   culantro_api_library(cublas TITLE cuBLAS SOVERSION 13 NOT_SUPPORTED 15 FUNCTIONS functions.txt
#                        SOURCES ... [LIBRARIES ...] [UNVERSIONED] [PER_THREAD_HEADERS ...])
#
# builds lib64/libcublas.so.13, whose symbols have the version libcublas.so.13 unless UNVERSIONED.
# Each line of the list is one of these:
#
#   # Heading
#   yes NAME [note]      The sources define it; the link fails if they do not.
#   partial NAME note    The same, and the note says what is missing.
#   no NAME [note]       A stub says so once, by name, and returns NOT_SUPPORTED.
#   alias NAME OTHER     A second name of OTHER.
#   internal NAME        Exported, and left out of the page.
#
# Braces in a NAME list alternatives, as in a shell: cusparse{S,D}nnz.
# A function that PER_THREAD_HEADERS mark gets a _ptds or _ptsz symbol too.
# `ninja support-tables` rewrites the pages, and a test fails if one is stale.

set(CULANTRO_SUPPORT_DIR ${PROJECT_BINARY_DIR}/support)
add_custom_target(support-tables COMMAND ${CMAKE_COMMAND} -E copy_directory
  ${CULANTRO_SUPPORT_DIR} ${PROJECT_SOURCE_DIR}/docs/support)

# Leaves an unchanged file alone, so that nothing is rebuilt.
function(_culantro_write path content)
  file(CONFIGURE OUTPUT ${path} CONTENT "@content@" @ONLY)
endfunction()

# Sets `functions` to the names that a pattern with braces stands for.
function(_culantro_expand_braces pattern)
  set(functions ${pattern})
  if(pattern MATCHES "^([^{]*){([^}]*)}(.*)")
    set(before "${CMAKE_MATCH_1}")
    set(after "${CMAKE_MATCH_3}")
    string(REPLACE "," ";" alternatives "${CMAKE_MATCH_2}")
    set(names "")
    foreach(alternative IN LISTS alternatives)
      _culantro_expand_braces("${before}${alternative}${after}")
      list(APPEND names ${functions})
    endforeach()
    set(functions ${names})
  endif()
  return(PROPAGATE functions)
endfunction()

# Sets `defined`, `missing` and `aliases` (NAME=OTHER), and the Markdown `tables`.
function(_culantro_read_functions path)
  foreach(result defined missing aliases tables)
    set(${result} "")
  endforeach()
  file(STRINGS ${path} lines REGEX . ENCODING UTF-8)
  foreach(line IN LISTS lines)
    if(line MATCHES "^# (.*)")
      string(APPEND tables "${rowEnd}\n## ${CMAKE_MATCH_1}\n\n"
        "| Functions | Supported | Notes |\n|---|---|---|\n")
      set(rowEnd "")
      continue()
    elseif(NOT line MATCHES "^(yes|partial|no|alias|internal) +([A-Za-z0-9_{,}]+) *(.*)")
      message(FATAL_ERROR "${path}: cannot read the line '${line}'")
    endif()
    set(status ${CMAKE_MATCH_1})
    set(function ${CMAKE_MATCH_2})
    set(note "${CMAKE_MATCH_3}")
    _culantro_expand_braces(${function})
    if(status STREQUAL "no")
      list(APPEND missing ${functions})
    elseif(status STREQUAL "alias")
      list(APPEND aliases ${function}=${note})
      set(status yes)
      set(note "Another name of `${note}`")
    else()
      list(APPEND defined ${functions})
    endif()
    # Neighbours with the same status and note share a row.
    if(rowEnd STREQUAL " | ${status} | ${note} |\n")
      string(APPEND tables ", `${function}`")
    elseif(NOT status STREQUAL "internal")
      string(APPEND tables "${rowEnd}| `${function}`")
      set(rowEnd " | ${status} | ${note} |\n")
    endif()
  endforeach()
  string(APPEND tables "${rowEnd}")
  return(PROPAGATE defined missing aliases tables)
endfunction()

# Defines the per-thread twins of the marked functions, and adds them to the caller's `defined`.
function(_culantro_add_per_thread_symbols target)
  set(source "#include \"runtime/api/per_thread_stream.h\"\n")
  foreach(header ${ARGN})
    string(APPEND source "#include <${header}>\n")
    set(path ${PROJECT_SOURCE_DIR}/include/${header})
    set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS ${path})
    file(READ ${path} text)
    string(REGEX MATCHALL "__CULANTRO_PT(DS|SZ)\\([ \n]*[A-Za-z0-9_]+" marks "${text}")
    foreach(mark ${marks})
      string(REGEX MATCH "(PT..)\\([ \n]*(.*)" mark "${mark}")
      string(TOLOWER ${CMAKE_MATCH_1} suffix)
      string(APPEND source "CULANTRO_PER_THREAD(${CMAKE_MATCH_2}, ${suffix})\n")
      list(APPEND defined ${CMAKE_MATCH_2}_${suffix})
    endforeach()
  endforeach()
  _culantro_write(${target}_per_thread.cpp "${source}")
  target_sources(${target} PRIVATE ${CMAKE_CURRENT_BINARY_DIR}/${target}_per_thread.cpp)
  return(PROPAGATE defined)
endfunction()

function(_culantro_add_stubs target code)
  set(source "#include \"runtime/api/unsupported.h\"\n")
  foreach(function ${ARGN})
    string(APPEND source "CULANTRO_UNSUPPORTED(${function}, ${code})\n")
  endforeach()
  _culantro_write(${target}_stubs.cpp "${source}")
  target_sources(${target} PRIVATE ${CMAKE_CURRENT_BINARY_DIR}/${target}_stubs.cpp)
endfunction()

function(culantro_api_library name)
  cmake_parse_arguments(PARSE_ARGV 1 ARG "UNVERSIONED" "TITLE;SOVERSION;NOT_SUPPORTED;FUNCTIONS"
    "SOURCES;LIBRARIES;PER_THREAD_HEADERS")
  set(soname lib${name}.so.${ARG_SOVERSION})
  add_library(${name} SHARED ${ARG_SOURCES})
  target_link_libraries(${name} PUBLIC culantro_headers PRIVATE culantro ${ARG_LIBRARIES})

  set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS ${ARG_FUNCTIONS})
  cmake_path(ABSOLUTE_PATH ARG_FUNCTIONS)
  _culantro_read_functions(${ARG_FUNCTIONS})
  _culantro_add_stubs(${name} ${ARG_NOT_SUPPORTED} ${missing})
  if(ARG_PER_THREAD_HEADERS)
    _culantro_add_per_thread_symbols(${name} ${ARG_PER_THREAD_HEADERS})
  endif()
  foreach(alias ${aliases})
    target_link_options(${name} PRIVATE LINKER:--defsym,${alias})
  endforeach()

  list(TRANSFORM aliases REPLACE "=.*" "")
  set(exports ${defined} ${missing} ${aliases})
  list(JOIN exports ";\n" globals)
  set(version ${soname})
  if(ARG_UNVERSIONED)
    set(version "")
  endif()
  set(script ${CMAKE_CURRENT_BINARY_DIR}/${name}.map)
  _culantro_write(${script} "${version} {\nglobal:\n${globals};\nlocal: *;\n};\n")
  # Never unloaded, since the core's threads may hold the library's callbacks.
  target_link_options(${name} PRIVATE LINKER:--version-script=${script},--no-undefined-version
    LINKER:-Bsymbolic,-z,nodelete)
  set_target_properties(${name} PROPERTIES
    SOVERSION ${ARG_SOVERSION} LINK_DEPENDS ${script} CULANTRO_EXPORTS "${exports}")
  culantro_ship(${name} lib64)

  file(RELATIVE_PATH list ${PROJECT_SOURCE_DIR} ${ARG_FUNCTIONS})
  # A generated list is named after the one that it extends.
  string(REGEX REPLACE "^.*(runtime/)" "\\1" list ${list})
  _culantro_write(${CULANTRO_SUPPORT_DIR}/${name}.md "# ${ARG_TITLE}: supported functions

`${soname}` exports the functions below. One marked \"no\" returns the not-supported code
(${ARG_NOT_SUPPORTED}) and says so once on stderr. `ninja -C build support-tables` makes this page from
[`${list}`](../../${list}).
${tables}")
endfunction()

# culantro_static_library(cublas MISSING 1 [EXCEPT NAME ...]) builds lib64/libcublas_static.a, whose
# functions jump into the API library, or return the code MISSING if it cannot be found.
function(culantro_static_library name)
  cmake_parse_arguments(PARSE_ARGV 1 ARG "" MISSING EXCEPT)
  get_target_property(functions ${name} CULANTRO_EXPORTS)
  list(REMOVE_ITEM functions "" ${ARG_EXCEPT})
  list(JOIN functions ")\nFUNCTION(" functions)
  _culantro_write(${name}_static/functions.inc "FUNCTION(${functions})\n")
  add_library(${name}_static STATIC ${PROJECT_SOURCE_DIR}/runtime/api/static_stubs.c)
  target_include_directories(${name}_static PRIVATE ${CMAKE_CURRENT_BINARY_DIR}/${name}_static)
  target_compile_definitions(${name}_static PRIVATE CULANTRO_MISSING_CODE=${ARG_MISSING}
    CULANTRO_SONAME="$<TARGET_SONAME_FILE_NAME:${name}>"
    CULANTRO_LIBRARY_DIR="${CULANTRO_TOOLKIT_DIR}/lib64"
    CULANTRO_INSTALLED_LIBRARY_DIR="${CMAKE_INSTALL_PREFIX}/lib64")
  target_link_libraries(${name}_static PUBLIC culantro_headers ${CMAKE_DL_LIBS})
  add_dependencies(${name}_static ${name})
  culantro_ship(${name}_static lib64)
endfunction()
