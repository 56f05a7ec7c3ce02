#pragma once

#include <span>
#include <vector>

#include <eigenweave/neighbors/shortlists.hpp>

namespace eigenweave::detail {

/// Some rows, and the queries that are to be measured to all of them.
struct Meeting {
  std::span<const Vertex> members;
  std::span<const Vertex> visitors;
};

/// Who gains neighbours from a meeting. Members can only within one set.
enum class Gain { visitors, both };

/// Offers the lists every pair of dense rows that could join them, at its true Euclidean distance. So the lists end the
/// same in whatever order the threads work.
void hold_meetings(std::span<const Meeting> meetings, const Data& rows, const Data& queries, Gain gain,
                   Shortlists& lists, const Job& job);

/// Every query's neighbours among the members. It is quickest if near members come together.
Neighbors scan(const Data& rows, std::span<const Vertex> members, const Data& queries, const Request& request,
               const Job& job);

}  // namespace eigenweave::detail
