#include "world/step/path_budget.hpp"

#include <algorithm>

namespace maniple {
namespace {

constexpr std::uint64_t kLargeWorld = 10'000;  // bodies; with more, the budget grows in proportion
constexpr std::uint64_t kSmallWorld = 640;     // bodies; with fewer, it starts lower in proportion
constexpr std::uint64_t kTinyWorld = 32;       // bodies; with fewer, it starts no lower
constexpr std::uint64_t kLeastStart = 1000;    // A few short paths.
/// A third more in each tick leaves any amount of work at most eight ticks behind the full budget.
constexpr std::uint64_t kSurgeDivisor = 3;

}  // namespace

PathBudget::PathBudget(std::uint32_t path_budget, std::size_t bodies)
    : full_(path_budget * std::max<std::uint64_t>(bodies, kLargeWorld) / kLargeWorld),
      least_(std::max(full_ * std::clamp<std::uint64_t>(bodies, kTinyWorld, kSmallWorld) / kSmallWorld,
                      std::min(full_, kLeastStart))) {}

std::uint64_t PathBudget::for_tick(const PathQueue& queue) const {
  return std::min(least_ + queue.surge, full_);
}

void PathBudget::adapt(PathQueue& queue) const {
  const bool is_behind = std::ranges::any_of(queue.backlogs, [](const PathBacklog& backlog) {
    return backlog.debt > 0 || !backlog.waiting.empty();
  });
  const std::uint64_t last = for_tick(queue);
  const std::uint64_t next = is_behind ? last + last / kSurgeDivisor : last - last / (kSurgeDivisor + 1);
  queue.surge = static_cast<std::uint32_t>(std::clamp(next, least_, full_) - least_);
}

}  // namespace maniple
