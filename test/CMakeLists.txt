include(${PROJECT_SOURCE_DIR}/cmake/UnitTest.cmake)

# lit, told where this build and LLVM's FileCheck are.
set(lit ${LLVM_TOOLS_BINARY_DIR}/lit)
if(NOT EXISTS ${lit} AND EXISTS ${LLVM_INSTALL_PREFIX}/build/utils/lit/lit.py)
  set(lit ${LLVM_INSTALL_PREFIX}/build/utils/lit/lit.py) # Debian's llvm-19-tools
endif()
file(GENERATE OUTPUT ${PROJECT_BINARY_DIR}/bin/lit
  CONTENT "#!/bin/sh
exec '${lit}' -Dbuild='${PROJECT_BINARY_DIR}' \\
  -Dllvm_tools='${LLVM_TOOLS_BINARY_DIR}' \"$@\"
"
  FILE_PERMISSIONS OWNER_READ OWNER_WRITE OWNER_EXECUTE GROUP_READ GROUP_EXECUTE)

file(GLOB areas CONFIGURE_DEPENDS unit/*/CMakeLists.txt)
foreach(area ${areas})
  cmake_path(GET area PARENT_PATH folder)
  add_subdirectory(${folder})
endforeach()
