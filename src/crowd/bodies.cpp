#include "crowd/bodies.hpp"

#include <array>
#include <bit>
#include <ranges>

#include "base/vector_growth.hpp"

namespace maniple {

namespace {

constexpr std::uint32_t kBodiesPerOutlier = 16;

/// Positive values, counted in eight buckets for each doubling from 1/32.
class Histogram {
 public:
  void add(float value) {
    const int bucket = (std::bit_cast<std::int32_t>(value) - std::bit_cast<std::int32_t>(1 / 32.0F)) >> 20;
    Bucket& same = buckets_[static_cast<std::size_t>(std::clamp(bucket, 0, kBuckets - 1))];
    same = {same.count + 1, std::max(same.highest, value)};
    sum_ += value;
  }

  /// The highest value, once as many buckets are dropped from the top as hold `outliers` values or fewer.
  float highest_without(std::uint32_t outliers) const {
    for (const Bucket& bucket : buckets_ | std::views::reverse) {
      if (bucket.count > outliers) return bucket.highest;
      outliers -= bucket.count;
    }
    return 0;
  }

  float mean_of(std::uint32_t count) const { return static_cast<float>(sum_ / std::max(count, 1U)); }

 private:
  static constexpr int kBuckets = 96;

  struct Bucket {
    std::uint32_t count = 0;
    float highest = 0;
  };

  std::array<Bucket, kBuckets> buckets_;
  double sum_ = 0;
};

}  // namespace

const CrowdStats& Bodies::stats() const {
  CrowdStats& result = cached_stats.value;
  if (result.is_current) return result;
  Histogram radii;
  Histogram speeds;
  for (const Body& body : rows) {
    radii.add(body.params.radius);
    speeds.add(body.params.speed);
  }
  result = {.is_current = true,
            .max_radius = radii.highest_without(0),
            .max_speed = speeds.highest_without(0),
            .typical_radius = radii.highest_without(size() / kBodiesPerOutlier),
            .typical_speed = speeds.highest_without(size() / kBodiesPerOutlier),
            .mean_radius = radii.mean_of(size()),
            .mean_speed = speeds.mean_of(size())};
  return result;
}

Row Bodies::add(Id id, const BodyParams& params, const Surface& surface, Vec2 facing) {
  cached_stats = {};
  append(ids, id);
  append(positions);
  append(facings, with_y(facing));
  append(velocities);
  append(previous_positions);
  append(previous_facings);
  append(rows, {.surface = {&surface}, .params = params});
  return size() - 1;
}

void Bodies::teleport(Row row, Vec3 place, float above) {
  const Body& was = rows[row];
  rows[row] = {.surface = was.surface,
               .params = was.params,
               .floor = place.y,
               .queue_speed = was.params.speed,
               .mover = was.mover};
  positions[row] = previous_positions[row] = {place.x, place.y + above, place.z};
  previous_facings[row] = facings[row];
  velocities[row] = {};
}

void Bodies::remove(Row row) {
  cached_stats = {};
  remove_row(ids, row);
  remove_row(positions, row);
  remove_row(facings, row);
  remove_row(velocities, row);
  remove_row(previous_positions, row);
  remove_row(previous_facings, row);
  remove_row(rows, row);
}

}  // namespace maniple
