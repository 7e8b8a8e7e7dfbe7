// A closing pattern's outline, cut down to the floor that is in view of its centre. What is left between the
// walls are the arcs that units must close.
#pragma once

#include <vector>

#include "formations/wall_probe.hpp"
#include "geometry/arc_packing.hpp"

namespace maniple {

class CageOutline {
 public:
  /// `surface` is the units'. `origin` is on it, near the centre. The subject is taken to be at `subject_at`.
  CageOutline(const Formation& formation, const Surface& surface, Vec3 origin, Row subject, Vec3 subject_at,
              const FormationContext& ctx);

  /// The arcs of the outline at `scale` times the pattern's size.
  std::vector<Arc> arcs(float scale);

  /// Whether an outline so far has met terrain that is not loaded.
  bool has_met_unknown() const { return met_unknown_; }

 private:
  /// A short piece of the surface's boundary.
  struct EdgePiece {
    Edge edge;
    bool is_probed = false;
    float wall_gap = kEndless;  ///< m between a unit on the piece and the wall behind, if there is one
  };
  struct Ray {
    Vec2 way;
    Vec3 end;
    bool is_cut = false;
  };

  float radius_towards(Vec2 way) const;
  Ray cast(Vec2 way, float scale);
  void add_points(const Ray& from, const Ray& to, float scale, int halvings);
  void add_point(Vec3 at);
  float wall_gap_of(EdgePiece& piece);

  const Formation& formation_;
  const Surface& surface_;
  const FormationContext& ctx_;
  Vec3 origin_;
  Vec3 subject_at_;
  WallProbe probe_;
  float reach_ = 0;  ///< m, the pattern's greatest radius
  std::vector<EdgePiece> pieces_;
  std::vector<ArcPoint> points_;
  std::vector<bool> is_against_wall_;  ///< For each of `points_`.
  bool met_unknown_ = false;
};

}  // namespace maniple
