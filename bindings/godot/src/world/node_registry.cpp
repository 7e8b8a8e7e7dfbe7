#include "world/node_registry.hpp"

#include <utility>

#include "nodes/member.hpp"

namespace binding {
namespace {

std::uint64_t number_of(maniple_id id) { return std::uint64_t{id.generation} << 32U | id.index; }

}  // namespace

NodeRegistry::Ticket NodeRegistry::enter(const std::shared_ptr<Member>& member) {
  const Ticket ticket(member->stage(), ++arrivals_);
  members_.emplace(ticket, member);
  mark_out_of_date(ticket);
  all_ = {};
  return ticket;
}

void NodeRegistry::withdraw(Ticket ticket) {
  members_.erase(ticket);
  out_of_date_.erase(ticket);
  all_ = {};
}

NodeRegistry::Members NodeRegistry::all() const {
  if (all_.list) return all_;
  const auto list = std::make_shared<std::vector<std::shared_ptr<Member>>>();
  list->reserve(members_.size());
  for (const auto& [ticket, member] : members_) {
    if (auto held = member.lock()) list->push_back(std::move(held));
  }
  return all_ = {list};
}

std::shared_ptr<Member> NodeRegistry::take_out_of_date() {
  if (std::exchange(are_all_out_of_date_, false)) {
    for (const auto& [ticket, member] : members_) out_of_date_.insert(out_of_date_.end(), ticket);
  }
  while (!out_of_date_.empty()) {
    const auto found = members_.find(out_of_date_.extract(out_of_date_.begin()).value());
    if (auto member = found == members_.end() ? nullptr : found->second.lock()) return member;
  }
  return nullptr;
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

bool NodeRegistry::is_bound(maniple_id id) const { return by_id_.contains(number_of(id)); }

std::shared_ptr<Member> NodeRegistry::with_id(maniple_id id) const {
  const auto found = by_id_.find(number_of(id));
  return found == by_id_.end() ? nullptr : found->second.lock();
}

}  // namespace binding
