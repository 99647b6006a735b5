# ASan and UBSan for every target.
set(sanitisers -fsanitize=address,undefined -fno-sanitize-recover=all)
add_compile_options(${sanitisers} -O1 -gline-tables-only)
add_compile_definitions(_GLIBCXX_ASSERTIONS)
add_link_options(${sanitisers})
# A library finds their runtime in the program. This comes last, so it undoes the library's -z defs.
set(CMAKE_CXX_STANDARD_LIBRARIES -Wl,-z,undefs)
