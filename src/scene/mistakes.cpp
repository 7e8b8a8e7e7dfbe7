#include "scene/mistakes.hpp"

#include <fmt/core.h>

#include <algorithm>

#include "scene/wording.hpp"

namespace maniple::scene {

void Mistakes::add(int line, std::string message) {
  if (closed_.contains(line)) return;
  // An order without a verb is read as each verb in turn, and several take the same key.
  const auto [first, end] = kept_.equal_range(line);
  if (std::any_of(first, end, [&](const auto& kept) { return kept.second == message; })) return;
  if (kept_.size() < kMostShown) {
    kept_.emplace(line, std::move(message));
  } else {
    ++left_out_;
  }
}

Error Mistakes::error(ErrorCode code) const {
  std::string text;
  for (const auto& [line, message] : kept_) {
    if (!text.empty()) text += '\n';
    text += located(path_, line, message);
  }
  if (left_out_ > 0) text += '\n' + located(path_, 0, fmt::format("and {} more", left_out_));
  return {code, text};
}

}  // namespace maniple::scene
