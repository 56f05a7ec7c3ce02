#include <csignal>

#include "cli/program.hpp"

TEST_CASE_METHOD(Program, "every command has help with examples") {
  CHECK_THAT(run("--version").output, mentions("eigenweave 0."));
  for (const std::string command : {"embed", "cross-view", "transform", "match", "score", "neighbors", "convert"}) {
    CHECK_THAT(run("--help").output, mentions(command));
    CHECK_THAT(run(command + " --help").output, mentions("Examples:\n  eigenweave " + command));
  }
}

TEST_CASE_METHOD(Program, "bad usage is refused by name") {
  const auto [arguments, message] = GENERATE(table<std::string, std::string>({
      {"", "embed"},
      {"embd", "did you mean 'embed'"},
      {"embed isomp helix.csv", "did you mean 'isomap'"},
      {"embed mds", "INPUT"},
      {"embed mds helix.csv --colour", "--colour"},
      {"embed mds helix.csv -k 5", "--neighbors does not apply to mds"},
      {"embed lle helix.csv --time 2", "--time does not apply to lle"},
      {"embed isomap helix.csv -k 2.5", "whole number"},
      {"embed isomap helix.csv -k 60", "60"},
      {"embed isomap helix.csv --pieces brige", "did you mean 'bridge'"},
      {"embed isomap helix.csv --precomputed distances --metric cosine", "--metric"},
      {"embed isomap helix.csv --memory-limit lots", "--memory-limit"},
      {"embed isomap helix.csv --memory-limit 1k", "needs"},
      {"embed mds helix.csv --color-by x", "--plot"},
      {"embed mds helix.csv --plot a.png", ".svg"},
      {"embed mds helix.csv -o a.xlsx", ".npy"},
      {"embed mds helix.csv -o ./helix.csv", "overwritten"},
      {"embed mds helix.csv -o a.csv --report a.csv", "overwritten"},
      {"embed isomap helix.csv --standardize yes --metric cosine", "standardize applies"},
      {"embed mds absent.csv", "absent.csv"},
      {"transform helix.csv helix.csv", "not an Eigenweave model"},
  }));
  CHECK_THAT(refusal(arguments), mentions(message));
  CHECK(file_count() == 1);
}

TEST_CASE_METHOD(Program, "a pipe gets the numbers, and standard error only notes") {
  const Outcome piped = shell("cat helix.csv | eigenweave embed mds - --label-column class");
  CHECK(piped.output.starts_with(",axis1,axis2,label\np0,"));
  CHECK(piped.errors.empty());
  CHECK_THAT(run("embed mds helix.csv").errors, mentions("note: helix.csv: column 'class'"));
  CHECK(run("embed mds helix.csv --quiet").errors.empty());
  CHECK_THAT(run("embed mds helix.csv --verbose").errors, mentions("60 rows, 3 columns") && mentions("eigenvalues"));
}

TEST_CASE_METHOD(Program, "a failed run leaves earlier outputs as they were") {
  write("axes.csv", "earlier");
  refusal("embed isomap helix.csv -k 60 -o axes.csv");
  refusal("embed isomap helix.csv -o axes.csv --report absent/report.json");
  // Room for the axes but not for the picture.
  const Outcome full = shell("trap '' XFSZ; ulimit -f 8; eigenweave embed mds helix.csv -q -o axes.csv --plot map.svg");
  CHECK(full.status == 1);
  CHECK_THAT(full.errors, mentions("cannot write map.svg"));
  CHECK(content_of(*this / "axes.csv") == "earlier");
  CHECK(file_count() == 2);
}

TEST_CASE_METHOD(Program, "a signal ends the program and leaves nothing behind") {
  // Opening the pipe for writing waits until the program is reading it.
  const Outcome outcome = shell("mkfifo in; eigenweave embed mds in -o axes.csv & exec 3>in; kill $!; wait $!");
  CHECK(outcome.status == 128 + SIGTERM);
  CHECK(file_count() == 2);
}

TEST_CASE_METHOD(Program, "a signal during a long write removes the draft") {
  write("wide.mtx", "%%MatrixMarket matrix coordinate real general\n1000000 1000 1\n1 1 1\n");
  const Outcome outcome = shell(
      "eigenweave convert wide.mtx -o a.csv & until [ -s .eigenweave-* ] || ! kill -0 $!; do :; done; kill $!; wait "
      "$!");
  CHECK(outcome.status == 128 + SIGTERM);
  CHECK(file_count() == 2);
}

TEST_CASE_METHOD(Program, "an output that names a stream adds to it") {
  write("log", "earlier\n");
  shell("eigenweave embed mds helix.csv -q -o axes.csv --report /dev/stderr 2>>log");
  CHECK(content_of(*this / "log").starts_with("earlier\n{"));
}
