// Ctrl-C and its like, which must leave no unfinished file behind.
#pragma once

#include <string>
#include <string_view>
#include <utility>

#include "files/atomic_file.hpp"

namespace maniple::cli {

/// From now on, a signal that ends the program first removes the unfinished files. Call it before any
/// other thread is started.
void tidy_when_interrupted();

/// The files that a signal removes. A signal waits while the list's mutex is held.
files::DraftList& open_drafts();

/// An output whose draft is removed if a signal ends the program.
class Draft : public files::AtomicFile {
 public:
  explicit Draft(std::string output, std::string_view bytes = {})
      : AtomicFile(std::move(output), std::as_bytes(std::span(bytes)), files::IfReadOnly::refuse,
                   &open_drafts()) {}
};

}  // namespace maniple::cli
