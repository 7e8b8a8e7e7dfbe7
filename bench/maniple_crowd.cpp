#include "crowd_under_test.hpp"
#include "maniple/world.hpp"

namespace maniple::bench {
namespace {

class ManipleCrowd final : public CrowdUnderTest {
 public:
  ManipleCrowd(Level& level, const Battlefield& field)
      : field_(field), world_({.terrain = &level, .tick_rate = kTickRate}) {
    for (const March& march : field.marches) squads_.push_back(*world_.add_squad(march.squad));
  }

  void give_orders() override {
    for (std::size_t i = 0; i < squads_.size(); ++i) {
      world_.move(squads_[i], {.to = field_.marches[i].to, .facing = field_.marches[i].squad.facing});
    }
  }

  void step() override { world_.step(); }
  std::vector<Vec3> positions() const override {
    return {world_.positions().begin(), world_.positions().end()};
  }

 private:
  const Battlefield& field_;
  World world_;
  std::vector<Id> squads_;
};

}  // namespace

std::unique_ptr<CrowdUnderTest> make_maniple(Level& level, const Battlefield& field) {
  return std::make_unique<ManipleCrowd>(level, field);
}

}  // namespace maniple::bench
