// For tests of a scene's keys, which are added to `kOpening`.
#pragma once

#include <gmock/gmock.h>

#include <array>
#include <string>
#include <string_view>

#include "scene/play.hpp"

namespace maniple {

inline Result<Scene> parse_opened(std::string_view rest) {
  return parse_scene(std::string(kOpening) + std::string(rest), "s.toml");
}

/// As it is read, and as it is read again after it has been written.
inline std::array<Scene, 2> both_readings(std::string_view rest) {
  const Scene first = must(parse_opened(rest));
  return {first, must(parse_scene(format_scene(first, "s.toml"), "s.toml"))};
}

struct Blunder {
  std::string_view rest;
  int line;
  std::string_view says;
};

inline void expect_one_message(const std::string& start, const Blunder& slip) {
  const Result<Scene> scene = parse_opened(start + std::string(slip.rest));
  ASSERT_FALSE(scene) << slip.rest;
  const std::string& message = scene.error().message;
  EXPECT_THAT(message, testing::StartsWith("s.toml:" + std::to_string(slip.line) + ": "));
  EXPECT_THAT(message, testing::HasSubstr(slip.says));
  EXPECT_EQ(message.find('\n'), std::string::npos) << message;
}

}  // namespace maniple
