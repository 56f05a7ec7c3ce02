#pragma once

// Every method, with `fit`, the measures, and the public builders and solver. Files are in <eigenweave/io/...>.

/// \namespace eigenweave
/// Spectral embeddings: the methods, their models and measures, and the builders and solver that they are made of.

/// \mainpage
/// A method is a struct of options, such as eigenweave::Isomap, eigenweave::Pca or eigenweave::Cca. eigenweave::fit()
/// takes one with the samples, one a row, and returns an eigenweave::Model or, for several views, an
/// eigenweave::CrossViewModel. eigenweave::Context says how a call may use the machine, eigenweave::Report what it
/// chose and repaired, and eigenweave::Error why it failed. Files and pictures are in eigenweave::io.
///
/// In these pages A' is as a rule the transpose of A, and to refuse is to throw eigenweave::InvalidInput. The manual
/// starts at `docs/api.md`.

#include <eigenweave/evaluate/measures.hpp>
#include <eigenweave/methods/cross_view/automatic.hpp>
#include <eigenweave/methods/cross_view/cca.hpp>
#include <eigenweave/methods/cross_view/cdfe.hpp>
#include <eigenweave/methods/cross_view/cloda.hpp>
#include <eigenweave/methods/cross_view/clpm.hpp>
#include <eigenweave/methods/cross_view/csr.hpp>
#include <eigenweave/methods/cross_view/cvlda.hpp>
#include <eigenweave/methods/cross_view/cvlpp.hpp>
#include <eigenweave/methods/cross_view/dcca.hpp>
#include <eigenweave/methods/cross_view/pls.hpp>
#include <eigenweave/methods/cross_view/sda.hpp>
#include <eigenweave/methods/cross_view/sparse_cca.hpp>
#include <eigenweave/methods/cross_view/sparse_pls.hpp>
#include <eigenweave/methods/cross_view/stacked_lda.hpp>
#include <eigenweave/methods/cross_view/stacked_lpp.hpp>
#include <eigenweave/methods/cross_view/stacked_pca.hpp>
#include <eigenweave/methods/cross_view/wccn.hpp>
#include <eigenweave/methods/linear/lda.hpp>
#include <eigenweave/methods/linear/lpp.hpp>
#include <eigenweave/methods/linear/mfa.hpp>
#include <eigenweave/methods/linear/npe.hpp>
#include <eigenweave/methods/linear/pca.hpp>
#include <eigenweave/methods/manifold/classical_mds.hpp>
#include <eigenweave/methods/manifold/diffusion_map.hpp>
#include <eigenweave/methods/manifold/hessian_lle.hpp>
#include <eigenweave/methods/manifold/isomap.hpp>
#include <eigenweave/methods/manifold/kernel_pca.hpp>
#include <eigenweave/methods/manifold/laplacian_eigenmaps.hpp>
#include <eigenweave/methods/manifold/lle.hpp>
#include <eigenweave/methods/manifold/ltsa.hpp>
#include <eigenweave/methods/manifold/modified_lle.hpp>
#include <eigenweave/methods/manifold/nmds.hpp>
#include <eigenweave/methods/manifold/smacof.hpp>
