// Bullet's collision world, with the solids and characters that tests put in it.
#pragma once

#include <BulletCollision/CollisionDispatch/btGhostObject.h>
#include <BulletDynamics/Character/btKinematicCharacterController.h>
#include <btBulletCollisionCommon.h>

#include <algorithm>
#include <memory>

#include "conformance/axes.hpp"
#include "maniple/profile.hpp"

namespace maniple::conformance {

inline constexpr int kEverything = -1;
inline constexpr int kPlain = 1;       // The collision group that no body ignores.
inline constexpr float kSkin = 0.02F;  // m that the controller keeps from what it walks into
inline constexpr float kLongestSweep =
    0.15F;  // m in one sweep; the controller drops the whole of one that hits squarely

inline btVector3 bullet(Vec3 v) { return {v.x, v.y, v.z}; }

/// A collision object that is in a collision world for as long as it lives.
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

  /// Takes one step of `seconds`, split into sweeps of at most `kLongestSweep`.
  void walk(Vec3 step, float seconds) {
    const int sweeps = 1 + static_cast<int>(norm(level(step)) / kLongestSweep);
    controller.setWalkDirection(bullet(level(step)) / static_cast<float>(sweeps));
    for (int sweep = 0; sweep < sweeps; ++sweep)
      controller.updateAction(&solid.world, seconds / static_cast<float>(sweeps));
    solid.world.updateSingleAabb(&solid.object);
  }

  Vec3 feet() const {
    const btVector3& centre = solid.object.getWorldTransform().getOrigin();
    return Vec3{centre.x(), centre.y(), centre.z()} - lift;
  }

  Solid<btPairCachingGhostObject> solid;
  btKinematicCharacterController controller;
  Vec3 lift;
  int resting = 0;  ///< Ticks for which the character has not moved.
};

struct Physics {
  Physics() {
    broadphase.getOverlappingPairCache()->setInternalGhostPairCallback(&ghost_pairs);
    world.getDispatchInfo().m_allowedCcdPenetration = 1e-4F;
  }

  btDefaultCollisionConfiguration configuration;
  btCollisionDispatcher dispatcher{&configuration};
  btGhostPairCallback ghost_pairs;
  btDbvtBroadphase broadphase;
  btCollisionWorld world{&dispatcher, &broadphase, &configuration};
};

/// An upright transform whose X axis lies along `facing`.
inline btTransform pose_of(Vec3 centre, Vec3 facing) {
  return btTransform(btQuaternion({0, 1, 0}, -std::atan2(facing.z, facing.x)), bullet(centre));
}

}  // namespace maniple::conformance
