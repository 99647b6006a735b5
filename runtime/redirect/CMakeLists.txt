add_library(culantro_redirect MODULE redirect.c)
# Every process under `culantro run` loads it, with a copy of whatever it links.
target_link_options(culantro_redirect PRIVATE LINKER:--as-needed,-z,defs)
target_link_libraries(culantro_redirect PRIVATE ${CMAKE_DL_LIBS})
culantro_ship(culantro_redirect lib64)
add_dependencies(culantro_cli culantro_redirect)
