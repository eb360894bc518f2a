#include "optype_collector/optype_collector.h"
#include "report/formats.h"

namespace optype_collector {

std::string render(const Report& report, Format format) {
  switch (format) {
    case Format::json:
      return internal::json_report(report);
    case Format::junit:
      return internal::junit_report(report);
    case Format::markdown:
      return internal::markdown_report(report);
    case Format::brief:
      return internal::brief_report(report, false);
    case Format::sarif:
      return internal::sarif_report(report);
    case Format::github:
      return internal::github_report(report);
    case Format::text:
      break;
  }
  return internal::text_report(report);
}

std::string render_in_colour(const Report& report, Format format) {
  return format == Format::brief ? internal::brief_report(report, true) : render(report, format);
}

}  // namespace optype_collector
