#include "io/console.hpp"

#include <iostream>
#include <sstream>
#include <string>

#include "maniple/scene.hpp"

namespace maniple::cli {

void print_error(std::string_view message) {
  std::istringstream lines{std::string(message)};
  for (std::string line; std::getline(lines, line);) std::cerr << printable(line) + '\n';
}

Exit exit_with_error(std::string_view message) {
  print_error(message);
  return Exit::bad_input;
}

}  // namespace maniple::cli
