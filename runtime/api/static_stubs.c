// libcudart_static.a and the other static libraries. They live on inside users' programs, so they
// hold no logic that a later release could outgrow: each function is one jump to its namesake in
// the shared library that lies beside libculantro.so.1. This is C so that it needs no C++ library.
#define _GNU_SOURCE
#include <dlfcn.h>
#include <limits.h>
#include <link.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

// clang-format off
#if defined(__x86_64__)
#define JUMP(slot) "jmp *" slot "(%rip)\n"
#elif defined(__aarch64__)
#define JUMP(slot) "adrp x16, " slot "\n ldr x16, [x16, :lo12:" slot "]\n br x16\n"
#elif defined(__riscv)
#define JUMP(slot) "ld t1, " slot "\n jr t1\n"
#else
#error "A static library needs an indirect jump for this processor"
#endif

// Hidden, as in CUDA, so that a shared library does not export the runtime that it links.
#define FUNCTION(name)                                                                             \
  __attribute__((visibility("hidden"), used)) void* culantroSlot_##name;                           \
  __asm__(".pushsection .text\n .p2align 3\n .globl " #name "\n .hidden " #name "\n"               \
          ".type " #name ", %function\n" #name ":\n" JUMP("culantroSlot_" #name) ".popsection");
// clang-format on
#include "functions.inc"
#undef FUNCTION

static const struct {
  const char* name;
  void** slot;
} kFunctions[] = {
#define FUNCTION(name) {#name, &culantroSlot_##name},
#include "functions.inc" // NOLINT(readability-duplicate-include)
#undef FUNCTION
};

static const char* missingText(void) {
  return "Culantro's libraries were not found, or are too old";
}

/// Stands in for a function that could not be found.
static int missingFunction(void) {
  static char said;
  if (!__atomic_test_and_set(&said, __ATOMIC_RELAXED))
    fprintf(stderr, "culantro: %s; add the toolkit's lib64 to LD_LIBRARY_PATH\n", missingText());
  return CULANTRO_MISSING_CODE;
}

static void* openIn(const char* folder, size_t length, const char* name) {
  char path[PATH_MAX];
  const int needed = snprintf(path, sizeof path, "%.*s/%s", (int)length, folder, name);
  return needed < (int)sizeof path && access(path, R_OK) == 0 ? dlopen(path, RTLD_NOW) : NULL;
}

/// The core of the toolkit that `folder`'s culantro command belongs to, which may be a link.
static void* openBesideCommand(const char* folder, size_t length) {
  char command[PATH_MAX], real[PATH_MAX];
  if (snprintf(command, sizeof command, "%.*s/culantro", (int)length, folder) >=
          (int)sizeof command ||
      !realpath(command, real))
    return NULL;
  return openIn(real, strrchr(real, '/') - real, "../lib64/libculantro.so.1");
}

/// On another machine than ours, anybody may be able to create a folder of this name.
static void* openIfTrusted(const char* folder) {
  struct stat status;
  if (lstat(folder, &status) != 0 || (status.st_uid != 0 && status.st_uid != geteuid()))
    return NULL;
  return openIn(folder, strlen(folder), "libculantro.so.1");
}

/// A program linked without our nvcc has no path to the toolkit, so the toolkits on PATH and the
/// places where this one was built and was to be installed are tried too.
static void* openCore(void) {
  void* core = dlopen("libculantro.so.1", RTLD_NOW);
  const char* folders = secure_getenv("PATH");
  while (!core && folders && *folders) {
    const size_t length = strcspn(folders, ":");
    if (*folders == '/') core = openIn(folders, length, "../lib64/libculantro.so.1");
    if (*folders == '/' && !core) core = openBesideCommand(folders, length);
    folders += length + (folders[length] == ':');
  }
  if (!core && getuid() == geteuid()) core = openIfTrusted(CULANTRO_LIBRARY_DIR);
  return core ? core : openIfTrusted(CULANTRO_INSTALLED_LIBRARY_DIR);
}

static void* openSharedLibrary(void) {
  void* core = openCore();
  struct link_map* loaded = NULL;
  if (!core || dlinfo(core, RTLD_DI_LINKMAP, (void*)&loaded) != 0) return NULL;
  const char* slash = strrchr(loaded->l_name, '/');
  return slash ? openIn(loaded->l_name, slash - loaded->l_name, CULANTRO_SONAME) : NULL;
}

static void fillSlots(void) {
  void* library = openSharedLibrary();
  for (size_t i = 0; i < sizeof kFunctions / sizeof *kFunctions; ++i) {
    const char* name = kFunctions[i].name;
    void* function = library ? dlsym(library, name) : NULL;
    const int returnsText = strstr(name, "GetError") || strstr(name, "GetStatus");
    if (!function) function = returnsText ? (void*)missingText : (void*)missingFunction;
    *kFunctions[i].slot = function;
  }
  dlerror();
}

// Earlier than any constructor that a program can declare, the registration of kernels among them.
__attribute__((section(".init_array.00001"),
               used)) static void (*const kFillSlots)(void) = fillSlots;
