// How calls fail. Nothing in Maniple throws.
#pragma once

#include <cstdint>
#include <cstdlib>
#include <string>
#include <utility>
#include <variant>
#include <vector>

namespace maniple {

enum class ErrorCode : std::uint8_t {
  invalid_argument,  ///< A value is out of range or not finite, or the id is of the wrong kind.
  stale_id,          ///< The id names nothing that exists now.
  off_level,         ///< There is no floor with room for the body at that place.
  refused,           ///< Something else owns the unit.
  bad_file,          ///< A file is missing, unreadable or malformed.
  bad_level,         ///< The geometry cannot be baked.
};

/// Tells apart failures that share an `ErrorCode`.
enum class Cause : std::uint8_t {
  unspecified,
  bad_value,   ///< `Error::field` has a value that is not allowed.
  not_loaded,  ///< The world is not loaded at that place. The same call may succeed after `World::load`.
};

/// The wording of `message` may change in any release. A program should decide by the other members.
struct Error {
  /// One mistake in a scene.
  struct Detail {
    int line = 0;              ///< From 1; 0 for the file as a whole.
    std::string message = {};  ///< Without the file and the line.
    std::string subject = {};  ///< The name of the actor or the piece that could not be placed, if any.
  };

  ErrorCode code = ErrorCode::invalid_argument;
  std::string message;  ///< The place, the cause and the way out, for a person.
  Cause cause = Cause::unspecified;
  std::string field = {};            ///< The field, argument or setting to change, if there is just one.
  std::vector<Detail> details = {};  ///< For an error about a scene, each mistake that `message` lists.
};

/// A value, or the reason that there is none. Reading the side that is absent aborts.
template <class T>
class Result {
 public:
  Result(T value) : state_(std::move(value)) {}
  Result(Error error) : state_(std::move(error)) {}

  explicit operator bool() const { return state_.index() == 0; }
  T& operator*() & { return present(std::get_if<0>(&state_)); }
  const T& operator*() const& { return present(std::get_if<0>(&state_)); }
  T operator*() && { return std::move(**this); }
  T* operator->() { return &**this; }
  const T* operator->() const { return &**this; }
  const Error& error() const { return present(std::get_if<1>(&state_)); }

 private:
  template <class Side>
  static Side& present(Side* side) {
    if (side == nullptr) std::abort();
    return *side;
  }

  std::variant<T, Error> state_;
};

/// The value of a call that has nothing to return.
struct Done {};
using Status = Result<Done>;

}  // namespace maniple
