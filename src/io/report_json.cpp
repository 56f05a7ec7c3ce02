#include <eigenweave/io/report_json.hpp>

#include <nlohmann/json.hpp>

#include <eigenweave/core/error.hpp>

namespace eigenweave::io {
namespace {

using Json = nlohmann::ordered_json;

std::string json_text(const Json& json) { return json.dump(2, ' ', false, Json::error_handler_t::replace) + '\n'; }

}  // namespace

std::string to_json(const Report& report) {
  const SolverReport& solver = report.solver;
  Json json = {{"method", report.method},
               {"eigenvalues", report.eigenvalues},
               {"pieces", report.pieces},
               {"notes", report.notes},
               {"choices", report.choices},
               {"figures", report.figures},
               {"solver",
                {{"strategy", solver.strategy},
                 {"iterations", solver.iterations},
                 {"residuals", solver.residuals},
                 {"eigengap", solver.eigengap ? Json(*solver.eigengap) : Json()}}},
               {"seconds", Json::object()}};
  for (const StageTime& time : report.stages) json["seconds"][time.stage] = time.seconds;
  if (!report.spectrum.empty()) json["spectrum"] = report.spectrum;
  if (!report.piece_of_row.empty()) json["piece_of_row"] = report.piece_of_row;
  if (!report.annotations.pseudotime.empty()) json["pseudotime"] = report.annotations.pseudotime;
  if (!report.annotations.clusters.empty()) json["cluster_of_row"] = report.annotations.clusters;
  return json_text(json);
}

std::string to_json(const Recognition& rates, const std::vector<std::string>& notes) {
  Json json = {{"rank1", rates.rank1()},
               {"verification_rate", Json::object()},
               {"mean_average_precision", rates.mean_average_precision},
               {"unmatched_queries", rates.unmatched_queries},
               {"notes", notes},
               {"cumulative_match", rates.cumulative_match}};
  for (const auto& [false_accepts, rate] : rates.verification_rate)
    json["verification_rate"][text(false_accepts)] = rate;
  for (const RocPoint& point : rates.roc) {
    json["roc"]["false_accept_rate"].push_back(point.false_accept_rate);
    json["roc"]["verification_rate"].push_back(point.verification_rate);
  }
  return json_text(json);
}

std::string to_json(const Scores& scores, const std::vector<std::string>& notes) {
  Json json;
  for (const auto& [name, estimate] : scores.measures) json[name] = estimate.value;
  for (const auto& [name, estimate] : scores.measures) json["standard_errors"][name] = estimate.standard_error;
  for (const auto& [name, count] : scores.counts) json[name] = count;
  json["notes"] = notes;
  return json_text(json);
}

}  // namespace eigenweave::io
