#include <regex>

#include <eigenweave/core/random.hpp>
#include <eigenweave/io/plot.hpp>

#include "io/files.hpp"

using namespace eigenweave;
using namespace eigenweave::io;

namespace {

Names captures(const std::string& svg, const char* pattern) {
  const std::regex expression(pattern);
  return {std::sregex_token_iterator(svg.begin(), svg.end(), expression, 1), {}};
}

Array<double> corner(double unit) {
  Array<double> points(3, 2, 0);
  points(1, 0) = 2 * unit;
  points(2, 1) = unit;
  return points;
}

}  // namespace

TEST_CASE("both axes of a scatter share one scale, in any units") {
  const std::string svg = scatter_panel(corner(GENERATE(1.0, 0x1p-300, 0x1p300))).svg;
  const Names x = captures(svg, "cx='([^']*)'");
  const Names y = captures(svg, "cy='([^']*)'");
  REQUIRE(x.size() == 3);
  CHECK_THAT(std::stod(x[1]) - std::stod(x[0]), WithinAbs(2 * (std::stod(y[0]) - std::stod(y[2])), 0.3));
  CHECK(std::stod(x[1]) - std::stod(x[0]) > 400);
}

TEST_CASE("points that all coincide are still drawn") {
  const std::string svg =
      scatter_panel(Array<double>(3, GENERATE(1, 2), GENERATE(0.0, 5.0)), {.values = {1, 1, 1}}).svg;
  CHECK(captures(svg, "cx='([0-9.]+)'").size() == 3);
  CHECK_THAT(svg, !mentions("nan"));
}

TEST_CASE("names stay text in SVG") {
  const Names names = {"<script>alert(1)</script>", "R\xe9gion & \x01", "\xef\xbf\xbf"};
  const std::string svg =
      to_svg({scatter_panel(corner(1), {.title = names[0], .labels = Labels(names), .row_names = names})});
  CHECK_THAT(svg, !mentions("<script") && !mentions("\xe9") && !mentions("\x01") && !mentions(names[2]));
  CHECK_THAT(svg, mentions("&#60;script&#62;") && mentions("R\ufffdgion &#38;"));
}

TEST_CASE("a million points make a small picture") {
  Array<double> points(1'000'000, 2);
  Random random(1);
  for (double& value : points.values()) value = random.uniform();
  const std::string svg = scatter_panel(points).svg;
  CHECK(svg.size() < 2'000'000);
  CHECK_THAT(svg, mentions("<image") && !mentions("<circle"));
}

TEST_CASE("the strip shows the images in order along the axis") {
  const Dataset images{.data = Array<float>(3, 4, 1), .row_names = {"a", "b", "c"}, .image = ImageShape{2, 2}};
  const std::vector<double> axis = {2, 3, 1};
  CHECK(captures(strip_panel(as_column(axis), images).svg, "<title>(.)<") == Names{"c", "a", "b"});
  CHECK(captures(thumbnail_panel(corner(1), images).svg, "<title>(.)<").size() == 3);
}

TEST_CASE("a logarithmic axis spaces decades evenly and leaves out zero") {
  const Curve curve{.y = {0, 1, 2, 3}, .x = {0, 0.01, 0.1, 1}};
  const Names x = captures(curve_panel({curve}, {.logarithmic_x = true}).svg, "cx='([^']*)'");
  REQUIRE(x.size() == 3);
  CHECK_THAT(std::stod(x[1]), WithinAbs((std::stod(x[0]) + std::stod(x[2])) / 2, 0.2));
}

TEST_CASE("what cannot be drawn is refused") {
  CHECK_THROWS_WITH(scatter_panel(corner(NAN)), mentions("row 2"));
  CHECK_THROWS_WITH(scatter_panel(corner(1), {.values = {1, 2}}), mentions("2 values"));
  CHECK_THROWS_WITH(thumbnail_panel(corner(1), {corner(1)}), mentions("image"));
}
