// A workload as a list of calls, which any interface can play. README.md has the format.
#pragma once

#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "maniple/defs.hpp"
#include "maniple/events.hpp"

namespace maniple::bench {

inline constexpr int kTicksASecond = 30;

/// The number of something that a script has added.
using Thing = int;

/// What the table says of a run besides its cost, to show that the work was done.
struct Evidence {
  std::optional<EventKind> event = {};  ///< It is counted.
  bool under_way = false;               ///< The share of the units that are moving at the end.
  bool overlap = false;                 ///< The share that overlap another at the end.
  bool bytes = false;                   ///< The size of the last snapshot that was encoded, or save.
};

class Script {
 public:
  /// The first laps of a script are empty, and measure the player's own cost.
  static constexpr int kEmptyLaps = 101;

  Script();

  template <class... Arguments>
  void call(std::string_view name, const Arguments&... arguments) {
    text_ += name;
    (put(arguments), ...);
    text_ += '\n';
  }

  template <class... Arguments>
  Thing add(std::string_view name, const Arguments&... arguments) {
    call(name, arguments...);
    return things_++;
  }

  /// Returns its number. Only the fields that README.md lists are passed on.
  int profile(const Profile& profile);
  void triangles(const Mesh& mesh);
  void close();
  /// The run's memory is counted from here.
  void begin_counting_memory();
  void finish();

  /// Makes the calls of `record` one lap of a row.
  template <class Record>
  void lap(std::string_view row, const Record& record) {
    call("start");
    record();
    call("stop");
    note_lap(row);
  }

  /// One call as a lap of the row that has its name.
  template <class... Arguments>
  void timed(std::string_view name, const Arguments&... arguments) {
    lap(name, [&] { call(name, arguments...); });
  }

  template <class... Arguments>
  Thing timed_add(std::string_view name, const Arguments&... arguments) {
    timed(name, arguments...);
    return things_++;
  }

  /// Steps, with each tick as a lap of the row if one is named.
  void play(int ticks, std::string_view row = {});

  const std::string& text() const { return text_; }
  const std::vector<std::string>& rows() const { return rows_; }
  /// For each lap after the empty ones.
  const std::vector<std::size_t>& row_of_lap() const { return row_of_lap_; }

  Evidence evidence;

 private:
  void put(double number);
  void put(Vec3 point);
  void put(const Volume& volume);
  void put(const std::string& path);
  template <class Value>
    requires std::is_enum_v<Value> || std::is_arithmetic_v<Value>
  void put(Value value) {
    put(static_cast<double>(value));
  }
  void note_lap(std::string_view row);

  std::string text_;
  std::vector<std::string> rows_;
  std::vector<std::size_t> row_of_lap_;
  Thing things_ = 0;
  int profiles_ = 0;
};

}  // namespace maniple::bench
