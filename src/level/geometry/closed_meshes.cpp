#include "level/geometry/closed_meshes.hpp"

#include <algorithm>
#include <cmath>
#include <limits>
#include <numeric>
#include <tuple>
#include <utility>

#include "level/geometry/disjoint_sets.hpp"
#include "level/geometry/weld.hpp"

namespace maniple {
namespace {

constexpr float kCrack = 0.002F;             // m; a narrower hole does not make a mesh open
constexpr std::size_t kLongestCrack = 4096;  // edges, each of which is compared with all the others
constexpr double kMostLean = 0.2;  // the most that a wall on a missing base may lean; a roof leans more

using Corners = std::array<std::uint32_t, 3>;
using Offset = std::array<double, 3>;

Offset offset_of(Vec3 to, Vec3 from) {
  return {double{to.x} - from.x, double{to.y} - from.y, double{to.z} - from.z};
}
Offset across(const Offset& a, const Offset& b) {
  return {a[1] * b[2] - a[2] * b[1], a[2] * b[0] - a[0] * b[2], a[0] * b[1] - a[1] * b[0]};
}
double along(const Offset& a, const Offset& b) { return a[0] * b[0] + a[1] * b[1] + a[2] * b[2]; }

struct HalfEdge {
  std::uint32_t low = 0;  ///< The lower of the two vertex indices.
  std::uint32_t high = 0;
  std::uint32_t triangle = 0;
  bool is_reversed = false;
};

/// The half-edges of a mesh, sorted by their ends. This is a large level's peak of memory, so each takes only
/// 8 bytes.
class Edges {
 public:
  Edges(std::span<const Vec3> vertices, std::span<const Corners> triangles) {
    const std::vector<std::uint32_t> welded = weld(vertices);
    const auto for_halves = [&](const auto& action) {
      for (std::uint32_t triangle = 0; triangle < triangles.size(); ++triangle) {
        for (std::size_t i = 0; i < 3; ++i) {
          const std::uint32_t from = welded[triangles[triangle][i]];
          const std::uint32_t to = welded[triangles[triangle][(i + 1) % 3]];
          if (from != to)
            action(std::min(from, to), Packed{std::max(from, to), 2 * triangle + (from > to ? 1 : 0)});
        }
      }
    };
    starts_.resize(vertices.size() + 2);
    for_halves([&](std::uint32_t low, Packed /*half*/) { ++starts_[low + 2]; });
    std::partial_sum(starts_.begin(), starts_.end(), starts_.begin());
    halves_.resize(starts_.back());
    for_halves([&](std::uint32_t low, Packed half) { halves_[starts_[low + 1]++] = half; });
    starts_.pop_back();
    for (std::size_t low = 0; low < vertices.size(); ++low)
      std::sort(halves_.begin() + starts_[low], halves_.begin() + starts_[low + 1]);
  }

  /// Calls `action` with all the halves of each edge.
  template <class Action>
  void for_each(const Action& action) const {
    std::vector<HalfEdge> edge;
    for (std::uint32_t low = 0; low + 1 < starts_.size(); ++low) {
      for (std::uint32_t i = starts_[low]; i < starts_[low + 1]; ++i) {
        const auto [high, side] = halves_[i];
        edge.push_back({low, high, side / 2, side % 2 == 1});
        if (i + 1 < starts_[low + 1] && halves_[i + 1].first == high) continue;
        action(std::span<const HalfEdge>(edge));
        edge.clear();
      }
    }
  }

 private:
  /// The higher vertex index; and 2 * triangle, plus 1 if the half-edge is reversed.
  using Packed = std::pair<std::uint32_t, std::uint32_t>;

  std::vector<std::uint32_t> starts_;  ///< Offsets into `halves_`, by the lower vertex index.
  std::vector<Packed> halves_;
};

class ClosedMeshFinder {
 public:
  ClosedMeshFinder(std::span<const Vec3> vertices, std::span<const Corners> triangles, Base base)
      : vertices_(vertices),
        triangles_(triangles),
        base_(base),
        edges_(vertices, triangles),
        sets_(triangles.size()),
        group_of_(triangles.size()) {}

