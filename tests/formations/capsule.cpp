#include <deque>

#include "conformance/bullet_bodies.hpp"
#include "formations/cage.hpp"

namespace maniple::test {

using conformance::bullet;
using conformance::operator+;
using conformance::operator-;
using conformance::operator*;

namespace {

/// Pressed into a wedge, the controller creeps on by a millimetre a sweep, through gaps that are 9 cm too
/// narrow. A step that Bullet itself finds to end in something is therefore taken back.
struct PenetrationCallback final : btCollisionWorld::ContactResultCallback {
  btScalar addSingleResult(btManifoldPoint& contact, const btCollisionObjectWrapper* /*a*/, int /*part*/,
                           int /*index*/, const btCollisionObjectWrapper* /*b*/, int /*part*/,
                           int /*index*/) override {
    is_penetrating =
        is_penetrating || (contact.getDistance() < -0.005F && std::abs(contact.m_normalWorldOnB.y()) < 0.5F);
    return 0;
  }

  bool is_penetrating = false;
};

}  // namespace

bool capsule_escapes(const Cage& cage, const std::vector<Vec3>& points) {
  constexpr float kTick = 1.0F / 60;
  constexpr float kStride = 0.05F;  // m
  constexpr float kHeight = 1.8F;
  conformance::Physics physics;
  std::deque<conformance::Solid<btCollisionObject>> solids;
  const auto add = [&](std::unique_ptr<btCollisionShape> shape, Vec3 centre, Vec3 facing) {
    shape->setMargin(0.002F);
    solids.emplace_back(physics.world, std::move(shape), conformance::pose_of(centre, facing),
                        conformance::kPlain);
  };
  for (const Box& box : cage.boxes) {
    // The capsule cannot jump, so boxes that the subject could jump are left out.
    if (box.max.y <= 0 || box.max.y > cage.climb)
      add(std::make_unique<btBoxShape>(bullet(box.max - box.min) / 2), (box.min + box.max) * 0.5F, {1, 0, 0});
  }
  for (const Guard& guard : cage.guards) {
    const Vec3 middle = guard.at + Vec3{0, kHeight / 2, 0};
    add(std::make_unique<btCylinderShape>(btVector3(guard.radius, kHeight / 2, guard.radius)), middle,
        guard.facing);
    if (guard.shield > 0)
      add(std::make_unique<btBoxShape>(btVector3(0.005F, kHeight / 2, guard.shield / 2)), middle,
          guard.facing);
  }

  conformance::Character subject(physics.world, {.radius = cage.radius + conformance::kSkin, .step = 0.2F});
  subject.controller.setMaxPenetrationDepth(0.002F);
  subject.put(cage.start);
  for (const Vec3 point : points) {
    for (int left = 10 + static_cast<int>(1.5F * apart(subject.feet(), point) / kStride); left > 0; --left) {
      const float off = apart(subject.feet(), point);
      if (off < kStride) break;
      const Vec3 before = subject.feet();
      subject.walk((point - before) * (kStride / off), kTick);
      PenetrationCallback penetration;
      physics.world.contactTest(&subject.solid.object, penetration);
      if (penetration.is_penetrating && apart(before, cage.start) > kStride) subject.put(before);
      if (apart(subject.feet(), cage.start) > cage.reach - 0.2F || subject.feet().y < -0.1F) return true;
    }
  }
  return false;
}

}  // namespace maniple::test
