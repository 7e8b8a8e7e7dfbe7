#include "scene/play/reactions.hpp"

#include <algorithm>
#include <utility>

#include "scene/events.hpp"
#include "scene/orders/order_type.hpp"
#include "scene/play/expectations.hpp"
#include "scene/references.hpp"

namespace maniple::scene {
namespace {

// Reactions that trigger each other can double their events each tick. Without such a loop, no tick has this
// many events of one kind.
std::size_t most_in_a_tick(const World& world) {
  const auto deaths = std::ranges::count(world.events(), EventKind::unit_died, &Event::kind);
  return 1000 + (4 * (world.ids().size() + static_cast<std::size_t>(deaths)));
}

// With long lists of orders or long delays, pending orders can pile up without passing that limit.
std::size_t most_pending(const World& world) { return 100'000 + (10 * world.ids().size()); }

std::vector<Binding> bindings_for(const Order& order, const SceneEvent& event) {
  std::vector<Binding> bindings;
  for (const NameKey& name_key : find_order_type(order.verb)->name_keys) {
    for (const auto& [key, value] : event.fields) {
      if (field_in(order.*name_key.name) != key) continue;
      Binding& binding = bindings.emplace_back();
      binding.field = key;
      binding.name = event.text(key);
      if (const auto* point = std::get_if<Vec3>(&value)) binding.point = *point;
    }
  }
  return bindings;
}

Reactions::Due resolve(Order order, std::span<const Binding> bindings) {
  bool is_resolved = true;
  for (const NameKey& name_key : find_order_type(order.verb)->name_keys) {
    std::string& name = order.*name_key.name;
    const std::optional<std::string_view> field = field_in(name);
    if (!field) {
      name = unescaped(name);
    } else if (const auto bound = std::ranges::find(bindings, *field, &Binding::field);
               bound == bindings.end()) {
      name.clear();
      is_resolved = false;
    } else {
      name = bound->name;
      if (name_key.is_place()) name_key.set_point(order, bound->point);
    }
  }
  return {std::move(order), is_resolved};
}

}  // namespace

bool has_begun(const Reaction& reaction, const Scene& scene, std::uint64_t tick) {
  return tick > 0 && scene.tick_at(reaction.when.after) <= tick;
}

Reactions::Reactions(const Scene& scene) : scene_(&scene), counts_(scene.reactions.size()) {}

bool Reactions::is_triggered(std::size_t index, const SceneEvent& event) const {
  const EventClaim& when = scene_->reactions[index].when;
  const TriggerCount& count = counts_[index];
  const bool is_used_up =
      count.has_run_away || (when.count && std::cmp_greater_equal(count.times, *when.count));
  return !is_used_up && event.event == when.event && event.tick >= scene_->tick_at(when.after) &&
         (!when.by || event.tick <= scene_->tick_at(*when.by)) && has_fields(event, when);
}

void Reactions::schedule_orders(std::size_t index, const SceneEvent& event, std::uint64_t tick) {
  const Reaction& reaction = scene_->reactions[index];
  ++counts_[index].times;
  for (std::size_t order = 0; order < reaction.orders.size(); ++order) {
    const std::uint64_t due = tick + scene_->tick_at(reaction.delay + reaction.orders[order].time);
    pending_.emplace(due, PendingOrder{due, index, order, bindings_for(reaction.orders[order], event)});
  }
}

std::vector<SceneEvent> Reactions::trigger(std::span<const SceneEvent> events, const World& world) {
  std::vector<SceneEvent> runaways;
  if (events.empty() || counts_.empty()) return runaways;
  const std::size_t most = most_in_a_tick(world);
  std::vector<std::size_t> times(counts_.size());
  for (const SceneEvent& event : events) {
    for (std::size_t index = 0; index < counts_.size(); ++index) {
      if (!is_triggered(index, event)) continue;
      const std::size_t total = pending_.size() + scene_->reactions[index].orders.size();
      if (++times[index] <= most && total <= most_pending(world)) {
        schedule_orders(index, event, world.tick());
        continue;
      }
      counts_[index].has_run_away = true;
      std::erase_if(pending_, [index](const auto& entry) { return entry.second.reaction == index; });
      runaways.push_back(refusal(world.tick(), "", Rejection::runaway));
      runaways.back().fields.emplace_back("line",
                                          static_cast<std::uint64_t>(scene_->reactions[index].lines.table));
    }
  }
  return runaways;
}

std::vector<Reactions::Due> Reactions::take_due(std::uint64_t tick) {
  std::vector<Due> due;
  while (!pending_.empty() && pending_.begin()->first <= tick) {
    const PendingOrder& pending = pending_.begin()->second;
    due.push_back(resolve(scene_->reactions[pending.reaction].orders[pending.order], pending.bindings));
    due.back().order.time = static_cast<double>(tick) / scene_->tick_rate;
    pending_.erase(pending_.begin());
  }
  return due;
}

std::vector<std::size_t> Reactions::active_at(std::uint64_t tick) const {
  std::vector<std::size_t> indices;
  for (std::size_t index = 0; index < counts_.size(); ++index) {
    if (has_begun(scene_->reactions[index], *scene_, tick)) indices.push_back(index);
  }
  return indices;
}

SavedReactions Reactions::save(std::uint64_t tick) const {
  const std::vector<std::size_t> indices = active_at(tick);
  SavedReactions saved;
  for (const std::size_t index : indices) saved.tallies.push_back(counts_[index]);
  for (const auto& [due, pending] : pending_) {
    saved.promises.push_back(pending);
    saved.promises.back().reaction =
        static_cast<std::size_t>(std::ranges::lower_bound(indices, pending.reaction) - indices.begin());
  }
  return saved;
}

bool Reactions::fits(const SavedReactions& saved, std::uint64_t tick) const {
  const std::vector<std::size_t> indices = active_at(tick);
  return saved.tallies.size() == indices.size() &&
         std::ranges::all_of(saved.promises, [&](const PendingOrder& pending) {
           return pending.reaction < indices.size() &&
                  pending.order < scene_->reactions[indices[pending.reaction]].orders.size();
         });
}

void Reactions::resume(const SavedReactions& saved, std::uint64_t tick) {
  const std::vector<std::size_t> indices = active_at(tick);
  std::ranges::fill(counts_, TriggerCount{});
  for (std::size_t rank = 0; rank < indices.size(); ++rank) counts_[indices[rank]] = saved.tallies[rank];
  pending_.clear();
  for (PendingOrder pending : saved.promises) {
    pending.reaction = indices[pending.reaction];
    pending_.emplace(pending.tick, pending);
  }
}

}  // namespace maniple::scene
