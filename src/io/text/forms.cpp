#include "io/text/forms.hpp"

#include "io/formats.hpp"
#include "io/pairwise/pairwise.hpp"
#include "io/table/table.hpp"

namespace eigenweave::io {

Dataset read_text(std::string_view content, const ReadOptions& options, const Job& job) {
  content = plain_text(content);
  if (is_arff(content)) return read_arff(content, options.table, job);
  if (!options.table.separator && is_libsvm(content)) {
    refuse_table_options(options.table);
    return read_libsvm(content, options.recipe.libsvm, job);
  }
  // The other forms can be read as tables too, and an option about the layout says that they are meant so.
  const bool laid_out = options.table != TableOptions{.drop_incomplete = options.table.drop_incomplete};
  if (options.precomputed != InputKind::features) {
    if (!laid_out && is_phylip(content)) return read_phylip(content, options, job);
    if (auto pairs = read_if_pair_list(content, options, job)) return std::move(*pairs);
    return read_square_table(content, options, job);
  }
  if (!laid_out && is_word_vectors(content)) return read_word_vectors(content, job);
  if (!laid_out && is_phylip(content)) {
    refuse(
        "starts with a count, as PHYLIP's distances do; give --precomputed distances, or for a table --skip-lines 1");
  }
  return read_table(content, options.table, job);
}

}  // namespace eigenweave::io
