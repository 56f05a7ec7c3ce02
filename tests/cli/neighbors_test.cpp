#include "cli/program.hpp"

TEST_CASE_METHOD(Program, "neighbors writes row numbers, or the sparse distances") {
  write("line.csv", "name,x,y\na,1,1\nb,2,1\nc,4,1\nd,8,1\n");
  const Rows nearest{{1, 2}, {0, 2}, {1, 0}, {2, 1}};
  run("neighbors line.csv -k 2 -o rows.npy --search exact --report report.json");
  CHECK(numbers_in("rows.npy") == nearest);
  CHECK_THAT(content_of(*this / "rows.npy"), mentions("<i4"));
  CHECK_THAT(content_of(*this / "report.json"), mentions("exhaustive"));
  CHECK_THAT(run("neighbors line.csv -k 2").output, mentions("neighbor1,neighbor2\na,1,2\n"));
  for (const std::string name : {"graph.npz", "graph.mtx"}) {
    run("neighbors line.csv -k 2 -o " + name);
    CHECK(numbers_in(name) == Rows{{0, 1, 3, 0}, {1, 0, 2, 0}, {3, 2, 0, 0}, {0, 6, 4, 0}});
  }
  run("neighbors line.csv -k 1 --metric cosine -o angles.npy");
  CHECK(numbers_in("angles.npy") == Rows{{1}, {2}, {3}, {2}});
  CHECK_THAT(refusal("neighbors line.csv -k 4 -o rows.npy"), mentions("from 1 to 3"));
}
