// An auditor for the dynamic loader (rtld-audit(7)), which `culantro run` names in LD_AUDIT. When a
// program asks for one of CUDA's libraries, by whatever path, it gets the one beside this file.
#define _GNU_SOURCE
#include <dlfcn.h>
#include <limits.h>
#include <link.h>
#include <stdbool.h>
#include <stdio.h>
#include <string.h>
#include <unistd.h>

static const char* const kStems[] = {
    "libcublas", "libcublasLt",  "libcuda",      "libcudart",   "libcudnn",
    "libcufft",  "libculantro",  "libcurand",    "libcusolver", "libcusparse",
    "libnccl",   "libnvidia-ml", "libnvJitLink", "libnvrtc",
};

static char folder[PATH_MAX];

/// A name such as libcudart.so.12, libcudart.so.12.8.90 or libcudart-9335f6a2.so.12.
struct LibraryName {
  const char* stem;
  /// Wheels add a hash to the names of the libraries that they copy.
  bool hasHash;
  const char* suffix;
  int suffixLength; ///< Up to the end of the major version.
};

static bool parse(const char* file, struct LibraryName* name) {
  enum { kHashDigits = 8 };
  for (size_t index = 0; index < sizeof kStems / sizeof *kStems; ++index) {
    const char* stem = kStems[index];
    if (strncmp(file, stem, strlen(stem)) != 0) continue;
    const char* rest = file + strlen(stem);
    const bool hasHash =
        (*rest == '-' || *rest == '.') && strspn(rest + 1, "0123456789abcdef") == kHashDigits;
    if (hasHash) rest += 1 + kHashDigits;
    if (strncmp(rest, ".so", 3) != 0 || (rest[3] != '\0' && rest[3] != '.')) continue;
    const size_t length = rest[3] == '\0' ? 3 : 4 + strspn(rest + 4, "0123456789");
    *name = (struct LibraryName){stem, hasHash, rest, (int)length};
    return true;
  }
  return false;
}

unsigned la_version(unsigned version) {
  Dl_info self;
  if (dladdr(folder, &self) == 0) return 0;
  const char* slash = strrchr(self.dli_fname, '/');
  if (!slash) return 0;
  snprintf(folder, sizeof folder, "%.*s", (int)(slash - self.dli_fname), self.dli_fname);
  return version < LAV_CURRENT ? version : LAV_CURRENT;
}

/// The loader holds its lock, and is done with the result before it calls again.
char* la_objsearch(const char* path, uintptr_t* cookie, unsigned stage) {
  static char ours[PATH_MAX];
  (void)cookie;
  const char* slash = strrchr(path, '/');
  struct LibraryName name;
  if (!parse(slash ? slash + 1 : path, &name)) return (char*)path;
  // The loader must know the library by the name that was asked for, to check symbol versions. It
  // does if only a place where it searches is replaced.
  if (name.hasHash && !slash && stage == LA_SER_ORIG) return (char*)path;
  const int length =
      snprintf(ours, sizeof ours, "%s/%s%.*s", folder, name.stem, name.suffixLength, name.suffix);
  return length < (int)sizeof ours && access(ours, R_OK) == 0 ? ours : (char*)path;
}
