#include "runtime/core/internal/slab.h"

#include "runtime/core/internal/context.h"

#include <sys/mman.h>
#include <unistd.h>

namespace culantro::core {
namespace {

void place(Slab& slab, const void* start, size_t bytes) {
  require(start != nullptr && start != MAP_FAILED, Status::OutOfMemory, "cannot allocate a slab");
  slab.begin = addressOf(start);
  slab.end = slab.begin + bytes;
}

/// Real addresses. The buffer over them serves copies and libraries.
void shareAddresses(Slab& slab, Context& owner, size_t bytes) {
  const cl_svm_mem_flags flags =
      CL_MEM_READ_WRITE | (slab.kind == MemoryKind::Device ? 0 : CL_MEM_SVM_FINE_GRAIN_BUFFER);
  char* start = static_cast<char*>(clSVMAlloc(owner.handle.get(), flags, bytes, 0));
  // It gives no code, and the device may be lost.
  owner.check(start ? CL_SUCCESS : CL_MEM_OBJECT_ALLOCATION_FAILURE, "allocating SVM");
  place(slab, start, bytes);
  slab.release = [context = owner.handle, start](Slab& dying) {
    dying.buffer = {};
    clSVMFree(context.get(), start);
  };
  slab.buffer = owner.createBuffer(bytes, CL_MEM_USE_HOST_PTR, start);
}

void mapAnonymous(Slab& slab, size_t bytes, int access) {
  place(slab, mmap(nullptr, bytes, access, MAP_PRIVATE | MAP_ANONYMOUS | MAP_NORESERVE, -1, 0),
        bytes);
  slab.release = [](Slab& dying) { munmap(pointerTo(dying.begin), dying.end - dying.begin); };
}

/// Virtual addresses: host address space that nothing else can get, and a buffer behind it.
void reserveAddresses(Slab& slab, Context& owner, size_t bytes) {
  mapAnonymous(slab, bytes, PROT_NONE);
  slab.buffer = owner.createBuffer(bytes);
}

/// A buffer that stays mapped is OpenCL's way to page-locked memory.
void mapPinned(Slab& slab, Context& owner, size_t bytes) {
  const ClBuffer buffer = owner.createBuffer(bytes, CL_MEM_ALLOC_HOST_PTR);
  const auto guard = owner.guardDriver();
  cl_int code = CL_SUCCESS;
  void* start =
      clEnqueueMapBuffer(owner.serviceQueue.get(), buffer.get(), CL_TRUE,
                         CL_MAP_READ | CL_MAP_WRITE, 0, bytes, 0, nullptr, nullptr, &code);
  owner.check(code == CL_MAP_FAILURE ? CL_OUT_OF_HOST_MEMORY : code, "pinning memory");
  place(slab, start, bytes);
  slab.isMappedBuffer = true;
  slab.release = [buffer, start, queue = owner.serviceQueue](Slab&) {
    clEnqueueUnmapMemObject(queue.get(), buffer.get(), start, 0, nullptr, nullptr);
    clFinish(queue.get());
  };
}

void mapTwice(Slab& slab, size_t bytes) {
  const int file = memfd_create("culantro-managed", MFD_CLOEXEC);
  const auto map = [&] {
    return mmap(nullptr, bytes, PROT_READ | PROT_WRITE, MAP_SHARED, file, 0);
  };
  void* front = ftruncate(file, static_cast<off_t>(bytes)) == 0 ? map() : MAP_FAILED;
  void* back = map();
  close(file);
  slab.release = [front, back, bytes](Slab&) {
    for (void* mapping : {front, back})
      if (mapping != MAP_FAILED) munmap(mapping, bytes);
  };
  place(slab, back == MAP_FAILED ? back : front, bytes);
  slab.backDoor = static_cast<char*>(back);
}

} // namespace

std::shared_ptr<Slab> createSlab(Context* owner, MemoryKind kind, size_t bytes) {
  auto slab = std::make_shared<Slab>();
  slab->kind = kind;
  slab->owner = owner;
  const bool onDevice = kind == MemoryKind::Device;
  if (owner && kind == MemoryKind::Pinned && bytes > owner->hardware.largestBuffer) {
    // Too large for the driver to pin or a kernel to reach, but still good for copies.
    mapAnonymous(*slab, bytes, PROT_READ | PROT_WRITE);
  } else if (owner &&
             (onDevice ? owner->hardware.realAddresses : owner->hardware.fineGrainedMemory)) {
    shareAddresses(*slab, *owner, bytes);
  } else if (!owner || kind == MemoryKind::Managed) {
    mapTwice(*slab, bytes);
  } else if (onDevice) {
    reserveAddresses(*slab, *owner, bytes);
  } else {
    mapPinned(*slab, *owner, bytes);
  }
  return slab;
}

} // namespace culantro::core
