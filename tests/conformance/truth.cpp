#include "conformance/truth.hpp"

#include <algorithm>
#include <limits>

#include "conformance/rays.hpp"

namespace maniple::conformance {
namespace {

constexpr float kFar = std::numeric_limits<float>::max();

float gap_to(const Volume& volume, Vec3 feet, float above, float below) {
  if (volume.at.y >= feet.y + below || volume.at.y + volume.height <= feet.y + above) return kFar;
  return gap_to_sides(volume, feet);
}

bool holds(const Region& region, Vec3 point, float margin) {
  const Vec3 under = region.min - point;
  const Vec3 over = point - region.max;
  return std::max({under.x, under.y, under.z, over.x, over.y, over.z}) <= margin;
}

}  // namespace

bool Pawn::has_settled_at(Vec3 goal, int tick_rate) const {
  const auto ticks = static_cast<std::size_t>(profile().settle * static_cast<float>(tick_rate)) + 1;
  const auto is_there = [&](Vec3 place) {
    return apart(place, goal) <= profile().tolerance + kRounding &&
           std::abs(place.y - goal.y) <= profile().step + profile().tolerance;
  };
  return ticks <= track.size() && std::ranges::all_of(std::span(track).last(ticks), is_there);
}

bool share_a_tag(const std::vector<std::string>& some, const std::vector<std::string>& others) {
  return std::ranges::find_first_of(some, others) != some.end();
}

bool Truth::Prop::is_shut() const {
  return (piece->kind == PieceKind::door || piece->kind == PieceKind::obstacle) && !open;
}

bool Truth::Prop::is_barrier() const { return is_shut() && piece->obstacle.blocks != Blocks::sight; }

Truth::Truth(const Scene& scene, const Mesh& level) : scene_(&scene), level_(&level), mesh_(level) {}

void Truth::play_script(std::uint64_t tick, std::span<const Order> given) {
  for (const Piece& piece : scene_->pieces) {
    if (scene_->tick_at(piece.time) != tick) continue;
    props_.push_back({&piece, piece.obstacle.open});
    if (piece.kind == PieceKind::geometry) gather_mesh();
    ++version_;
  }
  for (const Order& order : given) {
    if (order.verb == "grace") begin_grace(tick, order.seconds);
    for (Pawn& pawn : pawns) {
      const bool is_meant = order.who == pawn.name || order.who == pawn.actor->name;
      pawn.is_retrained = pawn.is_retrained || (is_meant && order.verb == "conduct");
    }
    obey(order);
  }
}

void Truth::begin_grace(std::uint64_t tick, double seconds) { grace_ends_ = tick + scene_->tick_at(seconds); }

void Truth::obey(const Order& order) {
  const auto prop = std::ranges::find(props_, order.who, [](const Prop& one) { return one.piece->name; });
  if (order.verb == "load" || order.verb == "unload") {
    streaming_.push_back(order);
  } else if (prop == props_.end()) {
    return;
  } else if (order.verb == "remove") {
    const bool was_geometry = prop->piece->kind == PieceKind::geometry;
    props_.erase(prop);
    if (was_geometry) gather_mesh();
  } else {
    prop->open = order.verb == "open";
  }
  ++version_;
}

void Truth::gather_mesh() {
  floors_.clear();
  mesh_ = *level_;
  for (const Prop& prop : props_) {
    if (prop.piece->kind != PieceKind::geometry) continue;
    const Mesh more = load_scene_level(Scene{.path = scene_->path, .level = prop.piece->geometry})->mesh();
    const auto first = static_cast<std::uint32_t>(mesh_.vertices.size());
    mesh_.vertices.insert(mesh_.vertices.end(), more.vertices.begin(), more.vertices.end());
    mesh_.blocks.resize(mesh_.triangles.size());
    mesh_.blocks.insert(mesh_.blocks.end(), more.blocks.begin(), more.blocks.end());
    for (const auto [a, b, c] : more.triangles) mesh_.triangles.push_back({first + a, first + b, first + c});
    mesh_.blocks.resize(mesh_.triangles.size());
  }
}

const Floors& Truth::floors(const Profile& profile) const {
  return floors_.try_emplace({profile.height, profile.step, profile.slope}, mesh_, profile).first->second;
}

std::vector<const Piece*> Truth::barriers() const {
  std::vector<const Piece*> found;
  for (const Prop& prop : props_) {
    if (prop.is_barrier()) found.push_back(prop.piece);
  }
  return found;
}

std::vector<const Piece*> Truth::shut() const {
  std::vector<const Piece*> found;
  for (const Prop& prop : props_) {
    if (prop.is_shut()) found.push_back(prop.piece);
  }
  return found;
}

std::vector<const Piece*> Truth::pieces(PieceKind kind) const {
  std::vector<const Piece*> found;
  for (const Prop& prop : props_) {
    if (prop.piece->kind == kind) found.push_back(prop.piece);
  }
  return found;
}

const Piece* Truth::piece(std::string_view name) const {
  const auto found =
      std::ranges::find(props_, name, [](const Prop& one) -> std::string_view { return one.piece->name; });
  return name.empty() || found == props_.end() ? nullptr : found->piece;
}

std::vector<const Piece*> Truth::links_for(const Pawn& pawn) const {
  std::vector<const Piece*> found = pieces(PieceKind::link);
  std::erase_if(found, [&](const Piece* link) { return share_a_tag(link->tags, pawn.actor->filter.avoids); });
  return found;
}

float Truth::gap_to_scenery(const Pawn& pawn, Vec3 feet) const {
  const Profile& profile = pawn.profile();
  const Filter& filter = pawn.actor->filter;
  float gap = kFar;
  for (const Prop& prop : props_) {
    const Piece& piece = *prop.piece;
    if (prop.is_barrier() && !share_a_tag(piece.tags, filter.ignores))
      gap = std::min(gap, gap_to(piece.obstacle.volume, feet, profile.step, profile.height));
    if (piece.kind == PieceKind::area && share_a_tag(piece.tags, filter.avoids))
      gap = std::min(gap, gap_to(piece.area.volume, feet, 0, profile.step));
  }
  return gap;
}

float Truth::gap_to_walls(const Pawn& pawn, Vec3 feet) const {
  const Floors& grid = floors(pawn.profile());
  const int spot = grid.under(feet);
  return spot == Floors::kNone ? 0 : grid.spots()[spot].room;
}

float Truth::room(const Pawn& pawn, Vec3 feet) const {
  return std::min(gap_to_walls(pawn, feet), gap_to_scenery(pawn, feet));
}

bool Truth::is_missing(Vec3 feet, float margin) const {
  bool missing = false;
  for (const Order& order : streaming_) {
    const bool unloads = order.verb == "unload";
    // What was rounded outward when it went is rounded alike when it comes back.
    if (holds(order.region, feet, margin)) missing = unloads;
  }
  return missing;
}

Pawn* Truth::find(Id id) {
  const auto found = std::ranges::find(pawns, id, &Pawn::id);
  return found == pawns.end() ? nullptr : &*found;
}

const Pawn* Truth::find(Id id) const {
  const auto found = std::ranges::find(pawns, id, &Pawn::id);
  return found == pawns.end() ? nullptr : &*found;
}

}  // namespace maniple::conformance
