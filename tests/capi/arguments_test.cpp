// Every function, with arguments that are wrong in each way that C allows.
#include <cmath>
#include <cstddef>
#include <cstring>
#include <limits>
#include <set>
#include <tuple>

#include "capi/yard.hpp"

namespace maniple::test {
namespace {

constexpr float kNan = std::numeric_limits<float>::quiet_NaN();

/// One live handle of each kind, and the addresses of some that are gone.
struct Handles {
  Handles() {
    constexpr std::string_view kScene = "[level]\nboxes = [{ min = [-2, -1, -2], max = [2, 0, 2] }]";
    maniple_stage_def scene = maniple_default_stage_def();
    scene.path = "empty.toml";
    scene.bytes = {reinterpret_cast<const uint8_t*>(kScene.data()), kScene.size()};
    EXPECT_TRUE(ok(maniple_stage_create(&scene, &std::get<maniple_stage*>(live))));
    EXPECT_TRUE(ok(maniple_snapshot_create(&std::get<maniple_snapshot*>(live))));
    EXPECT_TRUE(ok(maniple_chorus_create(nullptr, &std::get<maniple_chorus*>(live))));
    EXPECT_TRUE(ok(maniple_mixer_create(&std::get<maniple_mixer*>(live))));
    std::get<maniple_terrain*>(live) = yard.level;
    std::get<maniple_world*>(live) = yard.world;
    unit = yard.unit({});
    gone = yard.unit({3, 0, 0});
    EXPECT_TRUE(ok(maniple_world_remove(yard.world, gone)));
  }
  Handles(const Handles&) = delete;
  Handles& operator=(const Handles&) = delete;
  ~Handles() {
    maniple_stage_destroy(std::get<maniple_stage*>(live));
    maniple_snapshot_destroy(std::get<maniple_snapshot*>(live));
    maniple_chorus_destroy(std::get<maniple_chorus*>(live));
    maniple_mixer_destroy(std::get<maniple_mixer*>(live));
  }

