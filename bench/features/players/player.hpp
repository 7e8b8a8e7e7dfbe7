// What the players for C++ and C share: reading a script, the clock, and the printing.
#pragma once

#include <ctime>
#include <functional>
#include <map>
#include <string>
#include <vector>

#include "maniple/types.hpp"

namespace maniple::bench {

/// The arguments of one call.
struct Arguments {
  std::vector<float> numbers;
  std::string path;

  float operator[](std::size_t place) const { return numbers.at(place); }
  template <class Whole = int>
  Whole whole(std::size_t place) const {
    return static_cast<Whole>(static_cast<int>(numbers.at(place)));
  }
  template <class Point>
  Point point(std::size_t place) const {
    return {numbers.at(place), numbers.at(place + 1), numbers.at(place + 2)};
  }
};

class Player {
 public:
  Player();
  Player(const Player&) = delete;
  Player& operator=(const Player&) = delete;
  virtual ~Player() = default;

  /// Throws if a call fails.
  void play(const std::string& script);

 protected:
  void on(const std::string& name, std::function<void(const Arguments&)> call);
  /// Empty for one thread. With more, laps are timed by the wall's clock from now on.
  const ParallelFor& use_threads(int count);
  void count_event(int kind) { ++events_[kind]; }
  void print_census(std::uint64_t hash, std::size_t bytes);
  void print_body(Vec3 at, Vec3 velocity);
  /// Keeps the compiler from leaving out the work that gave a number.
  void use(float number) { sink_ = number; }

 private:
  std::int64_t now() const;
  void print_memory();

  std::map<std::string, std::function<void(const Arguments&)>, std::less<>> calls_;
  clockid_t clock_ = CLOCK_THREAD_CPUTIME_ID;
  std::int64_t started_ = 0;
  ParallelFor threads_;
  std::vector<int> events_ = std::vector<int>(256);
  std::string printed_;
  volatile float sink_ = 0;
};

void play_in_cpp(const std::string& script);
void play_in_c(const std::string& script);

}  // namespace maniple::bench
