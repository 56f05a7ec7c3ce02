#include "cli/option_groups.hpp"

#include <cmath>

#include <eigenweave/core/error.hpp>
#include <eigenweave/io/write.hpp>

#include "io/strings.hpp"

namespace eigenweave::cli {
namespace {

template <class T>
T parsed(const std::string& flag, const std::string& word, catalog::MethodOptions::Spellings<T> spellings = {}) {
  catalog::MethodOptions options;
  options.set(flag, word);
  T value{};
  options.take(flag, value, spellings);
  return value;
}

bool yes_or_no(const std::string& flag, const std::string& word) {
  return parsed<bool>(flag, word, {{"yes", true}, {"no", false}});
}

char separator_from(const std::string& word) {
  const std::map<std::string, char> named = {
      {"comma", ','}, {"semicolon", ';'}, {"tab", '\t'}, {"\\t", '\t'}, {"space", ' '}};
  if (named.contains(word)) return named.at(word);
  if (word.size() != 1 || word == "\"")
    refuse("--separator is ", io::shown(word), "; give one character, tab or space");
  return word.front();
}

io::ImageShape size_from(const std::string& flag, const std::string& word) {
  const std::size_t cross = word.find('x');
  const auto width = io::parse_count(word.substr(0, cross));
  const auto height = cross == std::string::npos ? width : io::parse_count(word.substr(cross + 1));
  if (!width || !height) refuse(flag, " is ", io::shown(word), "; give a width and a height, such as 32x48");
  return {*height, *width};
}

std::size_t bytes_from(const std::string& word) {
  std::string size = io::lower_case(word);
  if (size.ends_with('b')) size.pop_back();
  const std::size_t unit = size.empty() ? std::string::npos : std::string_view("kmgt").find(size.back());
  if (unit != std::string::npos) size.pop_back();
  const double bytes = io::parse_plain_number(io::trimmed(size)).value_or(0) * std::pow(1000, unit + 1);
  if (!(bytes >= 1 && bytes < 1e19)) refuse("--memory-limit is ", io::shown(word), "; give a size such as 500M or 8G");
  return static_cast<std::size_t>(bytes);
}

int threads_from(const std::string& word) {
  constexpr Index most = 4096;
  const auto threads = parsed<Index>("--threads", word);
  if (threads > most) refuse("--threads is ", threads, "; it must be at most ", most);
  return static_cast<int>(threads);
}

}  // namespace

Option path_option(std::string names, std::string help, Path& path) {
  std::string value = names.starts_with('-') ? "FILE" : "";
  const auto set = [&path, names](const std::string& word) {
    if (word.empty()) refuse(names, " is empty; name a file");
    path = word;
  };
  return {std::move(names), std::move(value), std::move(help), set};
}

Option paths_option(std::string names, std::string help, std::vector<Path>& paths) {
  std::string value = names.starts_with('-') ? "FILE" : "";
  return {std::move(names),
          std::move(value),
          std::move(help),
          [&paths](const std::string& word) { paths.emplace_back(word); },
          false,
          true};
}

Option matrix_option(std::string names, std::string help, Path& path) {
  return {std::move(names), "FILE", std::move(help), [&path](const std::string& word) { io::format_for(path = word); }};
}

Option text_option(std::string names, std::string value, std::string help, std::string& words) {
  return {std::move(names), std::move(value), std::move(help), [&words](const std::string& word) { words = word; }};
}

Option method_option(std::string names, std::string value, std::string help, Arguments& arguments) {
  const auto set = [&arguments, flag = names.substr(names.find("--"))](const std::string& word) {
    arguments.method_options.set(flag, word);
  };
  return {std::move(names), std::move(value), std::move(help), set};
}

Option required(Option option, bool is_required) {
  option.required = is_required;
  return option;
}

OptionGroup projection_options(Arguments& arguments) {
  return {"Projection",
          {method_option("--energy", "SHARE", "Of the variance that the PCA step keeps", arguments),
           method_option("--ridge", "R", "Regularisation. Of several views: one, one for each, or auto", arguments),
           method_option("--standardize", "auto|yes|no", "Whether each column gets unit variance first", arguments),
           method_option("--scaling", "NAME",
                         "Of the axes: ridged, correlation, constraint, unit-variance or unit-norm", arguments)}};
}

OptionGroup view_options(Arguments& arguments) {
  Source& query = arguments.first;
  Source& reference = arguments.second;
  return {
      "Views",
      {paths_option("--labels", "A label for each row of paired views, or once for each view", arguments.view_labels),
       path_option("--query-labels", "A label for each query row", query.labels),
       path_option("--reference-labels", "A label for each reference row", reference.labels),
       text_option("--query-variable", "NAME", "--variable for QUERY alone", query.reading.variable),
       text_option("--reference-variable", "NAME", "--variable for REFERENCE alone", reference.reading.variable),
       method_option("--paired", "auto|yes|no", "Whether row i shows the same thing in every view", arguments)}};
}

OptionGroup reading_options(const std::vector<Source*>& sources) {
  using Word = const std::string&;
  const auto each = [&](void (*set)(io::ReadOptions&, Word)) {
    return [sources, set](Word word) {
      for (Source* source : sources) set(source->reading, word);
    };
  };
  return {"Reading",
          {{"--variable", "NAME", "The matrix to take from a MATLAB, .npz or .h5ad file, such as obsm/X_pca",
            each([](auto& to, Word word) { to.variable = word; })},
           {"--transpose", "", "The samples are the file's columns", each([](auto& to, Word) { to.transpose = true; })},
           {"--separator", "CHARACTER|tab|space", "Between a table's cells (default: detected)",
            each([](auto& to, Word word) { to.table.separator = separator_from(word); })},
           {"--decimal", "point|comma", "A table's decimal mark (default: detected)", each([](auto& to, Word word) {
              to.table.decimal = parsed<bool>("--decimal", word, {{"point", false}, {"comma", true}}) ? ',' : '.';
            })},
           {"--header", "yes|no", "Whether a table has one (default: detected)",
            each([](auto& to, Word word) { to.table.header = yes_or_no("--header", word); })},
           {"--row-names", "yes|no", "Whether the first column holds them (default: detected)",
            each([](auto& to, Word word) { to.table.row_names = yes_or_no("--row-names", word); })},
           {"--skip-lines", "COUNT", "Lines to pass over at the top of a table",
            each([](auto& to, Word word) { to.table.skip_lines = parsed<Index>("--skip-lines", word); })},
           {"--drop-incomplete", "", "Leave out rows with a missing or unreadable number",
            each([](auto& to, Word) { to.table.drop_incomplete = true; })},
           {"--label-column", "COLUMN", "The column or variable of labels, in the input or the file of labels",
            each([](auto& to, Word word) { to.table.label_column = word; })},
           {"--ignore-columns", "A,B,...", "Headings or numbers of columns to leave out", each([](auto& to, Word word) {
              std::istringstream list(word);
              for (std::string key; std::getline(list, key, ',');) to.table.ignore_columns.push_back(key);
            })},
           {"--grey,--gray", "", "Read colour images as grey", each([](auto& to, Word) { to.images.grey = true; })},
           {"--resize", "WIDTHxHEIGHT", "Bring every image to this size",
            each([](auto& to, Word word) { to.images.resize = size_from("--resize", word); })},
           {"--image-shape", "WIDTHxHEIGHT", "Each row is a flattened image of this size",
            each([](auto& to, Word word) { to.images.shape = size_from("--image-shape", word); })}}};
}

Option precomputed_option(Arguments& arguments) {
  const auto set = [&arguments](const std::string& word) {
    arguments.kind = arguments.first.reading.precomputed = parsed<InputKind>(
        "--precomputed", word,
        {{"distances", InputKind::distances}, {"affinity", InputKind::affinities}, {"no", InputKind::features}});
  };
  return {"--precomputed", "distances|affinity|no", "The input is a square, a triangle or a list of pairs", set};
}

Option metric_option(std::string help, Arguments& arguments) {
  const auto set_metric = [&arguments](const std::string& word) {
    arguments.metric = parsed<Metric>("--metric", word,
                                      {{"euclidean", Metric::euclidean},
                                       {"cosine", Metric::cosine},
                                       {"manhattan", Metric::manhattan},
                                       {"bray-curtis", Metric::bray_curtis},
                                       {"jaccard", Metric::jaccard},
                                       {"correlation", Metric::correlation}});
  };
  return {"--metric", "NAME", std::move(help), set_metric};
}

OptionGroup meaning_options(Arguments& arguments) {
  return {"Input",
          {precomputed_option(arguments),
           metric_option("euclidean (default), cosine, manhattan, bray-curtis, jaccard or correlation", arguments),
           {"--prepare", "STEP,...", "Done to the features first: total, log1p, sqrt, clr, pca:COUNT",
            [&arguments](const std::string& word) { arguments.steps = parse_steps(word); }}}};
}

Option plot_axes_option(Arguments& arguments) {
  const auto set = [&arguments](const std::string& word) {
    catalog::MethodOptions options;
    options.set("--plot-axes", word);
    std::vector<Index> axes;
    options.take_list("--plot-axes", axes);
    if (axes.size() != 2) refuse("--plot-axes is ", io::shown(word), "; give two axes, such as 2,3");
    arguments.plot_axes = {axes[0] - 1, axes[1] - 1};
  };
  return {"--plot-axes", "I,J", "The axes to draw (default: 1,2)", set};
}

OptionGroup picture_options(Arguments& arguments) {
  return {"Picture",
          {path_option("--plot", "Draw the result as SVG", arguments.plot), plot_axes_option(arguments),
           path_option("--labels", "A label for each row, or a table of metadata", arguments.first.labels),
           text_option("--color-by", "COLUMN|row",
                       "Colour by a column of the input or of --labels, or by the row number", arguments.color_by)}};
}

OptionGroup running_options(Arguments& arguments) {
  using Word = const std::string&;
  Context& context = arguments.context;
  return {"Running",
          {{"--threads", "COUNT", "Threads, OpenBLAS's included (default: every core)",
            [&context](Word word) { context.threads = threads_from(word); }},
           {"--seed", "NUMBER", "Of start vectors, landmarks and sampled rows (default: 0)",
            [&context](Word word) { context.seed = parsed<Index>("--seed", word); }},
           {"--memory-limit", "SIZE", "Refuse a job that needs more, such as 8G (default: the machine's)",
            [&context](Word word) { context.memory_limit = bytes_from(word); }},
           {"-q,--quiet", "", "Print errors only", [&arguments](Word) { arguments.quiet = true; }},
           {"-v,--verbose", "", "Print the summary in a pipe too", [&arguments](Word) { arguments.verbose = true; }}}};
}

}  // namespace eigenweave::cli
