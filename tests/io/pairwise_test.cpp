#include "io/files.hpp"

using namespace eigenweave;
using namespace eigenweave::io;

namespace {

const Rows four = {{0, 3, 4.5, 7}, {3, 0, 5, 8}, {4.5, 5, 0, 6}, {7, 8, 6, 0}};

Dataset distances(std::string_view content, const TableOptions& table = {}) {
  return read_text(content, {.table = table, .precomputed = InputKind::distances});
}

Dataset affinities(std::string_view content, const TableOptions& table = {}) {
  return read_text(content, {.table = table, .precomputed = InputKind::affinities});
}

}  // namespace

TEST_CASE("named distances are the same in every form") {
  const std::string content = GENERATE(
      as<std::string>(), ",a,b,c,d\na,0,3,4.5,7\nb,3,0,5,8\nc,4.5,5,0,6\nd,7,8,6,0\n",
      "Roads\n\n;a;b;c;d\n;-;-;-;-\na;0;3;4,5;7\nb;3;0;5;8\nc;4,5;5;0;6\nd;7;8;6;0\n",
      "a,b,c,d\n0,3,4.5,7\n3,0,5,8\n4.5,5,0,6\n7,8,6,0\n", "# a b c d\n0 3 4.5 7\n3 0 5 8\n4.5 5 0 6\n7 8 6 0\n",
      "a b c d\na 0 3 4.5 7\nb 3 0 5 8\nc 4.5 5 0 6\nd 7 8 6 0\n",
      "#\td\ta\tc\tb\na\t7\t0\t4.5\t3\nb\t8\t3\t5\t0\nc\t6\t4.5\t0\t5\nd\t0\t7\t6\t8\n",
      "d,c,b,a,\n7,4.5,3,0,a\n8,5,0,3,b\n6,0,5,4.5,c\n0,6,8,7,d\n",
      ",V1,V2,V3,V4\na,0,3,4.5,7\nb,3,0,5,8\nc,4.5,5,0,6\nd,7,8,6,0\n",
      ",a,b,c,d\na,0,,,\nb,3,0,,\nc,4.5,5,0,\nd,7,8,6,0\n", ",a,b,c,d\na,,,,\nb,3,,,\nc,4.5,5,,\nd,7,8,6,\n",
      ",a,b,c,d\na,,3,4.5,7\nb,,,5,8\nc,,,,6\nd,,,,\n",
      ",a,b,c,d\na,NA,3,4.5,7\nb,NA,NA,5,8\nc,NA,NA,NA,6\nd,NA,NA,NA,NA\n",
      "a,0,3,4.5,7\nb,0,0,5,8\nc,0,0,0,6\nd,0,0,0,0\n", "  a b c\nb 3\nc 4.5 5\nd 7 8 6\n",
      ",b,c,d\na,3,4.5,7\nb,,5,8\nc,,,6\n", "a\nb 3\nc 4.5 5\nd 7 8 6\n", "a b c d\na\nb 3\nc 4.5 5\nd 7 8 6\n",
      "  4\na 0 3 4.5 7\nb 3 0 5 8\nc 4.5 5 0 6\nd 7 8 6 0\n", "4\r\na\t\r\nb\t3\r\nc\t4.5\t5\r\nd\t7\t8\t6\r\n",
      "4\na 0\nb 3 0\nc 4.5 5 0\nd 7 8 6 0\n", "4\na 3 4.5 7\nb 5 8\nc 6\nd\n",
      "4\na 0 3\n 4.5 7\nb 3 0\n 5 8\nc 4.5 5\n 0 6\nd 7 8\n 6 0\n", "a b 3\na c 4.5\na d 7\nb c 5\nd b 8\nc d 6\n",
      "a b 3\na c 4,5\na d 7\nb c 5\nd b 8\nc d 6\n",
      "\"\",\"x\",\"y\",\"d\"\n1,a,a,0\n2,a,b,3\n3,b,a,0\n4,a,c,4.5\n5,c,a,NA\n6,a,d,7\n7,b,c,5\n8,b,d,8\n9,c,d,6\n");
  CAPTURE(content);
  const Dataset read = distances(content);
  CHECK(rows_of(read.data) == four);
  CHECK(read.data.sparse() == nullptr);
  CHECK(read.row_names == Names{"a", "b", "c", "d"});
  CHECK(read.input().kind == InputKind::distances);
}

