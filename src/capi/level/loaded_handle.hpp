// Data that is read from a file and lent to the host as a struct, whose address is its handle.
#pragma once

#include <memory>

#include "capi/bridge/convert.hpp"
#include "capi/bridge/handle.hpp"

namespace maniple::capi {

template <class Foreign>
struct LoadedHandle : Handle {
  using Handle::Handle;

  Foreign loaded = {.size = sizeof(Foreign)};
};

template <class Kind, class Own>
const auto* hand_over_loaded(const char* function, const Own& own) {
  auto handle = std::make_unique<Kind>();
  set_result(&handle->loaded, Kind::kNoun, own, handle->scratch(function));
  handle->publish(&handle->loaded);
  return &handle.release()->loaded;
}

}  // namespace maniple::capi
