#include "capi/bridge/fault.hpp"

#include "capi/bridge/heap.hpp"

namespace maniple::capi {
namespace {

maniple_status status_of(ErrorCode code) {
  switch (code) {
    case ErrorCode::invalid_argument: return MANIPLE_INVALID_ARGUMENT;
    case ErrorCode::stale_id: return MANIPLE_STALE_ID;
    case ErrorCode::off_level: return MANIPLE_OFF_LEVEL;
    case ErrorCode::refused: return MANIPLE_REFUSED;
    case ErrorCode::bad_file: return MANIPLE_BAD_FILE;
    case ErrorCode::bad_level: return MANIPLE_BAD_LEVEL;
  }
  return MANIPLE_INTERNAL_ERROR;
}

}  // namespace

void fail(maniple_status status, const std::string& message) {
  // The host's heap may be gone by the time that this is caught.
  const HeapScope process(nullptr);
  throw Fault{status, message};
}

void fail(const Error& error) {
  const HeapScope process(nullptr);
  throw Fault{status_of(error.code), error.message, error.cause, error.field};
}

void reject(const std::string& message) { fail(MANIPLE_INVALID_ARGUMENT, message); }

void reject_null(const char* name) { reject(std::string(name) + " is null; it must point to something"); }

}  // namespace maniple::capi
