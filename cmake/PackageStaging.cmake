# CPack runs this on the files that it is about to pack.
set(root ${CPACK_TEMPORARY_DIRECTORY})
if(CPACK_GENERATOR STREQUAL "DEB")
  set(toolkit ${CPACK_PACKAGING_INSTALL_PREFIX})
  file(MAKE_DIRECTORY ${root}/usr/bin ${root}/usr/share/doc/culantro)
  file(CREATE_LINK ${toolkit}/bin/culantro ${root}/usr/bin/culantro SYMBOLIC)
  file(COPY_FILE ${root}${toolkit}/share/culantro/LICENSE ${root}/usr/share/doc/culantro/copyright)
endif()
# The packer's umask must not decide who can use the package.
execute_process(COMMAND chmod -R u+w,go+rX,go-w ${root} COMMAND_ERROR_IS_FATAL ANY)
