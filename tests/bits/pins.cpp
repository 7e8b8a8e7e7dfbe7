#include "pins.hpp"

#include <algorithm>
#include <fstream>
#include <iomanip>
#include <iostream>
#include <sstream>
#include <stdexcept>

#include "maniple/snapshot.hpp"

namespace maniple::bits {
namespace {

std::string heading() { return "simulation_version " + std::to_string(kSimulationVersion); }

std::string line_of(const Pin& pin) {
  std::ostringstream line;
  line << pin.scenario << ' ' << pin.moment << ' ' << std::hex << std::setfill('0') << std::setw(16)
       << pin.hash;
  return line.str();
}

Pins read_pins(const std::string& path) {
  std::ifstream file(path);
  std::string word;
  std::uint32_t version = 0;
  if (!(file >> word >> version) || word + ' ' + std::to_string(version) != heading())
    throw std::runtime_error(path + " is missing, or does not begin \"" + heading() +
                             "\"; run scripts/pin-hashes");
  Pins pins;
  for (Pin pin; file >> pin.scenario; pins.push_back(pin)) {
    if (!(file >> pin.moment >> std::hex >> pin.hash))
      throw std::runtime_error(path + ':' + std::to_string(pins.size() + 2) +
                               ": no hash; run scripts/pin-hashes");
  }
  return pins;
}

void write_pins(const std::string& path, const Pins& pins) {
  std::ofstream file(path, std::ios::binary);
  file << heading() << '\n';
  for (const Pin& pin : pins) file << line_of(pin) << '\n';
  if (!file.flush()) throw std::runtime_error("cannot write " + path);
}

Pins only(const std::string& scenario, Pins pins) {
  std::erase_if(pins, [&](const Pin& pin) { return pin.scenario != scenario; });
  return pins;
}

}  // namespace

bool are_same(const Pins& wanted, const Pins& found) {
  std::vector<std::string> scenarios;
  for (const Pins* pins : {&wanted, &found}) {
    for (const Pin& pin : *pins) {
      if (std::ranges::count(scenarios, pin.scenario) == 0) scenarios.push_back(pin.scenario);
    }
  }
  bool same = true;
  for (const std::string& scenario : scenarios) {
    const Pins was = only(scenario, wanted);
    const Pins is = only(scenario, found);
    if (was == is) continue;
    const auto [old_pin, new_pin] = std::ranges::mismatch(was, is);
    std::cout << "  pinned: " << (old_pin == was.end() ? "nothing" : line_of(*old_pin)) << '\n'
              << "  found:  " << (new_pin == is.end() ? "nothing" : line_of(*new_pin)) << '\n';
    same = false;
  }
  return same;
}

int check_or_write(const std::vector<std::string>& arguments, Pins (*play)(), bool (*agrees)(const Pins&)) {
  try {
    if (arguments.size() == 2 && arguments[0] == "--write") {
      write_pins(arguments[1], play());
      return 0;
    }
    if (arguments.size() != 1) throw std::runtime_error("the arguments are [--write] PINS");
    if (agrees(read_pins(arguments[0]))) return 0;
    std::cout
        << "The hashes are not those in " << arguments[0] << ".\n"
        << "If they hold on another run, compiler or platform, that is a fault: see docs/determinism.md.\n"
           "If you meant to change behaviour or state, run scripts/pin-hashes. First, if the old hashes\n"
           "have been released, raise kSimulationVersion in include/maniple/snapshot.hpp.\n";
    return 1;
  } catch (const std::exception& error) {
    std::cerr << error.what() << '\n';
    return 2;
  }
}

}  // namespace maniple::bits
