#include <utility>

#include "crowd_under_test.hpp"
#include "maniple/world.hpp"

namespace maniple::bench {
namespace {

class ManipleCrowd final : public CrowdUnderTest {
 public:
  ManipleCrowd(Level& level, const Battlefield& field, Orders orders)
      : world_({.terrain = &level, .tick_rate = kTickRate}) {
    for (const auto& march : field.marches) {
      const SquadDef& squad = march.squad;
      if (orders == Orders::squads) {
        moves_.push_back({*world_.add_squad(squad), {.to = march.to, .facing = squad.facing}});
        continue;
      }
      const std::vector<Vec3> starts = slots_of(field, march, squad.at);
      const std::vector<Vec3> goals = slots_of(field, march, march.to);
      for (std::size_t i = 0; i < starts.size(); ++i)
        moves_.push_back(
            {*world_.add_unit({.at = starts[i], .facing = squad.facing, .profile = squad.profile}),
             {.to = goals[i]}});
    }
  }

  void give_orders() override {
    for (const auto& [who, move] : std::exchange(moves_, {})) world_.move(who, move);
  }

  void step() override { world_.step(); }
  std::vector<Vec3> positions() const override {
    return {world_.positions().begin(), world_.positions().end()};
  }

 private:
  World world_;
  std::vector<std::pair<Id, MoveDef>> moves_;
};

}  // namespace

std::unique_ptr<CrowdUnderTest> make_maniple(Level& level, const Battlefield& field, Orders orders) {
  return std::make_unique<ManipleCrowd>(level, field, orders);
}

}  // namespace maniple::bench
