#include "cli/arguments.hpp"

#include <array>

#include <eigenweave/core/error.hpp>

#include "catalog/methods.hpp"
#include "cli/commands.hpp"
#include "cli/option_groups.hpp"
#include "io/strings.hpp"

namespace eigenweave::cli {
namespace {

constexpr const char* any_input =
    "A table, .npy, .npz, .mtx, .mat, .h5ad or other file, a folder, or - for standard input";
constexpr const char* any_output =
    "Where the result goes: .csv, .tsv, .npy, .npz, .mtx or .mat (default: CSV on standard output)";
constexpr const char* any_report = "Save what was chosen, repaired and measured, as JSON";

// Each method with the options that it takes, as the methods themselves tell.
std::string list_of(const std::vector<catalog::NamedMethod>& methods) {
  std::string list = "Methods and their options:\n";
  for (const catalog::NamedMethod& method : methods) {
    catalog::MethodOptions options;
    method.configure(options);
    list +=
        text("  ", method.name, std::string(14 - method.name.size(), ' '), io::joined(options.offered(), " "), '\n');
  }
  return list;
}

Option view_option(Arguments& to) {
  return text_option("--view", "query|reference|NUMBER", "Which view of a cross-view model, counting from 1", to.view);
}

Command embed_command(Arguments& to) {
  return {"embed",
          "Give each sample a few coordinates",
          list_of(catalog::single_view_methods()) + R"(
Examples:
  eigenweave embed isomap measurements.csv -k 12 -o axes.csv --plot map.svg
  eigenweave embed diffusion photos/ --grey --resize 32x32 --model photos.model --plot map.svg
  eigenweave embed mds roads.csv --precomputed distances
  eigenweave embed nmds plots.csv --metric bray-curtis --plot map.svg
  eigenweave embed diffusion cells.h5ad --prepare total,log1p,pca:50 --root AAACCTG-1 -o cells.csv)",
          {{"Results",
            {text_option("METHOD", "", "One of the methods below", to.method),
             path_option("INPUT", any_input, to.first.file),
             matrix_option("-o,--output", any_output, to.output),
             path_option("--model", "Save the model, for transform", to.model),
             path_option("--report", any_report, to.report),
             text_option("--root", "ROW", "Adds the column pseudotime, from this row's name or number", to.root),
             method_option("--clusters", "COUNT", "Adds the column cluster, by spectral clustering", to),
             {"--piece-column", "", "Adds the column piece: the row's connected piece of the graph",
              [&to](const std::string&) { to.piece_column = true; }}}},
           picture_options(to),
           {"Method",
            {method_option("-d,--dimensions", "COUNT", "Axes (default: 2)", to),
             method_option("-k,--neighbors", "COUNT", "Neighbours of each sample (default: from the data)", to),
             method_option("--radius", "DISTANCE", "Join all samples this close, in place of -k", to),
             method_option("--search", "auto|exact|approximate", "How neighbours are found", to),
             method_option("--axes", "leading|independent", "Whether to skip harmonics of earlier axes", to),
             method_option("--pieces", "auto|bridge|separate|error", "What a graph in several pieces gets", to),
             method_option("--landmarks", "COUNT|all", "Rows that stand for the rest (default: all up to 20,000)", to),
             method_option("--width", "DISTANCE", "Of the Gaussian kernel (default: from the data)", to),
             method_option("--time", "T", "Diffusion time (default: 1)", to),
             method_option("--alpha", "A", "Density correction, from 0 to 1 (default: 1)", to),
             method_option("--correction", "none|lingoes|cailliez", "Makes the distances Euclidean first", to),
             method_option("--starts", "COUNT", "Of the search for the least stress (default: from the data)", to),
             path_option("--pair-weights", "A square matrix of each pair's weight in the stress", to.pair_weights),
             method_option("--penalty-neighbors", "COUNT", "Neighbours from other classes (default: 20)", to)}},
           projection_options(to),
           meaning_options(to),
           reading_options({&to.first}),
           running_options(to)}};
}

Command cross_view_command(Arguments& to) {
  return {
      "cross-view",
      "Learn a common space for two or more views",
      list_of(catalog::cross_view_methods()) + R"(
Examples:
  eigenweave cross-view cca genes.csv lipids.csv -d 3 --ridge auto --permutations 999 --plot mice.svg
  eigenweave cross-view cloda front.npy side.npy above.npy --labels people.txt --model poses.model
  eigenweave cross-view auto sketches/ photos/ --grey --resize 32x32 --model faces.model)",
      {{"Results",
        {text_option("METHOD", "", "One of the methods below", to.method),
         path_option("QUERY", any_input, to.first.file), path_option("REFERENCE", "The second view", to.second.file),
         paths_option("VIEWS", "Any further views", to.more_views),
         matrix_option("-o,--output",
                       "Where the training rows' variates go (default, without a model or report: standard output)",
                       to.output),
         path_option("--model", "Save the model, for transform, match, predict and inspect", to.model),
         path_option("--report", any_report, to.report),
         path_option("--plot", "Draw the variates, their correlations with the columns, and the spectrum as SVG",
                     to.plot),
         plot_axes_option(to)}},
       view_options(to),
       {"Method",
        {method_option("-d,--dimensions", "COUNT", "Axes (default: as many as the data supports)", to),
         method_option("-k,--neighbors", "COUNT", "Neighbours of each sample", to),
         method_option("--partners", "COUNT", "Rows that CLODA compares each row with, on large input", to),
         method_option("--alpha", "A", "Weight of the distances between classes", to),
         method_option("--beta", "B", "Weight of the graphs within a view", to),
         method_option("--constraint", "variance|unit-norm", "What CDFE holds fixed", to),
         method_option("--features", "linear|kernel", "Gaussian kernel features suit views related non-linearly", to),
         method_option("--landmarks", "COUNT", "Of the kernel features (default: 1,500)", to),
         method_option("--coupling", "C", "Pulls together the maps of views with the same columns; try 1", to),
         method_option("--width", "SHARE", "Of the kernel, times the usual distance (default: 1)", to),
         method_option("--keep", "COUNT[,COUNT]", "Columns of a sparse axis, in both views or in each", to),
         method_option("--permutations", "COUNT", "Test each axis against this many shuffles of the rows", to),
         method_option("--select-by", "reciprocal-rank|rank-1|map", "What auto scores its candidates by", to),
         method_option("--folds", "COUNT", "Of the cross-validation (default: 3 for auto, otherwise 5)", to),
         method_option("--hold-out", "auto|classes|rows", "Whether the model will meet new classes or new rows", to)}},
       projection_options(to),
       reading_options({&to.first, &to.second}),
       running_options(to)}};
}

