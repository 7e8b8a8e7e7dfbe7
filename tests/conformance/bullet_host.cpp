// A host that moves bodies with Bullet's character controller. They collide with the level's triangles,
// obstacles, other characters and shields.
#include <map>

#include "conformance/bullet_bodies.hpp"
#include "conformance/host.hpp"

namespace maniple::conformance {
namespace {

class BulletHost final : public Host {
 public:
  Mover mover() const override { return Mover::host_collides; }

  void place(Game& /*game*/, Pawn& pawn) override {
    characters_.try_emplace(&pawn, physics_.world, pawn.profile()).first->second.put(pawn.feet);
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
    character.walk(step, game.dt);
    character.resting = norm(character.feet() - pawn.feet) < 1e-4F ? character.resting + 1 : 0;
    pawn.feet = character.feet();
  }

  void answer(Game& game) override {
    raise_shields(game.truth);
    std::erase_if(characters_, [](const auto& entry) { return !entry.first->exists; });
  }

 private:
  static constexpr int kShields = 2;  // A collision group, which units in formations ignore.

  /// An obstacle with tags has a group of its own, so that a body can ignore it.
  static int group_of(std::size_t tagged) { return 2 * kShields << tagged; }

  void raise_shields(const GroundTruth& truth) {
    constexpr float kThickness = 0.02F;  // m
    shields_.clear();
    for (const Pawn& pawn : truth.pawns) {
      if (pawn.shield == 0) continue;
      const float height = pawn.profile().height;
      auto panel = std::make_unique<btBoxShape>(btVector3(kThickness, height, pawn.shield) / 2);
      shields_.emplace_back(physics_.world, std::move(panel),
                            pose_of(pawn.feet + Vec3{0, height / 2, 0}, pawn.facing), kShields);
    }
  }

  int mask_for(const Pawn& pawn) const {
    int mask = pawn.formation ? ~kShields : kEverything;
    for (std::size_t i = 0; i < tagged_.size(); ++i) {
      if (share_a_tag(tagged_[i]->tags, pawn.actor->filter.ignores)) mask &= ~group_of(i);
    }
    return mask;
  }

  void build_scenery(const GroundTruth& truth) {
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
    scenery_.emplace_back(physics_.world, std::make_unique<btBvhTriangleMeshShape>(triangles_.get(), true),
                          btTransform::getIdentity(), kPlain);
    for (const Piece* piece : truth.barriers()) {
      const Volume& volume = piece->obstacle.volume;
      const btTransform pose = pose_of(volume.at + Vec3{0, volume.height / 2, 0}, volume.facing);
      const btVector3 half = btVector3(volume.length, volume.height, volume.width) / 2;
      scenery_.emplace_back(physics_.world, std::make_unique<btBoxShape>(half), pose,
                            piece->tags.empty() ? kPlain : group_of(tagged_.size()));
      if (!piece->tags.empty()) tagged_.push_back(piece);
    }
    for (auto& [pawn, character] : characters_) character.resting = 0;
  }

  Physics physics_;
  std::unique_ptr<btTriangleMesh> triangles_;
  std::deque<Solid<btCollisionObject>> scenery_;
  std::deque<Solid<btCollisionObject>> shields_;
  std::vector<const Piece*> tagged_;
  std::map<const Pawn*, Character> characters_;
  int version_ = -1;
};

}  // namespace

std::unique_ptr<Host> bullet_host() { return std::make_unique<BulletHost>(); }

}  // namespace maniple::conformance
