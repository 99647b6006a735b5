add_executable(culantro-opt culantro_opt.cpp)
target_link_libraries(culantro-opt PRIVATE culantro_translate)
set_target_properties(culantro-opt PROPERTIES RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/bin)
