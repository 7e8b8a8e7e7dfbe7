#include "nodes/scenery.hpp"

#include "api.g.hpp"
#include "enums.hpp"
#include "godot/class.hpp"
#include "nodes/member.hpp"
#include "world/world.hpp"

namespace binding {
namespace {

using gd::Vec3;

/// A thing that a world cannot alter. When its node is moved or changed, it is replaced.
class Fixture : public Member {
 public:
  void notified(gd::Notification what) override {
    Member::notified(what);
    if (what == gd::Notification::enter_tree) self().call("set_notify_transform", true);
    if (what == gd::Notification::transform_changed && is_joined() && transform() != placed_) changed();
  }

  std::vector<std::string> warnings() override {
    std::vector<std::string> warnings = Member::warnings();
    note(warnings, check());
    return warnings;
  }

 protected:
  virtual maniple_status check() const = 0;
  void joined() override { placed_ = transform(); }

  void refresh(bool has_changed) override {
    if (!has_changed || !succeeded(*this, "stays as it was", check())) return;
    remove();
    drop_id();
    start_again();
    sync();
  }

  /// A box of that size about the node, as a BoxShape3D or a BoxMesh would be.
  maniple_volume volume(Vec3 size) const {
    const gd::Transform own = transform();
    const Vec3 scale = own.scale();
    const float height = size.y * scale.y;
    return {own.origin - Vec3{0, height / 2, 0}, own.facing(), size.z * scale.z, size.x * scale.x, height};
  }

 private:
  gd::Transform placed_;
};

/// A fixture that is made from a definition of the C API's.
template <class Def, maniple_kind Kind, maniple_status (*Check)(const Def*),
          maniple_status (*Add)(maniple_world*, const Def*, maniple_id*)>
class Defined : public Fixture {
 public:
  explicit Defined(Def defaults) : def(defaults) {}
  maniple_kind kind() const override { return Kind; }

  Def def;
  Vec3 size = {1, 2, 1};

 protected:
  /// Fills in what comes from the node.
  virtual void complete(Def& whole) const = 0;

  maniple_status check() const override {
    const Def whole = completed();
    return Check(&whole);
  }

  bool add(maniple_id& id) override {
    const Def whole = completed();
    return is_added(Add(handle(), &whole, &id));
  }

 private:
  Def completed() const {
    Def whole = def;
    whole.user_data = key();
    complete(whole);
    return whole;
  }
};

class Obstacle : public Defined<maniple_obstacle_def, MANIPLE_KIND_OBSTACLE, maniple_obstacle_def_check,
                                maniple_world_add_obstacle> {
 public:
  Obstacle() : Defined(maniple_default_obstacle_def()) {}

  /// A door keeps its id as it opens and shuts.
  void set_open(bool is_open) {
    def.open = is_open;
    if (!is_named(id())) return;
    succeeded(*this, "open", maniple_world_set_open(handle(), id(), is_open));
  }

  void restored() override { maniple_world_is_open(handle(), id(), &def.open); }

  void on_event(const maniple_event& event) override {
    if (event.kind == MANIPLE_EVENT_DOOR_OPENED) restored();
  }

 protected:
  void complete(maniple_obstacle_def& whole) const override { whole.volume = volume(size); }
};

class Area
    : public Defined<maniple_area_def, MANIPLE_KIND_AREA, maniple_area_def_check, maniple_world_add_area> {
 public:
  Area() : Defined(maniple_default_area_def()) {}

 protected:
  void complete(maniple_area_def& whole) const override { whole.volume = volume(size); }
};

class Zone
    : public Defined<maniple_zone_def, MANIPLE_KIND_ZONE, maniple_zone_def_check, maniple_world_add_zone> {
 public:
  Zone() : Defined(maniple_default_zone_def()) {}

 protected:
  void complete(maniple_zone_def& whole) const override { whole.volume = volume(size); }
};

class Link
    : public Defined<maniple_link_def, MANIPLE_KIND_LINK, maniple_link_def_check, maniple_world_add_link> {
 public:
  Link() : Defined(maniple_default_link_def()) { def.to = {0, 0, -2}; }

 protected:
  void complete(maniple_link_def& whole) const override {
    whole.from = transform().origin;
    whole.to = transform().apply(def.to);
  }
};

template <maniple_kind Kind, auto Add>
class Spot : public Defined<maniple_spot_def, Kind, maniple_spot_def_check, Add> {
 public:
  Spot() : Spot::Defined(maniple_default_spot_def()) {}

  std::string identity;

 protected:
  void complete(maniple_spot_def& whole) const override {
    whole.at = this->transform().origin;
    whole.facing = this->transform().facing();
    whole.identity = identity.c_str();
  }
};

using Marker = Spot<MANIPLE_KIND_MARKER, maniple_world_add_marker>;
using Charger = Spot<MANIPLE_KIND_CHARGER, maniple_world_add_charger>;

class Geometry : public Fixture {
 public:
  maniple_kind kind() const override { return MANIPLE_KIND_GEOMETRY; }
  Stage stage() const override { return Stage::geometry; }

 protected:
  maniple_status check() const override { return MANIPLE_OK; }

  bool add(maniple_id& id) override {
    const LevelMesh gathered = world()->gather(self(), Gathering::geometry);
    const maniple_mesh mesh = gathered.view();
    return is_added(maniple_world_add_geometry(handle(), &mesh, &id)) &&
           is_added(maniple_world_set_user_data(handle(), id, key()));
  }
};

void register_volumes() {
  const gd::Type size = gd::range("0.01,100,0.01", "or_greater,suffix:m");

  const gd::Class<Obstacle> obstacle("ManipleObstacle", "ManipleNode");
  obstacle.property("size", size, &Obstacle::size);
  obstacle.method("set_open", &Obstacle::set_open, {"value"});
  obstacle.method("is_open", [](Obstacle& door) { return door.def.open; });
  obstacle.add_property("open", {GDEXTENSION_VARIANT_TYPE_BOOL}, "set_open", "is_open");
  add_obstacle_def_properties(obstacle, &Obstacle::def);
  add_generated_members(obstacle);

  const gd::Class<Area> area("ManipleArea", "ManipleNode");
  area.property("size", size, &Area::size);
  add_area_def_properties(area, &Area::def);
  add_generated_members(area);

  const gd::Class<Zone> zone("ManipleZone", "ManipleNode");
  zone.property("size", size, &Zone::size);
  add_generated_members(zone);
}

void register_places() {
  const gd::Class<Link> link("ManipleLink", "ManipleNode");
  link.property("to", {}, &Link::def, &maniple_link_def::to);
  add_link_def_properties(link, &Link::def);
  add_generated_members(link);

  const gd::Class<Marker> marker("ManipleMarker", "ManipleNode");
  marker.property("identity", {}, &Marker::identity);
  add_spot_def_properties(marker, &Marker::def);
  add_generated_members(marker);

  const gd::Class<Charger> charger("ManipleCharger", "ManipleNode");
  charger.property("tags", tags_type(), &Charger::def, &maniple_spot_def::tags);
  add_generated_members(charger);
}

}  // namespace

void register_scenery() {
  register_volumes();
  register_places();
  const gd::Class<Geometry> geometry("ManipleGeometry", "ManipleNode");
  add_generated_members(geometry);
}

}  // namespace binding
