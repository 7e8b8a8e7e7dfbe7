#include "scene/diagnostics.hpp"

#include <fmt/core.h>

#include <algorithm>

#include "scene/messages.hpp"

namespace maniple::scene {

void Diagnostics::add(int line, std::string message, std::string subject) {
  if (closed_.contains(line)) return;
  // An order without `do` is read as each type of order in turn, and several take the same key.
  const auto [first, end] = kept_.equal_range(line);
  if (std::any_of(first, end, [&](const auto& kept) { return kept.second.message == message; })) return;
  if (kept_.size() < kMostShown) {
    kept_.emplace(line, Error::Detail{line, std::move(message), std::move(subject)});
  } else {
    ++left_out_;
  }
}

Error Diagnostics::error(ErrorCode code) const {
  Error error{code, {}};
  std::string& text = error.message;
  for (const auto& [line, detail] : kept_) {
    error.details.push_back(detail);
    if (!text.empty()) text += '\n';
    text += located(path_, line, detail.message);
  }
  if (left_out_ > 0) text += '\n' + located(path_, 0, fmt::format("and {} more", left_out_));
  return error;
}

}  // namespace maniple::scene
