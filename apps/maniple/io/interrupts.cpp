#include "io/interrupts.hpp"

#include <csignal>
#include <system_error>
#include <thread>

namespace maniple::cli {
namespace {

namespace fs = std::filesystem;

/// These signals would end the program in the middle of a write, which now fails instead.
void ignore_write_signals() {
#ifndef _WIN32
  for (const int signal : {SIGPIPE, SIGXFSZ}) std::signal(signal, SIG_IGN);
#endif
}

void remove_draft(const fs::path& file) {
  std::error_code ignored;
  fs::remove(file, ignored);
  // `write_baked` makes a draft of its own, whose name extends this one.
  for (fs::directory_iterator entry(file.parent_path(), ignored); entry != fs::directory_iterator();
       entry.increment(ignored)) {
    if (entry->path().native().starts_with(file.native())) fs::remove(entry->path(), ignored);
  }
}

/// It dies of the signal itself, by which a shell knows to stop its script.
void end_by(int signal) {
  const std::scoped_lock lock(open_drafts().mutex);
  for (const fs::path& file : open_drafts().paths) remove_draft(file);
  std::signal(signal, SIG_DFL);
#ifndef _WIN32
  sigset_t none;
  sigemptyset(&none);
  pthread_sigmask(SIG_SETMASK, &none, nullptr);
#endif
  std::raise(signal);
}

}  // namespace

void tidy_when_interrupted() {
#ifdef _WIN32
  // There a handler has a thread of its own.
  for (const int signal : {SIGINT, SIGTERM}) std::signal(signal, end_by);
#else
  sigset_t signals;
  sigemptyset(&signals);
  for (const int signal : {SIGINT, SIGTERM, SIGHUP}) {
    // One that is ignored, as under nohup, stays so.
    struct sigaction was = {};
    if (sigaction(signal, nullptr, &was) == 0 && was.sa_handler != SIG_IGN) sigaddset(&signals, signal);
  }
  pthread_sigmask(SIG_BLOCK, &signals, nullptr);
  // A handler could take no lock.
  std::thread([signals] {
    if (int signal = 0; sigwait(&signals, &signal) == 0) end_by(signal);
  }).detach();
#endif
}

files::DraftList& open_drafts() {
  // Never destroyed, since a signal may come while the program exits.
  static auto* const kDrafts = new files::DraftList{.before_write = ignore_write_signals};
  return *kDrafts;
}

}  // namespace maniple::cli
