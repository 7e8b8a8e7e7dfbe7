// A world's whole state at one tick: in memory for a rollback, or as bytes for a file.
#pragma once

#include <cstdint>
#include <memory>
#include <string>
#include <string_view>

#include "maniple/result.hpp"

namespace maniple {

/// Rises with each release in which the same calls may give another hash.
inline constexpr std::uint32_t kSimulationVersion = 2;

/// `World::snapshot` fills it, and `World::restore` goes back to it. It may outlive its world and its level.
class Snapshot {
 public:
  /// An empty one, which no world will restore. So is one that has been moved from.
  Snapshot();
  Snapshot(const Snapshot& other);
  Snapshot(Snapshot&&) noexcept;
  Snapshot& operator=(const Snapshot& other);
  Snapshot& operator=(Snapshot&&) noexcept;
  ~Snapshot();

  bool empty() const;
  /// 0 if it is empty.
  std::uint64_t tick() const;
  /// Of the release that took it. A world plays on from an earlier one, but perhaps not bit for bit.
  std::uint32_t simulation_version() const;

  /// The same state always gives the same bytes. An empty snapshot gives none.
  std::string encode() const;
  /// Reads what this release or an earlier one encoded. Damaged bytes are a `bad_file`.
  static Result<Snapshot> decode(std::string_view bytes);

 private:
  friend class World;

  struct Parts;
  std::unique_ptr<Parts> parts_;
};

}  // namespace maniple
