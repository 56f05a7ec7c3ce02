#include "io/files.hpp"

using namespace eigenweave;
using namespace eigenweave::io;
using namespace std::string_literals;

TEST_CASE("word vectors may have any words, with or without their first line") {
  const std::string lines = "the 1 2.5\n\"we 3 4\n# 5 6\nend\" 7 8\n1990 9 1\n## 2 3\n";
  const Dataset words = read_text(GENERATE(as<std::string>(), "6 2\n", "") + lines);
  CHECK(words.row_names == Names{"the", "\"we", "#", "end\"", "1990", "##"});
  CHECK(rows_of(words.data) == Rows{{1, 2.5}, {3, 4}, {5, 6}, {7, 8}, {9, 1}, {2, 3}});
  CHECK_THAT(read_text("9 2\n" + lines).notes.at(0), mentions("promises 9"));
  CHECK_THROWS_WITH(read_text("7 2\n" + lines + "cut 1\n"), mentions("line 8 has too few"));
}

TEST_CASE("libsvm gives sparse features and labels, numbered from 0 or 1") {
  const Dataset samples = read_text(GENERATE(as<std::string>(), "-1\n+1 3:2 1:0.5 # note: x\n-1 qid:4 2:7\n",
                                             "# From 0\r\n-1 \r\n1 0:0.5 2:2\r\n-1 1:7\r\n"));
  CHECK(rows_of(samples.data) == Rows{{0, 0, 0}, {0.5, 0, 2}, {0, 7, 0}});
  CHECK(samples.data.sparse()->entries() == 3);
  CHECK(label_names(samples.labels) == Names{"-1", "1", "-1"});
  CHECK_THROWS_WITH(read_text("1 1:2\n1 1:2 3\n"), mentions("line 2 has '3'"));
}

TEST_CASE("new libsvm samples get the features of the training ones") {
  const Recipe recipe = read_text("1 0:1 2:1\n").recipe;
  const Dataset samples = read_text("1 1:5\n1 1:6 9:1\n", {.recipe = recipe});
  CHECK(rows_of(samples.data) == Rows{{0, 5, 0}, {0, 6, 0}});
  CHECK_THAT(samples.notes.at(0), mentions("1 value"));
}

TEST_CASE("ARFF is read by its declarations") {
  const std::string content =
      "% 1,2,3\n@RELATION r\n@attribute 'leaf length' REAL\n@attribute grade{1,2}\n@attribute b numeric\n"
      "@attribute class {'x, y',7}\n@data\n1.5,1,2,'x, y'\n% note\n?,1,3,7\n4, 2, 5, 7 % note\n";
  CHECK_THROWS_WITH(read_text(content), mentions("line 10, column 'leaf length'"));
  const Dataset samples = read_text(content, {.table = {.drop_incomplete = true}});
  CHECK(rows_of(samples.data) == Rows{{1.5, 2}, {4, 5}});
  CHECK(label_names(samples.labels) == Names{"x, y", "7"});
}

TEST_CASE("a header behind a hash names the columns") {
  const std::string content = GENERATE(as<std::string>(), "# From biom\n#OTU ID\t11\t12\n901\t1\t2\n77\t3\t5\n",
                                       "#OTU ID\t11\t12\nx\t1\t2\ny\t3\t5\n", "# 11,12\n1,2\n3,5\n",
                                       "#\t11\t12\n1\t1\t2\n2\t3\t5\n", "# Run of 3 May\n# 11 12\n1 2\n3 5\n");
  CAPTURE(content);
  const Dataset table = read_text(content, {.transpose = true});
  CHECK(table.row_names == Names{"11", "12"});
  CHECK(rows_of(table.data) == Rows{{1, 3}, {2, 5}});
  const std::string doubtful = "#taxon,11,12\nx,1,2\ny,3,5\n";
  CHECK_THROWS_WITH(read_text(doubtful), mentions("--header"));
  CHECK(read_text(doubtful, {.table = {.header = true}}).data.rows() == 2);
  CHECK(read_text(doubtful, {.table = {.header = false}}).data.rows() == 3);
}

