// A* over a navmesh's polygons and links. It has no cap, and measures each way as if it were pulled taut:
// measuring from portal to portal would take the wrong side of a crate on open ground.
#pragma once

#include <cstdint>
#include <vector>

#include "level/navmesh.hpp"

namespace maniple::nav {

/// A portal on the way.
struct Gate {
  const Portal* portal = nullptr;
  float cost = 1;  ///< Of the polygon beyond it.
  Vec3 at;         ///< Where it is thought best to cross.
};

/// The way to the goal, or to the first link on that way.
struct Corridor {
  std::vector<Gate> gates;
  const Hop* hop = nullptr;
  float beyond = 0;  ///< m after the hop
};

/// The point of a portal on the cheapest way between two points, with a cost for each side.
Vec3 best_crossing(const Portal& portal, Vec3 from, float cost_before, Vec3 to, float cost_after);

/// The last corner of a taut way, and the wedge that can be seen from it through the portals since.
struct View {
  Vec3 apex;
  float cost = 0;  ///< Up to the apex.
  Vec3 left = apex;
  Vec3 right = apex;

  /// The view from which the point is seen: this one, or one from the arm that hides it.
  View towards(Vec3 point, float rate) const;
  View through(const Portal& portal, float rate) const;
  float cost_to(Vec3 point, float rate) const;
};

class CorridorSearch {
 public:
  /// Adds the number of portals looked at to `work`.
  bool run(const NavMesh& mesh, OnMesh start, OnMesh goal, Corridor& corridor, std::uint32_t& work);

 private:
  /// A way into a polygon. Where costs differ, a path may leave a polygon and come back, so there is a node
  /// for each portal; otherwise one for each polygon does. Then come those of the hops, the start and the
  /// goal.
  struct Node {
    std::uint64_t search = 0;  ///< The node is unvisited unless this is the present search.
    OnMesh entry;
    View view;
    float estimate = 0;
    std::uint32_t parent = 0;
    bool closed = false;
    const Portal* portal = nullptr;
  };

  bool is_closed(std::uint32_t node) const { return nodes_[node].search == search_ && nodes_[node].closed; }
  void offer(std::uint32_t number, std::uint32_t parent, OnMesh entry, float cost, const View& view,
             const Portal* portal);
  std::uint32_t expand(const NavMesh& mesh, std::uint32_t current);
  void read_back(const NavMesh& mesh, std::uint32_t first, Corridor& corridor) const;

  std::uint64_t search_ = 0;
  std::vector<Node> nodes_;
  std::vector<std::pair<float, std::uint32_t>> frontier_;

  OnMesh goal_;
  std::uint32_t first_hop_ = 0;
  std::uint32_t last_ = 0;
  float goal_cost_ = 1;
  float least_cost_ = 1;
  float full_cost_ = 0;  ///< m round the goal in which nothing costs less than 1
};

}  // namespace maniple::nav