  Yard yard;
  maniple_id unit = {};
  maniple_id gone = {};
  std::tuple<maniple_terrain*, maniple_world*, maniple_snapshot*, maniple_chorus*, maniple_mixer*,
             maniple_stage*, maniple_voices*, maniple_wav_file*>
      live = {};
};

template <class T, class... Among>
constexpr bool kIsAmong = (std::is_same_v<T, Among> || ...);

template <class T>
constexpr bool kIsHandle = kIsAmong<T, maniple_terrain*, maniple_world*, maniple_snapshot*, maniple_chorus*,
                                    maniple_mixer*, maniple_stage*, maniple_voices*, maniple_wav_file*>;

enum class Wrong : std::uint8_t { all_zero, stranger, null_pointer, not_finite, stale_id };

/// Room for any result, or a definition of zeros, with its size set if it has one.
template <class T>
T* room_for() {
  static std::remove_const_t<T> room;
  room = {};
  if constexpr (requires { room.size; }) room.size = sizeof room;
  return &room;
}

template <class T>
T argument(Wrong wrong, Handles& handles) {
  if (wrong == Wrong::all_zero) return {};
  if constexpr (kIsHandle<T>) {
    return wrong == Wrong::stranger ? reinterpret_cast<T>(&handles) : std::get<T>(handles.live);
  } else if constexpr (std::is_pointer_v<T>) {
    return wrong == Wrong::null_pointer ? nullptr : room_for<std::remove_pointer_t<T>>();
  } else if constexpr (std::is_same_v<T, maniple_id>) {
    return wrong == Wrong::stale_id ? handles.gone : handles.unit;
  } else if constexpr (std::is_same_v<T, maniple_vec3>) {
    return {0, wrong == Wrong::not_finite ? kNan : 0, 0};
  } else if constexpr (std::is_same_v<T, float>) {
    return wrong == Wrong::not_finite ? std::numeric_limits<float>::infinity() : 1;
  } else if constexpr (std::is_same_v<T, maniple_build>) {
    return kSoldierBuild;
  } else {
    return {};
  }
}

template <class... Parameters>
bool is_affected(Wrong wrong) {
  switch (wrong) {
    case Wrong::all_zero: return sizeof...(Parameters) > 0;
    case Wrong::stranger: return (kIsHandle<Parameters> || ...);
    case Wrong::null_pointer: return ((std::is_pointer_v<Parameters> && !kIsHandle<Parameters>) || ...);
    case Wrong::not_finite: return (kIsAmong<Parameters, float, maniple_vec3> || ...);
    case Wrong::stale_id: return (std::is_same_v<Parameters, maniple_id> || ...);
  }
  return false;
}

/// Calls every function that has an argument of that kind, and gives the names of those that succeeded.
std::set<std::string> accepting(Wrong wrong, std::size_t at_least) {
  Handles handles;
  std::set<std::string> names;
  std::size_t tried = 0;
  const auto attempt = [&]<class... Parameters>(const std::string& name,
                                                maniple_status (*function)(Parameters...)) {
    if (!is_affected<Parameters...>(wrong)) return;
    ++tried;
    const std::uint64_t before = handles.yard.hash();
    const maniple_status status = function(argument<Parameters>(wrong, handles)...);
    if (status == MANIPLE_OK) {
      names.insert(name);
      return;
    }
    EXPECT_LT(status, MANIPLE_STALE_REQUEST) << maniple_last_error();
    EXPECT_THAT(maniple_last_error(), testing::StartsWith(name + ": "));
    EXPECT_EQ(handles.yard.hash(), before) << name;
  };
#define TRY(function) attempt(#function, function);
#include "capi/functions.g.inc"
#undef TRY
  EXPECT_GE(tried, at_least);
  return names;
}

using testing::ElementsAre;
using testing::IsEmpty;

TEST(CArguments, NoFunctionTakesAllZerosButTheCheckOfAnEmptyRegion) {
  EXPECT_THAT(accepting(Wrong::all_zero, 200), ElementsAre("maniple_region_check"));
}

TEST(CArguments, NoFunctionTakesAHandleThatTheLibraryDidNotMake) {
  EXPECT_THAT(accepting(Wrong::stranger, 120), IsEmpty());
}

TEST(CArguments, OnlyAnIdThatIsNotWantedMayBeNull) {
  EXPECT_THAT(accepting(Wrong::null_pointer, 140), ElementsAre("maniple_world_add_group"));
}

TEST(CArguments, NoFunctionTakesANumberThatIsNotFinite) {
  EXPECT_THAT(accepting(Wrong::not_finite, 15), IsEmpty());
}

TEST(CArguments, OnlyQuestionsThatExpectOneTakeAStaleId) {
  EXPECT_THAT(accepting(Wrong::stale_id, 35), ElementsAre("maniple_stage_name_of", "maniple_world_exists"));
}

TEST(CArguments, AHandleIsStaleOnceItIsDestroyedAndNeverOfAnotherKind) {
  const Yard yard;
  EXPECT_TRUE(fails(maniple_world_step(reinterpret_cast<maniple_world*>(yard.level)),
                    MANIPLE_INVALID_ARGUMENT, "a terrain was given where a world is needed"));
  ASSERT_TRUE(ok(maniple_world_destroy(yard.world)));
  EXPECT_TRUE(fails(maniple_world_step(yard.world), MANIPLE_INVALID_ARGUMENT, "the world was destroyed"));
  EXPECT_EQ(maniple_world_destroy(yard.world), MANIPLE_INVALID_ARGUMENT);
}

TEST(CArguments, AFailureHasItsCauseAndFieldApartFromItsMessage) {
  const Yard yard;
  maniple_profile profile = maniple_default_profile();
  profile.radius = 50;
  EXPECT_EQ(maniple_profile_check(&profile), MANIPLE_INVALID_ARGUMENT);
  EXPECT_EQ(maniple_last_error_cause(), MANIPLE_CAUSE_BAD_VALUE);
  EXPECT_STREQ(maniple_last_error_field(), "radius");
  EXPECT_EQ(std::string("maniple_profile_check: ") + maniple_last_error_reason(), maniple_last_error());

  maniple_unit_def unit = maniple_default_unit_def();
  unit.at = {500, 0, 0};
  EXPECT_EQ(maniple_world_add_unit(yard.world, &unit, nullptr), MANIPLE_OFF_LEVEL);
  EXPECT_EQ(maniple_last_error_cause(), MANIPLE_CAUSE_UNSPECIFIED);
  EXPECT_STREQ(maniple_last_error_field(), "");

  ASSERT_TRUE(ok(maniple_world_unload(yard.world, {{-20, -5, -10}, {20, 5, 10}})));
  unit.at = {};
  EXPECT_EQ(maniple_world_add_unit(yard.world, &unit, nullptr), MANIPLE_OFF_LEVEL);
  EXPECT_EQ(maniple_last_error_cause(), MANIPLE_CAUSE_NOT_LOADED);
}

TEST(CArguments, AMessageNamesTheFieldAtFault) {
  const Yard yard;
  maniple_profile profile = maniple_default_profile();
  maniple_unit_def unit = maniple_default_unit_def();
  unit.profile = &profile;
  profile.role = 256;  // Which is a role, if it is cut to eight bits.
  EXPECT_TRUE(fails(maniple_world_add_unit(yard.world, &unit, nullptr), MANIPLE_INVALID_ARGUMENT,
                    "maniple_world_add_unit: def.profile.role is 256; it must be a maniple_role"));
  profile = maniple_default_profile();
  profile.radius = 50;
  EXPECT_TRUE(
      fails(maniple_world_add_unit(yard.world, &unit, nullptr), MANIPLE_INVALID_ARGUMENT, "radius is 50"));
  unit.profile = nullptr;
  unit.at = {500, 0, 0};
  EXPECT_EQ(maniple_world_add_unit(yard.world, &unit, nullptr), MANIPLE_OFF_LEVEL);

  const std::array<maniple_slot_def, 2> slots = {{{.forward = 2}, {.right = kNan}}};
  maniple_form_def form = maniple_default_form_def();
  form.slots = {slots.data(), slots.size()};
  EXPECT_TRUE(
      fails(maniple_form_def_check(&form), MANIPLE_INVALID_ARGUMENT, "def.slots[1].right is not a number"));
  form.slots = {nullptr, 2};
  EXPECT_TRUE(fails(maniple_form_def_check(&form), MANIPLE_INVALID_ARGUMENT, "def.slots.data is null"));
  form.slots = {slots.data(), static_cast<size_t>(-1)};
  EXPECT_TRUE(fails(maniple_form_def_check(&form), MANIPLE_INVALID_ARGUMENT, "def.slots.count is"));
}

TEST(CArguments, ANameIsEmptyForAValueThatDoesNotExist) {
  EXPECT_STREQ(maniple_event_kind_name(MANIPLE_EVENT_MOVE_STARTED), "move_started");
  EXPECT_STREQ(maniple_pattern_name(MANIPLE_PATTERN_GUARD_OF_HONOUR), "guard_of_honour");
  EXPECT_STREQ(maniple_pattern_name(-1), "");
  EXPECT_STREQ(maniple_pattern_name(MANIPLE_PATTERN_CINEMATIC + 1), "");
}

TEST(CSizes, AnOlderProgramsShorterDefinitionHasTheDefaultsForTheRest) {
  const Yard yard;
  constexpr size_t kOlder = offsetof(maniple_profile, speed);
  maniple_profile profile;
  std::memset(&profile, 0xFF, sizeof profile);
  ASSERT_TRUE(ok(maniple_profile_init(&profile, kOlder)));
  EXPECT_EQ(profile.size, kOlder);
  EXPECT_TRUE(std::isnan(profile.speed)) << "nothing beyond its size is written";
  profile.radius = 0.3F;
  auto kept = sized<maniple_profile>();
  ASSERT_TRUE(ok(maniple_world_profile(yard.world, yard.unit({}, &profile), &kept)));
  EXPECT_EQ(kept.radius, 0.3F);
  EXPECT_EQ(kept.speed, 8);
}

TEST(CSizes, AnOlderProgramsShorterInfoIsFilledOnlyAsFarAsItGoes) {
  const Yard yard;
  maniple_body_info info = {.size = offsetof(maniple_body_info, velocity), .health = -5};
  ASSERT_TRUE(ok(maniple_world_body(yard.world, yard.unit({2, 0, 0}), &info)));
  EXPECT_EQ(info.position.x, 2);
  EXPECT_EQ(info.health, -5);
  EXPECT_EQ(info.size, offsetof(maniple_body_info, velocity));
}

TEST(CSizes, AMoveIsPartialOnlyIfItsSizeTakesInThatField) {
  for (const bool is_older : {false, true}) {
    const Yard yard;
    const maniple_id unit = yard.unit({2, 0, 0});
    maniple_move_def def = maniple_default_move_def();
    def.to = {500, 0, 0};
    def.partial = true;
    if (is_older) def.size = offsetof(maniple_move_def, partial);
    maniple_serial serial = 0;
    ASSERT_TRUE(ok(maniple_world_move(yard.world, unit, &def, &serial)));
    ASSERT_TRUE(ok(maniple_world_step(yard.world)));
    maniple_explanation why = {.size = sizeof why};
    ASSERT_TRUE(ok(maniple_world_explain(yard.world, unit, nullptr, &why)));
    EXPECT_EQ(std::string(why.text).find("as near as it can get") == std::string::npos, is_older) << why.text;
  }
}

TEST(CSizes, ASizeThatNoReleaseHasHadIsRefused) {
  maniple_move_def def = maniple_default_move_def();
  for (const size_t size : {size_t{0}, size_t{13}, sizeof def + 8}) {
    def.size = size;
    EXPECT_TRUE(
        fails(maniple_move_def_check(&def), MANIPLE_INVALID_ARGUMENT, "def.size is " + std::to_string(size)));
  }
}

}  // namespace
}  // namespace maniple::test
