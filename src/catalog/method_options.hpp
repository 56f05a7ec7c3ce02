#pragma once

#include <concepts>
#include <map>
#include <optional>
#include <span>
#include <sstream>
#include <string>
#include <string_view>
#include <variant>
#include <vector>

#include <eigenweave/input/data.hpp>

namespace eigenweave::catalog {

/// What an option accepts, for a front end that lists the options itself.
struct OptionTerms {
  bool takes_whole_number = false;
  bool takes_real_number = false;
  std::vector<std::string> words = {};
  std::variant<std::monostate, Index, double, std::string> preset = {};  ///< Nothing if the method chooses.
  bool takes_list = false;
};

/// The options that only some methods have, as text. A method takes its own, and any that is left is refused.
class MethodOptions {
 public:
  template <class T>
  using Spellings = std::initializer_list<std::pair<std::string_view, T>>;

  void set(const std::string& flag, const std::string& value) { given_[flag] = value; }

  /// Sets a number, or an optional one, if the option was given. A word may stand for a value.
  template <class Member>
  void take(const std::string& flag, Member& member, Spellings<Member> words = {}) {
    terms_[flag] = terms_of(member, words);
    const auto word = pop(flag);
    if (!word) return;
    std::vector<std::string> known;
    for (const auto& [spelling, value] : words) {
      if (spelling == *word) return void(member = value);
      known.emplace_back(spelling);
    }
    using Number = decltype(plain(member));
    if constexpr (std::is_floating_point_v<Number>) {
      member = real_number(flag, *word);
    } else if constexpr (std::is_integral_v<Number> && !std::is_same_v<Number, bool>) {
      member = whole_number(flag, *word);
    } else {
      refuse_unknown(flag, *word, known);
    }
  }

  /// Sets numbers between commas.
  template <class Number>
  void take_list(const std::string& flag, std::vector<Number>& numbers) {
    terms_[flag] = {std::is_integral_v<Number>, std::is_floating_point_v<Number>, {}, {}, true};
    std::istringstream list(pop(flag).value_or(""));
    for (std::string word; std::getline(list, word, ',');) {
      if constexpr (std::is_floating_point_v<Number>) {
        numbers.push_back(real_number(flag, word));
      } else {
        numbers.push_back(whole_number(flag, word));
      }
    }
  }

  /// An option whose value is a matrix, which the front end has read.
  void set_matrix(const std::string& flag, Data matrix) {
    given_[flag] = "";
    matrices_[flag] = std::move(matrix);
  }
  /// Empty if it was not given.
  Data take_matrix(const std::string& flag) { return pop(flag) ? matrices_[flag] : Data(); }

  /// An option's text, which stays to be taken. Empty if it was not given.
  std::string peek(const std::string& flag) const { return given_.contains(flag) ? given_.at(flag) : ""; }

  /// Yes, no, or "auto" to leave it to the data.
  void take_switch(const std::string& flag, std::optional<bool>& member) {
    take(flag, member, {{"auto", std::nullopt}, {"yes", true}, {"no", false}});
  }

  /// Refuses the first option that nothing took, and names those that `user` does take.
  void refuse_rest(std::string_view user) const;

  /// The flags that `take` was asked for.
  const std::vector<std::string>& offered() const { return offered_; }
  const std::map<std::string, OptionTerms>& terms() const { return terms_; }

  /// Refuses a word that is not among `known`, and suggests the closest one.
  [[noreturn]] static void refuse_unknown(std::string_view what, std::string_view word,
                                          std::span<const std::string> known);

 private:
  template <class T>
  static T plain(const T&);
  template <class T>
  static T plain(const std::optional<T>&);

  template <class Member>
  static OptionTerms terms_of(const Member& preset, Spellings<Member> words) {
    using Number = decltype(plain(preset));
    constexpr bool is_whole = std::is_integral_v<Number> && !std::is_same_v<Number, bool>;
    OptionTerms terms{is_whole, std::is_floating_point_v<Number>};
    if constexpr (is_whole || std::is_floating_point_v<Number>) {
      if (const std::optional<std::conditional_t<is_whole, Index, double>> number = preset) terms.preset = *number;
    }
    for (const auto& [spelling, value] : words) {
      terms.words.emplace_back(spelling);
      if constexpr (std::equality_comparable<Number>) {
        if (value == preset) terms.preset = terms.words.back();
      }
    }
    return terms;
  }

  std::optional<std::string> pop(const std::string& flag);
  static double real_number(const std::string& flag, const std::string& word);
  static Index whole_number(const std::string& flag, const std::string& word);

  std::map<std::string, std::string> given_;
  std::map<std::string, Data> matrices_;
  std::vector<std::string> offered_;
  std::map<std::string, OptionTerms> terms_;
};

}  // namespace eigenweave::catalog
