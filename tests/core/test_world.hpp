// A world whose every tick is checked against the test's own geometry. Any test that uses it also fails if
// bodies overlap, enter a wall, leave the floor or exceed their speed, if a move does not start once and end
// once, or if the world reports an arrival that did not happen.
#pragma once

#include <cstdint>
#include <limits>
#include <map>
#include <optional>
#include <ostream>
#include <set>
#include <string>
#include <vector>

#include "core/test_level.hpp"
#include "maniple/world.hpp"

namespace maniple {

void PrintTo(const Vec3& point, std::ostream* out);
void PrintTo(const Id& id, std::ostream* out);

}  // namespace maniple

namespace maniple::test {

inline constexpr float kRounding = 0.002F;  // m, of a float kilometres from the origin
inline constexpr float kNan = std::numeric_limits<float>::quiet_NaN();

inline constexpr Vec3 kEast = {1, 0, 0};
inline constexpr Vec3 kWest = {-1, 0, 0};

class TestWorld {
 public:
  /// The terrain is built from `layout`, unless `def` has one.
  explicit TestWorld(TestLevel layout, WorldDef def = {});

  World* operator->() { return &world_; }

  Id unit(Vec3 at, const Profile& profile = {});
  /// Tells the checks about a box that was added to the world as geometry.
  void add_known_box(const Box& box) { layout_.boxes.push_back(box); }
  Id player(Vec3 at);
  Id squad(const SquadDef& def);
  /// Like `World::move`, but also checks an arrival against the exact point that was asked for.
  Serial move(Id id, const MoveDef& def);

  void step();
  void run(float seconds);
  /// Steps until the move ends, and returns the name of its outcome, or "unfinished" if time runs out.
  std::string finish(Serial serial, float seconds);
  /// Suspends the overlap check, for bodies that are placed on each other.
  void allow_overlap(float seconds);

  float seconds() const;
  Vec3 at(Id body) const;
  float speed(Id body) const;
  Activity activity(Id id) const;
  std::vector<Vec3> soldiers(Id squad) const;
  std::optional<Event> ending(Serial serial) const;
  /// All the events of a kind so far.
  std::vector<Event> events_of(EventKind kind) const;
  const std::vector<Event>& history() const { return history_; }
  const std::vector<Vec3>& track(Id body) const;
  std::size_t open_moves() const { return open_.size(); }
  /// Metres walked over the ground since the body was added.
  float walked(Id body) const;
  /// Runs for this long, and returns the metres that all bodies together moved.
  float motion_over(float seconds);
  /// The mean number of times that a body has reversed direction from one tick to the next.
  float reversals() const;

 private:
  struct Track {
    std::vector<Vec3> points;
    Vec3 stride;
    float walked = 0;
  };

  static std::uint64_t key(Id id) { return std::uint64_t{id.generation} << 32U | id.index; }
  void require(bool holds, const char* fault, Id who, float amount = 0);
  void judge_body(Id id, Vec3 from, const BodyInfo& body);
  void judge_overlaps(const std::vector<BodyInfo>& bodies);
  void judge_event(const Event& event);
  void judge_arrival(Id body, Vec3 goal);

  TestLevel layout_;
  Level level_;
  float rate_;
  World world_;
  std::map<std::uint64_t, Track> tracks_;
  std::map<Serial, Id> open_;
  std::map<Serial, Vec3> goals_;
  std::map<Serial, Event> endings_;
  std::vector<Event> history_;
  std::set<std::uint64_t> on_links_;
  std::set<std::string> reported_;
  Serial last_started_ = 0;
  float overlap_allowed_until_ = 0;
  int reversals_ = 0;
};

}  // namespace maniple::test