Command transform_command(Arguments& to) {
  return {"transform",
          "Place new samples with a saved model",
          R"(Examples:
  eigenweave transform photos.model new_photos/ -o axes.csv
  eigenweave transform faces.model sketches.npy --view query -o common.npy)",
          {{"Results",
            {path_option("MODEL", "Saved by embed or cross-view", to.saved_model),
             path_option("INPUT", "New samples, given as the training ones were", to.first.file),
             matrix_option("-o,--output", any_output, to.output), view_option(to),
             matrix_option("--distances", "Save how far each sample lies from the training data", to.distances)}},
           picture_options(to),
           {"Input", {precomputed_option(to)}},
           reading_options({&to.first}),
           running_options(to)}};
}

Command match_command(Arguments& to) {
  return {
      "match",
      "Find each query's best matches in the other view",
      R"(Examples:
  eigenweave match faces.model sketches.npy photos.npy --count 3 -o matches.csv
  eigenweave match faces.model sketches/ photos/ --report rates.json --plot curves.svg)",
      {{"Results",
        {path_option("MODEL", "Saved by cross-view", to.saved_model), path_option("QUERY", any_input, to.first.file),
         path_option("REFERENCE", "The samples to search, or a saved gallery", to.second.file),
         matrix_option("-o,--output", any_output, to.output),
         method_option("--count", "COUNT", "Matches for each query (default: 5)", to),
         method_option("--score", "auto|cosine|euclidean", "How alike two rows are", to),
         metric_option("The same as --score", to),
         text_option("--views", "I,J", "The views of QUERY and REFERENCE (default: 1,2)", to.view),
         path_option("--report", "Save the recognition rates as JSON; needs labels or --paired yes", to.report),
         path_option("--plot", "Draw the match and ROC curves as SVG; likewise", to.plot)}},
       view_options(to),
       reading_options({&to.first, &to.second}),
       running_options(to)}};
}

Command gallery_command(Arguments& to) {
  return {
      "gallery",
      "Prepare reference samples once, for match",
      R"(Examples:
  eigenweave gallery faces.model photos/ -o photos.gallery
  eigenweave gallery faces.model new_photos/ --add-to photos.gallery -o photos.gallery
  eigenweave match faces.model sketch.png photos.gallery)",
      {{"Results",
        {path_option("MODEL", "Saved by cross-view", to.saved_model), path_option("INPUT", any_input, to.first.file),
         required(path_option("-o,--output", "Where the gallery goes", to.output)),
         path_option("--add-to", "A gallery whose rows come first", to.earlier_gallery),
         text_option("--view", "query|reference|NUMBER", "The view of INPUT (default: reference)", to.view),
         method_option("--score", "auto|cosine|euclidean", "How alike two rows are", to),
         path_option("--labels", "A label for each row", to.first.labels)}},
       reading_options({&to.first}),
       running_options(to)}};
}

