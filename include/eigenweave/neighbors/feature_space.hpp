#pragma once

#include <eigenweave/neighbors/space.hpp>

namespace eigenweave::detail {

/// Dense or sparse features under the Euclidean or Manhattan metric, with the indexes built of them so far.
class FeatureSpace : public Space {
 public:
  Index rows() const final { return data().rows(); }
  Index width() const final { return data().cols(); }
  Metric metric() const final { return features_.metric; }
  const Data& data() const { return features_.data; }

  void save(Archive& archive) const override {
    archive.put("space", std::string(name_of(metric())));
    archive.put_data("features", data());
  }

  Neighbors search_by(IndexSearch chosen, const Space& queries, const Request& request, Job& job) const final {
    return chosen(*this, data_of(queries), request, job);
  }

  /// The IndexSearch of a type of index.
  template <NeighborIndex T>
  static Neighbors by(const FeatureSpace& rows, const Data& queries, const Request& request, Job& job) {
    return rows.index<T>(job).search(rows.features_, queries, request, job);
  }

 protected:
  explicit FeatureSpace(IndexedRows features, const Indexes& indexes = {})
      : features_(std::move(features)), indexes_(indexes) {}

  const IndexedRows& features() const { return features_; }
  const Indexes& indexes() const { return indexes_; }

  template <NeighborIndex T>
  const T& index(const Job& job) const {
    return indexes_.get<T>(features_, job);
  }

  const Data& data_of(const Space& queries) const {
    const Data& asking = same_class(*this, queries).data();
    if (asking.cols() != data().cols()) {
      refuse("the queries have ", asking.cols(), " columns, and the candidates ", data().cols());
    }
    return asking;
  }

 private:
  IndexedRows features_;
  Indexes indexes_;
};

}  // namespace eigenweave::detail
