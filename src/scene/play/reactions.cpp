#include "scene/play/reactions.hpp"

#include <algorithm>
#include <utility>

#include "scene/events.hpp"
#include "scene/play/claims.hpp"
#include "scene/references.hpp"
#include "scene/verbs.hpp"

namespace maniple::scene {
namespace {

// Reactions that set each other off can double their events each tick. No honest tick has this many of a
// kind.
std::size_t most_in_a_tick(const World& world) {
  const auto deaths = std::ranges::count(world.events(), EventKind::unit_died, &Event::kind);
  return 1000 + (4 * (world.ids().size() + static_cast<std::size_t>(deaths)));
}

// With long lists of orders or long delays, they can pile up without passing that.
std::size_t most_owed(const World& world) { return 100'000 + (10 * world.ids().size()); }

std::vector<Binding> bindings_for(const Order& order, const SceneEvent& event) {
  std::vector<Binding> bindings;
  for (const Mention& mention : find_verb(order.verb)->mentions) {
    for (const auto& [key, value] : event.fields) {
      if (field_in(order.*mention.name) != key) continue;
      Binding& binding = bindings.emplace_back();
      binding.field = key;
      binding.name = event.text(key);
      if (const auto* point = std::get_if<Vec3>(&value)) binding.point = *point;
    }
  }
  return bindings;
}

Reactions::Due filled_in(Order order, std::span<const Binding> bindings) {
  bool is_whole = true;
  for (const Mention& mention : find_verb(order.verb)->mentions) {
    std::string& name = order.*mention.name;
    const std::optional<std::string_view> field = field_in(name);
    if (!field) {
      name = unescaped(name);
    } else if (const auto bound = std::ranges::find(bindings, *field, &Binding::field);
               bound == bindings.end()) {
      name.clear();
      is_whole = false;
    } else {
      name = bound->name;
      if (mention.is_place()) mention.set_point(order, bound->point);
    }
  }
  return {std::move(order), is_whole};
}

}  // namespace

bool has_begun(const Reaction& reaction, const Scene& scene, std::uint64_t tick) {
  return tick > 0 && scene.tick_at(reaction.when.after) <= tick;
}

Reactions::Reactions(const Scene& scene) : scene_(&scene), tallies_(scene.reactions.size()) {}

bool Reactions::is_set_off(std::size_t index, const SceneEvent& event) const {
  const EventClaim& when = scene_->reactions[index].when;
  const Tally& tally = tallies_[index];
  const bool is_spent =
      tally.has_run_away || (when.count && std::cmp_greater_equal(tally.times, *when.count));
  return !is_spent && event.event == when.event && event.tick >= scene_->tick_at(when.after) &&
         (!when.by || event.tick <= scene_->tick_at(*when.by)) && has_fields(event, when);
}

void Reactions::promise(std::size_t index, const SceneEvent& event, std::uint64_t tick) {
  const Reaction& reaction = scene_->reactions[index];
  ++tallies_[index].times;
  for (std::size_t order = 0; order < reaction.orders.size(); ++order) {
    const std::uint64_t due = tick + scene_->tick_at(reaction.delay + reaction.orders[order].time);
    promises_.emplace(due, Promise{due, index, order, bindings_for(reaction.orders[order], event)});
  }
}

std::vector<SceneEvent> Reactions::hear(std::span<const SceneEvent> events, const World& world) {
  std::vector<SceneEvent> runaways;
  if (events.empty() || tallies_.empty()) return runaways;
  const std::size_t most = most_in_a_tick(world);
  std::vector<std::size_t> times(tallies_.size());
  for (const SceneEvent& event : events) {
    for (std::size_t index = 0; index < tallies_.size(); ++index) {
      if (!is_set_off(index, event)) continue;
      const std::size_t owed = promises_.size() + scene_->reactions[index].orders.size();
      if (++times[index] <= most && owed <= most_owed(world)) {
        promise(index, event, world.tick());
        continue;
      }
      tallies_[index].has_run_away = true;
      std::erase_if(promises_, [index](const auto& entry) { return entry.second.reaction == index; });
      runaways.push_back(refusal(world.tick(), "", Rejection::runaway));
      runaways.back().fields.emplace_back("line",
                                          static_cast<std::uint64_t>(scene_->reactions[index].lines.table));
    }
  }
  return runaways;
}

std::vector<Reactions::Due> Reactions::take_due(std::uint64_t tick) {
  std::vector<Due> due;
  while (!promises_.empty() && promises_.begin()->first <= tick) {
    const Promise& promise = promises_.begin()->second;
    due.push_back(filled_in(scene_->reactions[promise.reaction].orders[promise.order], promise.bindings));
    due.back().order.time = static_cast<double>(tick) / scene_->tick_rate;
    promises_.erase(promises_.begin());
  }
  return due;
}

std::vector<std::size_t> Reactions::begun(std::uint64_t tick) const {
  std::vector<std::size_t> indices;
  for (std::size_t index = 0; index < tallies_.size(); ++index) {
    if (has_begun(scene_->reactions[index], *scene_, tick)) indices.push_back(index);
  }
  return indices;
}

SavedReactions Reactions::save(std::uint64_t tick) const {
  const std::vector<std::size_t> indices = begun(tick);
  SavedReactions saved;
  for (const std::size_t index : indices) saved.tallies.push_back(tallies_[index]);
  for (const auto& [due, promise] : promises_) {
    saved.promises.push_back(promise);
    saved.promises.back().reaction =
        static_cast<std::size_t>(std::ranges::lower_bound(indices, promise.reaction) - indices.begin());
  }
  return saved;
}

bool Reactions::fits(const SavedReactions& saved, std::uint64_t tick) const {
  const std::vector<std::size_t> indices = begun(tick);
  return saved.tallies.size() == indices.size() &&
         std::ranges::all_of(saved.promises, [&](const Promise& promise) {
           return promise.reaction < indices.size() &&
                  promise.order < scene_->reactions[indices[promise.reaction]].orders.size();
         });
}

void Reactions::resume(const SavedReactions& saved, std::uint64_t tick) {
  const std::vector<std::size_t> indices = begun(tick);
  std::ranges::fill(tallies_, Tally{});
  for (std::size_t rank = 0; rank < indices.size(); ++rank) tallies_[indices[rank]] = saved.tallies[rank];
  promises_.clear();
  for (Promise promise : saved.promises) {
    promise.reaction = indices[promise.reaction];
    promises_.emplace(promise.tick, promise);
  }
}

}  // namespace maniple::scene
