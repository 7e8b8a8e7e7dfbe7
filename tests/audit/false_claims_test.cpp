// The audit's verification on real worlds, given true reports and then false ones.
#include <gtest/gtest.h>

#include "commands/audit/verify.hpp"
#include "maniple/level.hpp"

namespace maniple::cli::audit {
namespace {

constexpr Box kYard = {{-12, -1, -12}, {12, 0, 12}};

/// Eight units round a player at the origin, stepped until the formation reports its containment.
struct Cage {
  explicit Cage(FormDef def, std::vector<Box> boxes = {kYard})
      : level(*make_level({}, {.boxes = std::move(boxes), .cell = 0.1F})),
        context{world, level, *world.add_player({}), 30, def.jump} {
    for (int unit = 0; unit < 8; ++unit) world.add_unit({.at = {-6, 0, static_cast<float>(2 * unit - 7)}});
    def.around = context.subject;
    const Id formation = *world.form(def);
    do {
      world.step();
      history.record(world);
      claim = *world.formation(formation);
      if (world.tick() == 1) at_first = history;
    } while (claim.containment.opening == Opening::assembling);
  }

  /// Verifies a report that the player is contained, whatever the formation really reported.
  Verification verify_as_sealed() const {
    FormationInfo lie = claim;
    lie.containment = {Opening::none};
    lie.gaps.clear();
    return verify_claim(context, lie);
  }

  Level level;
  World world{{.terrain = &level}};
  EscapeContext context;
  PositionHistory at_first;
  PositionHistory history;
  FormationInfo claim;
};

TEST(AuditVerification, AcceptsATrueSealAndATrueGap) {
  const Cage tight({});
  ASSERT_EQ(tight.claim.containment.opening, Opening::none);
  const std::uint64_t hash = tight.world.hash();
  const Verification held = verify_claim(tight.context, tight.claim);
  EXPECT_EQ(held.false_claim, FalseClaim::none);
  EXPECT_GT(held.attempt.pushes, 50);
  EXPECT_EQ(tight.world.hash(), hash);

  const Cage loose({.radius = 2.5F});
  const Verification left = verify_claim(loose.context, loose.claim);
  EXPECT_EQ(left.false_claim, FalseClaim::none);
  EXPECT_EQ(left.attempt.way_out, WayOut::gap);
}

TEST(AuditVerification, FindsAGapThatItWasNotToldOf) {
  // Each is 5 cm wider than the player.
  Cage cage({.radius = 2.03F, .facing = {5, 0, 1}});
  const Verification verification = cage.verify_as_sealed();
  ASSERT_EQ(verification.false_claim, FalseClaim::escaped);
  for (const Walk& walk : verification.attempt.walks) {
    while (cage.world.tick() < walk.tick) cage.world.step();
    cage.world.walk(cage.context.subject, walk.to);
  }
  while (cage.world.tick() < verification.attempt.tick) cage.world.step();
  EXPECT_EQ(cage.world.body(cage.context.subject)->ground, verification.attempt.at);
  EXPECT_GT(distance_xz({}, verification.attempt.at), 5);
}

TEST(AuditVerification, CatchesAGapThatWasCalledSealed) {
  Cage cage({.radius = 2.5F});
  cage.claim.containment.opening = Opening::none;
  for (Gap& gap : cage.claim.gaps) gap.is_passable = false;
  const Verification verification = verify_claim(cage.context, cage.claim);
  EXPECT_EQ(verification.false_claim, FalseClaim::escaped);
  EXPECT_EQ(verification.attempt.way_out, WayOut::gap);
}

TEST(AuditVerification, CatchesADropThatWasTakenForAWall) {
  const Box terrace = {{-12, -1, -12}, {0.7F, 0, 12}};
  EXPECT_EQ(Cage({}, {terrace}).verify_as_sealed().attempt.way_out, WayOut::drop);
  const Box glass = {{0.7F, 0, -12}, {0.75F, 2, 12}, Blocks::bodies};
  EXPECT_EQ(Cage({}, {terrace, glass}).verify_as_sealed().false_claim, FalseClaim::none);
}

TEST(AuditVerification, CatchesAWallThatCanBeJumped) {
  const Box fence = {{0.7F, 0, -12}, {0.9F, 1, 12}};
  EXPECT_EQ(Cage({.jump = 1.2F}, {kYard, fence}).verify_as_sealed().attempt.way_out, WayOut::low_wall);
  EXPECT_EQ(Cage({.jump = 0.6F}, {kYard, fence}).verify_as_sealed().false_claim, FalseClaim::none);
}

TEST(AuditVerification, CatchesALinkAmongTheUnits) {
  Cage cage({});
  cage.context.link_ends = {{0.6F, 0, 0}};
  EXPECT_EQ(cage.verify_as_sealed().attempt.way_out, WayOut::link);
}

TEST(AuditVerification, CatchesAClearGapThatLetsNobodyOut) {
  Cage cage({});
  cage.claim.gaps = {{{2.5F, 0, -1}, {2.5F, 0, 1}, true}};
  cage.claim.containment = {Opening::gap, {2.5F, 0, 0}, 2};
  EXPECT_EQ(verify_claim(cage.context, cage.claim).false_claim, FalseClaim::shut_gap);
}

TEST(AuditVerification, CatchesUnitsThatHaveNotSettled) {
  Cage cage({});
  EXPECT_TRUE(cage.history.have_settled(cage.world, cage.claim, 30));
  PositionHistory just_come = cage.at_first;
  for (int tick = 0; tick < 6; ++tick) just_come.record(cage.world);
  EXPECT_FALSE(just_come.have_settled(cage.world, cage.claim, 30));
  cage.claim.slots[3].at.x += 0.3F;
  EXPECT_FALSE(cage.history.have_settled(cage.world, cage.claim, 30));
}

}  // namespace
}  // namespace maniple::cli::audit
