#include "runtime/core/internal/windows.h"

#include "runtime/core/internal/context.h"
#include "runtime/core/internal/handle_table.h"
#include "runtime/core/log.h"

#include <bit>

namespace culantro::core {

void Windows::add(const Window& window) {
  sorted_.insert(std::ranges::upper_bound(sorted_, window.begin, {}, &Window::begin), window);
  changed();
}

void Windows::remove(uintptr_t begin) {
  std::erase_if(sorted_, [&](const Window& window) { return window.begin == begin; });
  changed();
}

void Windows::changed() {
  version_ = uniqueId();
  table_ = {};
}

uintptr_t Windows::lowestAddressOf(size_t index) const {
  if (index == 0) return 0;
  const uintptr_t gapBegin = sorted_[index - 1].end;
  return gapBegin + divideUp(sorted_[index].begin - gapBegin, 2);
}

const Window* Windows::nearest(uintptr_t address) const {
  if (sorted_.empty()) return nullptr;
  const size_t after =
      std::ranges::upper_bound(sorted_, address, {}, &Window::begin) - sorted_.begin();
  return &sorted_[after < sorted_.size() && address >= lowestAddressOf(after) ? after : after - 1];
}

bool Windows::contains(uintptr_t address) const {
  const Window* window = nearest(address);
  return window && address >= window->begin && address < window->end;
}

uint32_t Windows::tableEntries(uint32_t limit) const {
  const auto count = static_cast<uint32_t>(sorted_.size());
  if (count <= limit) return std::min(std::bit_ceil(std::max(count, 4U)), limit);
  const std::string message = "a kernel that loads pointers can reach " + std::to_string(limit) +
                              " slabs and registered ranges on this device; there are " +
                              std::to_string(count);
  warnOnce(message);
  throw Error(Status::LaunchOutOfResources, message);
}

const ClBuffer& Windows::table(Context& context) {
  if (table_) return table_;
  std::vector<cl_ulong> words;
  for (size_t index = 0; index < sorted_.size(); ++index)
    words.insert(words.end(), {lowestAddressOf(index), sorted_[index].origin});
  while (words.size() < size_t{2} * tableEntries(context.hardware.slabTableEntries))
    words.insert(words.end(), {~cl_ulong{0}, 0});
  table_ =
      context.createBuffer(words.size() * sizeof(cl_ulong), CL_MEM_COPY_HOST_PTR, words.data());
  return table_;
}

} // namespace culantro::core
