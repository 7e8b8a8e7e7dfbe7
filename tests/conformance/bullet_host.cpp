// Bullet's character controller, against the level's triangles, the obstacles and the other characters.
#include <BulletCollision/CollisionDispatch/btGhostObject.h>
#include <BulletDynamics/Character/btKinematicCharacterController.h>
#include <btBulletCollisionCommon.h>

#include <algorithm>
#include <map>

#include "conformance/host.hpp"

namespace maniple::conformance {
namespace {

constexpr int kEverything = -1;
constexpr int kPlain = 1;          // The collision group of all that no body ignores.
constexpr float kSkin = 0.02F;     // m that the controller keeps from what it walks into
constexpr float kLongest = 0.15F;  // m in one sweep; the controller drops the whole of one that hits squarely

btVector3 bullet(Vec3 v) { return {v.x, v.y, v.z}; }

/// Its place in a collision world lasts as long as it does.
template <class Object>
struct Solid {
  Solid(btCollisionWorld& home, std::unique_ptr<btCollisionShape> form, const btTransform& pose, int group)
      : world(home), shape(std::move(form)) {
    object.setCollisionShape(shape.get());
    object.setWorldTransform(pose);
    world.addCollisionObject(&object, group, kEverything);
  }
  Solid(const Solid&) = delete;
  Solid& operator=(const Solid&) = delete;
  ~Solid() { world.removeCollisionObject(&object); }

  btCollisionWorld& world;
  std::unique_ptr<btCollisionShape> shape;
  Object object;
};

struct Character {
  Character(btCollisionWorld& world, const Profile& profile)
      : solid(world,
              std::make_unique<btCapsuleShape>(profile.radius - kSkin,
                                               std::max(profile.height - 2 * (profile.radius - kSkin), 0.0F)),
              btTransform::getIdentity(), kPlain),
        controller(&solid.object, static_cast<btConvexShape*>(solid.shape.get()), profile.step, {0, 1, 0}),
        lift{0, profile.height / 2, 0} {
    controller.setMaxSlope(
        btRadians(std::max(profile.slope, 70.0F)));  // The edge of a step counts as a slope.
    controller.setMaxPenetrationDepth(2 * kSkin);
    controller.setUseGhostSweepTest(false);
  }

  void put(Vec3 feet) {
    controller.reset(&solid.world);
    controller.warp(bullet(feet + lift));
    solid.world.updateSingleAabb(&solid.object);
    resting = 0;
  }

  Vec3 feet() const {
    const btVector3& centre = solid.object.getWorldTransform().getOrigin();
    return Vec3{centre.x(), centre.y(), centre.z()} - lift;
  }

  Solid<btPairCachingGhostObject> solid;
  btKinematicCharacterController controller;
  Vec3 lift;
  int resting = 0;  ///< Ticks for which it has not moved.
};

class BulletHost final : public Host {
 public:
  BulletHost() {
    broadphase_.getOverlappingPairCache()->setInternalGhostPairCallback(&ghost_pairs_);
    world_.getDispatchInfo().m_allowedCcdPenetration = 1e-4F;
  }

  Mover mover() const override { return Mover::host_collides; }

  void place(Game& /*game*/, Pawn& pawn) override {
    characters_.try_emplace(&pawn, world_, pawn.profile()).first->second.put(pawn.feet);
  }

  void move(Game& game, Pawn& pawn) override {
    if (version_ != game.truth.version()) build_scenery(game.truth);
    Character& character = characters_.at(&pawn);
    const Vec3 step = game.velocity(pawn) * game.dt;
    if (pawn.on_link) {
      pawn.feet = pawn.feet + step;
      character.put(pawn.feet);
      return;
    }
    if (step == Vec3{} && character.resting > 2) return;

    character.solid.object.getBroadphaseHandle()->m_collisionFilterMask = mask_for(pawn);
    const int sweeps = 1 + static_cast<int>(norm(level(step)) / kLongest);
    character.controller.setWalkDirection(bullet(level(step)) / static_cast<float>(sweeps));
    for (int sweep = 0; sweep < sweeps; ++sweep)
      character.controller.updateAction(&world_, game.dt / static_cast<float>(sweeps));
    world_.updateSingleAabb(&character.solid.object);
    character.resting = norm(character.feet() - pawn.feet) < 1e-4F ? character.resting + 1 : 0;
    pawn.feet = character.feet();
  }

  void answer(Game& /*game*/) override {
    std::erase_if(characters_, [](const auto& entry) { return !entry.first->exists; });
  }

 private:
  /// An obstacle with tags has a group of its own, so that a body can ignore it.
  static int group_of(std::size_t tagged) { return 2 << tagged; }

  int mask_for(const Pawn& pawn) const {
    int mask = kEverything;
    for (std::size_t i = 0; i < tagged_.size(); ++i) {
      if (share_a_tag(tagged_[i]->tags, pawn.actor->filter.ignores)) mask &= ~group_of(i);
    }
    return mask;
  }

  void build_scenery(const Truth& truth) {
    version_ = truth.version();
    scenery_.clear();
    tagged_.clear();
    triangles_ = std::make_unique<btTriangleMesh>();
    const Mesh& mesh = truth.mesh();
    for (std::size_t i = 0; i < mesh.triangles.size(); ++i) {
      const auto [a, b, c] = mesh.triangles[i];
      if (mesh.blocks.empty() || mesh.blocks[i] != Blocks::sight)
        triangles_->addTriangle(bullet(mesh.vertices[a]), bullet(mesh.vertices[b]), bullet(mesh.vertices[c]));
    }
    scenery_.emplace_back(world_, std::make_unique<btBvhTriangleMeshShape>(triangles_.get(), true),
                          btTransform::getIdentity(), kPlain);
    for (const Piece* piece : truth.barriers()) {
      const Volume& volume = piece->obstacle.volume;
      const btTransform pose(btQuaternion({0, 1, 0}, -std::atan2(volume.facing.z, volume.facing.x)),
                             bullet(volume.at + Vec3{0, volume.height / 2, 0}));
      const btVector3 half = btVector3(volume.length, volume.height, volume.width) / 2;
      scenery_.emplace_back(world_, std::make_unique<btBoxShape>(half), pose,
                            piece->tags.empty() ? kPlain : group_of(tagged_.size()));
      if (!piece->tags.empty()) tagged_.push_back(piece);
    }
    for (auto& [pawn, character] : characters_) character.resting = 0;
  }

  btDefaultCollisionConfiguration configuration_;
  btCollisionDispatcher dispatcher_{&configuration_};
  btGhostPairCallback ghost_pairs_;
  btDbvtBroadphase broadphase_;
  btCollisionWorld world_{&dispatcher_, &broadphase_, &configuration_};
  std::unique_ptr<btTriangleMesh> triangles_;
  std::deque<Solid<btCollisionObject>> scenery_;
  std::vector<const Piece*> tagged_;
  std::map<const Pawn*, Character> characters_;
  int version_ = -1;
};

}  // namespace

std::unique_ptr<Host> bullet_host() { return std::make_unique<BulletHost>(); }

}  // namespace maniple::conformance
