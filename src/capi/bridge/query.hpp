// The whole of a C function that puts one question to what a handle stands for.
#pragma once

#include <ranges>
#include <type_traits>

#include "capi/bridge/convert.hpp"
#include "capi/bridge/handle.hpp"

namespace maniple::capi {

/// The type holds no list or text, so its C form points to nothing.
template <class Own>
concept Flat = std::is_trivially_copyable_v<Own> && !std::ranges::range<Own>;

/// Sets a result. Only one that holds a list or a text needs the function's scratch memory.
template <class Foreign, class Own>
void set_result(Foreign* result, const char* name, const Own& own, Handle& handle, const char* function) {
  if constexpr (Flat<Own>) {
    set_result(result, name, own);
  } else {
    set_result(result, name, own, handle.scratch(function));
  }
}

/// Sets the result of that name to `question(handle.subject())`.
template <class Kind, class Foreign, class Question>
maniple_status query(const char* function, const void* address, Foreign* result, const char* name,
                     const Question& question) {
  return reading<Kind>(function, address, [&](Kind& handle) {
    set_result(result, name, question(handle.subject()), handle, function);
  });
}

}  // namespace maniple::capi
