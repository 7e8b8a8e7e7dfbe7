#pragma once

#include <cstddef>
#include <filesystem>
#include <span>
#include <string>

#include "maniple/result.hpp"

namespace maniple::store {

/// A file that takes the place of another only once it is complete.
class Replacement {
 public:
  explicit Replacement(const std::string& path);

  /// Leaves nothing behind.
  Status try_out() const;
  Status commit(std::span<const std::byte> bytes) const;

 private:
  Error fault(const std::string& cause) const;

  std::string name_;
  std::filesystem::path target_;
  std::filesystem::path draft_;
};

}  // namespace maniple::store
