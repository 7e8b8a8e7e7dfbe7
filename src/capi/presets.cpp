// The ready-made profiles and spaces.
#include "capi/bridge/handle.hpp"
#include "capi/mappings.g.hpp"

using namespace maniple;
using namespace maniple::capi;

namespace {

template <class Foreign, class Own>
maniple_status preset(const char* function, Foreign* result, const char* name, const Own& own) {
  return guarded(function, [&] { set_result(result, name, own); });
}

}  // namespace

maniple_status maniple_debug_draw_init(maniple_debug_draw* def, size_t size) {
  return guarded(__func__, [&] { init_struct({}, def, size); });
}

maniple_status maniple_soldier_profile(maniple_profile* profile) {
  return preset(__func__, profile, "profile", kSoldier);
}

maniple_status maniple_custodian_profile(maniple_profile* profile) {
  return preset(__func__, profile, "profile", kCustodian);
}

maniple_status maniple_player_profile(maniple_profile* profile) {
  return preset(__func__, profile, "profile", PlayerDef{}.profile);
}

maniple_status maniple_godot_space(maniple_space* space) {
  return preset(__func__, space, "space", kGodotSpace);
}

maniple_status maniple_unity_space(maniple_space* space) {
  return preset(__func__, space, "space", kUnitySpace);
}

maniple_status maniple_unreal_space(maniple_space* space) {
  return preset(__func__, space, "space", kUnrealSpace);
}
