#include "conformance/ground_truth.hpp"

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

std::uint64_t key_of(Id id) { return std::uint64_t{id.generation} << 32U | id.index; }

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

double answer_delay(const Piece& piece) {
  if (piece.acknowledge) return *piece.acknowledge;
  if (piece.kind == PieceKind::link) return norm(piece.link.to - piece.link.from) / piece.link.speed;
  return piece.succeeds ? std::numeric_limits<double>::infinity() : 0;
}

bool GroundTruth::Prop::yields_to(const Pawn& pawn) const {
  return piece->obstacle.operable && !locked && pawn.profile().opens_doors &&
         !share_a_tag(piece->tags, pawn.actor->filter.avoids);
}

bool GroundTruth::Prop::is_shut() const {
  return (piece->kind == PieceKind::door || piece->kind == PieceKind::obstacle) && !open;
}

bool GroundTruth::Prop::is_barrier() const { return is_shut() && piece->obstacle.blocks != Blocks::sight; }

GroundTruth::GroundTruth(const Scene& scene, const Mesh& level)
    : scene_(&scene), level_(&level), mesh_(level) {
  for (const Piece& piece : scene.pieces) entrances_.emplace(scene.tick_at(piece.time), &piece);
}

Pawn& GroundTruth::add_pawn(Pawn pawn) {
  Pawn& added = pawns.emplace_back(std::move(pawn));
  by_id_[key_of(added.id)] = living.emplace_back(&added);
  return added;
}

void GroundTruth::drop_removed() {
  std::erase_if(living, [](const Pawn* pawn) { return !pawn->exists; });
}

void GroundTruth::play_script(std::uint64_t tick, std::span<const Order> given) {
  for (auto [due, end] = entrances_.equal_range(tick); due != end; ++due) {
    const Piece& piece = *due->second;
    props_.push_back({&piece, piece.obstacle.open});
    if (piece.kind == PieceKind::geometry) gather_mesh();
    ++version_;
  }
  for (const Order& order : given) {
    if (order.verb == "grace") begin_grace(tick, order.seconds);
    if (order.verb == "load") last_loaded_ = tick;
    for (Pawn& pawn : pawns) {
      const bool is_meant = order.who == pawn.name || order.who == pawn.actor->name;
      pawn.has_new_conduct = pawn.has_new_conduct || (is_meant && order.verb == "conduct");
      if (is_meant && order.verb == "visibility") pawn.visibility = order.visibility;
      if (is_meant && order.verb == "height") pawn.crouch = order.height;
    }
    apply_order(order);
  }
}

GroundTruth::Prop* GroundTruth::find_prop(std::string_view name) {
  const auto found = std::ranges::find(props_, piece(name), &Prop::piece);
  return found != props_.end() ? &*found : nullptr;
}

void GroundTruth::set_open(std::string_view door, bool open) {
  if (Prop* prop = find_prop(door)) prop->open = open;
  ++version_;
}

void GroundTruth::lock(std::string_view door_or_link) {
  if (Prop* prop = find_prop(door_or_link)) prop->locked = true;
  ++version_;
}

bool GroundTruth::is_locked(const Piece& piece) const {
  return std::ranges::any_of(props_, [&](const Prop& prop) { return prop.piece == &piece && prop.locked; });
}

void GroundTruth::begin_grace(std::uint64_t tick, double seconds) {
  grace_ends_ = tick + scene_->tick_at(seconds);
}

void GroundTruth::lengthen_grace(std::uint64_t tick, double seconds) {
  grace_ends_ = std::max(grace_ends_, tick + scene_->tick_at(seconds));
}

void GroundTruth::apply_order(const Order& order) {
  const auto prop = std::ranges::find(props_, order.who, [](const Prop& one) { return one.piece->name; });
  if (order.verb == "load" || order.verb == "unload") {
    std::erase_if(streaming_, [&](const Order& earlier) {
      return holds(order.region, earlier.region.min, 0) && holds(order.region, earlier.region.max, 0);
    });
    streaming_.push_back(order);
  } else if (prop == props_.end()) {
    return;
  } else if (order.verb == "remove") {
    const bool was_geometry = prop->piece->kind == PieceKind::geometry;
    props_.erase(prop);
    if (was_geometry) gather_mesh();
  } else if (order.verb == "set_locked") {
    prop->locked = order.locked && (prop->piece->kind == PieceKind::link || prop->piece->obstacle.operable);
  } else {
    prop->open = order.verb == "open";
  }
  ++version_;
}

