#include <eigenweave/model/projection.hpp>

#include "model/mappings.hpp"

namespace eigenweave {

Archive to_archive(const Fitted& fitted) {
  Archive archive;
  fitted.mapping->save(archive);
  archive.put("embedding", share(fitted.embedding));
  put_report(archive, fitted.report);
  return archive;
}

Fitted restore(const Archive& archive) {
  const std::string& kind = archive.text("kind");
  if (kind != "graph" && kind != "kernel" && kind != "projection") {
    refuse("the model is of the kind '", kind, "', which is not a single-view model");
  }
  Fitted fitted{Array<double>(archive.matrix<double>("embedding").view), {}, report_from(archive)};
  if (kind == "graph") fitted.mapping = detail::restore_graph_mapping(archive, fitted.embedding.cols());
  if (kind == "kernel") fitted.mapping = detail::restore_kernel_mapping(archive, fitted.embedding.cols());
  if (kind == "projection") fitted.mapping = restore_projection(archive);
  return fitted;
}

}  // namespace eigenweave
