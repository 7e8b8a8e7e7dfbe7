// Reads an input's bytes as choices. They are mostly ordinary, so that calls get far, and now and then
// extreme.
#pragma once

#include <array>
#include <cstdint>
#include <cstring>
#include <limits>
#include <string_view>

#include "maniple/maniple.h"

namespace maniple::fuzz {

/// Once the bytes run out every choice is 0, which is always the ordinary choice.
class ChoiceStream {
 public:
  explicit ChoiceStream(std::string_view bytes) : rest_(bytes) {}

  bool is_empty() const { return rest_.empty(); }

  int below(std::size_t limit) {
    if (rest_.empty()) return 0;
    const auto byte = static_cast<std::uint8_t>(rest_.front());
    rest_.remove_prefix(1);
    return static_cast<int>(byte % limit);
  }

  bool one_in(int times) { return below(times) == times - 1; }

  template <class List>
  auto among(const List& list) {
    return list[below(list.size())];
  }

  /// The ends of the ranges that calls take, and what lies beyond them.
  float extreme() {
    using Limits = std::numeric_limits<float>;
    return among(std::array{0.0F,
                            1e-40F,
                            1e-5F,
                            0.01F,
                            0.05F,
                            0.1F,
                            1.0F,
                            -1.0F,
                            10.0F,
                            30.0F,
                            100.0F,
                            1000.0F,
                            3600.0F,
                            1e4F,
                            32000.0F,
                            -32000.0F,
                            1e6F,
                            1e9F,
                            1e19F,
                            -Limits::max(),
                            Limits::infinity(),
                            Limits::quiet_NaN()});
  }

  float up_to(float most) { return one_in(32) ? extreme() : most * static_cast<float>(below(32) + 1) / 32; }
  int word(int count) { return one_in(64) ? below(256) - 1 : below(count); }

  /// Usually inside the level.
  maniple_vec3 point() { return {up_to(26) - 13, one_in(16) ? up_to(3) : 0, up_to(14) - 7}; }

  maniple_vec3 direction() {
    if (one_in(32)) return {extreme(), extreme(), extreme()};
    return {1 - static_cast<float>(below(3)), 0, 0.5F - static_cast<float>(below(2))};
  }

  /// Perhaps overwrites four bytes of a definition, after its size. Its pointers must be set afterwards.
  template <class Def>
  Def corrupted(Def def, int one_time_in = 4) {
    if (!one_in(one_time_in)) return def;
    constexpr std::size_t kWords = (sizeof def - sizeof def.size) / 4;
    char* place = reinterpret_cast<char*>(&def) + sizeof def.size + (sizeof(float) * below(kWords));
    const float real = extreme();
    const std::int32_t whole =
        among(std::array{1, 2, 3, 255, 256, -1, std::numeric_limits<std::int32_t>::max()});
    std::memcpy(place, one_in(4) ? static_cast<const void*>(&whole) : &real, 4);
    return def;
  }

 private:
  std::string_view rest_;
};

}  // namespace maniple::fuzz
