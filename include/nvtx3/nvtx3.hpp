// NVTX's C++ interface. Every object takes whatever describes it, and does nothing.
#pragma once
#define NVTX3_CPP_DEFINITIONS_V1_0

#include "nvToolsExt.h"

namespace nvtx3 {
inline namespace v1 {

/// `Tag` only keeps the types apart.
template <class Tag>
struct inert {
  template <class... Arguments>
  constexpr inert(const Arguments&...) noexcept {}

  template <class Description = void>
  static const inert& get() noexcept {
    static const inert instance;
    return instance;
  }
};

struct domain {
  struct global {};

  template <class Description = global>
  static const domain& get() noexcept {
    static const domain instance{};
    return instance;
  }
  operator nvtxDomainHandle_t() const noexcept { return nullptr; }
};

using rgb = inert<struct rgb_tag>;
using argb = inert<struct argb_tag>;
using color = inert<struct color_tag>;
using category = inert<struct category_tag>;
using message = inert<struct message_tag>;
using payload = inert<struct payload_tag>;
using event_attributes = inert<struct event_attributes_tag>;
using range_handle = inert<struct range_handle_tag>;
using named_category = inert<struct named_category_tag>;
using registered_string = inert<struct registered_string_tag>;
template <class Domain = domain::global>
using named_category_in = named_category;
template <class Domain = domain::global>
using registered_string_in = registered_string;

template <class Domain = domain::global>
struct scoped_range_in {
  template <class... Arguments>
  explicit scoped_range_in(const Arguments&...) noexcept {}
  // With a destructor of its own, a range is not warned of as an unused variable.
  ~scoped_range_in() {}
};
template <class Domain = domain::global>
using unique_range_in = scoped_range_in<Domain>;
using scoped_range = scoped_range_in<>;
using unique_range = unique_range_in<>;

template <class Domain = domain::global, class... Arguments>
void mark_in(const Arguments&...) noexcept {}
template <class... Arguments>
void mark(const Arguments&...) noexcept {}
template <class Domain = domain::global, class... Arguments>
range_handle start_range_in(const Arguments&...) noexcept {
  return {};
}
template <class... Arguments>
range_handle start_range(const Arguments&...) noexcept {
  return {};
}
template <class Domain = domain::global>
void end_range_in(range_handle) noexcept {}
inline void end_range(range_handle) noexcept {}

} // namespace v1
} // namespace nvtx3

#define NVTX3_FUNC_RANGE()
#define NVTX3_FUNC_RANGE_IN(domain)
#define NVTX3_FUNC_RANGE_IF(condition) (void)(condition);
#define NVTX3_FUNC_RANGE_IF_IN(domain, condition) (void)(condition);
