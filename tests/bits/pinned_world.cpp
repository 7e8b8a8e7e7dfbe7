#include "pinned_world.hpp"

#define XXH_INLINE_ALL
#include <xxhash.h>

#include <algorithm>
#include <bit>
#include <stdexcept>
#include <utility>

#include "maniple/snapshot.hpp"

namespace maniple::bits {
namespace {

void append(std::string& bytes, std::uint64_t value) {
  for (unsigned shift = 0; shift < 64; shift += 8) bytes.push_back(static_cast<char>(value >> shift));
}

/// The sign of a zero is not promised.
std::uint32_t bits_of(float value) { return value == 0 ? 0 : std::bit_cast<std::uint32_t>(value); }

}  // namespace

PinnedWorld::PinnedWorld(std::string scenario, ExactTerrain& terrain, RunOptions options, int tick_rate)
    : scenario_(std::move(scenario)),
      def_{.terrain = &terrain,
           .tick_rate = tick_rate,
           .seed = 7,
           .parallel_for = std::move(options.parallel_for),
           .space = terrain.space},
      resumes_(options.resumes),
      world_(def_) {}

void PinnedWorld::digest(Vec3 vector) {
  for (const float part : {vector.x, vector.y, vector.z}) append(digest_, bits_of(part));
}

void PinnedWorld::step() {
  world_.step();
  for (const Event& event : world_.events()) {
    history_.push_back(event);
    digest_ += name(event.kind);
    digest_ += name(event.result);
    for (const std::uint64_t number : {event.tick, event.serial}) append(digest_, number);
    for (const Id id : {event.who, event.target, event.owner, event.blocker}) append(digest_, id.index);
    for (const float number : {event.speed, event.width, event.damage}) append(digest_, bits_of(number));
    digest(event.destination);
  }
  if (world_.tick() % (2 * static_cast<std::uint64_t>(def_.tick_rate)) == 0) {
    pins_.push_back({scenario_, "tick-" + std::to_string(world_.tick()), world_.hash()});
    for (const auto vectors : {world_.positions(), world_.facings(), world_.velocities()}) {
      for (const Vec3 vector : vectors) digest(vector);
    }
  }
  if (after_step) after_step();
}

void PinnedWorld::run(float seconds) {
  for (auto left = static_cast<int>(seconds * static_cast<float>(def_.tick_rate)); left > 0; --left) step();
}

void PinnedWorld::until(std::string_view what, float seconds, const std::function<bool()>& holds) {
  for (auto left = static_cast<int>(seconds * static_cast<float>(def_.tick_rate)); !holds(); --left) {
    require(left > 0, what);
    step();
  }
}

void PinnedWorld::await(EventKind kind, float seconds, int times) {
  until(name(kind), seconds, [&] { return count(kind) >= times; });
}

void PinnedWorld::await_end(Serial move, Outcome outcome, float seconds) {
  const auto is_its_end = [&](const Event& event) {
    return event.kind == EventKind::move_ended && event.serial == move;
  };
  const std::string what = "move " + std::to_string(move) + " ending as " + std::string(name(outcome));
  until(what, seconds, [&] { return std::ranges::any_of(history_, is_its_end); });
  const Outcome found = std::ranges::find_if(history_, is_its_end)->result;
  require(found == outcome, what + ", and not as " + std::string(name(found)));
}

void PinnedWorld::require(bool holds, std::string_view what) const {
  if (holds) return;
  throw std::runtime_error("the scenario \"" + scenario_ + "\" is meant to have " + std::string(what) +
                           " by tick " + std::to_string(world_.tick()) + "; mend the core, or the scenario");
}

int PinnedWorld::count(EventKind kind) const {
  return static_cast<int>(std::ranges::count(history_, kind, &Event::kind));
}

void PinnedWorld::pin_bytes(const std::string& what, std::string_view bytes) {
  pins_.push_back(
      {scenario_, what + '-' + std::to_string(world_.tick()), XXH64(bytes.data(), bytes.size(), 0)});
}

void PinnedWorld::pin_snapshot() {
  Snapshot snapshot;
  world_.snapshot(snapshot);
  const std::string bytes = snapshot.encode();
  pin_bytes("snapshot", bytes);
  if (!resumes_) return;
  world_ = World(def_);
  must(world_.restore(must(Snapshot::decode(bytes))));
}

Pins PinnedWorld::finish() {
  pins_.push_back({scenario_, "end-" + std::to_string(world_.tick()), world_.hash()});
  pin_bytes("told", digest_);
  return std::move(pins_);
}

}  // namespace maniple::bits
