#include <eigenweave/core/report.hpp>

#include <algorithm>
#include <iomanip>
#include <sstream>

namespace eigenweave {
namespace {

void write_list(std::ostream& out, std::string name, const std::vector<double>& values) {
  constexpr std::size_t most_shown = 6;
  std::replace(name.begin(), name.end(), '_', ' ');
  out << "\n  " << name << ':';
  for (std::size_t i = 0; i < std::min(values.size(), most_shown); ++i) out << ' ' << values[i];
  if (values.size() > most_shown) out << " ... (" << values.size() << " in all)";
}

}  // namespace

std::string Report::summary() const {
  std::ostringstream out;
  out.imbue(std::locale::classic());
  out << std::setprecision(6) << method;
  if (pieces > 1) out << ", " << pieces << " pieces";
  const auto is_score = [](const std::string& what) { return what.starts_with("score of "); };
  for (const auto& [what, choice] : choices) {
    if (!is_score(what)) out << ", " << what << ' ' << choice;
  }
  for (const auto& [what, choice] : choices) {
    if (is_score(what)) out << "\n  " << std::left << std::setw(56) << what << ' ' << choice;
  }
  write_list(out, "eigenvalues", eigenvalues);
  out << std::setprecision(3);
  for (const auto& [name, values] : figures) write_list(out, name, values);
  if (!solver.strategy.empty()) {
    out << std::setprecision(2) << "\n  solver: " << solver.strategy;
    if (solver.iterations > 0) out << ", " << solver.iterations << " iterations";
    if (!solver.residuals.empty()) {
      out << ", residual " << *std::max_element(solver.residuals.begin(), solver.residuals.end());
    }
    if (solver.eigengap) out << ", eigengap " << *solver.eigengap;
  }
  const char* separator = "\n  seconds: ";
  for (const StageTime& time : stages) {
    out << separator << time.stage << ' ' << std::fixed << std::setprecision(3) << time.seconds;
    separator = ", ";
  }
  for (const std::string& note : notes) out << "\n  note: " << note;
  return out.str();
}

}  // namespace eigenweave