  std::vector<ClosedMesh> find() && {
    // First join only across edges that exactly two triangles share. That separates a block from a loose
    // sheet attached to it.
    edges_.for_each([&](std::span<const HalfEdge> edge) {
      if (edge.size() == 2) sets_.unite(edge[0].triangle, edge[1].triangle);
    });
    measure();
    std::vector<ClosedMesh> closed_meshes(triangles_.size());
    for (std::size_t triangle = 0; triangle < closed_meshes.size(); ++triangle)
      closed_meshes[triangle] = closed_mesh_of(triangle);
    if (!join_blocks()) return closed_meshes;

    // Keep a merged group only if it closes more triangles, and does not mix a room with the blocks in it.
    measure();
    std::vector<bool> gains(groups_.size());
    std::vector<bool> is_mixed(groups_.size());
    for (std::size_t triangle = 0; triangle < closed_meshes.size(); ++triangle) {
      if (closed_meshes[triangle].volume == 0) gains[group_of_[triangle]] = true;
      if (closed_meshes[triangle].volume * closed_mesh_of(triangle).volume < 0)
        is_mixed[group_of_[triangle]] = true;
    }
    for (std::size_t triangle = 0; triangle < closed_meshes.size(); ++triangle) {
      const std::uint32_t group = group_of_[triangle];
      if (gains[group] && !is_mixed[group] && !groups_[group].is_open)
        closed_meshes[triangle] = closed_mesh_of(triangle);
    }
    return closed_meshes;
  }

 private:
  struct Group {
    Vec3 lowest = {0, std::numeric_limits<float>::max(), 0};
    double volume = 0;
    int balance = 0;
    bool is_open = false;
    bool is_loose = false;  ///< The group has an opening with an edge that no other triangle shares.
  };

  /// An edge along which a group runs more often one way than the other.
  struct OpenEdge {
    std::uint32_t group = 0;
    std::uint32_t from = 0;
    std::uint32_t to = 0;
    bool is_free = false;
  };

  ClosedMesh closed_mesh_of(std::size_t triangle) const {
    const Group& group = groups_[group_of_[triangle]];
    const auto volume = static_cast<float>(group.volume);
    return group.is_open || volume == 0 ? ClosedMesh{} : ClosedMesh{volume, group.lowest.y};
  }

  /// Unites groups across all edges, as blocks that share a face need. False if there are none to unite.
  bool join_blocks() {
    bool any = false;
    edges_.for_each([&](std::span<const HalfEdge> edge) {
      const HalfEdge* first = nullptr;
      for (const HalfEdge& half : edge) {
        if (groups_[group_of_[half.triangle]].is_loose) continue;
        if (first == nullptr) first = &half;
        any = any || group_of_[first->triangle] != group_of_[half.triangle];
        sets_.unite(first->triangle, half.triangle);
      }
    });
    return any;
  }

  void measure() {
    groups_.clear();
    for (std::uint32_t triangle = 0; triangle < triangles_.size(); ++triangle) {
      const std::uint32_t root = sets_.root_of(triangle);
      group_of_[triangle] = root == triangle ? static_cast<std::uint32_t>(groups_.size()) : group_of_[root];
      Group& group = root == triangle ? groups_.emplace_back() : groups_[group_of_[root]];
      for (const std::uint32_t corner : triangles_[triangle]) {
        if (vertices_[corner].y < group.lowest.y) group.lowest = vertices_[corner];
      }
    }
    // Volume is measured from the lowest point, where a flat base adds none and so may be missing.
    for (std::uint32_t triangle = 0; triangle < triangles_.size(); ++triangle) {
      Group& group = groups_[group_of_[triangle]];
      const auto corner = [&](std::size_t i) {
        return offset_of(vertices_[triangles_[triangle][i]], group.lowest);
      };
      group.volume += along(corner(0), across(corner(1), corner(2))) / 6;
    }
    find_openings(open_edges());
  }

  bool is_on_base(const HalfEdge& half, const Group& group) const {
    if (base_ == Base::needed ||
        std::max(vertices_[half.low].y, vertices_[half.high].y) > group.lowest.y + kCrack)
      return false;
    const auto [a, b, c] = triangles_[half.triangle];
    const Offset normal =
        across(offset_of(vertices_[b], vertices_[a]), offset_of(vertices_[c], vertices_[a]));
    return std::abs(normal[1]) <= kMostLean * std::sqrt(along(normal, normal));
  }

