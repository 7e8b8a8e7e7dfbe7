#include "scene/mistakes.hpp"

#include <fmt/core.h>

#include <algorithm>

#include "scene/wording.hpp"

namespace maniple::scene {

void Mistakes::add(int line, std::string message) {
  // An order without a verb is read as each verb in turn, and several take the same key.
  if (std::ranges::find(kept_, std::pair(line, message)) != kept_.end()) return;
  if (full()) {
    ++left_out_;
    return;
  }
  const auto later = std::ranges::find_if(kept_, [line](const auto& kept) { return kept.first > line; });
  kept_.emplace(later, line, std::move(message));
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
