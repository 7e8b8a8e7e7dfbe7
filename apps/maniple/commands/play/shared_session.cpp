#include "commands/play/shared_session.hpp"

namespace maniple::cli {

SharedSession::Lock::Lock(SharedSession& shared) : shared_(&shared) {
  std::unique_lock lock(shared.mutex_);
  const std::uint64_t ticket = shared.tickets_issued_++;
  shared.unlocked_.wait(lock, [&] { return shared.tickets_served_ == ticket; });
}

SharedSession::Lock::~Lock() {
  const std::scoped_lock lock(shared_->mutex_);
  ++shared_->tickets_served_;
  shared_->revision_ = shared_->session_.revision;
  shared_->unlocked_.notify_all();
}

void SharedSession::await_change(std::uint64_t revision, std::chrono::steady_clock::time_point until) {
  std::unique_lock lock(mutex_);
  unlocked_.wait_until(lock, until, [&] { return revision_ != revision; });
}

}  // namespace maniple::cli
