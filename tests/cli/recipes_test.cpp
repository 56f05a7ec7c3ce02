#include <algorithm>
#include <regex>

#include <eigenweave/core/random.hpp>

#include "cli/program.hpp"

// Runs the commands of docs/recipes.md as they stand there, on small files of the same names.

namespace {

namespace ew = eigenweave;

// Rows whose counts follow a gradient, at very different depths.
std::string counts_along_a_gradient(const char* row_name, int rows, int cols) {
  ew::Random random(1);
  std::string table = "id";
  for (int j = 0; j < cols; ++j) table += ew::text(",kind", j);
  for (int i = 0; i < rows; ++i) {
    table += ew::text('\n', row_name, i + 1);
    const double depth = 100 + 900 * random.uniform();
    for (int j = 0; j < cols; ++j) {
      const double mean = depth * std::exp(-8 * std::pow(1.0 * i / rows - 1.0 * j / cols, 2));
      table += ew::text(',', std::max(0L, std::lround(mean + std::sqrt(mean) * random.normal())));
    }
  }
  return table + '\n';
}

void write_inputs(const Program& folder) {
  folder.write("cells.csv", counts_along_a_gradient("cell", 200, 60));
  folder.write("plots.csv", counts_along_a_gradient("plot", 24, 15));
  std::string sites = "id,management\n";
  for (int i = 0; i < 24; ++i) sites += ew::text("plot", i + 1, i < 12 ? ",grazed\n" : ",mown\n");
  folder.write("sites.csv", sites);

  std::string connectivity;
  for (int at = 0; at < 40 * 40; ++at) {
    const auto apart = at / 40 - at % 40;
    connectivity += ew::text(std::cos(0.07 * static_cast<double>(apart)), at % 40 == 39 ? '\n' : ',');
  }
  folder.write("connectivity.csv", connectivity);

  for (int face = 0; face < 20; ++face) {
    std::string image = "P2 16 4 255\n";
    for (int at = 0; at < 64; ++at)
      image += ew::text(std::lround(255 * std::exp(-0.1 * std::pow(at % 16 - 0.7 * face, 2))), ' ');
    folder.write(ew::text("faces/", face, ".pgm"), image);
  }

  std::string edges = "from,to\n";
  for (int a = 0; a < 45; ++a) {
    for (int b = 0; b < a; ++b) edges += a / 15 == b / 15 || a - b == 44 ? ew::text('v', a, ",v", b, '\n') : "";
  }
  folder.write("edges.csv", edges);
}

std::vector<double> column_of(const Program& folder, const std::string& file, const std::string& heading) {
  const ew::io::Dataset table = ew::io::read(folder / file);
  const auto column = std::find(table.column_names.begin(), table.column_names.end(), heading);
  return rows_of(table.data.transposed()).at(column - table.column_names.begin());
}

// Compared `step` rows apart, which noise does not swap.
bool is_monotone(const std::vector<double>& values, std::size_t step) {
  std::size_t rises = 0;
  for (std::size_t i = step; i < values.size(); ++i) rises += values[i] > values[i - step] ? 1 : 0;
  return rises == 0 || rises == values.size() - step;
}

}  // namespace

TEST_CASE("the manual's recipes run, and find what their inputs hide") {
  const Program folder;
  write_inputs(folder);
  const std::string page = content_of(EIGENWEAVE_TESTS_FOLDER "/../docs/recipes.md");
  const std::regex command("\neigenweave ([^\n]*)");
  for (const std::string& arguments : Names(std::sregex_token_iterator(page.begin(), page.end(), command, 1), {})) {
    folder.run(arguments);
  }
  CHECK(is_monotone(column_of(folder, "trajectory.csv", "pseudotime"), 30));
  CHECK(is_monotone(column_of(folder, "pcoa.csv", "axis1"), 6));
  CHECK(is_monotone(column_of(folder, "nmds.csv", "axis1"), 6));
  CHECK(is_monotone(column_of(folder, "gradients.csv", "axis1"), 8));
  CHECK(is_monotone(column_of(folder, "order.csv", "axis1"), 1));
  std::vector<double> clusters = column_of(folder, "communities.csv", "cluster");
  clusters.erase(std::unique(clusters.begin(), clusters.end()), clusters.end());
  CHECK(clusters.size() == 3);
  CHECK_THAT(content_of(folder / "nmds.svg"), mentions("Shepard") && mentions("plot24") && mentions("mown"));
  CHECK_THAT(content_of(folder / "pcoa.svg"), mentions("%)") && mentions("further"));
}
