#include "core/random_operations.hpp"

#include "base/vec.hpp"
#include "core/test_world.hpp"

namespace maniple::test {
namespace {

/// Two rooms with two doorways between them, and a terrace that only a link leads to.
TestLevel yard() {
  return {.boxes = {slab(-12, 12, -8, 8),
                    wall(-0.3F, 0.3F, -8, -5),
                    wall(-0.3F, 0.3F, -3, 3),
                    wall(-0.3F, 0.3F, 5, 8),
                    {{7, 0, -8}, {12, 3, -2}}}};
}

bool has_failed() { return testing::Test::HasFailure(); }

}  // namespace

int random_seed_for(int number, int count) {
  return number + (GTEST_FLAG_GET(shuffle) ? count * testing::UnitTest::GetInstance()->random_seed() : 0);
}

RandomOperations::RandomOperations(int seed)
    : rate(seed % 4 == 0 ? 10 : 30),
      level(yard().level()),
      world({.terrain = &level,
             .tick_rate = static_cast<int>(rate),
             .path_budget = seed % 3 == 0 ? 50U : 20000U}),
      seed_(seed),
      random_(static_cast<unsigned>(seed)) {
  audit.ecosystem.tick_rate = static_cast<int>(rate);
  for (const float z : {-4.0F, 4.0F}) add_door({.at = {0, 0, z}, .length = 0.2F, .width = 2}, true);
  ids_.push_back(*world.add_link({.from = {6.2F, 0, -5}, .to = {7.8F, 3, -5}}));
}

void RandomOperations::play() {
  SCOPED_TRACE("seed " + std::to_string(seed_));
  for (int i = 0; i < 6; ++i) add_actor();
  for (int batch = 0; batch < 50 && !has_failed(); ++batch) {
    for (int calls = below(8); calls > 0; --calls) make_random_call();
    maybe_roll_back();
    run(0.1F + static_cast<float>(below(8)) / 5);
    if (batch % 5 == 0) expect_no_leaks(world, audit);
  }

  if (!has_failed()) come_to_rest();
  if (has_failed()) return;
  remove_everything();
  step();
  EXPECT_TRUE(audit.on_links.empty());
  EXPECT_TRUE(audit.ecosystem.is_empty());
  expect_no_leaks(world, audit);
}

void RandomOperations::come_to_rest() {
  is_host_steady_ = true;
  stop_autonomy();
  step();
  for (int second = 0; second < 90 && has_orders(); ++second) run(1);
  if (has_failed()) return;
  EXPECT_GT(endings_, 5);
  for (const auto& [serial, start] : audit.moves) {
    EXPECT_EQ(start.purpose, Purpose::follow) << "a move has no end: " << world.explain(start.who)->text;
    EXPECT_TRUE(world.stop(start.who));
  }
  step();
  EXPECT_TRUE(audit.moves.empty());
  // A squad that closes ranks has no move, but still requests paths.
  for (int second = 0; second < 90 && !audit.requests.empty(); ++second) run(1);
  EXPECT_TRUE(audit.requests.empty());
  expect_no_leaks(world, audit);
}

void RandomOperations::make_random_call() {
  switch (below(12)) {
    case 0: add_actor(); break;
    case 1: add_scenery(); break;
    case 2:
    case 3: change_level(); break;
    case 4:
    case 5: change_actor(); break;
    case 6: answer_random_request(); break;
    default: give_order(); break;
  }
}

void RandomOperations::maybe_roll_back() {
  if (below(6) == 0) {
    world.snapshot(snapshot_);
    saved_ = Saved{audit, ids_, world.hash()};
  } else if (saved_ && below(10) == 0) {
    ASSERT_TRUE(world.restore(below(2) == 0 ? snapshot_ : *Snapshot::decode(snapshot_.encode())));
    EXPECT_EQ(world.hash(), saved_->hash);
    audit = saved_->audit;
    ids_ = saved_->ids;
    audit.expect_requests_again();
    after_restore();
  }
}

void RandomOperations::step() {
  const std::vector<Id> bodies(world.ids().begin(), world.ids().end());
  for (const Id id : bodies) move_hosted(id);
  audit.step(world);
  after_step();
  for (const Event& event : world.events()) {
    if (event.kind == EventKind::path_requested) asked_.push_back(event.request());
    endings_ += event.kind == EventKind::move_ended ? 1 : 0;
  }
}

void RandomOperations::run(float seconds) {
  for (int left = static_cast<int>(seconds * rate); left > 0 && !has_failed(); --left) step();
}

bool RandomOperations::has_orders() const {
  return std::ranges::any_of(audit.moves,
                             [](const auto& move) { return move.second.purpose == Purpose::order; });
}

void RandomOperations::remove_everything() {
  for (const Id id : ids_) world.remove(id);
  while (!world.ids().empty()) ASSERT_TRUE(world.remove(world.ids().front()));
  audit.doors.clear();
}

Id RandomOperations::any_actor() {
  const Id id = below(8) == 0 ? any_id() : any_body();
  const Result<BodyInfo> body = world.body(id);
  return body && body->squad && below(4) != 0 ? body->squad : id;
}

Vec3 RandomOperations::any_point() {
  const Vec3 point = {between(-12.5F, 12.5F), 0, between(-8.5F, 8.5F)};
  return {point.x, point.x > 7 && point.z < -2 ? 3.0F : 0, point.z};
}

Vec3 RandomOperations::any_point_near_body() {
  const Result<BodyInfo> body = world.body(any_body());
  return body && below(2) == 0 ? body->ground + Vec2{between(-1, 1), between(-1, 1)} : any_point();
}

void RandomOperations::add_actor() {
  Profile profile = {.radius = below(3) == 0 ? 0.6F : 0.4F, .speed = between(2, 9)};
  choose_conduct(profile);
  switch (below(6)) {
    case 0: keep_id(world.add_player({.at = any_point(), .profile = profile, .mover = any_mover()})); break;
    case 1:
      keep_id(world.add_squad(
          {.count = below(6), .at = any_point(), .per_row = 3, .profile = profile, .mover = any_mover()}));
      break;
    default: keep_id(world.add_unit({.at = any_point(), .profile = profile, .mover = any_mover()})); break;
  }
}

void RandomOperations::add_door(const Volume& volume, bool open) {
  keep_id(world.add_obstacle({.volume = volume, .open = open}));
  audit.doors.push_back({ids_.back(), volume, open});
}

void RandomOperations::add_scenery() {
  const Volume volume = {
      any_point_near_body(), {between(0.1F, 1), 0, between(-1, 1)}, between(0.1F, 2), between(0.5F, 4)};
  const Vec3 at = any_point();
  switch (below(8)) {
    case 0: keep_id(world.add_area({.volume = volume, .cost = between(0.5F, 9)})); break;
    case 1: {
      const Mesh ledge = {{at, at + Vec2{0, 3}, at + Vec2{3, 0}}, {{0, 1, 2}}};
      keep_id(world.add_geometry(ledge));
      break;
    }
    case 2:
    case 3:
    case 4: keep_id(world.add_link({any_point_near_body(), at, below(2) == 0, between(2, 12)})); break;
    default: add_door(volume, below(4) == 0); break;
  }
}

void RandomOperations::change_level() {
  const int choice = below(8);
  if (choice < 4 && !audit.doors.empty()) {
    Door& door = audit.doors[random_() % audit.doors.size()];
    door.open = !door.open;
    EXPECT_TRUE(world.set_open(door.id, door.open));
    return;
  }
  const Vec3 at = any_point_near_body();
  const float reach = choice == 4 ? 40 : static_cast<float>(1 + below(4));
  const Region region = {{std::round(at.x) - reach, -20, std::round(at.z) - reach},
                         {std::round(at.x) + reach, 20, std::round(at.z) + reach}};
  const bool in = choice < 6;
  EXPECT_TRUE(in ? world.load(region) : world.unload(region));
  audit.note_streaming(region, in);
}

void RandomOperations::change_actor() {
  // One random draw for each call: the order in which arguments are evaluated differs between builds.
  const Id actor = any_actor();
  switch (below(8)) {
    case 0: succeeded(world.teleport(actor, any_point_near_body())); break;
    case 1: succeeded(world.enlist(actor, any_body())); break;
    case 2: succeeded(world.discharge(any_body())); break;
    case 3:
    case 4: succeeded(world.set_mover(actor, any_mover())); break;
    default: {
      const Id id = any_id();
      if (succeeded(world.remove(id)))
        std::erase_if(audit.doors, [&](const Door& door) { return door.id == id; });
    }
  }
}

void RandomOperations::give_order() {
  const Id id = any_actor();
  switch (below(10)) {
    case 0: succeeded(world.stop(id)); break;
    case 1: succeeded(world.follow(id, {.target = any_body(), .patience = kPatience})); break;
    case 2: succeeded(world.walk(id, any_point())); break;
    default:
      succeeded(
          world.move(id, {.to = any_point(), .snap = static_cast<float>(below(2)), .patience = kPatience}));
      break;
  }
}

/// Answers a random request, usually a recent one. The request may date from before a rollback.
void RandomOperations::answer_random_request() {
  if (asked_.empty()) return;
  const std::size_t back =
      random_() % (below(2) == 0 ? asked_.size() : std::min<std::size_t>(asked_.size(), 3));
  audit.answer(world, asked_[asked_.size() - 1 - back], static_cast<PathResult>(below(3)));
}

/// Moves a hosted body without collision, even into walls and other bodies. Some reports are skipped.
void RandomOperations::move_hosted(Id id) {
  const BodyInfo body = *world.body(id);
  if (body.mover == Mover::simulated || below(20) == 0) return;
  Vec3 at = body.position;
  if (body.mover == Mover::host_collides) {
    at = with_y(flat(at) + flat(body.velocity) * (1 / rate), at.y + body.velocity.y / rate);
  } else if (const auto open =
                 std::ranges::find(audit.requests, id, [](const auto& entry) { return entry.second.who; });
             open != audit.requests.end()) {
    const Event request = open->second;
    at = lerp(at, request.destination,
              1 / std::max(1.0F, distance_xz(at, request.destination) * rate / body.profile.speed));
    if (at == body.position && below(4) == 0) audit.answer(world, request.request(), PathResult::reached);
  }
  if (!is_host_steady_ && below(100) == 0)
    at = below(2) == 0 ? any_point() : at + Vec2{between(-1, 1), between(-1, 1)};
  EXPECT_TRUE(world.report(id, at));
}

}  // namespace maniple::test
