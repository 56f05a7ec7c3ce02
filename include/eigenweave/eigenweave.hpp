#pragma once

// Every method and measure. Reading and writing files is in io/.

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
#include <eigenweave/methods/cross_view/stacked_lda.hpp>
#include <eigenweave/methods/cross_view/stacked_lpp.hpp>
#include <eigenweave/methods/cross_view/stacked_pca.hpp>
#include <eigenweave/methods/linear/lda.hpp>
#include <eigenweave/methods/linear/lpp.hpp>
#include <eigenweave/methods/linear/mfa.hpp>
#include <eigenweave/methods/linear/npe.hpp>
#include <eigenweave/methods/linear/pca.hpp>
