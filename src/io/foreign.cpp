#include "io/formats.hpp"

// Formats that are not read, each with the way out of it.

namespace eigenweave::io {
namespace {

using namespace std::string_view_literals;

struct Foreign {
  std::string_view mark;
  std::string_view message;
  std::size_t offset = 0;
};

constexpr std::string_view workbook = "is a workbook; save the sheet as CSV";
constexpr std::string_view from_r = "is R's own data (RData or RDS); load it in R, and save the table with write.csv";
constexpr std::string_view pickle = "is a Python pickle; save the array with numpy.save, or the table with to_csv";
constexpr std::string_view picture = "is a GIF, WebP, HEIC or AVIF image; save it as PNG";

constexpr auto by_signature = std::to_array<Foreign>({
    {"\xd0\xcf\x11\xe0", workbook},
    {"RDX2\n", from_r},
    {"RDX3\n", from_r},
    {"RDA2\n", from_r},
    {"RDA3\n", from_r},
    {"X\n\0\0\0"sv, from_r},
    {"\x80\2", pickle},
    {"\x80\3", pickle},
    {"\x80\4\x95", pickle},
    {"\x80\5\x95", pickle},
    {"PAR1\x15", "is a Parquet file; save the table as CSV, as with pandas' to_csv"},
    {"ARROW1\0"sv, "is an Arrow or Feather file; save the table as CSV, as with pandas' to_csv"},
    {"$FL2@", "is an SPSS file; export it as CSV"},
    {"<stata_dta>", "is a Stata file; export it as CSV"},
    {"\x6c\x1b\1", "is PLINK's .bed; export it with --recode A, or its distances with --distance"},
    {"GIF87a", picture},
    {"GIF89a", picture},
    {"WEBPVP8", picture, 8},
    {"ftyphei", picture, 4},
    {"ftypavif", picture, 4},
    {"\xfd\x37zXZ\0"sv, "is packed with xz; unpack it or, if it is RData, load it in R and use write.csv"},
    {"1AY&SY", "is packed with bzip2; unpack it or, if it is RData, load it in R and use write.csv", 4},
    {"\x28\xb5\x2f\xfd", "is packed with zstd; unpack it"},
    {"ustar\0"sv, "is a tar archive; unpack it", 257},
    {"ustar  \0"sv, "is a tar archive; unpack it", 257},
});

constexpr auto by_member = std::to_array<Foreign>({
    {"xl/workbook", workbook},
    {"content.xml", workbook},
    {"/metadata.yaml", "is a QIIME 2 artifact; export it with 'qiime tools export'"},
    {"/data.pkl", "is a PyTorch file; save the tensor with numpy.save"},
});

}  // namespace

void refuse_foreign_content(std::string_view content) {
  for (const auto& [mark, message, offset] : by_signature) {
    if (content.size() > offset && content.substr(offset).starts_with(mark)) refuse(message);
  }
  if (!content.starts_with("# Created by Octave")) return;
  const bool one_matrix = content.find("# name:") == content.rfind("# name:") &&
                          content.find("# type: matrix\n# rows:") != std::string_view::npos;
  if (!one_matrix) refuse("is in Octave's text format, and not one plain matrix; save it with -v7");
}

void refuse_foreign_archive(std::span<const std::string> members) {
  for (const Foreign& kind : by_member) {
    const auto shows_kind = [&](const std::string& name) { return name.find(kind.mark) != std::string::npos; };
    if (std::ranges::any_of(members, shows_kind)) refuse(kind.message);
  }
  refuse("is a zip archive without NumPy arrays; unpack it");
}

}  // namespace eigenweave::io
