// Prints the version of the runtime that it is linked to, and of each that the arguments name.
#include <dlfcn.h>
#include <stdio.h>

int cudaRuntimeGetVersion(int* version);

static void print(const char* name, int (*getVersion)(int*)) {
  int version = 0;
  getVersion(&version);
  printf("%s %d\n", name, version);
}

int main(int count, char** names) {
  print("linked", cudaRuntimeGetVersion);
  for (int index = 1; index < count; ++index) {
    void* library = dlopen(names[index], RTLD_NOW);
    if (!library) return 1;
    print(names[index], dlsym(library, "cudaRuntimeGetVersion"));
  }
}
