// Times one of run.py's jobs through the C++ API, on column-major Eigen matrices as most callers hold them. It takes
// the program's own words, and prints the seconds of the library call alone.

#include <chrono>
#include <iostream>
#include <map>
#include <string>
#include <vector>

#include <eigenweave/eigenweave.hpp>
#include <eigenweave/io/io.hpp>

namespace ew = eigenweave;

namespace {

class Words {
 public:
  explicit Words(std::span<char*> all) {
    for (std::size_t i = 1; i < all.size(); ++i) {
      const std::string word = all[i];
      if (word.starts_with('-') && i + 1 < all.size()) {
        options_[word] = all[++i];
      } else {
        places_.push_back(word);
      }
    }
  }

  const std::string& operator[](std::size_t place) const { return places_.at(place); }
  std::string option(const std::string& name) const { return options_.contains(name) ? options_.at(name) : ""; }

 private:
  std::vector<std::string> places_;
  std::map<std::string, std::string> options_;
};

// A file's matrix as a caller would hold it, and the input that borrows it.
struct Held {
  Eigen::MatrixXd matrix;
  Eigen::MatrixXf floats;
  ew::Input input;

  Held(const Words& words, std::size_t place, const std::string& labels_option = "--labels") {
    const ew::io::Dataset file = ew::io::read(words[place]);
    input.data = file.data;
    if (const auto* single = file.data.dense<float>()) {
      floats = ew::as_eigen(single->view);
      input = ew::as_input(floats);
    } else if (file.data.sparse() == nullptr) {
      matrix.resize(file.data.rows(), file.data.cols());
      file.data.read_rows(0, ew::writable_view_of(matrix));
      input = ew::as_input(matrix);
    }
    if (!words.option(labels_option).empty()) input.labels = ew::io::read_labels(words.option(labels_option), file);
    if (words.option("--precomputed") == "distances") input.kind = ew::InputKind::distances;
    if (words.option("--precomputed") == "affinity") input.kind = ew::InputKind::affinities;
    using enum ew::Metric;
    for (const ew::Metric metric : {cosine, manhattan, bray_curtis, jaccard, correlation}) {
      if (words.option("--metric") == ew::name_of(metric)) input.metric = metric;
    }
    if (!words.option("--prepare").empty()) input.steps = ew::parse_steps(words.option("--prepare"));
  }
};

template <class Call>
void time(const Call& call) {
  const auto start = std::chrono::steady_clock::now();
  call();
  std::cout << std::chrono::duration<double>(std::chrono::steady_clock::now() - start).count() << '\n';
}

template <class Method, class... Inputs>
void time_fit(const Words& words, const Inputs&... inputs) {
  if (words[1] != Method::name) return;
  Method method;
  if (!words.option("-d").empty()) method.dimensions = std::stol(words.option("-d"));
  if constexpr (requires { method.graph.search; }) {
    if (!words.option("-k").empty()) method.graph.neighbors = std::stol(words.option("-k"));
    if (words.option("--search") == "exact") method.graph.search = ew::Search::exact;
  }
  time([&] { ew::fit(method, inputs...); });
}

template <class... Methods>
void time_named_fit(const Words& words, const auto&... inputs) {
  (time_fit<Methods>(words, inputs...), ...);
}

}  // namespace

int main(int count, char** arguments) {
  const Words words({arguments, static_cast<std::size_t>(count)});
  if (words[0] == "embed") {
    time_named_fit<ew::ClassicalMds, ew::Smacof, ew::Nmds, ew::Isomap, ew::Lle, ew::DiffusionMap,
                   ew::LaplacianEigenmaps, ew::Ltsa, ew::HessianLle, ew::ModifiedLle, ew::KernelPca, ew::Pca, ew::Lda,
                   ew::Lpp, ew::Npe, ew::Mfa>(words, Held(words, 2).input);
  } else if (words[0] == "cross-view") {
    time_named_fit<ew::Pls, ew::Cca, ew::Cvlda, ew::Cvlpp, ew::Cdfe, ew::Cloda, ew::Dcca, ew::Csr, ew::Clpm, ew::Sda,
                   ew::Wccn, ew::SparsePls, ew::SparseCca, ew::Auto>(words, Held(words, 2, "--query-labels").input,
                                                                     Held(words, 3, "--reference-labels").input);
  } else if (words[0] == "transform") {
    const auto model = ew::io::load_model(words[1]);
    const Held samples(words, 2);
    time([&] { model.transform(samples.input); });
  } else if (words[0] == "match") {
    const auto model = ew::io::load_cross_view_model(words[1]);
    const Held query(words, 2);
    const Held reference(words, 3);
    time([&] { ew::match(model.project_query(query.input), model.project_reference(reference.input)); });
  } else if (words[0] == "score") {
    const Held samples(words, 1);
    const Held embedding(words, 2);
    time([&] { ew::quality(samples.input, embedding.input); });
  } else {
    time([&] { ew::io::read(words[1]); });
  }
}
