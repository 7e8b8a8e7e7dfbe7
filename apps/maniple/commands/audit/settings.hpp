// What an audit is asked to try.
#pragma once

#include <string>
#include <vector>

#include "maniple/formation.hpp"

namespace maniple::cli::audit {

inline constexpr float kLeastSpacing = 0.25F;  // m
inline constexpr int kMostShards = 10000;

struct Settings {
  std::vector<Pattern> patterns;     ///< If empty, all that can close.
  std::vector<float> subject_radii;  ///< m. If empty, those of the scene's players.
  float spacing = 4;                 ///< m between points
  int count = 0;                     ///< These four are as in `FormDef`.
  float radius = 0;
  float jump = 0;
  Assembly assembly = Assembly::rapid;
  std::string profile;  ///< If named, every unit has it.
  std::string zone;     ///< If named, there are points only in it.
};

/// The points are dealt out to the shards in turn.
struct Shard {
  int number = 1;
  int of = 1;

  bool has(std::size_t point) const { return static_cast<int>(point % of) == number - 1; }
};

}  // namespace maniple::cli::audit
