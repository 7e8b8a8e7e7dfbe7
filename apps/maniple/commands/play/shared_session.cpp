#include "commands/play/shared_session.hpp"

namespace maniple::cli {

SharedGame::Turn::Turn(SharedGame& shared) : shared_(&shared) {
  std::unique_lock lock(shared.mutex_);
  const std::uint64_t mine = shared.turns_asked_++;
  shared.turn_ended_.wait(lock, [&] { return shared.turns_ended_ == mine; });
}

SharedGame::Turn::~Turn() {
  const std::scoped_lock lock(shared_->mutex_);
  ++shared_->turns_ended_;
  shared_->revision_ = shared_->game_.revision;
  shared_->turn_ended_.notify_all();
}

void SharedGame::await_change(std::uint64_t revision, std::chrono::steady_clock::time_point until) {
  std::unique_lock lock(mutex_);
  turn_ended_.wait_until(lock, until, [&] { return revision_ != revision; });
}

}  // namespace maniple::cli
