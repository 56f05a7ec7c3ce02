#include "cli/program.hpp"

namespace {

// helix.csv's numbers, and two more views of them.
struct ThreeViews : Program {
  ThreeViews() {
    run("convert helix.csv -o a.csv");
    run("embed pca helix.csv -d 3 -o b.csv");
    run("embed kernel-pca helix.csv -d 4 -o c.csv");
  }
};

}  // namespace

TEST_CASE("inspect tells what a model expects, and writes its weights by column name") {
  const Program folder;
  folder.run("embed pca helix.csv --prepare pca:2 --model m --plot biplot.svg --plot-axes 2,1");
  CHECK_THAT(folder.run("inspect m").output,
             mentions("3 columns") && mentions("'x'") && mentions("pca:2") && mentions("60 rows"));
  folder.run("inspect m --weights w.csv --loadings l.csv");
  CHECK(eigenweave::io::read(folder / "l.csv").row_names == Names{"x", "y", "z"});
  CHECK_THAT(content_of(folder / "biplot.svg"), mentions("class='arrow'") && mentions("class='middle'>axis 2 ("));
  CHECK_THAT(folder.refusal("embed pca helix.csv --plot p.svg --plot-axes 1,3"), mentions("two of the 2"));
  folder.run("embed isomap helix.csv --model m");
  CHECK_THAT(folder.refusal("inspect m --weights w.csv"), mentions("not linear"));
}

TEST_CASE("a root is a name or a number, and new samples get pseudotime and clusters") {
  const Program folder;
  const std::string by_name = folder.run("embed diffusion helix.csv --root p4 --clusters 2 --model m").output;
  CHECK_THAT(by_name, mentions("axis2,pseudotime,cluster,label"));
  CHECK(by_name == folder.run("embed diffusion helix.csv --root 5 --clusters 2").output);
  CHECK(by_name == folder.run("transform m helix.csv").output);
  CHECK_THAT(folder.refusal("embed diffusion helix.csv --root 61"), mentions("1 to 60"));
  CHECK_THAT(folder.refusal("embed pca helix.csv --root 1"), mentions("does not apply"));
  folder.write("edges.txt", "a b\nb c\nc a\nc d\nx y\n");
  CHECK_THAT(folder.run("embed laplacian edges.txt --precomputed affinity --root a --piece-column").output,
             mentions(",NA,2\n"));
}

TEST_CASE("smacof takes a table with missing distances, and weights") {
  const Program folder;
  folder.write("d.csv", ",a,b,c,d\na,0,3,4,NA\nb,3,0,5,4\nc,4,5,0,3\nd,NA,4,3,0\n");
  folder.write("w.csv", ",a,b,c,d\na,0,1,2,1\nb,1,0,1,1\nc,2,1,0,1\nd,1,1,1,0\n");
  CHECK_THAT(folder.refusal("embed mds d.csv --precomputed distances"), mentions("smacof"));
  folder.run("embed smacof d.csv --precomputed distances --pair-weights w.csv -o axes.csv");
  const Rows axes = folder.numbers_in("axes.csv");
  CHECK_THAT(std::hypot(axes[0][0] - axes[3][0], axes[0][1] - axes[3][1]), WithinAbs(5, 1e-4));
}

TEST_CASE("one model of three views predicts and matches any from any") {
  const ThreeViews folder;
  CHECK_THAT(folder.run("cross-view pls a.csv b.csv c.csv -d 1").output, mentions("view2_axis1,view3_axis1"));
  folder.run("cross-view cca a.csv b.csv c.csv --model m --plot p.svg");
  CHECK_THAT(content_of(folder / "p.svg"), mentions("Correlations of the columns") && mentions("view 3"));
  CHECK_THAT(folder.refusal("predict m b.csv --view 2"), mentions("--to"));
  folder.run("predict m b.csv --view 2 --to 1 -o again.csv");
  CHECK(eigenweave::io::read(folder / "again.csv").column_names == Names{"x", "y", "z"});
  CHECK_THAT(folder.numbers_in("again.csv")[7][1], WithinAbs(folder.numbers_in("a.csv")[7][1], 1e-8));
  CHECK_THAT(
      folder.run("match m b.csv a.csv --views 2,1 --ignore-columns label --paired yes -o m.csv --report -").output,
      mentions("\"rank1\": 1.0"));
  CHECK_THAT(folder.refusal("match m a.csv b.csv --metric manhattan"), mentions("manhattan"));
  CHECK_THAT(folder.refusal("transform m c.csv --view 4"), mentions("1 to 3"));
}

TEST_CASE("a saved gallery that was added to matches as its samples do") {
  const ThreeViews folder;
  folder.run("cross-view cvlda a.csv b.csv --model m");
  folder.shell("head -31 b.csv >first.csv; (head -1 b.csv; tail -30 b.csv) >second.csv");
  folder.run("gallery m first.csv -o g");
  folder.run("gallery m second.csv --add-to g -o g");
  const auto without_scores = [&](const char* gallery) {
    return folder.shell(eigenweave::text("eigenweave match m a.csv ", gallery, " --count 2 | cut -d, -f1-3,5-")).output;
  };
  CHECK_THAT(without_scores("g"), mentions("p59,1,"));
  CHECK(without_scores("g") == without_scores("b.csv"));
  folder.run("cross-view cca a.csv b.csv --model other");
  CHECK_THAT(folder.refusal("match other a.csv g"), mentions("another model"));
}

TEST_CASE("a dropped row leaves the others their numbers, in galleries and in refusals") {
  const Program folder;
  folder.write("a.csv", "1,0\n0,2\n-1,1\n-2,-1\n1,-3\n3,1\n");
  folder.write("b.csv", "1,0\nNA,2\n-1,1\n-2,-1\n1,-3\n3,1\n");
  folder.run("cross-view cca a.csv a.csv --model m");
  folder.run("gallery m b.csv --drop-incomplete -o g");
  CHECK_THAT(folder.run("match m a.csv g --count 1").output, mentions("\n6,1,6,"));
  folder.write("plots.csv", "plot,x,y\nA,1,2\nB,NA,1\nC,0,0\nD,3,1\nE,1,5\n");
  CHECK_THAT(folder.refusal("embed mds plots.csv --metric bray-curtis --drop-incomplete"),
             mentions("row 3 ") && mentions("'C'"));
}

TEST_CASE("scoring named pairs leaves every reference row in the search") {
  const Program folder;
  folder.write("a.csv", "id,x,y\np,1,0\nq,0,2\nr,-1,1\ns,-2,-1\nt,1,-3\nu,3,1\n");
  folder.write("probes.csv", "id,x,y\nr,-1,1\np,3,1\n");
  folder.run("cross-view cca a.csv a.csv --model m");
  CHECK_THAT(folder.run("match m probes.csv a.csv --paired yes --count 1 -o m.csv --report -").output,
             mentions("\"rank1\": 0.5"));
  CHECK_THAT(content_of(folder / "m.csv"), mentions("p,1,u,"));
}
