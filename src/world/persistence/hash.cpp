#include "world/persistence/hash.hpp"

#define XXH_INLINE_ALL
#include <xxhash.h>

#include <array>
#include <bit>
#include <cstring>

#include "world/state.hpp"

namespace maniple {
namespace {

static_assert(std::endian::native == std::endian::little, "the hash takes numbers as they lie in memory");

class Hasher {
 public:
  Hasher() { XXH64_reset(&state_, 0); }

  template <class T>
  void number(T value) {
    if constexpr (std::is_floating_point_v<T>) {
      if (value == 0) value = 0;  // -0 acts like 0, and which zero a minimum picks differs by processor.
    }
    if (used_ + sizeof value > buffer_.size()) flush();
    std::memcpy(buffer_.data() + used_, &value, sizeof value);
    used_ += sizeof value;
  }

  template <class Vector>
  void length(const Vector& vector) {
    number(static_cast<std::uint64_t>(vector.size()));
  }

  void record(std::string_view /*names*/) {}

  std::uint64_t finish() {
    flush();
    return XXH64_digest(&state_);
  }

 private:
  void flush() {
    XXH64_update(&state_, buffer_.data(), used_);
    used_ = 0;
  }

  XXH64_state_t state_{};
  std::array<unsigned char, 4096> buffer_{};
  std::size_t used_ = 0;
};

template <class T>
std::uint64_t digest(const T& value) {
  Hasher hasher;
  visit(hasher, value);
  return hasher.finish();
}

}  // namespace

std::uint64_t hash_of(const State& state) { return digest(state); }

std::uint64_t hash_of(const Mesh& mesh) { return digest(mesh); }

}  // namespace maniple
