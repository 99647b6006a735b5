# Writes OUTPUT, a C++ file that holds the text of each of FILES.
set(text "#include \"compiler/opencl/prelude.h\"\n\nstatic const char* const kFiles[] = {\n")
foreach(path ${FILES})
  file(READ ${path} contents)
  string(APPEND text "R\"prelude(\n${contents})prelude\",\n")
endforeach()
string(APPEND text "};\n\n"
  "llvm::ArrayRef<const char*> culantro::opencl::preludeFiles() { return kFiles; }\n")
file(WRITE ${OUTPUT} "${text}")
