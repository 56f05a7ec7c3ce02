// What the ranks must agree on before a fit.

#include <eigenweave/mpi/road.hpp>

#include <limits>

#include <eigenweave/evaluate/matching.hpp>

namespace eigenweave::mpi::detail {
namespace {

bool is_same_everywhere(Index value, const Ranks& ranks) {
  return ranks.all(ranks.largest(static_cast<double>(value)) == static_cast<double>(value));
}

Labels numbered_alike(const Labels& labels, const Ranks& ranks) {
  constexpr double end_of_name = 1000;
  std::vector<double> letters;
  for (const std::string& name : labels.names()) {
    letters.insert(letters.end(), name.begin(), name.end());
    letters.push_back(end_of_name);
  }
  std::vector<std::string> names(1);
  for (const double letter : ranks.gather(letters))
    letter == end_of_name ? void(names.emplace_back()) : names.back().push_back(static_cast<char>(letter));
  names.pop_back();
  return labels.numbered_with(Labels(names)).as_part_of(ranks);
}

Input checked_share(Input view, const std::string& whose, const Job& job) {
  const Ranks& ranks = job.ranks();
  if (view.kind != InputKind::features) refuse("several ranks share features, and the input is ", name_of(view.kind));
  if (view.kernel) refuse("kernel features need the rows on one machine");
  if (view.rows() == 0) refuse(whose, "rank ", ranks.own(), " has no rows; give each rank at least one");
  check_shape(view);
  if (!is_same_everywhere(view.data.cols(), ranks)) refuse(whose, "the ranks have different numbers of columns");
  if (!is_same_everywhere(view.data.sparse() != nullptr ? 1 : 0, ranks))
    refuse(whose, "some ranks' rows are sparse and others' are not");
  if (!is_same_everywhere(view.labels.empty() ? 1 : 0, ranks)) refuse(whose, "only some ranks have labels");
  constexpr Index most = std::numeric_limits<Vertex>::max();
  if (const Index rows = ranks.sum(view.rows()); rows > most)
    refuse(whose, "the ranks have ", rows, " rows; the limit is ", most);
  try {
    numbering_rows_from(ranks.sum_before(view.rows()), [&] { check_finite(view, job); });
  } catch (const InvalidRow& error) {
    refuse(whose, error.what());
  }
  if (!view.labels.empty()) view.labels = numbered_alike(view.labels, ranks);
  return view;
}

}  // namespace

Fitted fit_together(std::span<const Input> views, Context context, const Communicator& ranks, FitOfShares fit) {
  Fitted fitted;
  ranks.together([&] {
    if (views.empty()) refuse("there are no views");
    context.threads = ranks.threads_for(context.threads);
    const Job job(context, ranks);
    std::vector<Input> shares;
    for (const Input& view : views)
      shares.push_back(checked_share(view, views.size() > 1 ? text("in view ", shares.size() + 1, ", ") : "", job));
    fitted = numbering_rows_from(ranks.sum_before(views.front().rows()), [&] { return fit(shares, context); });
    const double sent = ranks.bytes_sent();
    fitted.report.figures["bytes_sent"] = ranks.gather({&sent, 1});
    fitted.report.choices["ranks"] = text(ranks.size());
  });
  return fitted;
}

ViewOptions for_spread_views(ViewOptions options, std::span<const Input> views, Needs needs, const Job& job) {
  const Ranks& ranks = job.ranks();
  if (options.kernel || options.coupling || options.choose_ridges || options.folds || options.permutations != 0) {
    refuse("kernel features, coupling, chosen ridges, folds and permutations need the rows on one machine");
  }
  bool paired = true;
  for (const Input& view : views.subspan(1)) {
    const Index rows = ranks.sum(view.rows());
    const Index first_rows = ranks.sum(views.front().rows());
    if (rows != first_rows && (options.paired == true || needs == Needs::pairs)) {
      refuse("the rows must be paired, but the views have ", first_rows, " and ", rows);
    }
    if (rows == first_rows && options.paired != false && !ranks.all(view.rows() == views.front().rows())) {
      refuse(
          "the views have as many rows, but are shared out differently; give each rank both rows of a pair, or say "
          "that they are unpaired");
    }
    paired = ranks.all(rows == first_rows && pair_up(views.front(), view, options.paired)) && paired;
  }
  if (!paired && !options.paired && needs == Needs::pairs)
    refuse("the rows must be paired, but the views' labels differ");
  options.paired = paired;
  return options;
}

}  // namespace eigenweave::mpi::detail
