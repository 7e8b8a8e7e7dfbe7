#include "scene/tags.hpp"

#include <algorithm>

namespace maniple::scene {

TagBits::TagBits(std::span<const Piece> pieces) {
  for (const Piece& piece : pieces) {
    for (const std::string& word : piece.tags) {
      if (words_.size() < kMost && of(word) == 0) words_.push_back(word);
    }
  }
}

Tags TagBits::of(const std::string& word) const {
  const auto found = std::ranges::find(words_, word);
  return found == words_.end() ? 0 : Tags{1} << static_cast<unsigned>(found - words_.begin());
}

Tags TagBits::of(std::span<const std::string> words) const {
  Tags bits = 0;
  for (const std::string& word : words) bits |= of(word);
  return bits;
}

}  // namespace maniple::scene
