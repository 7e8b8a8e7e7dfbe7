#include "players/player.hpp"

#include <fmt/core.h>
#include <malloc.h>
#include <oneapi/tbb/parallel_for.h>
#include <oneapi/tbb/task_arena.h>

#include <charconv>
#include <cmath>
#include <fstream>
#include <memory>

namespace maniple::bench {
namespace {

Arguments arguments_in(std::string_view line) {
  Arguments arguments;
  if (const std::size_t tab = line.find('\t'); tab != std::string_view::npos) {
    arguments.path = line.substr(tab + 1);
    line = line.substr(0, tab);
  }
  for (std::size_t at = line.find(' '); at != std::string_view::npos; at = line.find(' ', at + 1))
    std::from_chars(line.begin() + at + 1, line.end(), arguments.numbers.emplace_back());
  return arguments;
}

}  // namespace

Player::Player() {
  on("start", [this](const Arguments&) { started_ = now(); });
  on("stop", [this](const Arguments&) { printed_ += fmt::format("lap {}\n", now() - started_); });
  on("memory", [this](const Arguments&) { print_memory(); });
}

void Player::on(const std::string& name, std::function<void(const Arguments&)> call) {
  calls_[name] = std::move(call);
}

void Player::play(const std::string& script) {
  std::vector<std::pair<const std::function<void(const Arguments&)>*, Arguments>> calls;
  std::ifstream file(script);
  if (!file) throw std::runtime_error("cannot read " + script);
  for (std::string line; std::getline(file, line);) {
    const std::string name = line.substr(0, line.find_first_of(" \t"));
    if (!calls_.contains(name)) {
      fmt::print("lacks {}\n", name);
      return;
    }
    calls.emplace_back(&calls_[name], arguments_in(line));
  }
  for (const auto& [call, arguments] : calls) (*call)(arguments);
  fmt::print("{}", printed_);
}

const ParallelFor& Player::use_threads(int count) {
  if (count == 1) return threads_;
  clock_ = CLOCK_MONOTONIC;
  threads_ = [arena = std::make_shared<tbb::task_arena>(count)](std::size_t tasks, const auto& task) {
    arena->execute([&] { tbb::parallel_for(std::size_t{0}, tasks, task); });
  };
  return threads_;
}

std::int64_t Player::now() const {
  timespec time{};
  clock_gettime(clock_, &time);
  return time.tv_sec * 1'000'000'000 + time.tv_nsec;
}

void Player::print_memory() {
  std::ifstream status("/proc/self/status");
  for (std::string line; std::getline(status, line);) {
    if (line.starts_with("VmHWM:")) printed_ += "memory " + line.substr(6) + '\n';
  }
  malloc_trim(0);
  std::ofstream("/proc/self/clear_refs") << 5;
}

void Player::print_census(std::uint64_t hash, std::size_t bytes) {
  printed_ += fmt::format("hash {}\nbytes {}\n", hash, bytes);
  for (std::size_t kind = 0; kind < events_.size(); ++kind)
    printed_ += fmt::format("events {} {}\n", kind, events_[kind]);
}

void Player::print_body(Vec3 at, Vec3 velocity) {
  printed_ += fmt::format("body {} {} {} {}\n", at.x, at.y, at.z, std::hypot(velocity.x, velocity.z));
}

}  // namespace maniple::bench
