#include "world/api/body_search.hpp"

#include <algorithm>
#include <utility>

namespace maniple {
namespace {

constexpr float kUsualRadius = 4;       // m
constexpr float kGridRounding = 0.02F;  // m
constexpr std::size_t kSortCost = 6;    // checks, for each body

}  // namespace

void BodySearch::invalidate() {
  is_sorted_ = false;
  checked_ = 0;
}

void BodySearch::note_moved(Id body) {
  if (!is_sorted_) return;
  if (body.index >= has_moved_.size()) has_moved_.resize(std::size_t{body.index} + 1);
  if (has_moved_[body.index]) return;
  moved_.push_back(body.index);
  has_moved_[body.index] = true;
  if (2 * moved_.size() > entries_.size()) invalidate();
}

std::vector<Id> BodySearch::find_within(const Registry& registry, const Bodies& bodies, Vec3 point,
                                        float radius) {
  if (!(radius >= 0) || bodies.size() == 0) return {};
  hits_.clear();
  const bool suits_grid = in_world(point);
  if (suits_grid && checked_ >= kSortCost * bodies.size()) sort(bodies);
  if (suits_grid && is_sorted_) {
    search_grid(registry, bodies, point, radius);
  } else {
    for (Row row = 0; row < bodies.size(); ++row)
      add_if_within(point, radius, bodies.positions[row], bodies.ids[row]);
    if (suits_grid) checked_ += bodies.size();
  }
  std::ranges::sort(hits_, {}, [](const Hit& hit) { return std::pair(hit.squared, hit.id.index); });
  std::vector<Id> found(hits_.size());
  std::ranges::transform(hits_, found.begin(), &Hit::id);
  return found;
}

inline void BodySearch::add_if_within(Vec3 point, float radius, Vec3 at, Id id) {
  const float squared = length_squared(offset_xz(point, at)) + square(at.y - point.y);
  if (squared <= square(radius)) hits_.push_back({squared, id});
}

void BodySearch::sort(const Bodies& bodies) {
  invalidate();
  for (const std::uint32_t index : moved_) has_moved_[index] = false;
  moved_.clear();
  bounds_ = bounds_of(bodies.positions);
  grid_.sort(bodies.positions, kUsualRadius);
  entries_.resize(bodies.size());
  std::ranges::transform(grid_.order(), entries_.begin(),
                         [&](Row row) { return Entry{bodies.positions[row], bodies.ids[row]}; });
  is_sorted_ = true;
}

void BodySearch::search_grid(const Registry& registry, const Bodies& bodies, Vec3 point, float radius) {
  if (const float reach = radius + kGridRounding; gap_to(bounds_, point) <= reach) {
    ProximityGrid::Runs runs(grid_, flat(point), reach);
    for (std::uint32_t begin = 0, end = 0; runs.next(begin, end);) {
      for (const Entry& entry : std::span(entries_).subspan(begin, end - begin))
        add_if_within(point, radius, entry.at, entry.id);
    }
  }
  if (moved_.empty()) return;
  std::erase_if(hits_,
                [&](const Hit& hit) { return hit.id.index < has_moved_.size() && has_moved_[hit.id.index]; });
  for (const std::uint32_t index : moved_) {
    const Id id = {index, registry.entities.generations[index]};
    if (const std::optional<Row> row = registry.find_row(id))
      add_if_within(point, radius, bodies.positions[*row], id);
  }
  checked_ += 2 * moved_.size();  // These are not in order in memory.
}

}  // namespace maniple
