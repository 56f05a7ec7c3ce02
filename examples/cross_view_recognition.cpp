// Runs every cross-view method through two protocols and prints the table: identification with one gallery row for each
// class, and verification at a fixed false accept rate.
//
//   cross_view_recognition QUERY REFERENCE LABELS [ROWS]    your own paired views; the first ROWS rows train
//   cross_view_recognition                                  Fashion-MNIST, turned away and at a low resolution

#include <iomanip>
#include <iostream>
#include <string>
#include <vector>

#include <eigenweave/core/rows.hpp>
#include <eigenweave/eigenweave.hpp>
#include <eigenweave/io/read.hpp>

namespace ew = eigenweave;

struct Views {
  ew::Input query;
  ew::Input reference;

  Views select(std::span<const ew::Vertex> rows) const {
    const auto part = [&](const ew::Input& view) {
      return ew::Input{.data = view.data.select(rows, ew::Job()), .labels = view.labels.select(rows)};
    };
    return {part(query), part(reference)};
  }
};

struct Task {
  std::string title;
  Views training;
  Views test;
};

Task split(std::string title, const Views& views, ew::Index training_rows) {
  const std::vector<ew::Vertex> rows = ew::all_rows(views.query.rows());
  if (views.reference.rows() != std::ssize(rows) || training_rows < 2 || training_rows >= std::ssize(rows)) {
    ew::refuse("the views must have the same number of rows, and more than the ", training_rows, " that train");
  }
  return {std::move(title), views.select(std::span(rows).first(training_rows)),
          views.select(std::span(rows).subspan(training_rows))};
}

// Each output pixel is `pixel(image, y, x)` of a 28 x 28 image.
ew::Data redrawn(const ew::Data& images, ew::FunctionRef<double(ew::ConstView, int, int)> pixel) {
  ew::Array<double> drawn(images.rows(), 784);
  ew::Array<double> original(1, 784);
  for (ew::Index i = 0; i < drawn.rows(); ++i) {
    images.read_rows(i, original);
    for (int at = 0; at < 784; ++at) drawn(i, at) = pixel({original.values().data(), 28, 28}, at / 28, at % 28);
  }
  return drawn;
}

std::vector<Task> fashion_tasks() {
  const std::string folder = "/usr/share/datasets/fashion-mnist/";
  const ew::io::Dataset all = ew::io::read(folder + "t10k-images-idx3-ubyte.gz");
  const ew::Input labelled{.data = all.data, .labels = ew::io::read_labels(folder + "t10k-labels-idx1-ubyte.gz", all)};
  const ew::Input front = Views{labelled, labelled}.select(ew::all_rows(1500)).query;
  // Turning away squeezes the picture and hides its far side.
  const ew::Data turned = redrawn(
      front.data, [](ew::ConstView image, int y, int x) { return x >= 9 && x < 18 ? image(y, 2 * (x - 9)) : 0; });
  const ew::Data coarse = redrawn(front.data, [](ew::ConstView image, int y, int x) {
    return ew::as_eigen(image.block(y / 7 * 7, x / 7 * 7, 7, 7)).mean();
  });
  return {split("across poses", {{.data = turned, .labels = front.labels}, front}, 500),
          split("across resolutions", {{.data = coarse, .labels = front.labels}, front}, 500)};
}

Task users_task(const std::vector<std::string>& arguments) {
  ew::io::Dataset query = ew::io::read(arguments[0]);
  ew::io::Dataset reference = ew::io::read(arguments[1]);
  query.labels = reference.labels = ew::io::read_labels(arguments[2], query);
  const ew::Index training_rows = arguments.size() > 3 ? std::stol(arguments[3]) : query.data.rows() / 2;
  return split("your views", {query.input(), reference.input()}, training_rows);
}

void print_rates(const ew::CrossViewModel<>& model, const Views& test) {
  const auto query = ew::labelled(model.project_for_matching(0, test.query), test.query.labels);
  const auto reference = ew::labelled(model.project_for_matching(1, test.reference), test.reference.labels);
  std::cout << std::setw(14) << 100 * ew::single_shot_rank1(query, reference) << std::setw(14)
            << 100 * ew::recognition(query, reference).verification_rate.at(0.001);
}

template <class Method>
void print_row(const Method& method, const std::vector<Task>& tasks) {
  std::cout << std::left << std::setw(6) << Method::name << std::right;
  for (const Task& task : tasks) {
    try {
      print_rates(ew::fit(method, task.training.query, task.training.reference), task.test);
    } catch (const ew::InvalidInput& error) {
      std::cout << "  " << error.what();
    }
  }
  std::cout << std::endl;
}

int main(int count, char** words) try {
  const std::vector<std::string> arguments(words + 1, words + count);
  if (count == 2 || count == 3) ew::refuse("usage: cross_view_recognition [QUERY REFERENCE LABELS [TRAINING_ROWS]]");
  const std::vector<Task> tasks = arguments.empty() ? fashion_tasks() : std::vector{users_task(arguments)};

  std::cout << std::fixed << std::setprecision(1) << "      ";
  for (const Task& task : tasks) std::cout << std::setw(28) << task.title;
  std::cout << "\nmethod";
  for (std::size_t k = 0; k < tasks.size(); ++k) std::cout << "      rank-1 %  VR % at 0.1%";
  std::cout << '\n';

  const auto print_rows = [&](const auto&... methods) { (print_row(methods, tasks), ...); };
  print_rows(ew::StackedPca{}, ew::StackedLpp{}, ew::Sda{}, ew::StackedLda{}, ew::Csr{}, ew::Pls{}, ew::Cca{},
             ew::Clpm{}, ew::Cvlpp{}, ew::Dcca{}, ew::Cdfe{}, ew::Cvlda{}, ew::Cloda{}, ew::Wccn{}, ew::Auto{});
} catch (const std::exception& error) {
  std::cerr << error.what() << '\n';
  return 2;
}
