// The queue of lines to synthesise. One lock guards all of it, and is never held over a synthesis.
#include <algorithm>
#include <condition_variable>
#include <deque>
#include <exception>
#include <mutex>
#include <system_error>
#include <thread>
#include <utility>

#include "maniple/speech.hpp"
#include "speech/sound/cache.hpp"

namespace maniple {

struct Voices::Parts {
  /// A job stays in the queue while it is synthesised, so that it can still be dropped.
  struct Job {
    std::uint64_t serial = 0;
    Sound sound;  ///< Without samples until it is ready.
  };

  explicit Parts(VoicesDef given) : def(std::move(given)), cache(def.cache_bytes) {}
  Parts(const Parts&) = delete;
  Parts& operator=(const Parts&) = delete;

  ~Parts() {
    {
      const std::scoped_lock lock(mutex);
      closing = true;
    }
    changed.notify_all();
    if (worker.joinable()) worker.join();
  }

  std::deque<Job>::iterator first_pending() {
    return std::ranges::find_if(jobs, [](const Job& job) { return !job.sound.samples; });
  }

  // An exception that left the thread would end the game.
  Result<Samples> make(const Utterance& line) const {
    try {
      return def.synthesiser ? def.synthesiser(line.spoken, line.voice, closing)
                             : synthesise(line.spoken, line.voice);
    } catch (const std::exception& error) {
      return Error{ErrorCode::refused, error.what()};
    }
  }

  void finish(std::uint64_t serial, const Utterance& line, Result<Samples> made) {
    const auto job = std::ranges::find(jobs, serial, &Job::serial);
    if (made) {
      auto samples = std::make_shared<const Samples>(*std::move(made));
      cache.keep(line, samples);
      if (job != jobs.end()) job->sound.samples = std::move(samples);
      return;
    }
    report.last_failure = "cannot say \"" + line.text + "\": " + made.error().message;
    if (job == jobs.end()) return;
    jobs.erase(job);
    ++report.failed;
  }

  void work() {
    std::unique_lock lock(mutex);
    while (true) {
      changed.wait(lock, [this] { return closing || first_pending() != jobs.end(); });
      if (closing) return;
      const Job job = *first_pending();
      lock.unlock();
      Result<Samples> made = make(job.sound.line);
      lock.lock();
      finish(job.serial, job.sound.line, std::move(made));
      changed.notify_all();
    }
  }

  const VoicesDef def;
  std::atomic<bool> closing = false;
  std::thread worker;
  std::mutex mutex;  // For all that follows.
  std::condition_variable changed;
  std::deque<Job> jobs;
  std::uint64_t serials = 0;
  speech::Cache cache;
  VoicesReport report;
};

Result<Voices> Voices::open(VoicesDef def) {
  if (def.most_lines == 0) return Error{ErrorCode::invalid_argument, "most_lines must be 1 or more, not 0"};
  if (const Status available = speech_available(); !available && !def.synthesiser) return available.error();
  auto parts = std::make_unique<Parts>(std::move(def));
  try {
    parts->worker = std::thread(&Parts::work, parts.get());
  } catch (const std::system_error& error) {
    return Error{ErrorCode::refused, std::string("speech cannot start its thread: ") + error.what()};
  }
  return Voices(std::move(parts));
}

Voices::Voices(std::unique_ptr<Parts> parts) : parts_(std::move(parts)) {}
Voices::Voices(Voices&&) noexcept = default;
Voices& Voices::operator=(Voices&&) noexcept = default;
Voices::~Voices() = default;

void Voices::request(Utterance line) {
  if (line.spoken.empty()) line.spoken = line.text;
  const std::scoped_lock lock(parts_->mutex);
  parts_->report.dropped += std::erase_if(parts_->jobs, [&line](const Parts::Job& job) {
    return line.interrupts && job.sound.line.who == line.interrupts;
  });
  if (parts_->jobs.size() == parts_->def.most_lines) {
    parts_->jobs.pop_front();
    ++parts_->report.dropped;
  }
  std::shared_ptr<const Samples> known = parts_->cache.find(line);
  if (known) ++parts_->report.cache_hits;
  parts_->jobs.push_back({++parts_->serials, {std::move(line), std::move(known)}});
  parts_->changed.notify_all();
}

std::vector<Sound> Voices::collect(std::uint64_t tick) {
  const std::scoped_lock lock(parts_->mutex);
  const std::size_t stale = std::erase_if(parts_->jobs, [&](const Parts::Job& job) {
    return job.sound.line.tick > tick || tick - job.sound.line.tick > parts_->def.patience;
  });
  if (stale > 0) parts_->changed.notify_all();
  std::vector<Sound> ready;
  for (const Parts::Job& job : parts_->jobs) {
    if (job.sound.samples) ready.push_back(job.sound);
  }
  std::erase_if(parts_->jobs, [](const Parts::Job& job) { return job.sound.samples != nullptr; });
  parts_->report.dropped += stale;
  parts_->report.collected += ready.size();
  return ready;
}

void Voices::wait() {
  std::unique_lock lock(parts_->mutex);
  parts_->changed.wait(lock, [this] { return parts_->first_pending() == parts_->jobs.end(); });
}

VoicesReport Voices::report() const {
  const std::scoped_lock lock(parts_->mutex);
  VoicesReport report = parts_->report;
  report.held = parts_->jobs.size();
  report.cache_bytes = parts_->cache.bytes();
  return report;
}

}  // namespace maniple
