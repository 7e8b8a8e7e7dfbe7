#include "nodes/formation.hpp"

#include <numbers>

#include "event.hpp"
#include "godot/class.hpp"
#include "nodes/unit.hpp"
#include "words.hpp"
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
  formation->adopt(gd::instance_of<World>(world.self()), id, Roster::key_of_path("called for"));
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

std::vector<std::string> Formation::problems() {
  std::vector<std::string> problems = Member::problems();
  Request request = {};
  fill(request);
  // The subject has no id in the editor, and any will do for the check.
  if (subject_.get()) request.def.around = {1, 1};
  note(problems, maniple_form_def_check(&request.def));
  return problems;
}

bool Formation::form() {
  if (!is_ready_to("form")) return false;
  if (is_named(id())) {
    complain("form: it has been formed already. Call release() first");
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

/// It may have ended by itself, so that there is none is no error.
bool Formation::release() {
  if (!is_in_world() || !is_named(id())) return false;
  remove();
  drop_id();
  return true;
}

bool Formation::is_standing(const char* what) {
  if (!is_ready_to(what)) return false;
  if (!is_named(id())) complain(std::string(what) + ": it is not formed. Call form() first");
  return is_named(id());
}

void Formation::hear(const maniple_event& event) {
  if (event.kind != MANIPLE_EVENT_FORMATION_FAILED && event.kind != MANIPLE_EVENT_FORMATION_RELEASED) return;
  if (maniple_same_id(event.who, id())) drop_id();
  if (was_called_for_ && !is_named(id())) dismiss();
}

void Formation::after_step() {
  for (const maniple_slot_info& slot : items(ask(maniple_world_formation).slots)) {
    if (const auto unit = std::dynamic_pointer_cast<Unit>(world()->roster().with_id(slot.who)))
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
  const auto field = [&](const char* name, const gd::Type& of, auto member) {
    type.property(name, of, &Formation::def_, member);
  };
  const auto support = [&](const char* name, const gd::Type& of, auto member) {
    type.property(name, of, &Formation::support_, member);
  };
  field("pattern", choice("Pattern"), &maniple_form_def::pattern);
  type.property("around", gd::node("ManipleBody"), &Formation::subject_);
  type.property("centre_on_subject", {}, &Formation::is_centred_on_subject_);
  field("count", gd::range("0,256,1"), &maniple_form_def::count);
  field("radius", metres("0,100"), &maniple_form_def::radius);
  field("purpose", choice("FormationPurpose"), &maniple_form_def::purpose);
  field("assembly", choice("Assembly"), &maniple_form_def::assembly);
  field("timeout", seconds("0,3600"), &maniple_form_def::timeout);
  field("hold", seconds("0,1000000"), &maniple_form_def::hold);
  type.property("alternatives", choices("Pattern"), &Formation::alternatives_);
  type.group("Among");
  type.property("zone", gd::node("ManipleZone"), &Formation::zone_);
  type.property("group", gd::node("ManipleGroup"), &Formation::group_);
  type.group("Ways out");
  field("escape", choice("Escape"), &maniple_form_def::escape);
  field("escape_time", seconds("0,3600"), &maniple_form_def::escape_time);
  field("jump", metres("0,30"), &maniple_form_def::jump);
  type.group("Support", "support_");
  support("support_at", choice("SupportAt"), &maniple_support_def::at);
  support("support_intent", choice("SupportIntent"), &maniple_support_def::intent);
  support("support_gate", {}, &maniple_support_def::gate);
  support("support_concealed", {}, &maniple_support_def::concealed);
  type.property("support_marker", gd::node("ManipleMarker"), &Formation::marker_);
  support("support_window", seconds("0,3600"), &maniple_support_def::window);
  support("support_timeout", seconds("1,3600"), &maniple_support_def::timeout);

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
              {{"way", choice("Way")}});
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
  add_signals(type, MANIPLE_EVENT_FORMATION_ACCEPTED, MANIPLE_EVENT_GATE_ABANDONED);
}

}  // namespace binding
