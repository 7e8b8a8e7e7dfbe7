#include "level/import/gltf/godot_suffix.hpp"

#include "level/import/common/spelling.hpp"

#include <array>
#include <string>

namespace maniple::importer {
namespace {

struct Word {
  const char* text;
  Suffix suffix;
};

// In the order that Godot tries them.
constexpr auto kWords = std::to_array<Word>({{"noimp", Suffix::not_imported},
                                             {"colonly", Suffix::collider},
                                             {"convcolonly", Suffix::convex_collider},
                                             {"rigid", Suffix::moving},
                                             {"col", Suffix::collider},
                                             {"convcol", Suffix::convex_collider},
                                             {"navmesh", Suffix::navmesh},
                                             {"occonly", Suffix::occluder_only},
                                             {"vehicle", Suffix::moving},
                                             {"wheel", Suffix::moving}});

}  // namespace

Suffix suffix_of(std::string_view name) {
  const std::string stem =
      lower_case(std::string(name.substr(0, name.find_last_not_of("0123456789._ ") + 1)));
  for (const auto& [text, suffix] : kWords) {
    const std::string word = text;
    if (stem.ends_with('-' + word) || stem.find('$' + word) != std::string::npos) return suffix;
    if (suffix != Suffix::moving && stem.ends_with('_' + word)) return suffix;
  }
  return Suffix::none;
}

}  // namespace maniple::importer
