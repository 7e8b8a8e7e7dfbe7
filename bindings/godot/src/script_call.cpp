#include "script_call.hpp"

#include "nodes/member.hpp"
#include "world/world.hpp"

namespace binding {

ScriptCall::ScriptCall(gd::Instance& self, const char* method)
    : self_(&self), member_(dynamic_cast<Member*>(&self)), method_(method) {
  if (member_ != nullptr) {
    if (member_->is_ready_to(method)) handle_ = member_->handle();
  } else if (auto& world = static_cast<World&>(self); world.is_ready_to(method)) {
    handle_ = world.handle();
  }
}

maniple_id ScriptCall::id() const { return member_->id(); }

maniple_id ScriptCall::id_of(const gd::Variant& node) {
  if (handle_ == nullptr || !node) return {};
  const auto other = gd::instance_of<Member>(node);
  if (other && other->handle() == handle_ && is_named(other->id())) return other->id();
  self_->report_error(std::string(method_) + ": " + gd::describe(node) + " is not in this node's world");
  handle_ = nullptr;
  return {};
}

}  // namespace binding
