# `cmake --install`, the .deb and the tarball. Each holds the toolkit in a folder of its own, where
# no shell or loader looks, so that none shadows NVIDIA's nvcc or libcuda.
if(CMAKE_INSTALL_PREFIX_INITIALIZED_TO_DEFAULT)
  set(CMAKE_INSTALL_PREFIX /opt/culantro CACHE PATH "Where the toolkit is installed" FORCE)
endif()

install(DIRECTORY ${CULANTRO_TOOLKIT_DIR}/ DESTINATION . USE_SOURCE_PERMISSIONS)
install(DIRECTORY docs examples DESTINATION share/culantro USE_SOURCE_PERMISSIONS)
install(FILES LICENSE README.md DESTINATION share/culantro)
install(FILES third_party/README.md third_party/cccl-LICENSE third_party/packages.txt
  DESTINATION share/culantro/third_party)

set(CPACK_GENERATOR DEB TGZ)
set(CPACK_PACKAGE_NAME culantro)
set(CPACK_PACKAGE_FILE_NAME culantro-${PROJECT_VERSION}-linux-${CMAKE_SYSTEM_PROCESSOR})
set(CPACK_PACKAGE_CONTACT "The Culantro project")
set(CPACK_PACKAGE_DESCRIPTION_SUMMARY "CUDA toolkit for OpenCL devices")
set(CPACK_PACKAGE_DESCRIPTION
"Compiles unmodified CUDA to OpenCL C, and runs it with CUDA's libraries on any
OpenCL 1.2 device. The toolkit is in /opt/culantro; only the culantro command
is on PATH.")
set(CPACK_VERBATIM_VARIABLES ON)
set(CPACK_PROJECT_CONFIG_FILE ${CMAKE_CURRENT_LIST_DIR}/PackageOptions.cmake)
set(CPACK_PRE_BUILD_SCRIPTS ${CMAKE_CURRENT_LIST_DIR}/PackageStaging.cmake)

set(CPACK_DEBIAN_FILE_NAME DEB-DEFAULT)
set(CPACK_DEBIAN_COMPRESSION_TYPE xz)
set(CPACK_DEBIAN_PACKAGE_SHLIBDEPS ON)
# nvcc links Clang's library, and reads Clang's built-in headers.
set(CPACK_DEBIAN_PACKAGE_DEPENDS "g++, libclang-common-${LLVM_VERSION_MAJOR}-dev")
# PoCL is named first, so that apt never picks a vendor's driver for a machine that has none.
set(CPACK_DEBIAN_PACKAGE_RECOMMENDS
  "pocl-opencl-icd | opencl-icd, libthrust-dev, libcub-dev, libcu++-dev")
include(CPack)
