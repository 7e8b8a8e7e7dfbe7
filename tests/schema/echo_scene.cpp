// For each line of standard input, which is a scene as a JSON string, prints a line of JSON: the scene as the
// writer spells it, or the mistakes that the reader found.
#include <iostream>
#include <nlohmann/json.hpp>

#include "maniple/scene.hpp"

int main() try {
  for (std::string line; std::getline(std::cin, line);) {
    const auto scene = maniple::parse_scene(nlohmann::json::parse(line).get<std::string>(), "s.toml");
    nlohmann::json reply = {{"text", ""}, {"mistakes", nlohmann::json::array()}};
    if (scene) {
      reply["text"] = maniple::format_scene(*scene, "s.toml");
    } else {
      for (const auto& detail : scene.error().details) reply["mistakes"].push_back(detail.message);
    }
    std::cout << reply << '\n' << std::flush;
  }
  return 0;
} catch (const std::exception& error) {
  std::cerr << error.what() << '\n';
  return 1;
}