Command predict_command(Arguments& to) {
  return {"predict",
          "Estimate one view from another, in its own units",
          R"(Examples:
  eigenweave predict mice.model new_genes.csv --view query -o lipids.csv)",
          {{"Results",
            {path_option("MODEL", "Saved by cross-view, of paired rows", to.saved_model),
             path_option("INPUT", any_input, to.first.file), matrix_option("-o,--output", any_output, to.output),
             required(view_option(to)),
             text_option("--to", "query|reference|NUMBER", "The view to estimate, if there are more than two",
                         to.other_view)}},
           reading_options({&to.first}),
           running_options(to)}};
}

Command inspect_command(Arguments& to) {
  return {"inspect",
          "Tell what a saved model is and expects, or write its weights",
          R"(Examples:
  eigenweave inspect photos.model
  eigenweave inspect mice.model --view query --weights weights.csv --loadings loadings.csv)",
          {{"Results",
            {path_option("MODEL", "Saved by embed or cross-view", to.saved_model), view_option(to),
             matrix_option("--weights", "Save what turns the centred columns into the axes", to.weights),
             matrix_option("--loadings", "Save the correlation of each column with each axis", to.loadings),
             path_option("--report", "Save the fit's report as JSON", to.report)}},
           running_options(to)}};
}

Command score_command(Arguments& to) {
  return {"score",
          "Measure how faithful an embedding is",
          R"(Examples:
  eigenweave score measurements.csv axes.csv -k 12
  eigenweave score measurements.csv)",
          {{"Results",
            {path_option("INPUT", any_input, to.first.file),
             required(path_option("EMBEDDING", "Without it, only the intrinsic dimension is estimated", to.second.file),
                      false),
             method_option("-k,--neighbors", "COUNT", "Neighbours to compare (default: 10)", to),
             method_option("--rows", "COUNT", "Seeded rows to score (default: all of up to 10,000)", to),
             path_option("--report", "Save the scores as JSON", to.report)}},
           meaning_options(to),
           reading_options({&to.first}),
           running_options(to)}};
}

Command neighbors_command(Arguments& to) {
  return {
      "neighbors",
      "Find each sample's nearest neighbours",
      R"(Examples:
  eigenweave neighbors cells.npy -k 15 -o nearest.npy
  eigenweave neighbors vectors.npy -k 30 --metric cosine -o graph.npz --report recall.json)",
      {{"Results",
        {path_option("INPUT", any_input, to.first.file),
         matrix_option("-o,--output",
                       "The sparse distances as .npz or .mtx; otherwise row numbers from 0, nearest first", to.output),
         method_option("-k,--neighbors", "COUNT", "Neighbours of each sample (default: 10)", to),
         method_option("--search", "auto|exact|approximate", "How neighbours are found", to),
         path_option("--report", "Save the search, its recall and its time as JSON", to.report)}},
       meaning_options(to),
       reading_options({&to.first}),
       running_options(to)}};
}

Command convert_command(Arguments& to) {
  return {"convert",
          "Rewrite any input in another format, to see how it is read",
          R"(Examples:
  eigenweave convert face.mat --variable Y -o faces.npy
  eigenweave convert survey.csv --drop-incomplete --verbose | head)",
          {{"Results",
            {path_option("INPUT", any_input, to.first.file), matrix_option("-o,--output", any_output, to.output)}},
           {"Input", {precomputed_option(to)}},
           reading_options({&to.first}),
           running_options(to)}};
}

}  // namespace

std::optional<Arguments> parse_command_line(int count, char** words) {
  Arguments arguments;
  const std::array actions = {embed,   cross_view, transform, match,     gallery,
                              predict, inspect,    score,     neighbors, convert};
  const auto chosen = parse(
      {embed_command(arguments), cross_view_command(arguments), transform_command(arguments), match_command(arguments),
       gallery_command(arguments), predict_command(arguments), inspect_command(arguments), score_command(arguments),
       neighbors_command(arguments), convert_command(arguments)},
      count, words);
  if (!chosen) return {};
  if (arguments.quiet && arguments.verbose) refuse("--quiet and --verbose exclude each other");
  if (arguments.metric && arguments.first.reading.precomputed != InputKind::features) {
    refuse("--metric does not apply to --precomputed input");
  }
  if (!arguments.steps.empty() && arguments.first.reading.precomputed != InputKind::features) {
    refuse("--prepare does not apply to --precomputed input");
  }
  if (arguments.plot.empty() && arguments.plot_axes != Arguments().plot_axes) refuse("--plot-axes needs --plot");
  constexpr int spare_eigenvalues = 8;
  if (!arguments.plot.empty()) arguments.context.spare_eigenvalues = spare_eigenvalues;
  arguments.command = actions.at(*chosen);
  return arguments;
}

}  // namespace eigenweave::cli
