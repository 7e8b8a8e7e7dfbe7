// The session, shared between the thread that steps it and those that answer pages.
#pragma once

#include <chrono>
#include <condition_variable>
#include <cstdint>
#include <mutex>
#include <utility>

#include "commands/play/session.hpp"

namespace maniple::cli {

/// A ticket lock: threads get the session in the order in which they ask. With a plain mutex, a simulation
/// that cannot keep up would lock the pages out. Never wait on a socket while holding a `Lock`.
class SharedSession {
 public:
  explicit SharedSession(Session session) : session_(std::move(session)), revision_(session_.revision) {}

  class Lock {
   public:
    explicit Lock(SharedSession& shared);
    Lock(const Lock&) = delete;
    Lock& operator=(const Lock&) = delete;
    ~Lock();

    Session& operator*() const { return shared_->session_; }
    Session* operator->() const { return &shared_->session_; }

   private:
    SharedSession* shared_;
  };

  /// Returns once the session is no longer at `revision`, or the time is up.
  void await_change(std::uint64_t revision, std::chrono::steady_clock::time_point until);

 private:
  Session session_;
  std::mutex mutex_;  // For all that follows.
  std::condition_variable unlocked_;
  std::uint64_t tickets_issued_ = 0;
  std::uint64_t tickets_served_ = 0;
  std::uint64_t revision_;
};

}  // namespace maniple::cli