void GroundTruth::gather_mesh() {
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

const FloorGrid& GroundTruth::floors(const Profile& profile) const {
  return floors_.try_emplace({profile.height, profile.step, profile.slope}, mesh_, profile).first->second;
}

std::vector<const Piece*> GroundTruth::barriers() const {
  std::vector<const Piece*> found;
  for (const Prop& prop : props_) {
    if (prop.is_barrier()) found.push_back(prop.piece);
  }
  return found;
}

std::vector<const Piece*> GroundTruth::shut() const {
  std::vector<const Piece*> found;
  for (const Prop& prop : props_) {
    if (prop.is_shut()) found.push_back(prop.piece);
  }
  return found;
}

std::vector<const Piece*> GroundTruth::pieces(PieceKind kind) const {
  std::vector<const Piece*> found;
  for (const Prop& prop : props_) {
    if (prop.piece->kind == kind) found.push_back(prop.piece);
  }
  return found;
}

const Piece* GroundTruth::piece(std::string_view name) const {
  const auto found =
      std::ranges::find(props_, name, [](const Prop& one) -> std::string_view { return one.piece->name; });
  return name.empty() || found == props_.end() ? nullptr : found->piece;
}

std::vector<const Piece*> GroundTruth::links_for(const Pawn& pawn) const {
  std::vector<const Piece*> found = pieces(PieceKind::link);
  std::erase_if(found, [&](const Piece* link) {
    return is_locked(*link) || share_a_tag(link->tags, pawn.actor->filter.avoids);
  });
  return found;
}

float GroundTruth::gap_to_obstacles(const Pawn& pawn, Vec3 feet, Doors doors) const {
  const Profile& profile = pawn.profile();
  float gap = kFar;
  for (const Prop& prop : props_) {
    if (doors == Doors::passable && prop.yields_to(pawn)) continue;
    if (prop.is_barrier() && !share_a_tag(prop.piece->tags, pawn.actor->filter.ignores))
      gap = std::min(gap, gap_to(prop.piece->obstacle.volume, feet, profile.step, profile.height));
  }
  return gap;
}

float GroundTruth::gap_to_scenery(const Pawn& pawn, Vec3 feet, Doors doors) const {
  const std::vector<std::string>& avoids = pawn.actor->filter.avoids;
  float gap = gap_to_obstacles(pawn, feet, doors);
  if (avoids.empty()) return gap;
  for (const Prop& prop : props_) {
    if (prop.piece->kind == PieceKind::area && share_a_tag(prop.piece->tags, avoids))
      gap = std::min(gap, gap_to(prop.piece->area.volume, feet, 0, pawn.profile().step));
  }
  return gap;
}

float GroundTruth::gap_to_walls(const Pawn& pawn, Vec3 feet) const {
  const FloorGrid& grid = floors(pawn.profile());
  const int spot = grid.under(feet);
  return spot == FloorGrid::kNone ? 0 : grid.spots()[spot].room;
}

float GroundTruth::room(const Pawn& pawn, Vec3 feet) const {
  return std::min(gap_to_walls(pawn, feet), gap_to_scenery(pawn, feet));
}

bool GroundTruth::is_missing(Vec3 feet, float margin) const {
  bool missing = false;
  for (const Order& order : streaming_) {
    const bool unloads = order.verb == "unload";
    // A load is rounded outward just as an unload is, so both get the margin.
    if (holds(order.region, feet, margin)) missing = unloads;
  }
  return missing;
}

bool GroundTruth::is_any_missing() const {
  return std::ranges::count(streaming_, "unload", &Order::verb) > 0;
}

bool GroundTruth::is_touched(const Pawn& pawn) const {
  constexpr float kTouchGap = 0.1F;  // m
  return std::ranges::any_of(living, [&](const Pawn* other) {
    return other != &pawn &&
           norm(other->feet - pawn.feet) < other->profile().radius + pawn.profile().radius + kTouchGap;
  });
}

Pawn* GroundTruth::find(Id id) {
  const auto found = by_id_.find(key_of(id));
  return found == by_id_.end() ? nullptr : found->second;
}

const Pawn* GroundTruth::find(Id id) const {
  const auto found = by_id_.find(key_of(id));
  return found == by_id_.end() ? nullptr : found->second;
}

}  // namespace maniple::conformance
