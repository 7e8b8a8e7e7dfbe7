// The extension's entry point.
#include "enums.hpp"
#include "event.hpp"
#include "godot/class.hpp"
#include "nodes/formation.hpp"
#include "nodes/group.hpp"
#include "nodes/player.hpp"
#include "nodes/scenery.hpp"
#include "nodes/squad.hpp"
#include "nodes/unit.hpp"
#include "profile.hpp"
#include "world/snapshot.hpp"
#include "world/tile_grid.hpp"
#include "world/world.hpp"

namespace binding {
namespace {

void initialise(void* /*data*/, GDExtensionInitializationLevel level) {
  if (level != GDEXTENSION_INITIALIZATION_SCENE) return;
  register_enums();
  Profile::register_class();
  Event::register_class();
  Snapshot::register_class();
  World::register_class();
  TileGrid::register_class();
  Member::register_class();
  Body::register_class();
  Unit::register_classes();
  Player::register_class();
  Squad::register_class();
  Formation::register_class();
  Group::register_class();
  register_scenery();
}

void deinitialise(void* /*data*/, GDExtensionInitializationLevel level) {
  if (level == GDEXTENSION_INITIALIZATION_SCENE) gd::unregister_classes();
}

}  // namespace
}  // namespace binding

extern "C" [[gnu::visibility("default")]] GDExtensionBool maniple_godot_init(
    GDExtensionInterfaceGetProcAddress find, GDExtensionClassLibraryPtr library,
    GDExtensionInitialization* initialisation) {
  if (!gd::load_api(find, library)) return 0;
  *initialisation = {GDEXTENSION_INITIALIZATION_SCENE, nullptr, binding::initialise, binding::deinitialise};
  return 1;
}
