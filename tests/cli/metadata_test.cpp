#include "cli/program.hpp"

TEST_CASE_METHOD(Program, "a table of metadata labels and colours the samples") {
  std::string table = "id\tsite\tdepth\n";
  for (int row = 59; row >= 0; --row)
    table += eigenweave::text('p', row, row < 30 ? "\tgut\t" : "\t=skin\t", row * 10, '\n');
  write("metadata.tsv", table);
  const std::string embed = "embed lda helix.csv -d 1 --labels metadata.tsv ";
  CHECK_THAT(refusal(embed), mentions("--label-column") && mentions("'site'"));
  CHECK_THAT(run(embed + "--label-column site").output,
             mentions(",axis1,label\np0,") && mentions(",gut\np30,") && mentions(",'=skin\n"));
  run("embed pca helix.csv --labels metadata.tsv --color-by depth --plot a.svg");
  CHECK_THAT(content_of(*this / "a.svg"), mentions(">590<"));
  run("embed pca helix.csv --labels metadata.tsv --label-column site --color-by class --plot a.svg");
  CHECK_THAT(content_of(*this / "a.svg"), mentions(">c5<"));
  CHECK_THAT(refusal("embed pca helix.csv --color-by site --plot a.svg"), mentions("no column 'site'"));
}

TEST_CASE_METHOD(Program, "the output tells which rows were kept, and reads back without its labels") {
  write("a.csv", "x,y,kind\n1,2,7\nNA,1,7\n5,1,8\n7,4,8\n");
  run("embed pca a.csv --drop-incomplete --label-column kind -o axes.csv");
  const eigenweave::io::Dataset axes = eigenweave::io::read(*this / "axes.csv");
  CHECK(axes.row_names == Names{"1", "3", "4"});
  CHECK(axes.column_names == Names{"axis1", "axis2"});
  CHECK(axes.labels.names() == Names{"7", "8"});
}

TEST_CASE_METHOD(Program, "a missing value in one view drops the pair") {
  write("a.csv", "x,y\n1,2\nNA,1\n5,1\n7,4\n2,9\n3,3\n8,1\n");
  write("b.csv", "u,v\n2,2\n6,1\n4,3\n9,4\n1,\n3,5\n7,0\n");
  write("whole_a.csv", "x,y\n1,2\n5,1\n7,4\n3,3\n8,1\n");
  write("whole_b.csv", "u,v\n2,2\n4,3\n9,4\n3,5\n7,0\n");
  CHECK_THAT(run("cross-view pls a.csv b.csv --drop-incomplete --model a.model").errors, mentions("dropped 2 pairs"));
  run("cross-view pls whole_a.csv whole_b.csv --model whole.model");
  CHECK(run("transform a.model whole_a.csv --view query").output ==
        run("transform whole.model whole_a.csv --view query").output);
}

TEST_CASE_METHOD(Program, "a model remembers how its images were read") {
  for (int image = 0; image < 4; ++image) {
    write(eigenweave::text("photos/", image, ".ppm"),
          eigenweave::text("P3 2 1 99 ", image, " 2 3 4 ", image * image, " 6"));
  }
  const std::string fitted = run("embed pca photos -d 1 --grey --resize 2x2 --model a.model").output;
  CHECK(run("transform a.model photos").output.substr(0, 24) == fitted.substr(0, 24));
  CHECK_THAT(refusal("transform a.model photos/1.ppm --resize 4x1"), mentions("4 x 1") && mentions("--resize 2x2"));
}

TEST_CASE_METHOD(Program, "an edge list is not taken for points unless it is said to be") {
  write("edges.csv", "source,target\n1,2\n2,3\n3,4\n4,5\n");
  CHECK_THAT(refusal("embed laplacian edges.csv"), mentions("--precomputed affinity") && mentions("--precomputed no"));
  CHECK_THAT(run("embed laplacian edges.csv --precomputed affinity -d 1").output, mentions("\n5,"));
  run("embed pca edges.csv --precomputed no -d 1 -o points.npy");
  CHECK(numbers_in("points.npy").size() == 4);
}

TEST_CASE_METHOD(Program, "a stream that fails takes the files with it, unless its reader has just left") {
  CHECK(shell("eigenweave embed mds helix.csv -q --model a.model >/dev/full").status == 1);
  CHECK(shell("ulimit -f 2; eigenweave embed mds helix.csv -q -o a.npy --plot a.svg").status == 1);
  CHECK(file_count() == 1);
  // The shell's reading end is closed before the program starts.
  CHECK(shell("mkfifo out; exec 3<>out 4>out 3<&-; eigenweave embed mds helix.csv -q --model a.model >&4").status != 1);
  CHECK(file_count() == 3);
  run("transform a.model helix.csv");
}

TEST_CASE_METHOD(Program, "rows are paired by name") {
  write("a.csv", "id,x,y\na,1,2\nb,6,1\nc,5,1\nd,7,4\ne,2,9\nf,3,3\ng,8,1\n");
  write("b.csv", "id,u,v\nh,0,0\ng,8,1\nf,3,3\ne,2,9\nd,7,4\nc,5,1\nb,6,1\n");
  CHECK_THAT(run("cross-view cca a.csv b.csv --model m.model").errors, mentions("left out 2 rows"));
  run("transform m.model a.csv --view query -o a.npy");
  run("transform m.model b.csv --view reference -o b.npy");
  CHECK_THAT(numbers_in("a.npy")[1][0], WithinAbs(numbers_in("b.npy")[6][0], 1e-9));
}

TEST_CASE_METHOD(Program, "the colour column is not a feature") {
  run("embed pca helix.csv --color-by z --plot a.svg -o coloured.npy");
  run("embed pca helix.csv --ignore-columns z -o without.npy");
  CHECK_THAT(numbers_in("coloured.npy")[7][0], WithinAbs(numbers_in("without.npy")[7][0], 1e-12));
}

TEST_CASE_METHOD(Program, "a bare matrix of distances is not taken for features") {
  write("d.csv", "0,3,4\n3,0,5\n4,5,0\n");
  run("convert d.csv -o d.npy");
  CHECK_THAT(refusal("embed mds d.npy"), mentions("--precomputed distances"));
}
