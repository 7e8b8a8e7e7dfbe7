// Exact shortest paths over polygons of one cost: A* over corridors. Each node keeps its corridor's funnel,
// and so knows the true length to every point of its portal. A polygon keeps every corridor that is the best
// to some part of it, as Polyanya (Cui, Harabor and Grastien, 2017) keeps intervals; but a wall's rounded
// corner does not multiply the nodes.
#pragma once

#include <cstdint>
#include <span>
#include <utility>
#include <vector>

#include "level/graph/tile_graph.hpp"
#include "level/search/corridor.hpp"
#include "level/search/open_list.hpp"

namespace maniple::nav {

/// Keeps only buffers between calls.
class CorridorSearch {
 public:
  /// Extends a corridor to `goal`, over polygons with the cost of its last polygon. The goal may be just
  /// beyond their border. Returns false, and leaves the corridor as it was, if no such path is found within
  /// `most_work`.
  bool extend(const NavMesh& mesh, Corridor& corridor, const PolygonPoint& goal, std::uint32_t most_work);

  /// The turns of the taut path. Valid only if one `extend` made the whole corridor, over one cost.
  void read_turns(const Corridor& corridor, std::vector<Turn>& turns) const;

  /// Whether the last `extend` passed near a link or a change of cost, either of which may give a cheaper
  /// path.
  bool met_alternative() const;

  /// Replaces `costs` with the cost of the walk to each of `nodes`, within the start's region, which holds
  /// them all.
  void flood(const NavMesh& mesh, const PolygonPoint& start, std::span<const GraphNode> nodes,
             std::vector<float>& costs);

  /// The same, and quicker among many polygons, as it searches only for the nodes that are out of view.
  void cross_region(const NavMesh& mesh, const PolygonPoint& start, std::span<const GraphNode> nodes,
                    std::vector<float>& costs);

  /// Replaces `lengths` with the length of the shortest walk to each goal, whatever the ground costs. A goal
  /// that is not found within `most_work` gets `kUnreachable`.
  void measure(const NavMesh& mesh, const PolygonPoint& start, std::span<const PolygonPoint> goals,
               std::uint32_t most_work, std::vector<float>& lengths);

  /// Searches outwards, whatever the ground costs, and returns the length of the longest round trip that is
  /// now known: out by the shortest walk, and back in a straight line.
  float spread(const NavMesh& mesh, const PolygonPoint& start, std::uint32_t most_work);
  /// The length of the shortest walk to a place that the last search has found, or `kUnreachable`.
  float least_length_to(const PolygonPoint& place) const;

  /// The nodes expanded since this was last called.
  std::uint32_t take_work() { return std::exchange(work_, 0); }

 private:
  enum class Task : std::uint8_t { extend, flood, cross_region, measure };

  /// An end of a portal, in the tree of shortest ways from the start. A parent comes before its children.
  struct Vertex {
    Point at;
    float length = 0;  ///< m from the start
    std::uint32_t parent = 0;
  };

  /// The vertices at the two ends of a portal. The ways to them are the funnel's sides.
  struct Funnel {
    std::uint32_t right = 0;
    std::uint32_t left = 0;
  };

  /// A corridor, as far as the portal into its last polygon.
  struct Node {
    Funnel funnel;
    const Portal* portal = nullptr;
    PolygonRef polygon;
    std::uint32_t parent = 0;
    std::uint32_t first_mark = 0;  ///< Where the polygon's tile starts in `marks_`.
    std::uint32_t rival = kNone;   ///< The previous node in the same polygon.
  };

  void begin(const NavMesh& mesh, const PolygonPoint& start);
  std::uint32_t first_mark_of(std::uint32_t tile);
  std::uint32_t last_turn(Funnel funnel, Point point) const;
  float length_to(Funnel funnel, Point point) const;
  std::uint32_t add_vertex(Funnel funnel, Point point);
  bool beats_rivals(const Node& node) const;
  float estimate(const Node& node) const;
  template <Task Purpose>
  bool may_enter(const NavTile& tile, const Portal& portal, PolygonRef polygon);
  bool add_node(std::uint32_t parent, const Portal& portal, PolygonRef polygon, Funnel funnel);
  void make_room(std::size_t portals);
  template <Task Purpose>
  std::uint32_t expand(std::uint32_t number);

  const NavMesh* mesh_ = nullptr;
  PolygonPoint goal_;
  std::uint32_t region_ = 0;  ///< The region that a flood stays in.
  float cost_ = 1;
  bool met_other_cost_ = false;
  std::uint32_t work_ = 0;

  /// These two are in use up to their counts, and are grown once for each polygon expanded.
  std::vector<Vertex> vertices_;
  std::vector<Node> nodes_;
  std::uint32_t vertex_count_ = 0;
  std::uint32_t node_count_ = 0;
  OpenList open_;
  /// The last node of each polygon of the tiles met. It is never cleared: an entry counts only if it names a
  /// node of that polygon.
  std::vector<std::uint32_t> marks_;
  std::uint32_t marks_used_ = 0;
  std::vector<std::pair<std::uint32_t, std::uint32_t>> tiles_;  ///< The tiles met, each with its first mark.
  std::vector<std::uint32_t> trail_;
};

}  // namespace maniple::nav
