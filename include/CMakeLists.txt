file(GLOB_RECURSE headers CONFIGURE_DEPENDS RELATIVE ${CMAKE_CURRENT_SOURCE_DIR} *)
list(REMOVE_ITEM headers CMakeLists.txt .clang-tidy)
foreach(header ${headers})
  set(copy ${CULANTRO_TOOLKIT_DIR}/include/${header})
  add_custom_command(OUTPUT ${copy} DEPENDS ${header} COMMENT "Copying ${header}"
    COMMAND ${CMAKE_COMMAND} -E copy ${CMAKE_CURRENT_SOURCE_DIR}/${header} ${copy})
  list(APPEND copies ${copy})
endforeach()
add_custom_target(toolkit_headers DEPENDS ${copies})
add_dependencies(toolkit toolkit_headers)

add_library(culantro_headers INTERFACE)
target_include_directories(culantro_headers INTERFACE ${CMAKE_CURRENT_SOURCE_DIR})
