#include <dlfcn.h>

int cudaDriverGetVersion(int* version) { return *version = -1; }

int main(void) {
  int (*real)(int*) = dlsym(dlopen("libcudart.so.12", RTLD_LAZY), "cudaDriverGetVersion");
  int version = 0;
  return real(&version) != 0 || version < 13000;
}
