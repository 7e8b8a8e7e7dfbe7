// What the generated C functions of a world are made of.
#pragma once

#include "capi/bridge/query.hpp"
#include "capi/mappings.g.hpp"
#include "capi/world_handle.hpp"

namespace maniple::capi {

/// The whole of a `_init` function.
template <class Def, class Foreign>
maniple_status init_def(const char* function, Foreign* def, std::size_t size) {
  return guarded(function, [&] { init_struct(flat_to_c<Foreign>(Def{}), def, size); });
}

template <class Body>
maniple_status change(const char* function, maniple_world* world, const Body& body) {
  return changing<WorldHandle>(function, world, [&](WorldHandle& handle) { body(*handle.world); });
}

/// The same for a call with a result, for which the host may pass null.
template <class Foreign, class Body>
maniple_status change(const char* function, maniple_world* world, Foreign* result, const char* name,
                      const Body& body) {
  return changing<WorldHandle>(function, world, [&](WorldHandle& handle) {
    // A wrong size must fail before the world changes.
    if constexpr (requires { result->size; }) {
      if (result != nullptr) size_at(result, sizeof(Foreign), {name});
    }
    const auto made = body(*handle.world);
    if (result != nullptr) set_result(result, name, made, handle, function);
  });
}

inline void fail_if_stale(bool was_open) {
  if (!was_open) fail(MANIPLE_STALE_REQUEST, "it is over, or from before a restore; nothing need be done");
}

}  // namespace maniple::capi
