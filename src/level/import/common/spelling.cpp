#include "level/import/common/spelling.hpp"

#include <algorithm>
#include <cstddef>
#include <numeric>
#include <vector>

namespace maniple {
namespace {

constexpr std::size_t kLettersPerEdit = 3;
constexpr std::size_t kShortestStem = 3;

char lower(char letter) {
  return letter >= 'A' && letter <= 'Z' ? static_cast<char>(letter - 'A' + 'a') : letter;
}

bool same_letter(char left, char right) { return lower(left) == lower(right); }

// The fewest insertions, deletions, replacements and swaps of neighbours that turn one word into the other.
std::size_t edit_distance(std::string_view from, std::string_view to) {
  std::vector<std::size_t> two_above(to.size() + 1);
  std::vector<std::size_t> above(to.size() + 1);
  std::vector<std::size_t> row(to.size() + 1);
  std::iota(row.begin(), row.end(), std::size_t{0});
  for (std::size_t i = 1; i <= from.size(); ++i) {
    two_above.swap(above);
    above.swap(row);
    row[0] = i;
    for (std::size_t j = 1; j <= to.size(); ++j) {
      const std::size_t replaced = above[j - 1] + (same_letter(from[i - 1], to[j - 1]) ? 0 : 1);
      row[j] = std::min({replaced, above[j] + 1, row[j - 1] + 1});
      if (i > 1 && j > 1 && same_letter(from[i - 1], to[j - 2]) && same_letter(from[i - 2], to[j - 1])) {
        row[j] = std::min(row[j], two_above[j - 2] + 1);
      }
    }
  }
  return row.back();
}

// "wall" for "wall.001", or "tick" for "tick_rate": many letters apart, yet plainly what was meant.
bool one_begins_the_other(std::string_view left, std::string_view right) {
  const std::size_t stem = std::min(left.size(), right.size());
  return stem >= kShortestStem &&
         std::ranges::equal(left.substr(0, stem), right.substr(0, stem), same_letter);
}

}  // namespace

std::string lower_case(std::string word) {
  std::ranges::transform(word, word.begin(), lower);
  return word;
}

std::string nearest_word(std::string_view word, std::span<const std::string> known) {
  const std::string* nearest = nullptr;
  std::size_t fewest = 0;
  for (const std::string& candidate : known) {
    const std::size_t edits = edit_distance(word, candidate);
    const std::size_t longer = std::max(word.size(), candidate.size());
    const bool is_near = edits * kLettersPerEdit <= longer + 1 || one_begins_the_other(word, candidate);
    if (is_near && (nearest == nullptr || edits < fewest)) {
      nearest = &candidate;
      fewest = edits;
    }
  }
  return nearest == nullptr ? std::string() : *nearest;
}

}  // namespace maniple