TEST_CASE("numbers at the edges of a square are names") {
  const std::string content =
      GENERATE(as<std::string>(),
               "\"\",\"1\",\"2\",\"3\",\"4\"\n\"1\",0,3,4.5,7\n\"2\",3,0,5,8\n\"3\",4.5,5,0,6\n\"4\",7,8,6,0\n",
               "\"1\" \"2\" \"3\" \"4\"\n\"1\" 0 3 4.5 7\n\"2\" 3 0 5 8\n\"3\" 4.5 5 0 6\n\"4\" 7 8 6 0\n",
               "plot,2,1,3,4\n1,3,0,4.5,7\n2,0,3,5,8\n3,5,4.5,0,6\n4,8,7,6,0\n",
               ",X2,X1,X3,X4\n1,3,0,4.5,7\n2,0,3,5,8\n3,5,4.5,0,6\n4,8,7,6,0\n",
               "1,2,3,4\n0,3,4.5,7\n3,0,5,8\n4.5,5,0,6\n7,8,6,0\n", "1,2,3,4\n,,,\n3,,,\n4.5,5,,\n7,8,6,\n",
               "1,2,3,4\n,3.0,4.5,7.0\n,,5.0,8.0\n,,,6.0\n,,,\n", "1,0,3,4.5,7\n2,3,0,5,8\n3,4.5,5,0,6\n4,7,8,6,0\n",
               "  1 2 3\n2 3\n3 4.5 5\n4 7 8 6\n", "4\n1\n2 3\n3 4.5 5\n4 7 8 6\n",
               "3,4,6\n1,2,3\n1,3,4.5\n1,4,7\n2,3,5\n2,4,8\n");
  CAPTURE(content);
  const Dataset read = distances(content);
  CHECK(rows_of(read.data) == four);
  CHECK(read.row_names == Names{"1", "2", "3", "4"});
}

TEST_CASE("a triangle without names is made whole") {
  const double gap = NAN;
  const std::string content = GENERATE_COPY(
      as<std::string>(), "3\n4.5\t5\n7\t8\t6\n", "0\n3 0\n4.5 5 0\n7 8 6 0\n", "3 4.5 7\n5 8\n6\n",
      ",,,\n3,,,\n4.5,5,,\n7,8,6,\n", ",3,4.5,7\n,,5,8\n,,,6\n,,,\n", "NA,3,4.5,7\n3,NA,5,8\n4.5,5,NA,6\n7,8,6,NA\n",
      "3\n4.5\n7\n5\n8\n6\n", "3,4.5,7,5,8,6\n", "\"x\"\n3\n4.5\n7\n5\n8\n6\n",
      "\"\",\"x\"\n\"1\",3\n\"2\",4.5\n\"3\",7\n\"4\",5\n\"5\",8\n\"6\",6\n",
      "\"x\"\n\"1\" 3\n\"2\" 4.5\n\"3\" 7\n\"4\" 5\n\"5\" 8\n\"6\" 6\n",
      npy("<f4", "(6,)", stored<float>({3, 4.5, 7, 5, 8, 6})),
      npy("<f8", "(4, 4)", stored<double>({0, 3, 4.5, 7, 0, 0, 5, 8, gap, 0, 0, 6, 0, 0, 0, 0})));
  CAPTURE(content);
  CHECK(rows_of(distances(content).data) == four);
  CHECK(distances(content).row_names.empty());
}

TEST_CASE("a triangle of similarities keeps its diagonal") {
  CHECK(rows_of(affinities("1.1\n-0.2 0.9\n0.3 0.1 1\n").data) ==
        Rows{{1.1, -0.2, 0.3}, {-0.2, 0.9, 0.1}, {0.3, 0.1, 1}});
}

TEST_CASE("PHYLIP's names may hold blanks and digits") {
  CHECK(distances("3\nE. coli 0 1 2\nB 1 0 3\nC 2 3 0\n").row_names == Names{"E. coli", "B", "C"});
  const Dataset strains = distances("3\nStrain 1  \nStrain 2  0.5\nStrain 3  0.25 0.75\n");
  CHECK(strains.row_names == Names{"Strain 1", "Strain 2", "Strain 3"});
  CHECK(rows_of(strains.data).at(2) == std::vector{0.25, 0.75, 0.0});
}

TEST_CASE("opposite entries are averaged only if rounding explains their difference") {
  const auto gap = [](const std::string& first_row) {
    const Rows rows = rows_of(distances(first_row + "\n1.25,0,2.01\n3.11,2.01,0\n").data);
    return rows[0][1] - rows[1][0];
  };
  CHECK(gap("0,1.26,3.11") == 0);
  CHECK(gap("0,1.2500001,3.11") == 0);
  CHECK(gap("0,1.28,3.11") > 0);
  CHECK(rows_of(distances("0,1,3\n2,0,2\n3,2,0\n").data)[0][1] == 1);
}

