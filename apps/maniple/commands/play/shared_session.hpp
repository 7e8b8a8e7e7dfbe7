// The game, shared between the thread that steps it and those that answer pages.
#pragma once

#include <chrono>
#include <condition_variable>
#include <cstdint>
#include <mutex>
#include <utility>

#include "commands/play/session.hpp"

namespace maniple::cli {

/// Threads take turns in the order in which they ask. With a plain mutex, a simulation that cannot keep up
/// would lock the pages out. No turn may wait on a socket.
class SharedGame {
 public:
  explicit SharedGame(Game game) : game_(std::move(game)), revision_(game_.revision) {}

  class Turn {
   public:
    explicit Turn(SharedGame& shared);
    Turn(const Turn&) = delete;
    Turn& operator=(const Turn&) = delete;
    ~Turn();

    Game& operator*() const { return shared_->game_; }
    Game* operator->() const { return &shared_->game_; }

   private:
    SharedGame* shared_;
  };

  /// Returns once the game is no longer at `revision`, or the time is up.
  void await_change(std::uint64_t revision, std::chrono::steady_clock::time_point until);

 private:
  Game game_;
  std::mutex mutex_;  // For all that follows.
  std::condition_variable turn_ended_;
  std::uint64_t turns_asked_ = 0;
  std::uint64_t turns_ended_ = 0;
  std::uint64_t revision_;
};

}  // namespace maniple::cli
