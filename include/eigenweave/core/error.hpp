#pragma once

#include <cmath>
#include <cstddef>

#include <sstream>
#include <stdexcept>
#include <string>
#include <string_view>

namespace eigenweave {

/// The base of everything that the library throws.
class Error : public std::runtime_error {
 public:
  using std::runtime_error::runtime_error;
};

/// Bad data or options. The message names the argument, the value found and the remedy.
class InvalidInput : public Error {
 public:
  using Error::Error;
};

/// A job that cannot fit the memory limit, refused before allocating.
class TooLarge : public InvalidInput {
 public:
  using InvalidInput::InvalidInput;
};

/// Every strategy of the eigensolver failed its residual check.
class NoConvergence : public Error {
 public:
  using Error::Error;
};

/// The context's stop token was triggered.
class Cancelled : public Error {
 public:
  /// Has the message "cancelled".
  Cancelled() : Error("cancelled") {}
};

/// Joins the parts of a message. Messages count rows and columns from 1.
template <class... Parts>
std::string text(const Parts&... parts) {
  std::ostringstream out;
  out.imbue(std::locale::classic());
  (out << ... << parts);
  return out.str();
}

/// Throws InvalidInput with the joined parts.
template <class... Parts>
[[noreturn]] void refuse(const Parts&... parts) {
  throw InvalidInput(text(parts...));
}

/// Bad data in one row, so that a caller who knows the rows by other names can say which.
class InvalidRow : public InvalidInput {
 public:
  /// `fault` goes on from the words "row 7". The row counts from 0 here, and from 1 in the message.
  InvalidRow(std::ptrdiff_t row, std::string_view fault) : InvalidInput(text("row ", row + 1, fault)), row_(row) {}

  /// The row, from 0.
  std::ptrdiff_t row() const { return row_; }
  /// The message after the row's number.
  std::string_view fault() const { return std::string_view(what()).substr(text("row ", row_ + 1).size()); }

 private:
  std::ptrdiff_t row_;
};

/// Throws InvalidRow with the joined parts.
template <class... Parts>
[[noreturn]] void refuse_row(std::ptrdiff_t row, const Parts&... parts) {
  throw InvalidRow(row, text(parts...));
}

/// Refuses an option that is negative or not finite.
inline void check_not_negative(std::string_view option, double value) {
  if (!(value >= 0 && std::isfinite(value))) refuse(option, " is ", value, "; give 0 or a positive number");
}

}  // namespace eigenweave
