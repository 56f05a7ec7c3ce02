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

/// One drawing, which to_svg() lays out on a page with others.
struct Panel {
  double width = 0;      ///< The room that it takes across the page, in pixels.
  double height = 0;     ///< The room that it takes down the page, in pixels.
  std::string svg = {};  ///< The drawing's elements, with the origin at its top left corner.
};

/// The two axes that a picture shows.
struct Plane {
  Index across = 0;  ///< The horizontal axis, from 0.
  Index up = 1;      ///< The vertical axis, from 0. An embedding of one axis has the row number there.
  std::vector<double> variance_shares = {};  ///< Each axis's share of the variance, for its title; may be empty.
  std::array<std::string, 2> titles = {};    ///< Captions across and up, in place of "axis 1" and "axis 2".
};

/// The loadings of one view's columns.
struct Loadings {
  Array<double> values = {};            ///< A row for each column, and a column for each axis.
  std::vector<std::string> names = {};  ///< What each column is called; by default its number.
};

/// How scatter_panel() colours and captions its points.
struct ScatterStyle {
  std::string title = {};           ///< The heading above the panel.
  Labels labels = {};               ///< A class for each point, which gives its colour.
  std::vector<double> values = {};  ///< A number for each point, which colours it in place of `labels`.
  std::string legend_title = {};    ///< The heading of the key to the colours.
  /// A name for each point, written beside few points and shown on hovering over more.
  std::vector<std::string> row_names = {};
  Plane plane = {};      ///< The two axes to show.
  Loadings arrows = {};  ///< Loadings, the longest of which are drawn from the origin to make a biplot.
};

/// Draws the rows on two axes of one scale, or a lone axis against the row number. Many points become one raster.
Panel scatter_panel(ConstView embedding, const ScatterStyle& style = {});

/// As many of the images as fit without overlap, each at its place. `images` needs its `image` shape.
Panel thumbnail_panel(ConstView embedding, const Dataset& images, const std::string& title = {},
                      const Plane& plane = {});

/// The images in order along the first column, evenly thinned if they are many.
Panel strip_panel(ConstView embedding, const Dataset& images, const std::string& title = {});

/// One line of a curve_panel().
struct Curve {
  std::string name = {};       ///< What the legend calls it.
  std::vector<double> y = {};  ///< The height of each point.
  std::vector<double> x = {};  ///< Where each point lies across; by default 1, 2, 3 and so on.
};

/// The captions and the scale of a curve_panel().
struct CurveStyle {
  std::string title = {};      ///< The heading above the panel.
  std::string x_title = {};    ///< The caption of the horizontal axis.
  std::string y_title = {};    ///< The caption of the vertical axis.
  bool logarithmic_x = false;  ///< Whether the horizontal axis goes by powers of ten, as suits a ROC curve.
};

/// Draws lines such as spectra and ROC curves. It skips points that have no place, such as zero on a logarithmic axis.
Panel curve_panel(const std::vector<Curve>& curves, const CurveStyle& style = {});

/// Each view's columns by their correlations with two axes, in the unit circle.
Panel correlation_circle_panel(const std::vector<Loadings>& views, const Plane& plane = {});
/// Given distances against embedded ones, with the line that the method fitted.
Panel shepard_panel(const Report& report);
/// The eigenvalues with any spare ones, and the residual variance or the Shepard diagram where the method gives it.
std::vector<Panel> spectrum_panels(const Report& report);

/// The cumulative match curves and the ROC curves of some named methods.
std::vector<Panel> recognition_panels(const std::vector<std::pair<std::string, Recognition>>& methods);

/// Every panel that suits an embedding: the points, thumbnails and a strip for images, and the spectrum. The style's
/// title, labels and row names default to the report's and the samples'.
std::vector<Panel> embedding_panels(ConstView embedding, const Dataset& samples, const Report& report,
                                    ScatterStyle style = {});

/// One SVG page that needs no other file. Panels flow from left to right and then down.
std::string to_svg(const std::vector<Panel>& panels);
/// Writes the page of to_svg() to a file, which is replaced atomically.
void save_picture(const std::filesystem::path& path, const std::vector<Panel>& panels);

}  // namespace eigenweave::io
