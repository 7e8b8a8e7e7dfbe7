// A subject in a narrow passage plugs it: a unit gets to the far side only by another way, if there is one.
#pragma once

#include <array>
#include <optional>
#include <span>
#include <vector>

#include "formations/formation.hpp"

namespace maniple {

class PluggedPassage {
 public:
  /// Nothing if a unit on `surface` can walk round the subject to each of the formation's slots.
  static std::optional<PluggedPassage> find(const Formation& formation, const Surface& surface,
                                            Vec3 subject_at, const FormationContext& ctx);

  /// Replaces the unit's walks to `places`, which took no heed of the subject, with those that go round it.
  /// `no_way` metres are added where there is none.
  void go_round(Row row, std::span<const Vec3> places, float no_way, std::span<float> walks,
                const FormationContext& ctx) const;

  /// Whether the subject is in the way of a walk round it from one point to the other.
  bool separates(Vec3 from, Vec3 to) const { return side_of(from) != side_of(to); }

 private:
  static constexpr int kBearings = 24;

  int side_of(Vec3 point) const;

  Row subject_ = 0;
  Vec3 at_;
  std::array<int, kBearings> sides_{};  ///< Numbered from 1. 0 where a unit has no room beside the subject.
};

}  // namespace maniple