TEST_CASE("ids name the rows, and are no feature") {
  const std::string heading = GENERATE(as<std::string>(), "Id", "sample_id", "rownames", "PassengerId", "Unnamed: 0");
  const std::string content = "a," + heading + ",lipid,plot.id\n1,07,2,1\n3,09,5,1\n";
  const Dataset table = read_text(content);
  CHECK(table.row_names == Names{"07", "09"});
  CHECK(table.column_names == Names{"a", "lipid"});
  CHECK_THAT(table.notes.at(0), mentions("--row-names no"));
  CHECK(read_text(content, {.table = {.row_names = false}}).data.cols() == 4);
  CHECK(read_text("ID,OD\n1.5,2\n2.5,4\n").data.cols() == 2);
}

TEST_CASE("a first column that repeats gives labels, and so does one that says so") {
  const Dataset table =
      read_text(GENERATE(as<std::string>(), "kind,x\nX,1\nX,2\n7,4\nX,3\n", "x,label\n1,X\n2,X\n4,7\n3,X\n"));
  CHECK(table.row_names.empty());
  CHECK(label_names(table.labels) == Names{"X", "X", "7", "X"});
  CHECK(read_text("label,x\n5,1\n7,3\n").column_names == Names{"x"});
}

TEST_CASE("UTF-16, tiny numbers and MATLAB's text are read") {
  const Dataset wide = read_text("\xff\xfe\xeb\0\t\0b\0\r\0\n\0001\0\t\0002\0"s);
  CHECK(wide.column_names == Names{"\u00eb", "b"});
  CHECK(rows_of(wide.data) == Rows{{1, 2}});
  CHECK(rows_of(read_text("1e-400,2\n").data) == Rows{{0, 2}});
  CHECK_THROWS_WITH(read_text("1,2\n1e400,2\n3,4\n"), mentions("line 2"));
  const Scratch scratch;
  CHECK(rows_of(read(scratch.write("a.mat", "   1.5e+00   2.0e+00\n")).data) == Rows{{1.5, 2}});
}

TEST_CASE("a table that looks like a graph or distances is marked") {
  CHECK(read_text("# FromNodeId\tToNodeId\n0\t1\n5\t0\n").resembles == InputKind::affinities);
  CHECK(read_text("4 2\n1 2\n2 3\n3 4\n4 5\n5 1\n1 3\n2 5\n").resembles == InputKind::affinities);
  CHECK(!read_text("4 2\n1 1\n2 3\n3 4\n4 5\n5 1\n1 3\n2 5\n").resembles);
  CHECK(read_text(",a,b,c\na,0,1,2\nb,1,0,3\nc,2,3,0\n").resembles == InputKind::distances);
  CHECK_THROWS_WITH(read_text("3\na\nb 1\nc 2 3\n"), mentions("--precomputed distances"));
}

TEST_CASE("a format that is not read is refused by its name") {
  const auto [content, message] = GENERATE(table<std::string, std::string>({
      {"RDX3\nX\n", "write.csv"},
      {"X\n\0\0\0\3"s, "RDS"},
      {"\xd0\xcf\x11\xe0", "workbook"},
      {"GIF89a", "PNG"},
      {"# Created by Octave\n# name: a\n1\n# name: b\n2\n", "-v7"},
  }));
  CHECK_THROWS_WITH(read_text(content), mentions(message));
}

TEST_CASE("a column of metadata is joined by name") {
  const Scratch scratch;
  const Dataset samples{Array<double>(3, 1, 0), {"a", "b", "c"}};
  const auto sites = [&](const std::string& content) {
    return label_names(read_labels(scratch.write("metadata", content), "site", samples));
  };
  const std::string content =
      GENERATE(as<std::string>(),
               "#SampleID\tsite\tage\n#q2:types\tcategorical\tnumeric\nc\t\t1\nz\tear\t2\nb\tskin\t3\na\tgut\t4\n",
               "Study, 2020\nsite,taxa,name\nskin,x;y,b\ngut,x;y,a\n,x;y,c\n",
               "\"age\" \"site\"\n\"b\" 1 skin\n\"c\" 2 NA\n\"a\" 3 gut\n", "sex;site\nF;gut\nF;skin\nM;NA\n");
  CAPTURE(content);
  CHECK(sites(content) == Names{"gut", "skin", "NA"});
  CHECK_THROWS_WITH(sites("id,site\nA,gut\nB,gut\nC,skin\n"), mentions("not the row 'a'"));
  CHECK_THROWS_WITH(sites("id,place\na,gut\n"), mentions("it has 'id', 'place'"));
  CHECK_THROWS_WITH(read_labels(scratch.write("wide", "id,x,y\na,1,2\n"), samples), mentions("--label-column"));
}
