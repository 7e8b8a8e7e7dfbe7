#include "scene/names.hpp"

#include <algorithm>
#include <unordered_set>
#include <utility>

namespace maniple::scene {
namespace {

std::uint64_t packed(Id id) { return (std::uint64_t{id.generation} << 32U) | id.index; }

}  // namespace

Names::Names(std::vector<NamedId> bodies, std::span<const NamedId> others) : bodies_(std::move(bodies)) {
  for (const NamedId& body : bodies_) link(body.name, body.id);
  for (const NamedId& other : others) link(other.name, other.id);
}

std::vector<NamedId> Names::others() const {
  std::unordered_set<std::uint64_t> bodies;
  for (const NamedId& body : bodies_) bodies.insert(packed(body.id));
  std::vector<NamedId> result;
  for (const auto& [name, id] : ids_) {
    if (!bodies.contains(packed(id))) result.push_back({name, id});
  }
  std::ranges::sort(result, {}, &NamedId::name);
  return result;
}

void Names::link(std::string name, Id id) {
  const std::string_view stored = ids_.insert_or_assign(std::move(name), id).first->first;
  names_[packed(id)] = stored;
  if (names_.size() > cache_.size()) {
    cache_.assign(std::max<std::size_t>(2 * cache_.size(), 1), {});
    for (const auto& [key, known] : names_) {
      const Id other = {static_cast<std::uint32_t>(key), static_cast<std::uint32_t>(key >> 32U)};
      cache_[other.index & (cache_.size() - 1)] = {other, known};
    }
  }
  cache_[id.index & (cache_.size() - 1)] = {id, stored};
}

void Names::add_body(std::string name, Id id) {
  bodies_.push_back({name, id});
  link(std::move(name), id);
}

void Names::add_squad(std::string name, Id id, std::span<const Id> soldiers) {
  for (std::size_t i = 0; i < soldiers.size(); ++i) add_body(name + '.' + std::to_string(i), soldiers[i]);
  link(std::move(name), id);
}

Id Names::id_of(std::string_view name) const {
  const auto found = name.empty() ? ids_.end() : ids_.find(name);
  return found == ids_.end() ? Id{} : found->second;
}

std::string_view Names::name_of(Id id) const {
  if (!id || cache_.empty()) return {};
  if (const auto& [cached, name] = cache_[id.index & (cache_.size() - 1)]; cached == id) return name;
  const auto found = names_.find(packed(id));
  return found == names_.end() ? std::string_view() : found->second;
}

}  // namespace maniple::scene
