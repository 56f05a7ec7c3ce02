#pragma once

#include <string>

namespace eigenweave::detail {

/// How many more bytes this process can hold, under the machine's size, its container's limit and its own.
double system_memory_left();

/// Such as "3.2 GB".
std::string describe_bytes(double bytes);

}  // namespace eigenweave::detail
