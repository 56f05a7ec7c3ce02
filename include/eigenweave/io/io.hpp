#pragma once

// Everything in the target eigenweave::io.

#include <eigenweave/io/models.hpp>
#include <eigenweave/io/plot.hpp>
#include <eigenweave/io/read.hpp>
#include <eigenweave/io/report_json.hpp>
#include <eigenweave/io/write.hpp>
