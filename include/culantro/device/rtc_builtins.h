// What NVRTC provides without an include, and headers that are written for it rely on.
#pragma once

#include "base.h"

namespace std {

#if !defined(__CULANTRO_NO_BUILTIN_INITIALIZER_LIST__)
template <class T>
class initializer_list {
public:
  using value_type = T;
  using reference = const T&;
  using const_reference = const T&;
  using size_type = __SIZE_TYPE__;
  using iterator = const T*;
  using const_iterator = const T*;

  __host__ __device__ constexpr initializer_list() noexcept : items_(nullptr), count_(0) {}
  __host__ __device__ constexpr size_type size() const noexcept { return count_; }
  __host__ __device__ constexpr iterator begin() const noexcept { return items_; }
  __host__ __device__ constexpr iterator end() const noexcept { return items_ + count_; }

private:
  const T* items_;
  size_type count_;
};
#endif

#if !defined(__CULANTRO_NO_BUILTIN_MOVE_FORWARD__)
template <class T>
struct __unreferenced {
  using type = T;
};
template <class T>
struct __unreferenced<T&> : __unreferenced<T> {};
template <class T>
struct __unreferenced<T&&> : __unreferenced<T> {};

template <class T>
__host__ __device__ constexpr typename __unreferenced<T>::type&& move(T&& value) noexcept {
  return static_cast<typename __unreferenced<T>::type&&>(value);
}
template <class T>
__host__ __device__ constexpr T&& forward(typename __unreferenced<T>::type& value) noexcept {
  return static_cast<T&&>(value);
}
template <class T>
__host__ __device__ constexpr T&& forward(typename __unreferenced<T>::type&& value) noexcept {
  return static_cast<T&&>(value);
}
#endif

} // namespace std

// The macros of <nv/target>. A condition is 0 or 1, and nvcc defines those that name an
// architecture. A branch is statements, in parentheses or not, and only the chosen one is compiled.
#define NV_ANY_TARGET 1
#define NV_NO_TARGET 0
#define NV_IS_DEVICE 1
#define NV_IS_HOST 0
#define NV_IF_ELSE_TARGET(condition, then, otherwise) __CULANTRO_IF(condition, (then), (otherwise))
#define NV_IF_TARGET(condition, then, ...) __CULANTRO_IF(condition, (then), (__VA_ARGS__))
#define NV_DISPATCH_TARGET(...) __CULANTRO_CASE_1(__VA_ARGS__)

#define __CULANTRO_IF(condition, then, otherwise) __CULANTRO_IF_##condition(then, otherwise)
#define __CULANTRO_IF_1(then, otherwise) {__CULANTRO_UNWRAP then}
#define __CULANTRO_IF_0(then, otherwise) {__CULANTRO_UNWRAP otherwise}
// The marker takes the parentheses if there are any, and is then pasted into an empty macro.
#define __CULANTRO_UNWRAP(...) __CULANTRO_UNMARK(__CULANTRO_MARKER __VA_ARGS__)
#define __CULANTRO_MARKER(...) __CULANTRO_MARKER __VA_ARGS__
#define __CULANTRO_UNMARK(...) __CULANTRO_PASTE(__VA_ARGS__)
#define __CULANTRO_PASTE(...) __CULANTRO_NO##__VA_ARGS__
#define __CULANTRO_NO__CULANTRO_MARKER

#define __CULANTRO_CASE_1(c, then, ...)                                                            \
  NV_IF_TARGET(c, then, __VA_OPT__(__CULANTRO_CASE_2(__VA_ARGS__)))
#define __CULANTRO_CASE_2(c, then, ...)                                                            \
  NV_IF_TARGET(c, then, __VA_OPT__(__CULANTRO_CASE_3(__VA_ARGS__)))
#define __CULANTRO_CASE_3(c, then, ...)                                                            \
  NV_IF_TARGET(c, then, __VA_OPT__(__CULANTRO_CASE_4(__VA_ARGS__)))
#define __CULANTRO_CASE_4(c, then, ...)                                                            \
  NV_IF_TARGET(c, then, __VA_OPT__(__CULANTRO_CASE_5(__VA_ARGS__)))
#define __CULANTRO_CASE_5(c, then, ...)                                                            \
  NV_IF_TARGET(c, then, __VA_OPT__(__CULANTRO_CASE_6(__VA_ARGS__)))
#define __CULANTRO_CASE_6(c, then, ...)                                                            \
  NV_IF_TARGET(c, then, __VA_OPT__(static_assert(false, "include <nv/target> for more cases");))
