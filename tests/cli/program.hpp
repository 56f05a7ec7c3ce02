#pragma once

#include <sys/wait.h>

#include <cmath>
#include <cstdlib>

#include <eigenweave/io/read.hpp>

#include "support/catch.hpp"
#include "support/scratch.hpp"

struct Outcome {
  int status;
  std::string output;
  std::string errors;
};

/// A folder in which to run the program, with helix.csv in it: 60 named rows in order along a helix, in 6 classes.
class Program : public Scratch {
 public:
  Program() {
    std::string table = "name,x,y,z,class\n";
    for (int row = 0; row < 60; ++row) {
      const double along = row / 15.0 + 0.01 * std::sin(row * row);
      table += eigenweave::text('p', row, ',', std::cos(along), ',', std::sin(along), ',', 0.3 * along, ",c", row / 10,
                                '\n');
    }
    write("helix.csv", table);
  }

  /// Runs a shell line in which `eigenweave` is the program.
  Outcome shell(const std::string& line) const {
    const Scratch streams;
    const std::string script =
        eigenweave::text("cd ", folder(), " && PATH=", std::filesystem::path(EIGENWEAVE_PROGRAM).parent_path(),
                         ":$PATH && { ", line, "; } >", streams / "out", " 2>", streams / "err");
    const int status = std::system(script.c_str());
    return {WEXITSTATUS(status), content_of(streams / "out"), content_of(streams / "err")};
  }

  /// Must succeed.
  Outcome run(const std::string& arguments) const {
    Outcome outcome = shell("eigenweave " + arguments);
    INFO(arguments << ": " << outcome.errors);
    REQUIRE(outcome.status == 0);
    return outcome;
  }

  /// Must exit with status 2 and print nothing but the message, which is returned.
  std::string refusal(const std::string& arguments) const {
    const Outcome outcome = shell("eigenweave " + arguments);
    INFO(arguments << ": " << outcome.errors);
    CHECK(outcome.status == 2);
    CHECK(outcome.output.empty());
    return outcome.errors;
  }

  Rows numbers_in(const std::string& name) const { return rows_of(eigenweave::io::read(*this / name).data); }
};
