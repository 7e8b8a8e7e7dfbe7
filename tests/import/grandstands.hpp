#pragma once

#include <string>

namespace maniple::test {

/// An OBJ file of over a square kilometre, every tile of which needs voxels: ramps cross it with room under
/// them.
inline std::string grandstands() {
  std::string text = "v 0 0 0\nv 0 0 1200\nv 1200 0 1200\nv 1200 0 0\nf 1 2 3 4\n";
  for (int x = 4; x < 1200; x += 16) {
    const std::string foot = "v " + std::to_string(x) + " 0 ";
    const std::string top = "v " + std::to_string(x + 6) + " 4 ";
    for (const std::string& line : {foot + "0\n", foot + "1200\n", top + "1200\n", top + "0\n"}) text += line;
    text += "f -4 -3 -2 -1\n";
  }
  return text;
}

}  // namespace maniple::test
