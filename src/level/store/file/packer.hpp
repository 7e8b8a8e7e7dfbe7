// Puts a baked file together in memory. Its bytes do not depend on the order in which the parts come.
#pragma once

#include <cstdint>
#include <map>
#include <mutex>
#include <utility>
#include <vector>

#include "level/store/file/codec.hpp"

namespace maniple::store {

/// Parts may be added from several threads at once.
class Packer {
 public:
  /// The index has no blocks or parts yet.
  explicit Packer(Index index);

  /// A part that is equal to another takes no more room.
  void add_geometry(std::size_t source_tile, ByteView part) {
    add(source_tile * index_.parts_per_tile(), part);
  }
  void add_tile(std::size_t build, std::size_t source_tile, ByteView part) {
    add(source_tile * index_.parts_per_tile() + 1 + build, part);
  }

  Result<Bytes> finish() &&;

 private:
  void add(std::size_t place, ByteView part);
  std::uint64_t lay_out_blocks();

  Index index_;  ///< Until the blocks are laid out, its parts are numbers in `frames_`.
  Zstandard zstandard_;
  std::mutex mutex_;
  /// Indices in `frames_`, by the 128-bit hash of their content.
  std::map<std::pair<std::uint64_t, std::uint64_t>, std::uint32_t> numbers_;
  std::vector<Bytes> frames_ = {Bytes{}};  ///< The first is for the parts that are never added.
  bool overflowed_ = false;
};

}  // namespace maniple::store
