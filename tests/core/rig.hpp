// A world whose every tick is judged by the test's own geometry. Whatever a test is about, it also fails if
// bodies overlap, enter a wall, leave the floor or outrun their speed, if a serial does not start and end
// once each, or if an arrival is claimed that did not happen.
#pragma once

#include <cstdint>
#include <limits>
#include <map>
#include <optional>
#include <ostream>
#include <set>
#include <string>
#include <vector>

#include "core/site.hpp"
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

class Rig {
 public:
  /// The terrain is the site's own unless `def` has one.
  explicit Rig(Site site, WorldDef def = {});

  World* operator->() { return &world_; }

  Id unit(Vec3 at, const Profile& profile = {});
  /// For geometry that has been added to the world, so that the rig knows it for floor or wall.
  void know_of(const Box& box) { site_.boxes.push_back(box); }
  Id player(Vec3 at);
  Id squad(const SquadDef& def);
  /// Unlike the world's own `move`, this lets the rig hold an arrival to the very point that was asked for.
  Serial move(Id id, const MoveDef& def);

  void step();
  void run(float seconds);
  /// Steps until the move ends, and gives the name of its outcome: "unfinished" if the time runs out first.
  std::string finish(Serial serial, float seconds);
  /// For bodies that are put down on each other.
  void excuse_overlap(float seconds);

  float seconds() const;
  Vec3 at(Id body) const;
  float speed(Id body) const;
  Activity activity(Id id) const;
  std::vector<Vec3> soldiers(Id squad) const;
  std::optional<Event> ending(Serial serial) const;
  /// All the events of a kind so far.
  std::vector<Event> heard(EventKind kind) const;
  const std::vector<Event>& history() const { return heard_; }
  const std::vector<Vec3>& track(Id body) const;
  std::size_t open_moves() const { return open_.size(); }
  /// Metres over the ground since the body was added.
  float walked(Id body) const;
  /// The metres that all bodies together move, while it runs for this long.
  float stir(float seconds);
  /// How often a body has turned right round from one tick to the next, on average.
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

  Site site_;
  Level level_;
  float rate_;
  World world_;
  std::map<std::uint64_t, Track> tracks_;
  std::map<Serial, Id> open_;
  std::map<Serial, Vec3> goals_;
  std::map<Serial, Event> endings_;
  std::vector<Event> heard_;
  std::set<std::uint64_t> on_links_;
  std::set<std::string> reported_;
  Serial last_started_ = 0;
  float excused_until_ = 0;
  int reversals_ = 0;
};

}  // namespace maniple::test