TEST_CASE("a sample with missing distances is named, and can be dropped") {
  const std::string content = ",a,x,b,c,d\na,0,NA,3,4.5,7\nx,NA,0,1,,2\nb,3,1,0,5,8\nc,4.5,,5,0,6\nd,7,2,8,6,0\n";
  CHECK_THROWS_WITH(distances(content), mentions("between 'a' and 'x'") && mentions("--drop-incomplete"));
  const Dataset kept = distances(content, {.drop_incomplete = true});
  CHECK(rows_of(kept.data) == four);
  CHECK(kept.column_names == Names{"a", "b", "c", "d"});
  CHECK(kept.dropped_rows == std::vector<Vertex>{1});
}

TEST_CASE("an edge list is the same graph however its vertices are named") {
  const auto [content, first] = GENERATE(table<std::string, std::string>({
      {"# Graph\n# From\tTo\n20\t30\n10\t20\n30\t40\n20\t10\n", "10"},
      {"% sym unweighted\n0.0e+00 1.0e+00\n1.0e+00 2.0e+00\n2.0e+00 3.0e+00\n", "0"},
      {"Source,Target,Type,Id\nNew York,Rome,Undirected,7\nRome,Oslo,Undirected,8\nOslo,Bern,Undirected,9\n",
       "New York"},
      {"root 1 1\n1 2 1\n2 3 1\n3 2 1\n", "root"},
      {",u,v\n0,5,6\n1,6,7\n2,7,8\n", "5"},
      {"#a #b\n#b c\nc #d\nc #b\n", "#a"},
      {"0 1 {}\n1 2 {'weight': 1, 'kind': 'x'}\n2 3 {'weight': np.float64(1.0)}\n", "0"},
      {"p1;p2;score\n007;7;1\n7;x;1,0\nx;y;1\n", "007"},
  }));
  CAPTURE(content);
  const Dataset graph = affinities(content);
  CHECK(rows_of(graph.data) == Rows{{0, 1, 0, 0}, {1, 0, 1, 0}, {0, 1, 0, 1}, {0, 0, 1, 0}});
  CHECK(graph.data.sparse() != nullptr);
  CHECK(graph.row_names.at(0) == first);
}

TEST_CASE("a list of nearly all distances says which it lacks") {
  CHECK_THAT(distances("A b 3\na c 4\na d 7\nb c 5\nb d 8\nc d 6\n").notes.at(0),
             mentions("6 of the 10") && mentions("'A' and 'a'"));
}

TEST_CASE("what is in doubt about pairs is refused, and the remedy works") {
  struct Doubt {
    std::string content;
    std::string message;
    TableOptions remedy;
  };
  const Doubt doubt = GENERATE(Doubt{"bait prey\na b\nb c\nc d\n", "--header", {.header = true}},
                               Doubt{"a pp b\nb pp c\nc pp d\nd pp c\n", "--ignore-columns", {.ignore_columns = {"2"}}},
                               Doubt{"1 2 1 99\n2 3 1 98\n3 4 1 97\n4 1 1 96\n1 3 1 95\n1 2 1 94\n",
                                     "--ignore-columns",
                                     {.ignore_columns = {"4"}}},
                               Doubt{"a,b,1\nb,c,x1\nc,d,1\n", "line 2", {.drop_incomplete = true}});
  CAPTURE(doubt.content);
  CHECK_THROWS_WITH(affinities(doubt.content), mentions(doubt.message));
  CHECK(affinities(doubt.content, doubt.remedy).data.rows() == 4);
}

TEST_CASE("faulty distances are refused by their cause") {
  const auto [content, message] = GENERATE(table<std::string, std::string>({
      {"a b 1\nb c 2\nb a 5\n", "'a' and 'b' both"},
      {"4\na\nb 3\nc 4 5\n", "promises 4 rows"},
      {"3\na 0 1 2\nb 1 0\nc 2 3 0\n", "fits no PHYLIP"},
      {"1.5\n2\n3\n4\n", "no triangle"},
      {"0.5,1.5,2\n0.1,0.2,3\n4.5,5.5,6\n7.5,8.5,9\n1.5,2.5,3\n", "leave out --precomputed"},
      {",a,b,c\na,0,1,2\nb,1,0,3x\nc,2,3,0\n", "line 3, column 'c'"},
      {",b,a,z\na,1,0,2\nb,0,1,3\nc,3,2,0\n", "none for the row 'c'"},
  }));
  CAPTURE(content);
  CHECK_THROWS_WITH(distances(content), mentions(message));
}
