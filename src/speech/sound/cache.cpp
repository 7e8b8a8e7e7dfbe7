#include "speech/sound/cache.hpp"

#include <algorithm>
#include <utility>

namespace maniple::speech {

std::size_t Cache::Entry::bytes() const {
  return sizeof(Entry) + spoken.size() + samples->capacity() * sizeof(Samples::value_type);
}

std::shared_ptr<const Samples> Cache::find(const Utterance& line) {
  const auto found = std::ranges::find_if(
      entries_, [&](const Entry& entry) { return entry.voice == line.voice && entry.spoken == line.spoken; });
  if (found == entries_.end()) return nullptr;
  entries_.splice(entries_.begin(), entries_, found);
  return found->samples;
}

void Cache::keep(const Utterance& line, std::shared_ptr<const Samples> samples) {
  Entry entry{line.spoken, line.voice, std::move(samples)};
  if (entry.bytes() > budget_) return;
  bytes_ += entry.bytes();
  entries_.push_front(std::move(entry));
  while (bytes_ > budget_) {
    bytes_ -= entries_.back().bytes();
    entries_.pop_back();
  }
}

}  // namespace maniple::speech
