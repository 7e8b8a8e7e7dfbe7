#include "geometry/r_tree.hpp"

#include <algorithm>
#include <cmath>
#include <numeric>
#include <utility>

namespace maniple {
namespace {

constexpr std::uint32_t kDigitBits = 8;
constexpr std::uint32_t kCodeShift = 32;  // An entry's code is kept above its index.
constexpr std::array<std::uint32_t, 8> kChildBits = {1, 2, 4, 8, 16, 32, 64, 128};

std::uint32_t all_bits_if(bool holds) { return 0U - static_cast<std::uint32_t>(holds); }

/// The Hilbert curve through a square of 16 by 16 cells, in each of its four orientations: with the axes
/// swapped (256), mirrored (512), or both. An index is an orientation, plus 16 x, plus z. A value is the
/// orientation of the curve within that cell, plus the cell's place along the curve.
constexpr std::array<std::uint16_t, 1024> kHilbertSteps = [] {
  std::array<std::uint16_t, 1024> steps{};
  for (std::uint32_t index = 0; index < steps.size(); ++index) {
    std::uint32_t swapped = index >> 8U & 1U;
    std::uint32_t mirrored = index >> 9U;
    std::uint32_t place = 0;
    for (std::uint32_t bit = 4; bit-- > 0;) {
      std::uint32_t x = (index >> (4 + bit) & 1U) ^ mirrored;
      std::uint32_t z = (index >> bit & 1U) ^ mirrored;
      if (swapped != 0) std::swap(x, z);
      place = place << 2U | (3 * x ^ z);
      swapped ^= 1 - z;
      mirrored ^= x & (1 - z);
    }
    steps[index] = static_cast<std::uint16_t>(mirrored << 9U | swapped << 8U | place);
  }
  return steps;
}();

/// The place along a Hilbert curve of the square metre that holds a point, whose coordinates are not
/// negative.
std::uint64_t hilbert_code(Vec2 point) {
  const auto x = static_cast<std::uint32_t>(std::min(point.x, 65535.0F));
  const auto z = static_cast<std::uint32_t>(std::min(point.z, 65535.0F));
  std::uint32_t code = 0;
  std::uint32_t step = 0;
  for (const std::uint32_t shift : {12U, 8U, 4U, 0U}) {
    step = kHilbertSteps[(step & 0x300U) | (x >> shift & 15U) << 4U | (z >> shift & 15U)];
    code = code << 8U | (step & 0xffU);
  }
  return code;
}

}  // namespace

RTree::Children RTree::Node::touching(const Region& box) const {
  const auto [low, high] = box;
  Children found = 0;
  for (std::size_t child = 0; child < kFanOut; ++child) {
    found |= all_bits_if(min_x[child] <= high.x) & all_bits_if(low.x <= max_x[child]) &
             all_bits_if(min_z[child] <= high.z) & all_bits_if(low.z <= max_z[child]) & kChildBits[child];
  }
  return found & ((Children{1} << size) - 1);
}

RTree::Children RTree::Node::within(Vec2 point, float squared_reach, ByChild<float>& squares) const {
  // Twice the distance from a range, with no branch.
  const auto twice_gap = [](float low, float high, float at) {
    return (std::abs(low - at) + (low - at)) + (std::abs(at - high) + (at - high));
  };
  ByChild<float> own{};
  Children found = 0;
  for (std::size_t child = 0; child < kFanOut; ++child) {
    own[child] = 0.25F * (square(twice_gap(min_x[child], max_x[child], point.x)) +
                          square(twice_gap(min_z[child], max_z[child], point.z)));
    found |= all_bits_if(own[child] <= squared_reach) & kChildBits[child];
  }
  squares = own;
  return found & ((Children{1} << size) - 1);
}

/// A radix sort of the centres along the curve.
void RTree::sort_entries() {
  const auto centre_of = [](const Entry& entry) { return (entry.min + entry.max) * 0.5F; };
  Vec2 low = centre_of(entries_.front());
  for (const Entry& entry : entries_)
    low = {std::min(low.x, centre_of(entry).x), std::min(low.z, centre_of(entry).z)};
  codes_.clear();
  std::uint64_t used_bits = 0;
  for (const Entry& entry : entries_) {
    codes_.push_back(hilbert_code(centre_of(entry) - low) << kCodeShift | codes_.size());
    used_bits |= codes_.back();
  }
  next_codes_.resize(codes_.size());
  for (std::uint32_t shift = kCodeShift; shift < 64 && used_bits >> shift != 0; shift += kDigitBits) {
    std::array<std::uint32_t, 1U << kDigitBits> starts{};
    for (const std::uint64_t code : codes_) ++starts[(code >> shift) % starts.size()];
    std::exclusive_scan(starts.begin(), starts.end(), starts.begin(), 0U);
    for (const std::uint64_t code : codes_) next_codes_[starts[(code >> shift) % starts.size()]++] = code;
    std::ranges::copy(next_codes_, codes_.begin());
  }
  unsorted_ = entries_;
  for (std::size_t place = 0; place < codes_.size(); ++place)
    entries_[place] = unsorted_[static_cast<std::uint32_t>(codes_[place])];
}

RTree::Entry RTree::add_node(std::span<const Entry> children, bool is_leaf) {
  Entry whole = children.front();
  whole.key = static_cast<std::uint32_t>(nodes_.size());
  Node& node = nodes_.emplace_back();
  node.is_leaf = is_leaf;
  for (const auto& [min, max, key, label] : children) {
    const std::size_t child = node.size++;
    node.min_x[child] = min.x;
    node.min_z[child] = min.z;
    node.max_x[child] = max.x;
    node.max_z[child] = max.z;
    node.keys[child] = key;
    node.labels[child] = label;
    whole.min = {std::min(whole.min.x, min.x), std::min(whole.min.z, min.z)};
    whole.max = {std::max(whole.max.x, max.x), std::max(whole.max.z, max.z)};
    if (label != whole.label) whole.label = kNoLabel;
  }
  return whole;
}

void RTree::build() {
  nodes_.clear();
  level_starts_.clear();
  if (entries_.empty()) return;
  if (entries_.size() > kFanOut) sort_entries();
  for (std::uint32_t place = 0; place < entries_.size(); ++place) {
    const std::uint32_t key = entries_[place].key;
    if (key >= place_of_.size()) place_of_.resize(std::size_t{key} + 1);
    place_of_[key] = place;
  }
  // The entries of each level replace those of the level below.
  for (bool is_leaf = true; is_leaf || entries_.size() > 1; is_leaf = false) {
    level_starts_.push_back(static_cast<std::uint32_t>(nodes_.size()));
    std::size_t parents = 0;
    for (std::span<const Entry> left = entries_; !left.empty(); ++parents) {
      const std::size_t count = std::min<std::size_t>(kFanOut, left.size());
      entries_[parents] = add_node(left.first(count), is_leaf);
      left = left.subspan(count);
    }
    entries_.resize(parents);
  }
}

void RTree::grow(std::uint32_t key, const Region& box) {
  std::uint32_t place = place_of_[key];
  for (const std::uint32_t start : level_starts_) {
    const std::size_t child = place % kFanOut;
    place /= kFanOut;
    Node& node = nodes_[start + place];
    node.min_x[child] = std::min(node.min_x[child], box.min.x);
    node.min_z[child] = std::min(node.min_z[child], box.min.z);
    node.max_x[child] = std::max(node.max_x[child], box.max.x);
    node.max_z[child] = std::max(node.max_z[child], box.max.z);
  }
}

}  // namespace maniple