  std::vector<OpenEdge> open_edges() {
    std::vector<OpenEdge> all;
    edges_.for_each([&](std::span<const HalfEdge> edge) {
      for (const HalfEdge& half : edge)
        groups_[group_of_[half.triangle]].balance += half.is_reversed ? -1 : 1;
      for (const HalfEdge& half : edge) {
        const std::uint32_t number = group_of_[half.triangle];
        Group& group = groups_[number];
        const int balance = std::exchange(group.balance, 0);
        if (balance == 0 || is_on_base(half, group)) continue;
        all.push_back({number, balance > 0 ? half.low : half.high, balance > 0 ? half.high : half.low,
                       edge.size() == 1});
      }
    });
    return all;
  }

  /// Open edges that meet form a loop. A loop that is not a crack makes its group open.
  void find_openings(const std::vector<OpenEdge>& all) {
    std::vector<std::tuple<std::uint32_t, std::uint32_t, std::uint32_t>> ends;
    for (std::uint32_t edge_number = 0; edge_number < all.size(); ++edge_number)
      ends.insert(ends.end(), {{all[edge_number].group, all[edge_number].from, edge_number},
                               {all[edge_number].group, all[edge_number].to, edge_number}});
    std::ranges::sort(ends);
    nav::DisjointSets loops(all.size());
    for (std::size_t i = 1; i < ends.size(); ++i) {
      const auto [group, vertex, edge_number] = ends[i];
      const auto [last_group, last_vertex, last_number] = ends[i - 1];
      if (group == last_group && vertex == last_vertex) loops.unite(edge_number, last_number);
    }
    std::vector<std::vector<OpenEdge>> by_root(all.size());
    for (std::uint32_t edge_number = 0; edge_number < all.size(); ++edge_number)
      by_root[loops.root_of(edge_number)].push_back(all[edge_number]);
    for (const std::vector<OpenEdge>& loop : by_root) {
      if (loop.empty() || is_crack(loop)) continue;
      Group& group = groups_[loop.front().group];
      group.is_open = true;
      group.is_loose = group.is_loose || std::ranges::any_of(loop, &OpenEdge::is_free);
    }
  }

  /// Every edge of a crack has another beside it that runs the other way.
  bool is_crack(std::span<const OpenEdge> loop) const {
    return loop.size() <= kLongestCrack && std::ranges::all_of(loop, [&](const OpenEdge& edge_number) {
             return std::ranges::any_of(
                 loop, [&](const OpenEdge& other) { return runs_back_along(edge_number, other); });
           });
  }

  bool runs_back_along(const OpenEdge& edge_number, const OpenEdge& other) const {
    const Offset side = offset_of(vertices_[edge_number.to], vertices_[edge_number.from]);
    const Offset back = offset_of(vertices_[other.to], vertices_[other.from]);
    // The end of a crack is too short to have a side.
    if (along(side, side) <= kCrack * kCrack) return true;
    if (along(side, back) >= 0) return false;
    Offset gap = offset_of(vertices_[edge_number.from], vertices_[other.from]);
    for (std::size_t axis = 0; axis < 3; ++axis) gap[axis] += side[axis] / 2;
    const double share = std::clamp(along(gap, back) / along(back, back), 0.0, 1.0);
    for (std::size_t axis = 0; axis < 3; ++axis) gap[axis] -= share * back[axis];
    return along(gap, gap) <= kCrack * kCrack;
  }

  std::span<const Vec3> vertices_;
  std::span<const Corners> triangles_;
  Base base_;
  Edges edges_;
  nav::DisjointSets sets_;
  std::vector<std::uint32_t> group_of_;
  std::vector<Group> groups_;
};

}  // namespace

std::vector<ClosedMesh> find_closed_meshes(std::span<const Vec3> vertices, std::span<const Corners> triangles,
                                           Base base) {
  return ClosedMeshFinder(vertices, triangles, base).find();
}

}  // namespace maniple
