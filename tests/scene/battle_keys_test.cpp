// The keys of arms, teams, tactics and their orders: read, written back, and wrong.
#include <gmock/gmock.h>

#include <array>
#include <string>

#include "scene/keys.hpp"

namespace maniple {
namespace {

using testing::ElementsAre;

constexpr std::string_view kBareField = "level.boxes = [{ min = [-9, -1, -9], max = [9, 0, 9] }]\n";

/// `kOpening` has a list of squads already, to which no more can be added.
Result<Scene> parse_squad(const std::string& keys) {
  return parse_scene(std::string(kBareField) + "[[squad]]\nname = 'a'\ncount = 1\nat = [0, 0, 0]\n" + keys,
                     "s.toml");
}

std::array<Actor, 2> both_squads(const std::string& keys) {
  const Scene first = must(parse_squad(keys));
  return {first.actors.at(0), must(parse_scene(format_scene(first, "s.toml"), "s.toml")).actors.at(0)};
}

TEST(BattleKeys, ASquadHasItsArmsTeamAndTactics) {
  for (const Actor& squad : both_squads(R"(health = 50
damage = 7
attack_interval = 2
attack_range = 1.5
wind_up = 0.5
team = "west"
engage_range = 4
leash = 9
brain = true
march_pace = 0.5
charge_range = 12
retreat_below = 0.25
retreat_distance = 15
rally = [1, 0, 2])")) {
    EXPECT_EQ(
        squad.def.profile,
        (Profile{.health = 50, .damage = 7, .attack_interval = 2, .attack_range = 1.5F, .wind_up = 0.5F}));
    EXPECT_EQ(squad.team, "west");
    EXPECT_EQ(squad.def.tactics, (Tactics{0, 4, 9, true, 0.5F, 12, 0.25F, 15, Vec3{1, 0, 2}}));
  }
}

TEST(BattleKeys, TheSoldierProfileIsReadyMadeUnlessTheSceneHasItsOwn) {
  for (const Actor& squad : both_squads("profile = 'soldier'")) EXPECT_EQ(squad.def.profile, kSoldier);
  for (const Actor& squad : both_squads("profile = 'soldier'\nspeed = 8"))
    EXPECT_EQ(squad.def.profile, Profile{.tolerance = kSoldier.tolerance});
  for (const Actor& squad : both_squads("profile = 'soldier'\n[profile.soldier]\nhealth = 5"))
    EXPECT_EQ(squad.def.profile, Profile{.health = 5});
}

TEST(BattleKeys, OrdersKeepTheirValuesEvenThoseThatAreDefaults) {
  for (const Scene& scene : both_readings(R"(order = [
  { do = "move_together", who = ["red"], to = [1, 0, 2], speed = 2, formation = "wedge" },
  { do = "damage", who = "red.1", amount = -5, attacker = "hero" },
  { do = "tactics", who = "red", brain = false, leash = 2, team = false }])")) {
    EXPECT_THAT(scene.orders.at(0).squads, ElementsAre("red"));
    EXPECT_EQ(scene.orders.at(0).move.speed, 2);
    EXPECT_EQ(scene.orders.at(0).move.formation, Shape::wedge);
    EXPECT_EQ(scene.orders.at(1).amount, -5);
    EXPECT_EQ(scene.orders.at(1).target, "hero");
    EXPECT_THAT(scene.orders.at(2).tactics_keys, ElementsAre("leash", "brain"));
    EXPECT_EQ(scene.orders.at(2).tactics, Tactics{.leash = 2});
    EXPECT_EQ(scene.orders.at(2).team, "");
  }
}

TEST(BattleKeys, EachSlipInASquadIsToldWithItsLineAndItsFix) {
  for (const auto& [keys, says] : std::to_array<std::pair<std::string, std::string>>({
           {"health = 0", "s.toml:6: health is 0; it must be"},
           {"leash = -1", "s.toml:6: leash is -1; it must be"},
           {"retreat_below = 30", "s.toml:6: retreat_below is 30; it must be"},
           {"team = 1", "s.toml:6: team must be"},
           {"brian = true", R"(did you mean "brain"?)"},
           {"profile = 'solider'", R"(did you mean "soldier"?)"},
           {"team = 'west'\n[[order]]\ndo = 'tactics'\nwho = 'a'\nteam = 'wets'",
            R"(s.toml:10: no squad starts in a team named "wets"; did you mean "west"?)"},
           {"time = 2\n[[order]]\ndo = 'move_together'\nwho = ['a']\nto = [1, 0, 0]", "give it no earlier"},
           {"[[unit]]\nname = 'u'\nat = [2, 0, 0]\nteam = 'x'", "only a [[squad]] fights"},
           {"[[player]]\nname = 'p'\nat = [2, 0, 0]\nhealth = 5", "are the game's"},
       })) {
    const Result<Scene> scene = parse_squad(keys);
    ASSERT_FALSE(scene) << keys;
    EXPECT_THAT(scene.error().message,
                testing::AllOf(testing::HasSubstr(says), testing::Not(testing::HasSubstr("\n"))));
  }
}

TEST(BattleKeys, EachOtherSlipGivesOneMessageOnItsOwnLine) {
  for (const Blunder& slip : std::to_array<Blunder>({
           {"[profile.p]\nteam = 'x'", 7, "set it on each [[squad]]"},
           {"[[order]]\ndo = 'move'\nwho = ['red']\nto = [0, 0, 0]", 8, "move_together"},
           {"[[order]]\ndo = 'move'\nwho = 'red'\nto = [0, 0, 0]\nspeed = 0", 10, "speed"},
           {"[[order]]\ndo = 'move_together'\nto = [0, 0, 0]", 6, R"(needs the key "who")"},
           {"[[order]]\ndo = 'move_together'\nwho = []\nto = [0, 0, 0]", 8, "at least one squad"},
           {"[[order]]\ndo = 'move_together'\nwho = ['red', 'red']\nto = [0, 0, 0]", 8, "twice"},
           {"[[order]]\ndo = 'move_together'\nwho = ['red', 'scout']\nto = [0, 0, 0]", 8,
            "must name a squad"},
           {"[[order]]\ndo = 'move_togther'\nwho = ['red']\nto = [0, 0, 0]", 7,
            R"(did you mean "move_together"?)"},
           {"[[on]]\nevent = 'squad_state'\n[[on.order]]\ndo = 'move_together'\nwho = ['$who']\nto = [0, 0, "
            "0]",
            10, "own name"},
           {"[[order]]\ndo = 'damage'\nwho = 'red'", 6, R"(needs the key "amount")"},
           {"[[order]]\ndo = 'damage'\nwho = 'red'\namount = 1e12", 9, "amount must be"},
           {"[[order]]\ndo = 'damage'\nwho = 'hero'\namount = 1", 8, R"(takes no "damage" order)"},
           {"[[order]]\ndo = 'tactics'\nwho = 'red'", 7, "changes nothing"},
           {"[[order]]\ndo = 'tactics'\nwho = 'red'\nmarch_pace = 2", 9, "march_pace"},
           {"[[order]]\ndo = 'conduct'\nwho = 'red'\nhealth = 2", 9, "a damage order"},
           {"[[expect]]\nevent = 'squad_state'\nstate = 'chrage'", 8, R"(did you mean "charge"?)"},
           {"[[expect]]\nevent = 'unit_died'\nwho = 'red'", 8, "name a soldier"},
       }))
    expect_one_message("", slip);
}

TEST(BattleKeys, ASceneMayHave255TeamsNumberedAsTheyEnter) {
  Scene scene = must(parse_squad("team = 'late'\ntime = 1"));
  const auto add_team = [&](const std::string& name) {
    scene.actors.push_back({.kind = ActorKind::squad, .name = name, .team = name});
  };
  for (int team = 1; team < 255; ++team) add_team("t" + std::to_string(team));
  EXPECT_TRUE(check(scene));
  EXPECT_EQ(scene.teams().front(), "t1");
  EXPECT_EQ(scene.teams().back(), "late");
  add_team("extra");
  ASSERT_FALSE(check(scene));
  EXPECT_THAT(check(scene).error().message, testing::HasSubstr(R"("extra" is one too many)"));
}

}  // namespace
}  // namespace maniple
