// What a name in a scene can stand for.
#pragma once

#include <algorithm>
#include <array>
#include <cstdint>
#include <span>
#include <vector>

#include "maniple/scene.hpp"

namespace maniple::scene {

/// The kinds of actor and then the kinds of piece, each in its own order, and what an order summons. A
/// soldier is a unit.
enum class Noun : std::uint8_t {
  unit,
  squad,
  player,
  geometry,
  door,
  obstacle,
  area,
  link,
  zone,
  charger,
  marker,
  group,
  formation
};

inline constexpr std::array kPieceKinds = {PieceKind::geometry, PieceKind::door,   PieceKind::obstacle,
                                           PieceKind::area,     PieceKind::link,   PieceKind::zone,
                                           PieceKind::charger,  PieceKind::marker, PieceKind::group};

constexpr Noun noun_of(ActorKind kind) { return static_cast<Noun>(kind); }

constexpr Noun noun_of(PieceKind kind) {
  return static_cast<Noun>(static_cast<int>(Noun::geometry) + static_cast<int>(kind));
}

inline std::vector<Noun> all_nouns() {
  std::vector<Noun> nouns = {Noun::unit, Noun::squad, Noun::player};
  for (const PieceKind kind : kPieceKinds) nouns.push_back(noun_of(kind));
  nouns.push_back(Noun::formation);
  return nouns;
}

constexpr bool is_among(Noun noun, std::span<const Noun> nouns) {
  return std::ranges::find(nouns, noun) != nouns.end();
}

/// Whether profiles, or a wake, can filter it by its tags.
constexpr bool takes_tags(PieceKind kind) {
  return kind == PieceKind::marker || (kind != PieceKind::geometry && kind <= PieceKind::link);
}

/// The keys that a marker has and a charger lacks. One line here has a key read and written.
template <class Visit>
void for_each_marker_key(const Visit& visit) {
  visit("staging", &SpotDef::staging);
  visit("conceals", &SpotDef::conceals);
  visit("wake", &SpotDef::wake);
  visit("lead", &SpotDef::lead);
  visit("cooling", &SpotDef::cooling);
}

/// A door's `facing` is the way through it, so it is thin in that direction.
constexpr ObstacleDef usual_obstacle(PieceKind kind) {
  if (kind != PieceKind::door) return {};
  return {.volume = {.length = 0.2F, .width = 2, .height = 2.5F}};
}

}  // namespace maniple::scene
