// A synthesiser that finishes a line only when the test lets it.
#pragma once

#include <atomic>
#include <chrono>
#include <thread>

#include "maniple/speech.hpp"

namespace maniple {

/// It must outlive the `Voices` that it serves.
class StalledSynthesiser {
 public:
  Synthesiser synthesiser() {
    return [this](const std::string& /*text*/, const Voice& /*voice*/, const std::atomic<bool>& closing) {
      ++begun_;
      while (!is_free_ && !closing) sleep_briefly();
      return Result<Samples>(Samples(1000, 256));
    };
  }

  void await_a_line() const {
    while (begun_ == 0) sleep_briefly();
  }

  void free() { is_free_ = true; }
  int begun() const { return begun_; }

 private:
  static void sleep_briefly() { std::this_thread::sleep_for(std::chrono::milliseconds(1)); }

  std::atomic<int> begun_ = 0;
  std::atomic<bool> is_free_ = false;
};

}  // namespace maniple
