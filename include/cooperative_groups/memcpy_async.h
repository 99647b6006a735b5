// Copies that a group shares out. They complete at once, so waiting is only a barrier.
#pragma once

#if defined(__CUDACC__)
#include "../cooperative_groups.h"

namespace __culantro {

/// Copies in the widest units that the element type allows.
template <class Element, class Group>
__CULANTRO_DEVICE void copyTogether(const Group& group, Element* to, const Element* from,
                                    __SIZE_TYPE__ bytes) {
  const __SIZE_TYPE__ count = bytes / sizeof(Element);
  for (__SIZE_TYPE__ i = group.thread_rank(); i < count; i += group.size())
    ((Words<Element>*)to)[i] = ((const Words<Element>*)from)[i];
  for (__SIZE_TYPE__ i = count * sizeof(Element) + group.thread_rank(); i < bytes;
       i += group.size())
    ((char*)to)[i] = ((const char*)from)[i];
}

} // namespace __culantro

namespace cooperative_groups {

template <class Group, class Element>
__CULANTRO_DEVICE void memcpy_async(const Group& group, Element* to, const Element* from,
                                    __SIZE_TYPE__ bytes) {
  __culantro::copyTogether(group, to, from, bytes);
}
template <class Group>
__CULANTRO_DEVICE void memcpy_async(const Group& group, void* to, const void* from,
                                    __SIZE_TYPE__ bytes) {
  __culantro::copyTogether(group, (char*)to, (const char*)from, bytes);
}
/// Counts elements, and copies the smaller count.
template <class Group, class Element>
__CULANTRO_DEVICE void memcpy_async(const Group& group, Element* to, __SIZE_TYPE__ toCount,
                                    const Element* from, __SIZE_TYPE__ fromCount) {
  __culantro::copyTogether(group, to, from, min(toCount, fromCount) * sizeof(Element));
}

template <class Group>
__CULANTRO_DEVICE void wait(const Group& group) {
  group.sync();
}
template <unsigned Stages, class Group>
__CULANTRO_DEVICE void wait_prior(const Group& group) {
  group.sync();
}

} // namespace cooperative_groups
#endif
