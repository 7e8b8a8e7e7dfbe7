// A least-recently-used cache of synthesised sounds, within a budget of bytes.
#pragma once

#include <cstddef>
#include <list>
#include <memory>
#include <string>

#include "maniple/speech.hpp"

namespace maniple::speech {

/// A sound is some 100 kB, so there are few, and a list is searched.
class Cache {
 public:
  explicit Cache(std::size_t budget) : budget_(budget) {}

  /// Null if the line's sound is not cached.
  std::shared_ptr<const Samples> find(const Utterance& line);
  void keep(const Utterance& line, std::shared_ptr<const Samples> samples);
  std::size_t bytes() const { return bytes_; }

 private:
  struct Entry {
    std::string spoken;
    Voice voice;
    std::shared_ptr<const Samples> samples;

    std::size_t bytes() const;
  };

  std::size_t budget_;
  std::size_t bytes_ = 0;
  std::list<Entry> entries_;  // The latest first.
};

}  // namespace maniple::speech
