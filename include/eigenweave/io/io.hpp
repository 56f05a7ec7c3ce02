#pragma once

// Everything in the target eigenweave::io.

/// \namespace eigenweave::io
/// Readers, writers, model files and pictures. Link the target of the same name to use them.

#include <eigenweave/io/models.hpp>
#include <eigenweave/io/plot.hpp>
#include <eigenweave/io/read.hpp>
#include <eigenweave/io/report_json.hpp>
#include <eigenweave/io/write.hpp>
