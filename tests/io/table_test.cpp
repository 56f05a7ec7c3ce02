#include "io/files.hpp"

using namespace eigenweave;
using namespace eigenweave::io;

TEST_CASE("a table gives the same numbers however it was saved") {
  const std::string content =
      GENERATE(as<std::string>(), "1.5,-2,3000\n4,5.25,6e-2",
               "\xef\xbb\xbf"
               "1.5,-2,3000\r\n4,5.25,6e-2\r\n",
               "1.5,-2,3000\r4,5.25,6e-2\r", "a\tb c\td\n1.5\t-2\t3000\n4\t5.25\t6e-2\n",
               "  1.5   -2 \t 3000\n  4  5.25  6e-2  \n", "1.5|-2|3000\n4|5.25|6e-2\n",
               "1.5, -2, +3000\n4, 5.25, .06\n", "sep=;\na;b;c\n1,5;-2;3.000\n4;5,25;6e-2\n;;\n",
               "1,5 -2 3000\n4 5,25 0,06\n", "\"1,5\",\"-2\",\"3 000\"\n\"4\",\"5,25\",\"0,06\"\n",
               "1.5,\u22122,\"3,000\"\n4,5.25,0.06\n", "Run of 3 May,,\n\na,b,c\n1.5,-2,3000\n\n4,5.25,0.06\n,,\n",
               "Run of 3 May\n1.5,-2,3000\n4,5.25,0.06\n", "# a b c\n1.5 -2 3000\n#9 9 9\n4 5.25 0.06\n",
               ",0,1,2\n0,1.5,-2,3000\n1,4,5.25,0.06\n", "a b c\n\"1\" 1.5 -2 3000\n\"2\" 4 5.25 0.06\n",
               "a,b,c\n1.5,-2,3000,\n4,5.25,0.06,\n", ",,,\n,a,b,c\n,1.5,-2,3000\n,4,5.25,0.06\n",
               "name,a,b,c\nface 1,1.5,-2,3000\n#2,4,5.25,0.06\n", "\"Big Joe,1.5,-2,3000\n\"Al\",4,5.25,0.06\n",
               "a,b,c,gt\n1.5,-2,3000,0|1\n4,5.25,0.06,1|0\n", "#####\n## a b\n1.5 -2 3000\n4 5.25 0.06\n",
               "name,a,b,c\nx,1.5,-2,3000\ny,4,5.25,0.06\nTotal,5.5,3.25,3000.06\n");
  CAPTURE(content);
  CHECK(rows_of(read_text(content).data) == Rows{{1.5, -2, 3000}, {4, 5.25, 0.06}});
}

TEST_CASE("a table's names, headings and labels are kept") {
  const Dataset table = read_text("\"\",\"x\",kind,\"y, z\"\n\"Smith, \"\"J\"\"\",1,cat,2\n\"two\nlines\",3,dog,4\n");
  CHECK(table.row_names == Names{"Smith, \"J\"", "two\nlines"});
  CHECK(table.column_names == Names{"x", "y, z"});
  CHECK(label_names(table.labels) == Names{"cat", "dog"});
  CHECK_THAT(table.notes.at(0), mentions("'kind'"));
  CHECK(table.format == "table with commas, a header on line 1, row names");
}

TEST_CASE("a fault in a table is refused by line and column") {
  const auto [content, message] = GENERATE(table<std::string, std::string>({
      {"a,b\n1,2\n3,NA\n", "line 3, column 'b' has a missing"},
      {"1,2,3\n1,2O,3\n1,2,3\n", "line 2, column 2 is not a number: '2O'"},
      {"1,2O,3\n1,2,3\n1,2,3\n", "line 1, column 2 is not a number"},
      {"a,b\nNA,NA\n1,2\n", "line 2, column 'a'"},
      {"1,2,3\n#N/A,2,3\n1,2,3\n", "line 2, column 1"},
      {"\"x\ny\",1,2\nz,1,2\nz,1\n", "line 4 has 2 cells"},
      {"1,2,3\n#REF!,2,3\n1,2,3\n", "line 2, column 1 has a missing"},
      {"1;2;3\n#WERT!;2;3\n1;2;3\n", "line 2, column 1 has a missing"},
      {"country,2000,2005,2010\nChad,3,1,2\n", "--header"},
      {"nm,400,500,600\nleaf,0.3,0.1,0.2\n", "--header"},
      {"1,2\n1,2\n1,2,3\n", "line 3 has 3 cells"},
      {"1,x,2\n1,y,2\n1,7,2\n", "line 3, column 2 has the number '7'"},
      {"1,234;2\n5,678;3\n", "--decimal"},
      {"0,1,2\n0.5,3,1\n", "--header"},
      {"country,2019,2020\nChad,3,1\n", "--header"},
      {"nm,400,410,420,430,440,450,460,470,480,490\nleaf,3,1,4,1,5,9,2,6,5,3\n", "--header"},
      {",10,20\n10,0,5\n20,5,0\n", "--header yes"},
      {"a,b\n", "no rows"},
      {" \n\n", "is empty"},
      {std::string("\xff\xfe"
                   "1\0,\0"
                   "2\0",
                   7),
       "UTF-16"},
  }));
  CAPTURE(content);
  CHECK_THROWS_WITH(read_text(content), mentions(message));
}

