// A packed Hilbert R-tree of boxes in the ground plane (Kamel and Faloutsos, 1993), built in linear time.
// Unlike a grid it has no cell size, so it suits boxes of very different sizes, and searches for the nearest.
#pragma once

#include <array>
#include <bit>
#include <cstdint>
#include <span>
#include <vector>

#include "geometry/volumes.hpp"

namespace maniple {

/// Heights are ignored. A box has a small number for a key, and may have a label, such as a team. A search
/// that skips a label passes over whole branches of it.
class RTree {
 public:
  using Label = std::uint8_t;
  static constexpr Label kNoLabel = 0;

  /// Call `clear`, then `add` for each box, and then `build`.
  void clear() { entries_.clear(); }
  void add(std::uint32_t key, const Region& box, Label label = kNoLabel) {
    entries_.push_back({flat(box.min), flat(box.max), key, label});
  }
  void build();
  bool empty() const { return nodes_.empty(); }
  /// Grows the box of a key that is in the tree, so that it holds this box too.
  void grow(std::uint32_t key, const Region& box);

  /// Calls `action(key)` for each box that touches this one.
  template <class Action>
  void for_each_touching(const Region& box, const Action& action, Label skipped = kNoLabel) const {
    if (!nodes_.empty()) visit_touching(nodes_.back(), box, action, skipped);
  }

  /// Calls `action(key)` for each box within `reach` metres or a hair more, roughly nearest first. The action
  /// returns the reach for the rest of the search.
  template <class Action>
  void search_near(Vec3 point, float reach, const Action& action, Label skipped = kNoLabel) const {
    if (!nodes_.empty()) visit_near(nodes_.back(), flat(point), reach, action, skipped);
  }

 private:
  static constexpr std::uint32_t kFanOut = 8;
  template <class T>
  using ByChild = std::array<T, kFanOut>;
  /// A bit for each child of a node.
  using Children = std::uint32_t;

  struct Entry {
    Vec2 min;
    Vec2 max;
    std::uint32_t key = 0;   ///< Or the index of a node.
    Label label = kNoLabel;  ///< The label that all the boxes below have, if there is one.
  };

  /// Laid out so that a compiler can test all the children at once.
  struct Node {
    ByChild<float> min_x, min_z, max_x, max_z;
    ByChild<std::uint32_t> keys;
    ByChild<Label> labels;
    std::uint8_t size;
    bool is_leaf;

    bool skips(std::size_t child, Label skipped) const {
      return skipped != kNoLabel && labels[child] == skipped;
    }
    Children touching(const Region& box) const;
    /// Also gives the square of each child's distance.
    Children within(Vec2 point, float squared_reach, ByChild<float>& squares) const;
  };

  static std::size_t first_of(Children children) {
    return static_cast<std::size_t>(std::countr_zero(children));
  }
  static float squared_with_rounding(float reach) { return square(reach) * 1.0001F; }

  template <class Action>
  void visit_touching(const Node& node, const Region& box, const Action& action, Label skipped) const {
    for (Children left = node.touching(box); left != 0; left &= left - 1) {
      const std::size_t child = first_of(left);
      if (node.skips(child, skipped)) continue;
      if (node.is_leaf) {
        action(node.keys[child]);
      } else {
        visit_touching(nodes_[node.keys[child]], box, action, skipped);
      }
    }
  }

  template <class Action>
  void visit_near(const Node& node, Vec2 point, float& reach, const Action& action, Label skipped) const {
    ByChild<float> squares{};
    for (Children left = node.within(point, squared_with_rounding(reach), squares); left != 0;) {
      std::size_t child = first_of(left);
      for (Children rest = left & (left - 1); rest != 0; rest &= rest - 1) {
        if (squares[first_of(rest)] < squares[child]) child = first_of(rest);
      }
      if (squares[child] > squared_with_rounding(reach)) return;
      left ^= Children{1} << child;
      if (node.skips(child, skipped)) continue;
      if (node.is_leaf) {
        reach = action(node.keys[child]);
      } else {
        visit_near(nodes_[node.keys[child]], point, reach, action, skipped);
      }
    }
  }

  void sort_entries();
  /// Returns the entry for the new node's parent.
  Entry add_node(std::span<const Entry> children, bool is_leaf);

  std::vector<Node> nodes_;                  ///< The leaves, then each level above them. The root is last.
  std::vector<std::uint32_t> level_starts_;  ///< In `nodes_`.
  std::vector<std::uint32_t> place_of_;      ///< By key, its place among the children of all the leaves.
  // Scratch buffers for building.
  std::vector<Entry> entries_;
  std::vector<Entry> unsorted_;
  std::vector<std::uint64_t> codes_;
  std::vector<std::uint64_t> next_codes_;
};

}  // namespace maniple
