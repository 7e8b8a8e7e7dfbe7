// What an audit is asked to try.
#pragma once

#include <array>
#include <cstdint>
#include <string>
#include <vector>

#include "maniple/formation.hpp"

namespace maniple::cli::audit {

inline constexpr float kLeastSpacing = 0.25F;  // m
inline constexpr int kMostShards = 10000;

/// What the player does while the formation comes.
enum class Behaviour : std::uint8_t {
  stands,
  walks,  ///< Away, and chooses another way only when it is stopped.
  flees,  ///< By whichever way is best at each moment.
};

struct Settings {
  std::vector<Pattern> patterns;     ///< If empty, all that can close.
  std::vector<float> subject_radii;  ///< m. If empty, those of the scene's players.
  float spacing = 4;                 ///< m between points
  int count = 0;                     ///< These four are as in `FormDef`.
  float radius = 0;
  float jump = 0;
  Assembly assembly = Assembly::rapid;
  std::string profile;  ///< If named, every unit has it.
  bool random = false;  ///< Each square tries one random place, so that each point stands for as much floor.
  std::string zone;     ///< If named, there are points only in it.
  Behaviour subject = Behaviour::stands;
  float subject_speed = 0;  ///< m/s. With 0, the player's own.
  bool track = false;       ///< As in `FormDef`.
  int spare = 0;            ///< Units beyond the pattern's, for the formation to choose among.
  /// The least and the most m that units start from the point, on foot. With 0 they start close by.
  std::array<float, 2> scatter = {};
};

/// The points are dealt out to the shards in turn.
struct Shard {
  int number = 1;
  int of = 1;

  bool has(std::size_t point) const { return static_cast<int>(point % of) == number - 1; }
};

}  // namespace maniple::cli::audit
