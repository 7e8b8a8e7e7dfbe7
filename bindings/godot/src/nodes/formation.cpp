#include "nodes/formation.hpp"

#include <numbers>

#include "api.g.hpp"
#include "enums.hpp"
#include "event.hpp"
#include "godot/class.hpp"
#include "nodes/unit.hpp"
#include "world/world.hpp"

namespace binding {
namespace {

using gd::Variant;

/// Each Marker3D under the node is a slot.
std::vector<maniple_slot_def> slots_under(const Variant& node) {
  std::vector<maniple_slot_def> slots;
  for (const Variant& child : gd::children_of(node)) {
    if (!child.is_a("Marker3D")) continue;
    const auto local = child.get("transform").as<gd::Transform>();
    const float heading = std::atan2(local.facing().x, -local.facing().z) / std::numbers::pi_v<float> * 180;
    slots.push_back({-local.origin.z, local.origin.x, heading, MANIPLE_DUTY_CONTAINMENT, true});
  }
  return slots;
}

}  // namespace

void Formation::stand_for(World& world, maniple_id id) {
  const Variant node = Variant::create("ManipleFormation");
  const auto formation = gd::instance_of<Formation>(node);
  formation->was_called_for_ = true;
  formation->adopt(gd::instance_of<World>(world.self()), id, NodeRegistry::key_of_path("called for"));
  const maniple_formation_info info = formation->ask(maniple_world_formation);
  formation->def_.pattern = info.pattern;
  formation->subject_ = gd::NodeLink(world.node_of(info.subject));
  node.set("transform", gd::Transform::upright(info.centre, gd::levelled(info.facing)));
  gd::add_free_child(world.self(), node, "CalledFormation");
}

void Formation::fill(Request& request) const {
  request = {def_, support_, slots_under(self()), {}};
  for (maniple_pattern pattern = 0; pattern <= MANIPLE_PATTERN_CINEMATIC; ++pattern) {
    if ((alternatives_ >> pattern & 1U) != 0) request.alternatives.push_back(pattern);
  }
  request.def.at = {!is_centred_on_subject_ || !subject_.get(), transform().origin};
  request.def.facing = transform().facing();
  request.def.user_data = key();
  request.def.support = &request.support;
  request.def.slots = {request.slots.data(), request.slots.size()};
  request.def.alternatives = {request.alternatives.data(), request.alternatives.size()};
}

std::vector<std::string> Formation::warnings() {
  std::vector<std::string> warnings = Member::warnings();
  Request request = {};
  fill(request);
  // The subject has no id in the editor, and any will do for the check.
  if (subject_.get()) request.def.around = {1, 1};
  note(warnings, maniple_form_def_check(&request.def));
  return warnings;
}

bool Formation::form() {
  if (!is_ready_to("form")) return false;
  if (is_named(id())) {
    report_error("form: it has been formed already. Call release() first");
    return false;
  }
  const auto subject = id_of("around", subject_.get());
  const auto zone = id_of("zone", zone_.get());
  const auto group = id_of("group", group_.get());
  const auto marker = id_of("support_marker", marker_.get());
  if (!subject.has_value() || !zone.has_value() || !group.has_value() || !marker.has_value()) return false;
  Request request = {};
  fill(request);
  request.def.around = *subject;
  request.def.among = {*zone, *group};
  request.support.marker = *marker;
  maniple_id formed = {};
  if (!succeeded(*this, "form", maniple_world_form(handle(), &request.def, &formed))) return false;
  take_id(formed);
  return true;
}

/// A formation may have ended by itself, so its absence is no error.
bool Formation::release() {
  if (!is_in_world() || !is_named(id())) return false;
  remove();
  drop_id();
  return true;
}

bool Formation::is_standing(const char* what) {
  if (!is_ready_to(what)) return false;
  if (!is_named(id())) report_error(std::string(what) + ": it is not formed. Call form() first");
  return is_named(id());
}

void Formation::on_event(const maniple_event& event) {
  if (event.kind != MANIPLE_EVENT_FORMATION_FAILED && event.kind != MANIPLE_EVENT_FORMATION_RELEASED) return;
  if (maniple_same_id(event.who, id())) drop_id();
  if (was_called_for_ && !is_named(id())) dismiss();
}

void Formation::after_step() {
  for (const maniple_slot_info& slot : items(ask(maniple_world_formation).slots)) {
    if (const auto unit = std::dynamic_pointer_cast<Unit>(world()->registry().with_id(slot.who)))
      unit->hold_shield(slot.shield);
  }
}

void Formation::missed_by_snapshot() {
  if (was_called_for_) dismiss();
}

void Formation::left() {
  if (was_called_for_) self().call("queue_free");
}

Variant Formation::units() {
  Variant array = Variant::array_of("ManipleUnit");
  for (const maniple_slot_info& slot : items(ask_now(maniple_world_formation).slots)) {
    if (const Variant node = world()->node_of(slot.who); node.is_a("ManipleUnit")) array.call("append", node);
  }
  return array;
}

void Formation::register_class() {
  const gd::Class<Formation> type("ManipleFormation", "ManipleNode");

  type.property("around", gd::node("ManipleBody"), &Formation::subject_);
  type.property("centre_on_subject", {}, &Formation::is_centred_on_subject_);

  type.property("alternatives", flags_type("Pattern"), &Formation::alternatives_);
  add_form_def_properties(type, &Formation::def_);
  type.group("Among");
  type.property("zone", gd::node("ManipleZone"), &Formation::zone_);
  type.property("group", gd::node("ManipleGroup"), &Formation::group_);
  add_support_def_properties(type, &Formation::support_);
  type.property("support_marker", gd::node("ManipleMarker"), &Formation::marker_);

  type.method("form", &Formation::form);
  type.method("release", &Formation::release);
  type.method("advance",
              [](Formation& formation, gd::Vec3 to, float pace) {
                return formation.is_standing("advance") &&
                       formation.run("advance", maniple_world_advance, to, pace);
              },
              {"to", gd::optional("speed", 1.5)});
  type.method("open_way",
              [](Formation& formation, maniple_way way) {
                return formation.is_standing("open_way") &&
                       formation.run("open_way", maniple_world_open_way, way);
              },
              {{"way", enum_type("Way")}});
  type.method("is_formed", [](Formation& formation) { return is_named(formation.id()); });
  type.method("is_established", [](Formation& formation) {
    return formation.ask(maniple_world_formation).state == MANIPLE_FORMATION_STATE_ESTABLISHED;
  });
  type.method("contains_subject", [](Formation& formation) {
    const maniple_formation_info info = formation.ask(maniple_world_formation);
    return info.slots.count > 0 && info.containment.opening == MANIPLE_OPENING_NONE;
  });
  type.method("get_centre",
              [](Formation& formation) { return formation.ask(maniple_world_formation).centre; });
  type.method("get_units", &Formation::units, {}, gd::array_of("ManipleUnit"));
  add_generated_members(type);
}

}  // namespace binding