TEST_CASE("options settle what a table leaves open") {
  const auto numbers = [](std::string_view content, const TableOptions& options) {
    return rows_of(read_text(content, {.table = options}).data);
  };
  CHECK(numbers("1,234;2\n", {.decimal = ','}) == Rows{{1.234, 2}});
  CHECK(numbers("1,234;2\n", {.decimal = '.'}) == Rows{{1234, 2}});
  CHECK(numbers("1,5\n2,5\n", {.decimal = ','}) == Rows{{1.5}, {2.5}});
  CHECK(numbers("0,1\n5,3\n", {.header = true}) == Rows{{5, 3}});
  CHECK(numbers("0,1\n5,3\n", {.header = false}) == Rows{{0, 1}, {5, 3}});
  CHECK(numbers("0,1\n1,0\n", {}) == Rows{{0, 1}, {1, 0}});
  CHECK(numbers("7,1\n5,3\n", {.row_names = true}) == Rows{{1}, {3}});
  CHECK(numbers("7,1\n5,3\n", {.skip_lines = 1}) == Rows{{5, 3}});
  CHECK(numbers("7:1\n5:3\n", {.separator = ':'}) == Rows{{7, 1}, {5, 3}});
  CHECK(numbers("a,b,c\n7,1,NA\n5,3,2\n", {.ignore_columns = {"c", "1"}}) == Rows{{1}, {3}});
  CHECK_THROWS_WITH(numbers("a,b\n7,1\n", {.label_column = "z"}), mentions("no column 'z'; it has 'a', 'b'"));
}

TEST_CASE("incomplete rows can be dropped, with their names and labels") {
  const Dataset table = read_text(",x,y,class\na,1,2,7\nb,,2,8\nc,3\nd,4,5,9\n",
                                  {.table = {.drop_incomplete = true, .label_column = "class"}});
  CHECK(rows_of(table.data) == Rows{{1, 2}, {4, 5}});
  CHECK(table.row_names == Names{"a", "d"});
  CHECK(label_names(table.labels) == Names{"7", "9"});
  CHECK(table.dropped_rows == std::vector<Vertex>{1, 2});
}

TEST_CASE("a long table is checked beyond the part that set its layout") {
  std::string content = "t,x\n";
  for (int row = 0; row < 30'000; ++row) content += text(row, ',', row % 7, '\n');
  const Dataset table = read_text(content);
  CHECK(rows_of(table.data).back() == std::vector<double>{29'999, 29'999 % 7});
  CHECK_THAT(table.notes.at(0), mentions("counts the rows"));
  CHECK_THROWS_WITH(read_text(content + "1,\"1,234\"\n"), mentions("line 30002, column 'x'"));
}

TEST_CASE("transposing a table swaps its names") {
  const Dataset table = read_text("gene,c1,c2\ng1,1,2\ng2,5,4\n", {.transpose = true});
  CHECK(rows_of(table.data) == Rows{{1, 5}, {2, 4}});
  CHECK(table.row_names == Names{"c1", "c2"});
}

TEST_CASE("labels come from text or from arrays, in the samples' order") {
  const Scratch scratch;
  const Dataset samples{Array<double>(3, 1, 0), {"a", "b", "c"}};
  const auto labels = [&](const std::string& content, const Dataset& of) {
    return label_names(read_labels(scratch.write("labels", content), of));
  };
  CHECK(labels("New York\r\nRome\r\nRome\r\n", samples) == Names{"New York", "Rome", "Rome"});
  CHECK(labels("city\nOslo\nRome\nRome\n", samples) == Names{"Oslo", "Rome", "Rome"});
  CHECK(labels("name,city\nc,Oslo\nb,Rome\na,Bern\n", samples) == Names{"Bern", "Rome", "Oslo"});
  CHECK(labels("1.0e+00\n2.0e+00\n1.0e+01\n", samples) == Names{"1", "2", "10"});
  CHECK(labels(npy("<i4", "(3,)", stored<int>({5, -1, 5})), samples) == Names{"5", "-1", "5"});
  CHECK(labels(npy("<U2", "(3,)", stored<int>({'x', 0, 0xeb, 0x674e, 0x1f600, 0})), samples) ==
        Names{"x", "\u00eb\u674e", "\U0001f600"});
  CHECK(labels("w\nx\ny\nz\n", {.data = samples.data, .dropped_rows = {1}}) == Names{"w", "y", "z"});
  CHECK_THROWS_WITH(labels("x\nx\ny\ny\n", samples), mentions("4 labels for 3 rows"));
  CHECK_THROWS_WITH(labels("a,x\nb,x\nd,y\n", samples), mentions("not the row 'c'"));
  CHECK_THROWS_WITH(labels("c.png,x\na.png,y\nb.png,y\n", samples), mentions("not the row 'a'"));
  CHECK_THROWS_WITH(labels("b,x\na,y\nb,y\n", samples), mentions("'b' two labels"));
  CHECK(labels(",kind\n0,x\n1,y\n2,y\n", samples) == Names{"x", "y", "y"});
  CHECK(labels("a,x\na,y\nb,y\n", {samples.data, {"a", "a", "b"}}) == Names{"x", "y", "y"});
  CHECK_THROWS_WITH(labels(npy("<i8", "(3,)", stored<std::int64_t>({1, 2, 9'007'199'254'740'993})), samples),
                    mentions("as text"));
}
