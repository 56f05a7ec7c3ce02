#pragma once

#include "cli/arguments.hpp"

namespace eigenweave::cli {

void embed(const Arguments& arguments);
void cross_view(const Arguments& arguments);
void transform(const Arguments& arguments);
void match(const Arguments& arguments);
void gallery(const Arguments& arguments);
void predict(const Arguments& arguments);
void inspect(const Arguments& arguments);
void score(const Arguments& arguments);
void neighbors(const Arguments& arguments);
void convert(const Arguments& arguments);

}  // namespace eigenweave::cli
