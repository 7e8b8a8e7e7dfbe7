// What the manual's C++ takes for granted: a game, and the values that the text round a block has introduced.
// Nothing is linked, so nothing is defined. Parameters have exact types, so that a change to the API shows.
#include <algorithm>
#include <array>
#include <cstddef>
#include <cstdint>
#include <fstream>
#include <functional>
#include <span>
#include <string>
#include <utility>
#include <vector>

#include "maniple/level.hpp"
#include "maniple/scene.hpp"
#include "maniple/snapshot.hpp"
#include "maniple/speech.hpp"
#include "maniple/world.hpp"

struct Warden {
  bool is_free() const;
  void suspend_ai();
  void resume_ai();
  void teleport(maniple::Vec3 to);
};

struct Jobs {
  void run_and_wait(std::size_t count, const std::function<void(std::size_t)>& task);
};

struct Game {
  Warden warden;
  Jobs jobs;

  bool running() const;
  double frame_seconds() const;
  void give_orders(maniple::World& world);
  void hear(const maniple::Event& event);
  void draw(std::span<const maniple::Vec3> positions);
  void draw_between(maniple::Id id, maniple::Vec3 from, maniple::Vec3 to, double share);

  void begin_arrest();
  void mark_way_out(maniple::Vec3 at, float width);
  void play_entrance(maniple::Request request);
  void fade_out();
  void fade_in();
  void put_player(maniple::Vec3 position, maniple::Vec3 facing);

  std::vector<maniple::Speaker> speakers() const;
  std::vector<maniple::Vec3> listeners() const;
  void silence(maniple::Id who);
  void subtitle(maniple::Id who, const std::string& text, float seconds);
  void play_at(maniple::Id who, const maniple::Samples& samples);
};

struct Pawn {
  maniple::Id id;

  maniple::Vec3 position() const;
  void set_collision(bool is_solid);
  void walk(maniple::Vec3 velocity, float seconds);
  void go(maniple::Vec3 to, maniple::Request request);
  void stop();
};

struct Host {
  void move_and_report(maniple::World& world);
};

struct Input {};

void report(const maniple::Error& error);
Pawn& pawn_of(maniple::Id id);
void give_orders(maniple::World& world, const Input& input);

extern Game game;
extern Host host;
extern float dt;
extern std::vector<Pawn> pawns;
extern std::vector<Input> inputs;
extern std::vector<std::byte> bytes;
extern std::vector<std::pair<maniple::Request, maniple::PathResult>> finished_paths;

inline constexpr maniple::Tags kCells = 1;
extern maniple::Mesh mesh;
extern maniple::World world;
extern maniple::World next_world;
extern maniple::Event event;
extern maniple::Request request;
extern maniple::Snapshot snapshot;
extern maniple::Result<maniple::Id> player;
extern maniple::Result<maniple::Level> level;
extern maniple::Result<maniple::Scene> scene;
extern maniple::Result<maniple::Stage> stage;
