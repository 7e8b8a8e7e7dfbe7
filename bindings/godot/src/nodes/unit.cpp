#include "nodes/unit.hpp"

#include "nodes/actor_class.hpp"
#include "world/world.hpp"

namespace binding {
namespace {

using gd::Variant;

class Custodian : public Unit {
 protected:
  Profile::Preset preset() const override { return maniple_custodian_profile; }

  maniple_profile values() const override {
    maniple_profile own = Unit::values();
    own.role = MANIPLE_ROLE_CUSTODIAN;
    return own;
  }
};

maniple_id id_to_keep_of(const gd::NodeLink& link) {
  const auto other = gd::instance_of<Member>(link.get());
  return other ? other->id_to_keep() : maniple_id{};
}

}  // namespace

bool Unit::add(maniple_id& id) {
  const maniple_profile own = values();
  maniple_unit_def def = maniple_default_unit_def();
  def.at = transform().origin;
  def.facing = gd::global_transform(pawn_object()).facing();
  def.profile = &own;
  def.user_data = key();
  def.mover = mover;
  def.identity = identity_.c_str();
  revision_in_world_ = revision();
  zone_in_world_ = group_in_world_ = {};
  is_made_by_squad_ = false;  // A soldier that is put elsewhere in the tree is a unit like any other.
  return is_added(maniple_world_add_unit(handle(), &def, &id));
}

void Unit::serve(const std::shared_ptr<World>& world, maniple_id id, Key wanted, const Variant& pawn,
                 const Variant& profile) {
  adopt(world, id, wanted);
  maniple_world_set_user_data(handle(), id, key());
  is_made_by_squad_ = true;
  chosen_pawn = gd::NodeLink(pawn);
  profile_resource = profile;
  revision_in_world_ = revision();
  take_mover();
}

void Unit::refresh(bool has_changed) {
  Body::refresh(has_changed);
  refresh_link("zone", zone_, zone_in_world_, maniple_world_set_zone);
  refresh_link("group", group_, group_in_world_, maniple_world_set_group);
  if (std::exchange(revision_in_world_, revision()) != revision()) {
    const maniple_profile own = values();
    succeeded(*this, "profile", maniple_world_set_conduct(handle(), id(), &own));
  }
}

void Unit::refresh_link(const char* what, const gd::NodeLink& link, maniple_id& in_world,
                        maniple_status (*set_link)(maniple_world*, maniple_id, maniple_id)) {
  const maniple_id wanted = id_to_keep_of(link);
  if (maniple_same_id(std::exchange(in_world, wanted), wanted)) return;
  if (!is_named(wanted) || id_of(what, link.get()).has_value())
    succeeded(*this, what, set_link(handle(), id(), wanted));
}

void Unit::on_event(const maniple_event& event) {
  if (event.kind == MANIPLE_EVENT_STAGED_UNSEEN) place();
  if (event.kind != MANIPLE_EVENT_UNIT_DIED || !maniple_same_id(event.who, id())) return;
  end();
  if (is_freed_on_death_) free_pawn();
}

void Unit::free_pawn() {
  const Variant freed = pawn();
  dismiss();
  freed.call("queue_free");
}

void Unit::after_step() {
  const float width = std::exchange(next_shield_, 0.0F);
  if (std::exchange(shield_, width) != width) self().call("emit_signal", "shield_changed", width);
}

void Unit::missed_by_snapshot() {
  if (is_made_by_squad_ && is_joined()) {
    free_pawn();
  } else {
    Body::missed_by_snapshot();
  }
}

void Unit::restored() {
  const maniple_unit_info unit = ask(maniple_world_unit);
  zone_ = gd::NodeLink(world()->node_of(unit.zone));
  group_ = gd::NodeLink(world()->node_of(unit.group));
  zone_in_world_ = id_to_keep_of(zone_);
  group_in_world_ = id_to_keep_of(group_);
  Body::restored();
}

void Unit::placed_in_editor(const Variant& blank) {
  if (profile_resource || preset() != nullptr) return;
  blank.set("operation", static_cast<maniple_operation>(MANIPLE_OPERATION_FRIENDLY_ROAMING));
  profile_resource = blank;
}

void Unit::register_classes() {
  const gd::Class<Unit> type("ManipleUnit", "ManipleBody");
  type.property("auto_drive", {}, &Unit::drives_pawn_);
  type.property("free_on_death", {}, &Unit::is_freed_on_death_);
  type.property("identity", {}, &Unit::identity_);
  type.property("zone", gd::node("ManipleZone"), &Unit::zone_);
  type.property("group", gd::node("ManipleGroup"), &Unit::group_);
  type.on_creation_in_editor("_first_profile", gd::counted("ManipleProfile"),
                             [](gd::Instance* self, std::span<const Variant> given) {
                               static_cast<Unit*>(self)->placed_in_editor(given[0]);
                               return Variant();
                             });

  register_orders(type);

  type.method("set_patrol", &Unit::set_patrol,
              {{"points", {GDEXTENSION_VARIANT_TYPE_ARRAY}},
               {"mode", enum_type("PatrolMode"), static_cast<int>(MANIPLE_PATROL_MODE_LOOP)},
               gd::optional("start", 0)});
  type.method("get_patrol_point",
              [](Unit& unit) { return unit.is_in_world() ? unit.ask(maniple_world_unit).patrol_point : -1; });
  type.method("get_suspicion", [](Unit& unit) { return unit.ask_now(maniple_world_unit).suspicion; });
  type.method("get_home", [](Unit& unit) { return unit.ask_now(maniple_world_unit).home; });
  type.method("get_health", [](Unit& unit) { return unit.info().health; });
  type.method("get_shield", [](Unit& unit) { return unit.shield_; });
  type.method(
      "get_squad",
      [](Unit& unit) { return unit.is_in_world() ? unit.world()->node_of(unit.info().squad) : Variant(); },
      {}, gd::node("ManipleSquad"));
  type.method(
      "get_pastime", [](Unit& unit) { return unit.ask_now(maniple_world_unit).pastime; }, {},
      enum_type("Pastime"));
  type.method(
      "get_hunt", [](Unit& unit) { return unit.ask_now(maniple_world_unit).hunt; }, {}, enum_type("Hunt"));

  type.signal("shield_changed", gd::Parameter("width", {GDEXTENSION_VARIANT_TYPE_FLOAT}));
  add_generated_members(type);

  const gd::Class<Custodian> custodian("ManipleCustodian", "ManipleUnit");
  add_generated_members(custodian);
}

}  // namespace binding
