#include "world/node_registry.hpp"

#include "nodes/member.hpp"

namespace binding {
namespace {

std::uint64_t number_of(maniple_id id) { return std::uint64_t{id.generation} << 32U | id.index; }

}  // namespace

NodeRegistry::Ticket NodeRegistry::enter(const std::shared_ptr<Member>& member) {
  return members_.emplace(Ticket(member->stage(), ++arrivals_), member).first->first;
}

std::vector<std::shared_ptr<Member>> NodeRegistry::all() const {
  std::vector<std::shared_ptr<Member>> all;
  all.reserve(members_.size());
  for (const auto& [ticket, member] : members_) {
    if (auto held = member.lock()) all.push_back(std::move(held));
  }
  return all;
}

Key NodeRegistry::key_of_path(const std::string& path) {
  // The first 60 bits of a digest that no release of Godot will change.
  return gd::Variant(path).call("md5_text").call("left", 15).call("hex_to_int").as<std::uint64_t>();
}

Key NodeRegistry::claim(Key wanted, const std::shared_ptr<Member>& member) {
  while (wanted == 0 || !by_key_.emplace(wanted, member).second) ++wanted;
  return wanted;
}

std::shared_ptr<Member> NodeRegistry::with_user_data(std::uint64_t user_data) const {
  const auto found = by_key_.find(user_data);
  return found == by_key_.end() ? nullptr : found->second.lock();
}

void NodeRegistry::bind(maniple_id id, const std::shared_ptr<Member>& member) {
  by_id_[number_of(id)] = member;
}

void NodeRegistry::forget_retired() {
  for (const maniple_id id : retired_) by_id_.erase(number_of(id));
  retired_.clear();
}

void NodeRegistry::forget_ids() {
  by_id_.clear();
  retired_.clear();
}

std::shared_ptr<Member> NodeRegistry::with_id(maniple_id id) const {
  const auto found = by_id_.find(number_of(id));
  return found == by_id_.end() ? nullptr : found->second.lock();
}

}  // namespace binding
