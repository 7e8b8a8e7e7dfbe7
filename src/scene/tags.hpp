// The words that a scene's pieces are tagged with, and the bit that each stands for.
#pragma once

#include <cstddef>
#include <limits>
#include <span>
#include <string>
#include <vector>

#include "maniple/scene.hpp"

namespace maniple::scene {

class TagBits {
 public:
  static constexpr std::size_t kMost = std::numeric_limits<Tags>::digits;

  /// Gives out the bits in the order in which the words first come, until there are none left.
  explicit TagBits(std::span<const Piece> pieces);

  /// 0 for a word that has no bit.
  Tags of(const std::string& word) const;
  Tags of(std::span<const std::string> words) const;

 private:
  std::vector<std::string> words_;
};

}  // namespace maniple::scene
