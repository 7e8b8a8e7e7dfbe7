// The whole of a C function that puts one question to what a handle stands for.
#pragma once

#include <ranges>
#include <type_traits>

#include "capi/bridge/convert.hpp"
#include "capi/bridge/handle.hpp"

namespace maniple::capi {

/// It is no list or text, and owns none, so its twin points to nothing.
template <class Own>
concept Flat = std::is_trivially_copyable_v<Own> && !std::ranges::range<Own>;

/// Sets the result of that name to `question(handle.subject())`.
template <class Kind, class Foreign, class Question>
maniple_status ask(const char* function, const void* address, Foreign* result, const char* name,
                   const Question& question) {
  return reading<Kind>(function, address, [&](Kind& handle) {
    const auto answer = question(handle.subject());
    if constexpr (Flat<std::remove_const_t<decltype(answer)>>) {
      give(result, name, answer);
    } else {
      give(result, name, answer, handle.scratch(function));
    }
  });
}

}  // namespace maniple::capi
