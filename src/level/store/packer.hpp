// Puts a baked file together in memory, a plot at a time.
#pragma once

#include <cstdint>
#include <map>
#include <utility>

#include "level/store/codec.hpp"

namespace maniple::store {

class Packer {
 public:
  /// The index has no blocks or parts yet.
  explicit Packer(Index index);

  /// Adds the next part. One that is empty, or equal to an earlier one, takes no room.
  void add(ByteView part);

  Result<Bytes> finish() &&;

 private:
  Block append(ByteView part);

  Index index_;
  Compressor compressor_;
  /// Of blocks, by the 128-bit hash of what they hold.
  std::map<std::pair<std::uint64_t, std::uint64_t>, std::uint32_t> numbers_;
  Bytes bytes_ = Bytes(kHeaderSize);
  bool overflowed_ = false;
};

}  // namespace maniple::store
