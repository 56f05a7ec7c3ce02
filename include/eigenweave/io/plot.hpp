#pragma once

#include <array>
#include <filesystem>
#include <string>
#include <vector>

#include <eigenweave/core/report.hpp>
#include <eigenweave/evaluate/recognition.hpp>
#include <eigenweave/io/dataset.hpp>

// Pictures as SVG. A picture is a list of panels; `view_of` makes the ConstView of an Eigen matrix.

namespace eigenweave::io {

struct Panel {
  double width = 0;
  double height = 0;
  std::string svg = {};
};

/// The two axes that a picture shows.
struct Plane {
  Index across = 0;                          ///< From 0.
  Index up = 1;                              ///< Likewise. An embedding of one axis has the row number there.
  std::vector<double> variance_shares = {};  ///< Of each axis, for its title.
  std::array<std::string, 2> titles = {};    ///< In place of "axis 1" and "axis 2".
};

/// The loadings of one view's columns.
struct Loadings {
  Array<double> values = {};            ///< A row for each column, and a column for each axis.
  std::vector<std::string> names = {};  ///< Of the columns; by default their numbers.
};

struct ScatterStyle {
  std::string title = {};
  Labels labels = {};
  std::vector<double> values = {};  ///< Colours the points in place of `labels`.
  std::string legend_title = {};
  std::vector<std::string> row_names = {};  ///< Written beside few points, and shown on hovering over more.
  Plane plane = {};                         ///< Which axes.
  Loadings arrows = {};                     ///< The longest are drawn from the origin, which makes a biplot.
};

/// Two axes on one scale, or a lone axis against the row number. Many points become one embedded raster.
Panel scatter_panel(ConstView embedding, const ScatterStyle& style = {});

/// As many of the images as fit without overlap, each at its place. `images` needs its `image` shape.
Panel thumbnail_panel(ConstView embedding, const Dataset& images, const std::string& title = {},
                      const Plane& plane = {});

/// The images in order along the first column, evenly thinned if they are many.
Panel strip_panel(ConstView embedding, const Dataset& images, const std::string& title = {});

struct Curve {
  std::string name = {};
  std::vector<double> y = {};
  std::vector<double> x = {};  ///< By default 1, 2, 3...
};

struct CurveStyle {
  std::string title = {};
  std::string x_title = {};
  std::string y_title = {};
  bool logarithmic_x = false;
};

/// For spectra, match curves and ROC curves. Points that cannot be drawn, such as zero on a logarithmic axis, are not.
Panel curve_panel(const std::vector<Curve>& curves, const CurveStyle& style = {});

/// Each view's columns by their correlations with two axes, in the unit circle.
Panel correlation_circle_panel(const std::vector<Loadings>& views, const Plane& plane = {});
/// Given distances against embedded ones, with the line that the method fitted.
Panel shepard_panel(const Report& report);
/// The eigenvalues with any spare ones, and the residual variance or the Shepard diagram where the method gives it.
std::vector<Panel> spectrum_panels(const Report& report);

/// The cumulative match curves and the ROC curves of some named methods.
std::vector<Panel> recognition_panels(const std::vector<std::pair<std::string, Recognition>>& methods);

/// All that applies: the points, thumbnails and a strip for images, and the spectrum. The style's title, labels and
/// row names default to the report's and the samples'.
std::vector<Panel> embedding_panels(ConstView embedding, const Dataset& samples, const Report& report,
                                    ScatterStyle style = {});

/// Panels flow from left to right and then down.
std::string to_svg(const std::vector<Panel>& panels);
void save_picture(const std::filesystem::path& path, const std::vector<Panel>& panels);

}  // namespace eigenweave::io
