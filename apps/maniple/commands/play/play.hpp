// `maniple play`: plays a scene in real time, and serves it to a browser.
#pragma once

#include <string>

#include "io/console.hpp"
#include "level_files/bare_level.hpp"

namespace maniple::cli {

struct PlayFlags {
  std::string file;  ///< A scene or a level.
  LevelFlags bare;
  std::string level_flag;  ///< The name of a flag for a bare level, if any was given.
  int port = 0;            ///< 0 for any that is free.
  int threads = 0;
  bool paused = false;
  bool no_browser = false;
};

Exit play(const PlayFlags& flags);

}  // namespace maniple::cli
